//! The school: a server's classes, of which one is open.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::sync::{Arc, LazyLock, Weak};

use jiff::Timestamp;
use parking_lot::{Mutex, RwLock};
use tracing::{debug, info};

use super::Fate;
use super::denied::{Denied, Ruling};
use super::guesses::Guesses;
use super::mailbox::Closing;
use super::seat::Seat;
use super::{Class, Shared};
use crate::config::Config;
use crate::dungeon::CLASSIC;
use crate::host_key::HostKey;
use crate::library::Library;
use crate::metrics::Metrics;
use crate::store::{ClassId, ClassSummary, SavedClass, Store, Stored};

/// No vowels, so a code is never a word or a command, and no letters that look alike.
const JOIN_LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ";
const JOIN_LENGTH: usize = 6;

pub struct School {
    pub(super) shared: Arc<Shared>,
    /// `None` in `questline play`, which has no host.
    pub(super) host_key: Option<HostKey>,
    pub(super) guesses: Guesses,
    open: RwLock<Arc<Class>>,
    /// A closed class lives on for as long as a host, or a visitor at its gate, has a seat in it.
    closed: Mutex<Vec<Weak<Class>>>,
    /// Held while a class is opened, closed or marked for erasing.
    turn: tokio::sync::Mutex<()>,
    started: Timestamp,
}

/// What any stranger may know of a server.
#[derive(Clone, Copy)]
pub struct Census {
    /// Always 0 for a classroom.
    pub players: usize,
    pub started: Timestamp,
}

impl School {
    /// Opens the class that was open when the server last ran, or the first one.
    pub async fn start(
        config: Config,
        store: Store,
        library: Library,
        metrics: Arc<Metrics>,
        host_key: Option<HostKey>,
    ) -> Stored<Arc<Self>> {
        // Solved in the background now, so that its first player's network thread does not have to.
        tokio::task::spawn_blocking(|| LazyLock::force(&CLASSIC));
        let saved = match store.open_class().await? {
            Some(saved) => saved,
            None => store.new_class(random_join_code(), None).await?,
        };
        let (last_player, last_party) = store.last_ids().await?;
        let shared = Arc::new(Shared {
            last_player_id: AtomicI64::new(last_player.0),
            last_party_id: AtomicI64::new(last_party.0),
            config,
            store,
            library: Arc::new(library),
            metrics,
            searches: Default::default(),
            is_stopping: AtomicBool::new(false),
        });
        let school = Arc::new(Self {
            open: RwLock::new(Class::restore(saved, shared.clone()).await),
            shared,
            host_key,
            guesses: Guesses::default(),
            closed: Mutex::default(),
            turn: Default::default(),
            started: Timestamp::now(),
        });
        school.finish_erasing().await;
        Ok(school)
    }

    /// A school that is forgotten when the program ends.
    pub async fn in_memory(
        config: Config,
        library: Library,
        host_key: Option<HostKey>,
    ) -> Stored<Arc<Self>> {
        let metrics = Arc::new(Metrics::default());
        Self::start(config, Store::in_memory(metrics.clone())?, library, metrics, host_key).await
    }

    pub fn config(&self) -> &Config {
        &self.shared.config
    }

    pub fn host_key(&self) -> Option<&HostKey> {
        self.host_key.as_ref()
    }

    /// `None` if nothing outlives the program.
    pub fn data_folder(&self) -> Option<&Path> {
        self.shared.store.folder()
    }

    /// Whether the last commit succeeded.
    pub fn is_healthy(&self) -> bool {
        !self.shared.store.is_failing()
    }

    pub fn open_class(&self) -> Arc<Class> {
        self.open.read().clone()
    }

    /// Without whoever is asking.
    pub fn census(&self, asker: &Seat) -> Census {
        let class = self.open_class();
        let others = class.player_count().saturating_sub(asker.is_inside().into());
        Census { players: if class.is_classroom { 0 } else { others }, started: self.started }
    }

    /// Oldest first.
    pub async fn classes(&self) -> Ruling<Vec<ClassSummary>> {
        Ok(self.shared.store.classes().await?)
    }

    pub async fn summary(&self, class: ClassId) -> Ruling<ClassSummary> {
        self.classes().await?.into_iter().find(|it| it.id == class).ok_or(Denied::NoSuchClass)
    }

    /// Closes the open class, whose number it gives, and opens a new one.
    /// A page names the class that it is `closing`, in case another has been opened meanwhile.
    pub async fn new_class(&self, closing: Option<ClassId>) -> Ruling<ClassId> {
        let _turn = self.turn.lock().await;
        if closing.is_some_and(|class| class != self.open_class().id) {
            return Err(Denied::ClassClosed);
        }
        self.replace_open(self.shared.store.new_class(random_join_code(), None), Fate::Kept).await
    }

    pub async fn reopen(&self, class: ClassId) -> Ruling<()> {
        let _turn = self.turn.lock().await;
        if self.summary(class).await?.is_erasing {
            return Err(Denied::ClassIsBeingErased);
        }
        if class == self.open_class().id {
            return Err(Denied::ClassIsOpen);
        }
        self.replace_open(self.shared.store.reopen_class(class), Fate::Kept).await.map(drop)
    }

    /// Deletes a class for good. If it is the open one, a new one is opened first.
    pub async fn erase(&self, class: ClassId) -> Ruling<()> {
        let store = &self.shared.store;
        {
            let _turn = self.turn.lock().await;
            self.summary(class).await?;
            if class == self.open_class().id {
                self.replace_open(store.new_class(random_join_code(), Some(class)), Fate::Erased)
                    .await?;
            } else {
                store.begin_erasing(class).await?;
            }
        }
        store.finish_erasing(class).await.map_err(Denied::EraseUnfinished)
    }

    /// The copies from before an upgrade that erasing `class` deletes too.
    pub fn copies_with(&self, class: ClassId) -> Vec<PathBuf> {
        self.shared.store.copies_with(class)
    }

    /// Closes every seat, and any that is taken from now on.
    pub fn stop(&self) {
        self.shared.is_stopping.store(true, Ordering::SeqCst);
        for class in self.classes_with_seats() {
            class.seats.lock().everyone().iter().for_each(|seat| seat.close(Closing::Shutdown));
        }
    }

    /// Moves everything into the one database file. A failure loses nothing: the next start reads
    /// the write-ahead log.
    pub async fn settle(&self) {
        let _ = self.shared.store.settle().await;
    }

    /// Goes on with any erase that a kill or a failure cut short.
    pub(super) async fn finish_erasing(&self) {
        let store = &self.shared.store;
        for class in store.classes_being_erased().await.unwrap_or_default() {
            match store.finish_erasing(class).await {
                Ok(()) => info!(class = class.0, "finished erasing"),
                Err(left) => debug!(class = class.0, ?left, "erasing is not finished"),
            }
        }
    }

    pub(super) fn classes_with_seats(&self) -> Vec<Arc<Class>> {
        let (open, mut closed) = (self.open_class(), self.closed.lock());
        closed.retain(|class| class.strong_count() > 0);
        closed.iter().filter_map(Weak::upgrade).chain([open]).collect()
    }

    /// In the old class's turn, so that whoever is joining it is either in or refused.
    async fn replace_open(
        &self,
        next: impl Future<Output = Stored<SavedClass>>,
        fate: Fate,
    ) -> Ruling<ClassId> {
        let old = self.open_class();
        let turn = old.turn().await?;
        let next = Class::restore(next.await?, self.shared.clone()).await;
        self.closed.lock().push(Arc::downgrade(&old));
        *self.open.write() = next;
        old.close(turn, fate);
        Ok(old.id)
    }
}

fn random_join_code() -> String {
    let letter = |_| char::from(JOIN_LETTERS[rand::random_range(0..JOIN_LETTERS.len())]);
    (0..JOIN_LENGTH).map(letter).collect()
}
