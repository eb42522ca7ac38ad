//! Work that is too slow for a network thread: hints, odds, generating and judging.

use tokio::sync::Semaphore;

use crate::game::Setup;

/// Searches wait in two queues, so that quick ones are never stuck behind a slow one.
#[derive(Clone, Copy)]
pub enum Effort {
    Quick,
    /// May run to the solver's limit. One at a time bounds the memory, and leaves a core free.
    Unknown,
}

impl Effort {
    pub fn for_searching(setup: &Setup) -> Self {
        let is_quick = setup.level.as_ref().is_none_or(|level| level.is_quick_to_search());
        if is_quick { Self::Quick } else { Self::Unknown }
    }
}

pub struct Searches {
    quick: Semaphore,
    others: Semaphore,
}

impl Default for Searches {
    fn default() -> Self {
        Self { quick: Semaphore::new(4), others: Semaphore::new(1) }
    }
}

impl Searches {
    /// A panic in the search ends only the task that asked.
    pub async fn run<T: Send + 'static>(
        &self,
        effort: Effort,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let queue = match effort {
            Effort::Quick => &self.quick,
            Effort::Unknown => &self.others,
        };
        let _place = queue.acquire().await;
        tokio::task::spawn_blocking(search).await.expect("a search does not panic")
    }
}
