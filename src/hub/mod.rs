//! Live facts shared between connections: who is here, what they hear, and the open class.
//!
//! There is no I/O here, and nothing awaits under a lock.

mod guesses;
mod seat;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, RwLock};

use crate::class::Class;
use crate::player::{Identity, Name, PlayerId};
use crate::text::Text;
pub use guesses::Guesses;
pub use seat::{Closing, Feed, LiveGame, Mail, Place, Seat};

/// In a larger crowd, word of arrivals and wins would drown the lobby.
const MOST_FOR_NEWS: usize = 40;

pub struct Hub {
    seats: Mutex<Seats>,
    class: RwLock<Arc<Class>>,
    /// When the last pause ended, or else when the server started.
    unpaused: Mutex<Instant>,
}

#[derive(Default)]
struct Seats {
    all: HashMap<PlayerId, Arc<Seat>>,
    /// Those past the gate and not hosting, in order of first arrival.
    players: BTreeSet<PlayerId>,
    /// Kept apart so that chat costs nothing for those in games.
    lobby: HashMap<PlayerId, Arc<Seat>>,
    /// The keys of chosen names in use or being claimed.
    names: HashMap<String, PlayerId>,
    next_id: i64,
    is_stopping: bool,
}

/// A connection's hold on a seat. Dropping it, even in a panic, leaves the hub.
pub struct Occupant {
    hub: Arc<Hub>,
    seat: Arc<Seat>,
}

impl Hub {
    pub fn new(first_free_id: PlayerId, class: Class) -> Self {
        let seats = Seats { next_id: first_free_id.0, ..Seats::default() };
        Self {
            seats: Mutex::new(seats),
            class: RwLock::new(Arc::new(class)),
            unpaused: Mutex::new(Instant::now()),
        }
    }

    /// Seats a visitor at the gate: a new one, or a stored player whose old seat is then closed.
    pub fn enter(self: &Arc<Self>, returning: Option<Identity>) -> Occupant {
        let mut seats = self.seats.lock();
        let identity = returning.unwrap_or_else(|| {
            seats.next_id += 1;
            Identity::new(PlayerId(seats.next_id - 1))
        });
        if let Some(old) = seats.remove(identity.id) {
            old.close(Closing::Replaced);
        }
        seats.names.extend(identity.chosen_name.as_ref().map(|name| (name.key(), identity.id)));
        let seat = Arc::new(Seat::new(identity));
        seats.all.insert(seat.id, seat.clone());
        if seats.is_stopping {
            seat.close(Closing::Shutdown);
        }
        Occupant { hub: self.clone(), seat }
    }

    pub fn seat(&self, id: PlayerId) -> Option<Arc<Seat>> {
        self.seats.lock().all.get(&id).cloned()
    }

    /// Under the lock, so that a feed is never opened on a seat that has just been left.
    pub fn follow(&self, id: PlayerId) -> Option<(Arc<Seat>, Feed)> {
        self.seats.lock().all.get(&id).map(|seat| (seat.clone(), seat.feed()))
    }

    /// The player here who has that generated name, or a chosen one if those `are_public`.
    pub fn player_named(&self, key: &str, are_public: bool) -> Option<Arc<Seat>> {
        let seats = self.seats.lock();
        let chosen = || seats.names.get(key).copied().filter(|_| are_public);
        let id =
            PlayerId::from_alias(key).or_else(chosen).filter(|id| seats.players.contains(id))?;
        seats.all.get(&id).cloned()
    }

    /// How many players are here, and the first `most` of them.
    pub fn players(&self, most: usize) -> (usize, Vec<Arc<Seat>>) {
        let seats = self.seats.lock();
        let first = seats.players.iter().take(most).filter_map(|id| seats.all.get(id).cloned());
        (seats.players.len(), first.collect())
    }

    pub fn everyone(&self) -> HashSet<PlayerId> {
        self.seats.lock().all.keys().copied().collect()
    }

    /// Holds a name for `id` while the store is asked about it. False if another here has it.
    pub fn reserve_name(&self, id: PlayerId, name: &Name) -> bool {
        *self.seats.lock().names.entry(name.key()).or_insert(id) == id
    }

    /// Lets go of a name, unless it is the one that `id` goes by here.
    pub fn release_name(&self, id: PlayerId, name: &Name) {
        self.seats.lock().release_name(id, name);
    }

    /// Tells the lobby, except `speaker` and those who muted it.
    pub fn tell_lobby(&self, speaker: PlayerId, text: Text) {
        let text = Arc::new(text);
        let listeners: Vec<_> = self.seats.lock().lobby.values().cloned().collect();
        for seat in listeners.iter().filter(|seat| seat.id != speaker && !seat.presence().is_muted)
        {
            seat.deliver(text.clone());
        }
    }

    /// Tells the lobby, unless the server is crowded.
    pub fn share_news(&self, subject: PlayerId, news: impl FnOnce() -> Text) {
        if self.seats.lock().players.len() <= MOST_FOR_NEWS {
            self.tell_lobby(subject, news());
        }
    }

    /// Tells every player but `speaker`, on whatever screen.
    pub fn tell_players(&self, speaker: PlayerId, text: Text) {
        let text = Arc::new(text);
        for seat in self.players(usize::MAX).1.iter().filter(|seat| seat.id != speaker) {
            seat.deliver(text.clone());
        }
    }

    pub fn class(&self) -> Arc<Class> {
        self.class.read().clone()
    }

    pub fn change_class(&self, change: impl FnOnce(&mut Class)) {
        let mut class = self.class.write();
        if class.switches.paused {
            *self.unpaused.lock() = Instant::now();
        }
        change(Arc::make_mut(&mut class));
    }

    /// Sends everyone who belongs to the open class away, and opens another.
    pub fn replace_class(&self, class: Class) {
        let mut seats = self.seats.lock();
        for seat in seats.all.values() {
            if seats.players.contains(&seat.id) || seat.code().is_some() {
                seat.close(Closing::Dismissed);
            }
            // A name is unique within its class only, so a host who stays cannot take one along.
            seat.publish(|presence| presence.identity.chosen_name = None);
        }
        seats.names.clear();
        seats.players.clear();
        *self.class.write() = Arc::new(class);
    }

    /// Closes the seats of those who have typed nothing for `limit` since the last pause.
    pub fn close_idle(&self, limit: Duration, now: Instant) {
        if self.class().switches.paused || now - *self.unpaused.lock() < limit {
            return;
        }
        let seats: Vec<_> = self.seats.lock().all.values().cloned().collect();
        for seat in seats.iter().filter(|seat| now - seat.presence().last_typed >= limit) {
            seat.close(Closing::Idle);
        }
    }

    /// Closes every seat, and any that is taken from now on.
    pub fn stop(&self) {
        let mut seats = self.seats.lock();
        seats.is_stopping = true;
        seats.all.values().for_each(|seat| seat.close(Closing::Shutdown));
    }
}

impl Seats {
    fn holds(&self, seat: &Arc<Seat>) -> bool {
        self.all.get(&seat.id).is_some_and(|held| Arc::ptr_eq(held, seat))
    }

    fn remove(&mut self, id: PlayerId) -> Option<Arc<Seat>> {
        self.players.remove(&id);
        self.lobby.remove(&id);
        let seat = self.all.remove(&id)?;
        seat.end_feed();
        if let Some(name) = &seat.presence().identity.chosen_name {
            self.release_name(id, name);
        }
        Some(seat)
    }

    fn release_name(&mut self, id: PlayerId, name: &Name) {
        let key = name.key();
        let in_use = self
            .all
            .get(&id)
            .and_then(|seat| seat.presence().identity.chosen_name.as_ref().map(Name::key));
        if self.names.get(&key) == Some(&id) && in_use.as_ref() != Some(&key) {
            self.names.remove(&key);
        }
    }
}

impl Occupant {
    pub fn move_to(&self, place: Place) {
        if self.presence().place == place {
            return;
        }
        self.publish(|presence| presence.place = place);
        let mut seats = self.hub.seats.lock();
        if !seats.holds(&self.seat) {
            return;
        }
        match place {
            Place::Gate | Place::Hosting => seats.players.remove(&self.id),
            Place::Lobby | Place::Playing | Place::Watching => seats.players.insert(self.id),
        };
        match place {
            Place::Lobby => seats.lobby.insert(self.id, self.seat.clone()),
            _ => seats.lobby.remove(&self.id),
        };
    }
}

impl std::ops::Deref for Occupant {
    type Target = Seat;

    fn deref(&self) -> &Seat {
        &self.seat
    }
}

impl Drop for Occupant {
    fn drop(&mut self) {
        let mut seats = self.hub.seats.lock();
        if seats.holds(&self.seat) {
            seats.remove(self.id);
        }
    }
}
