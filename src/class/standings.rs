//! How a race stands. The latest one is read from memory, however many ask.

use super::Class;
use super::denied::{Denied, Ruling};
use super::people::Person;
use crate::game::Progress;
use crate::player::PlayerId;
use crate::store::{Race, RaceId, Racer};

#[derive(Debug, PartialEq)]
pub struct Standings {
    pub race: RaceId,
    pub title: String,
    pub is_live: bool,
    /// All of them, without kicked players.
    pub racers: usize,
    /// The leaders, and the asker.
    pub rows: Vec<Standing>,
}

/// Where a racer is, and nothing of what they found there.
#[derive(Debug, PartialEq)]
pub struct Standing {
    pub person: Person,
    pub place: Option<usize>,
    pub attempts: usize,
    /// Over all attempts.
    pub moves: usize,
    /// `None` once finished, or it would show where the prize is.
    pub progress: Option<Progress>,
    /// Lost the latest attempt, and has not started another.
    pub has_fallen: bool,
}

impl Class {
    /// Of the latest race, in up to `most` rows.
    pub fn standings(&self, asker: Option<PlayerId>, most: usize) -> Option<Standings> {
        self.race.lock().as_ref().map(|latest| self.standings_in(&latest.race, asker, most))
    }

    /// Of any race that this class has run.
    pub async fn standings_of(
        &self,
        race: RaceId,
        asker: Option<PlayerId>,
        most: usize,
    ) -> Ruling<Standings> {
        let race = self.shared.store.race(self.id, race).await?.ok_or(Denied::NoSuchRace)?;
        Ok(self.standings_in(&race, asker, most))
    }

    fn standings_in(&self, race: &Race, asker: Option<PlayerId>, most: usize) -> Standings {
        let mut racers: Vec<_> =
            race.racers.values().filter(|racer| !racer.identity.is_kicked).collect();
        racers.sort_by_key(|racer| racer.place.unwrap_or(usize::MAX));
        let own = racers.iter().position(|racer| Some(racer.identity.id) == asker);
        let below = own.filter(|own| *own >= most);
        let leaders = 0..racers.len().min(most - usize::from(below.is_some()));
        let standing = |at: usize| {
            let racer: &Racer = racers[at];
            Standing {
                person: self.person_of(&racer.identity),
                place: racer.place.map(|_| at + 1),
                attempts: racer.attempts,
                moves: racer.earlier_moves + racer.moves_in_game,
                progress: racer.progress.clone().filter(|_| racer.place.is_none()),
                has_fallen: racer.has_fallen,
            }
        };
        Standings {
            race: race.id,
            title: race.setup.title(),
            is_live: !race.is_ended,
            racers: racers.len(),
            rows: leaders.chain(below).map(standing).collect(),
        }
    }
}
