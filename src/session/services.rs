//! What all sessions share.

use std::net::IpAddr;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use tokio::sync::{Mutex, Semaphore};

use super::{HostKey, Peer};
use crate::config::Config;
use crate::dungeon::CLASSIC;
use crate::hub::{Guesses, Hub};
use crate::library::Library;
use crate::metrics::Metrics;
use crate::player::Identity;
use crate::store::{Store, Stored};

/// Searches wait in two queues, so that quick ones are never stuck behind a slow one.
#[derive(Clone, Copy)]
pub enum Effort {
    Quick,
    /// May run to the solver's limit. One at a time bounds the memory, and leaves a core free.
    Unknown,
}

pub struct Services {
    pub config: Config,
    pub hub: Arc<Hub>,
    pub store: Store,
    pub library: Arc<Library>,
    pub metrics: Arc<Metrics>,
    /// `None` in `questline play`, which has no host.
    pub host_key: Option<HostKey>,
    /// Held while the class is changed in the store and then in the hub, so the two agree.
    pub(super) class_change: Mutex<()>,
    guesses: Guesses,
    quick_searches: Semaphore,
    other_searches: Semaphore,
}

impl Services {
    pub async fn start(
        config: Config,
        store: Store,
        metrics: Arc<Metrics>,
        host_key: Option<HostKey>,
    ) -> Stored<Arc<Self>> {
        // Solved in the background now, so that its first player's network thread does not have to.
        tokio::task::spawn_blocking(|| LazyLock::force(&CLASSIC));
        let hub = Hub::new(store.first_free_id().await?, store.open_class().await?);
        Ok(Arc::new(Self {
            hub: Arc::new(hub),
            library: Arc::new(Library::new(config.server.dungeons.clone())),
            config,
            store,
            metrics,
            host_key,
            class_change: Mutex::default(),
            guesses: Guesses::default(),
            quick_searches: Semaphore::new(4),
            other_searches: Semaphore::new(1),
        }))
    }

    pub fn is_classroom(&self) -> bool {
        self.config.server.classroom
    }

    pub fn allows_host_at(&self, peer: Peer) -> bool {
        peer.is_this_machine || self.config.host.remote
    }

    /// Whether games outlive the program.
    pub(super) fn is_durable(&self) -> bool {
        self.store.folder().is_some()
    }

    pub(super) fn is_chat_on(&self) -> bool {
        self.hub.class().switches.chat.unwrap_or(!self.is_classroom())
    }

    pub(super) fn public_name(&self, player: &Identity) -> String {
        player.public_name(self.is_classroom())
    }

    /// Runs a search off the network threads. A panic in it ends only the task that asked.
    pub(super) async fn search<T: Send + 'static>(
        &self,
        effort: Effort,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> T {
        let queue = match effort {
            Effort::Quick => &self.quick_searches,
            Effort::Unknown => &self.other_searches,
        };
        let _turn = queue.acquire().await;
        tokio::task::spawn_blocking(search).await.expect("a search does not panic")
    }

    /// Runs `check` on a guess at a secret, slowing it down as [`Guesses`] says. `None` is wrong.
    pub async fn guess<T>(
        &self,
        address: IpAddr,
        check: impl Future<Output = Option<T>>,
    ) -> Option<T> {
        let wait = self.guesses.wait(address, Instant::now());
        if !wait.is_zero() {
            tokio::time::sleep(wait).await;
        }
        let found = check.await;
        if found.is_none() {
            tokio::time::sleep(self.guesses.note_wrong(address, Instant::now())).await;
        }
        found
    }
}
