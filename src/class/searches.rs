//! Work that is too slow for a network thread: hints, odds, generating and judging.

use tokio::sync::Semaphore;

use super::limits::Usage;
use super::presence::Limit;
use super::seat::Seat;
use crate::background;
use crate::game::Setup;

/// Two queues, so that a small search is never stuck behind a large one.
pub struct Searches {
    small: Queue,
    /// These may run to the solver's limit. One at a time bounds the memory, and leaves a core free.
    large: Queue,
}

struct Queue {
    running: Semaphore,
    /// Whoever is past their allowance needs this first.
    heavy: Semaphore,
}

impl Default for Searches {
    fn default() -> Self {
        let queue = |at_once| Queue { running: Semaphore::new(at_once), heavy: Semaphore::new(1) };
        Self { small: queue(4), large: queue(1) }
    }
}

impl Queue {
    /// A panic in the search ends only the task that asked.
    async fn run<T: Send + 'static>(
        &self,
        usage: Usage,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let _heavy = if usage == Usage::Heavy { Some(self.heavy.acquire().await) } else { None };
        let _place = self.running.acquire().await;
        background::run(search).await.expect("a search does not panic")
    }
}

impl Seat {
    /// `is_small` may itself search a little.
    pub(super) async fn search<I: Send + 'static, T: Send + 'static>(
        &self,
        input: I,
        is_small: fn(&I) -> bool,
        search: impl FnOnce(I) -> T + Send + 'static,
    ) -> T {
        let queues = &self.class.shared.searches;
        let if_small =
            move || if is_small(&input) { Ok(search(input)) } else { Err(|| search(input)) };
        match queues.small.run(self.spend(Limit::Searches, 1).await, if_small).await {
            Ok(found) => found,
            Err(large) => queues.large.run(self.spend(Limit::LargeSearches, 1).await, large).await,
        }
    }
}

pub(super) fn is_small(setup: &Setup) -> bool {
    setup.level.as_ref().is_none_or(|level| level.is_quick_to_search())
}
