//! Deleting players who should never have been stored.

use serde::Deserialize;

use super::Class;
use super::denied::{Denied, Ruling};
use super::people::Person;
use crate::player::{Identity, Name, PlayerId};
use crate::text::today;

/// Whom a clean-up is for. It never takes anyone who is connected, or on the class list and not kicked.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strays {
    Nameless,
    Kicked,
    /// This player, and all who came later.
    Since(PlayerId),
}

#[derive(Debug, PartialEq)]
pub struct Sweep {
    pub players: Vec<Person>,
    pub games: usize,
    /// So many more are left alone.
    pub connected: usize,
}

impl Class {
    /// What [`Self::clean_up`] would delete.
    pub async fn strays(&self, which: Strays) -> Ruling<Sweep> {
        let mut strays = self.shared.store.unlisted(self.id).await?;
        strays.retain(|(player, _)| match which {
            Strays::Nameless => player.real_name.is_none() && player.chosen_name.is_none(),
            Strays::Kicked => player.is_kicked,
            Strays::Since(first) => player.id >= first,
        });
        let seats = self.seats.lock();
        let connected =
            strays.extract_if(.., |(it, _)| !it.is_kicked && seats.get(it.id).is_some()).count();
        let players = strays.iter().map(|(player, _)| self.person_of(player)).collect();
        Ok(Sweep { players, games: strays.iter().map(|(_, games)| games).sum(), connected })
    }

    /// Deletes them with all that they have. If it is cut short, one may be left as kicked.
    pub async fn clean_up(&self, which: Strays) -> Ruling<Sweep> {
        let sweep = self.strays(which).await?;
        for player in &sweep.players {
            match self.delete(player.id).await {
                // Another host was quicker.
                Ok(()) | Err(Denied::NoSuchPlayer) => {}
                Err(denied) => return Err(denied),
            }
        }
        Ok(sweep)
    }

    /// In turns so short that others can join in between.
    async fn delete(&self, player: PlayerId) -> Ruling<()> {
        self.kick(player).await?;
        loop {
            let _turn = self.turn().await?;
            let stored = self.shared.store.identity(self.id, player).await?;
            if !stored.is_some_and(|player| player.is_kicked) {
                return Ok(());
            }
            let is_gone = self.shared.store.delete_part_of(player).await?;
            if let Some(latest) = self.race.lock().as_mut() {
                latest.race.racers.remove(&player);
            }
            if is_gone {
                self.submissions.lock().remove(&player);
                return Ok(());
            }
        }
    }

    /// Someone who joined and then resumed was this `stopgap` on the way to being `resumed`. Any
    /// other name on it may be that of whoever sat there before, and so it stays.
    pub(super) async fn forget_stopgap(&self, stopgap: &Identity, resumed: &Identity) {
        let key = |player: &Identity| player.real_name.as_ref().map(Name::person_key);
        if self.is_classroom
            && (stopgap.real_name.is_none() || key(stopgap) == key(resumed))
            && let Ok(_turn) = self.turn().await
            && self.seats.lock().get(stopgap.id).is_none()
            && let Ok(true) = self.shared.store.delete_if_unused(stopgap.id, today()).await
        {
            self.hands.lock().remove(&stopgap.id);
        }
    }
}
