//! Who is connected to a class, indexed for what is asked most.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;

use tokio::time::Instant;

use super::mailbox::Closing;
use super::presence::{Activity, Paces, Presence};
use crate::player::{Identity, PlayerId};

#[derive(Default)]
pub struct Seats {
    all: HashMap<PlayerId, Arc<Presence>>,
    /// Those inside, in order of first arrival.
    players: BTreeMap<PlayerId, Arc<Presence>>,
    /// Kept apart so that the lobby's news costs nothing for those in games.
    lobby: HashMap<PlayerId, Arc<Presence>>,
    /// Those who have not joined or resumed, in order of arrival.
    gate: BTreeMap<PlayerId, Arc<Presence>>,
    /// By the key of each chosen name.
    names: HashMap<String, PlayerId>,
    /// The shape of each. Two names that were stored before shapes were compared may share one.
    shapes: BTreeSet<(String, PlayerId)>,
    /// Of stored players who left while a limit still counted against them.
    resting: HashMap<PlayerId, Paces>,
}

impl Seats {
    /// Takes over from any earlier connection of the same player.
    pub fn add(&mut self, presence: Arc<Presence>) {
        if let Some(old) = self.get(presence.id) {
            old.close(Closing::Replaced);
            self.remove(&old);
        }
        let mut status = presence.status();
        status.paces = self.resting.remove(&presence.id).unwrap_or_default();
        self.hold_name(&status.identity);
        if status.code.is_none() {
            self.gate.insert(presence.id, presence.clone());
        }
        drop(status);
        self.all.insert(presence.id, presence);
    }

    /// Does nothing if another connection has taken over.
    pub fn remove(&mut self, presence: &Arc<Presence>) {
        if !self.holds(presence) {
            return;
        }
        let (id, mut status) = (presence.id, presence.status());
        self.all.remove(&id);
        self.players.remove(&id);
        self.lobby.remove(&id);
        self.gate.remove(&id);
        self.release_name(&status.identity);
        if status.code.is_some() && !status.paces.is_rested(Instant::now()) {
            self.resting.insert(id, status.paces);
        }
        status.watchers = None;
    }

    pub fn note_activity(&mut self, presence: &Arc<Presence>, activity: Activity) {
        if !self.holds(presence) {
            return;
        }
        self.gate.remove(&presence.id);
        match activity.is_inside() {
            true => self.players.insert(presence.id, presence.clone()),
            false => self.players.remove(&presence.id),
        };
        match activity {
            Activity::InLobby => self.lobby.insert(presence.id, presence.clone()),
            _ => self.lobby.remove(&presence.id),
        };
    }

    pub fn note_identity(&mut self, identity: &Identity) {
        let Some(presence) = self.get(identity.id) else { return };
        self.release_name(&presence.identity());
        self.hold_name(identity);
        presence.publish(|status| status.identity = identity.clone());
    }

    /// Whoever does not belong to the class yet stays connected, to go on to the next one.
    pub fn dismiss(&self) {
        for presence in self.all.values() {
            if self.players.contains_key(&presence.id) || presence.status().code.is_some() {
                presence.close(Closing::Dismissed);
            }
            presence.lease.revoke();
        }
    }

    pub fn forget_rested(&mut self, now: Instant) {
        self.resting.retain(|_, paces| !paces.is_rested(now));
    }

    pub fn get(&self, id: PlayerId) -> Option<Arc<Presence>> {
        self.all.get(&id).cloned()
    }

    pub fn player(&self, id: PlayerId) -> Option<Arc<Presence>> {
        self.players.get(&id).cloned()
    }

    /// From `address`, or from anywhere.
    pub fn longest_at_gate(&self, address: Option<IpAddr>) -> Option<Arc<Presence>> {
        let is_waiting = |visitor: &&Arc<Presence>| {
            address.is_none_or(|address| address == visitor.address)
                && visitor.status().activity == Activity::AtGate
                && visitor.mailbox.closing().is_none()
        };
        self.gate.values().find(is_waiting).cloned()
    }

    pub fn name_holder(&self, key: &str) -> Option<PlayerId> {
        self.names.get(key).copied()
    }

    pub fn shape_holders(&self, shape: &str) -> impl Iterator<Item = PlayerId> {
        let [first, last] = [i64::MIN, i64::MAX].map(|id| (shape.to_owned(), PlayerId(id)));
        self.shapes.range(first..=last).map(|(_, holder)| *holder)
    }

    pub fn player_count(&self) -> usize {
        self.players.len()
    }

    pub fn everyone(&self) -> Vec<Arc<Presence>> {
        self.all.values().cloned().collect()
    }

    pub fn players(&self, most: usize) -> Vec<Arc<Presence>> {
        self.players.values().take(most).cloned().collect()
    }

    pub fn lobby(&self) -> Vec<Arc<Presence>> {
        self.lobby.values().cloned().collect()
    }

    fn holds(&self, presence: &Arc<Presence>) -> bool {
        self.all.get(&presence.id).is_some_and(|held| Arc::ptr_eq(held, presence))
    }

    fn hold_name(&mut self, identity: &Identity) {
        let Some(name) = &identity.chosen_name else { return };
        self.names.insert(name.key(), identity.id);
        self.shapes.insert((name.shape(), identity.id));
    }

    fn release_name(&mut self, identity: &Identity) {
        let Some(name) = &identity.chosen_name else { return };
        if self.name_holder(&name.key()) == Some(identity.id) {
            self.names.remove(&name.key());
        }
        self.shapes.remove(&(name.shape(), identity.id));
    }
}
