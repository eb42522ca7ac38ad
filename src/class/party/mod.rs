//! Parties: two to six players in one game.
//!
//! A party has a turn of its own, which puts its moves in order. Whoever holds it drafts a change,
//! stores it, and only then publishes it. That is the mover's own task, or the class's tick for a
//! time-out. A change of who is in which party also needs the class's turn, which is taken first.

mod attendance;
mod draft;
mod forming;
mod playing;
mod table;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::Class;
use super::denied::{Denied, Ruling};
use super::presence::Activity;
use super::scene::Scene;
use super::seat::Seat;
use crate::player::{Identity, Name, PlayerId};
use crate::store::{PartyId, SavedParty};
use table::Party;

const MOST_SEARCHED: usize = 50;

#[derive(Default)]
pub struct Parties {
    /// The oldest first.
    all: BTreeMap<PartyId, Arc<Party>>,
    of_player: HashMap<PlayerId, Arc<Party>>,
}

impl Class {
    /// How many parties there are, and the newest `most` of them.
    pub fn parties(&self, most: usize) -> (usize, Vec<Arc<Scene>>) {
        let parties = self.parties.lock();
        (
            parties.all.len(),
            parties.all.values().rev().take(most).map(|party| party.scene()).collect(),
        )
    }

    pub fn party_of(&self, player: PlayerId) -> Option<Arc<Scene>> {
        self.party_with(player).map(|party| party.scene())
    }

    /// A member of any party by their public name, connected or not.
    pub fn mate_called(&self, typed: &str) -> Option<PlayerId> {
        let key = Name::key_of(typed);
        let find = |scene: Arc<Scene>| {
            scene.mates().find(|(_, mate)| Name::key_of(&mate.name) == key).map(|it| it.1.id)
        };
        self.player_called(typed)
            .or_else(|| self.parties(MOST_SEARCHED).1.into_iter().find_map(find))
    }

    pub(super) fn restore_parties(&self, saved: Vec<SavedParty<Identity>>) {
        for saved in saved {
            let party = Arc::new(Party::restore(saved, |player| self.public_name(player)));
            self.parties.lock().note(&party, &[], &party.scene());
        }
    }

    fn party_with(&self, player: PlayerId) -> Option<Arc<Party>> {
        self.parties.lock().of_player.get(&player).cloned()
    }
}

impl Seat {
    pub fn is_on_party_screen(&self) -> bool {
        matches!(self.presence.status().activity, Activity::InParty(_))
    }

    pub fn party(&self) -> Option<Arc<Scene>> {
        self.class.party_of(self.id())
    }

    fn own_party(&self) -> Ruling<Arc<Party>> {
        self.class.party_with(self.id()).ok_or(Denied::NotInAParty)
    }
}

impl Parties {
    pub fn has(&self, player: PlayerId) -> bool {
        self.of_player.contains_key(&player)
    }

    /// Takes in that the party, which had the players `before`, is now as in `scene`.
    fn note(&mut self, party: &Arc<Party>, before: &[PlayerId], scene: &Scene) {
        before.iter().for_each(|player| drop(self.of_player.remove(player)));
        self.of_player.extend(scene.mates().map(|(_, mate)| (mate.id, party.clone())));
        match scene.size() {
            0 => self.all.remove(&scene.party),
            _ => self.all.insert(scene.party, party.clone()),
        };
    }
}
