//! A class: the group that the host has in hand. Every server has one, classroom or not.

use std::time::{Duration, SystemTime};

use crate::game::Setup;
use crate::player::PlayerId;

/// No vowels, so a code is never a word or a command, and no letters that look alike.
const JOIN_LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ";
const JOIN_LENGTH: usize = 6;
/// A live race withholds hints and watching, so a player cannot keep one open for ever.
const PLAYERS_RACE_LASTS: Duration = Duration::from_mins(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaceId(pub i64);

#[derive(Clone)]
pub struct Class {
    pub id: ClassId,
    pub join_code: String,
    pub switches: Switches,
    /// The latest race, live or over.
    pub race: Option<Race>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Switches {
    pub paused: bool,
    pub locked: bool,
    /// `None` until the host says: then chat is on, except in a classroom.
    pub chat: Option<bool>,
}

#[derive(Clone)]
pub struct Race {
    pub id: RaceId,
    /// Each attempt takes this with dice of its own.
    pub setup: Setup,
    /// `None` for the host.
    pub starter: Option<PlayerId>,
    pub started: SystemTime,
    pub is_ended: bool,
}

impl Class {
    pub fn random_join_code() -> String {
        let letter = |_| char::from(JOIN_LETTERS[rand::random_range(0..JOIN_LETTERS.len())]);
        (0..JOIN_LENGTH).map(letter).collect()
    }

    pub fn admits(&self, typed: &str) -> bool {
        let letters = typed.chars().filter(|letter| letter.is_alphanumeric());
        letters.map(|letter| letter.to_ascii_uppercase()).eq(self.join_code.chars())
    }

    pub fn live_race(&self) -> Option<&Race> {
        let is_overdue = |race: &Race| {
            race.starter.is_some()
                && race.started.elapsed().is_ok_and(|age| age > PLAYERS_RACE_LASTS)
        };
        self.race.as_ref().filter(|race| !race.is_ended && !is_overdue(race))
    }

    pub fn is_racing(&self, race: Option<RaceId>) -> bool {
        race.is_some() && race == self.live_race().map(|live| live.id)
    }

    /// Whether a game is on the board of a live race, even if it is no attempt in it. Its hints,
    /// its record and its moves would then give that board away.
    pub fn would_spoil_race(&self, game: &Setup) -> bool {
        self.live_race().is_some_and(|race| match (&race.setup.dungeon, &game.dungeon) {
            (Some(raced), Some(played)) => raced.floors() == played.floors(),
            _ => race.setup.kind == game.kind && race.setup.board_seed == game.board_seed,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_players_race_runs_out_of_time() {
        let is_live = |starter, minutes| {
            let setup =
                Setup { kind: crate::game::KINDS[0], board_seed: 1, dice_seed: 1, dungeon: None };
            let started = SystemTime::now() - Duration::from_mins(minutes);
            let race = Some(Race { id: RaceId(1), setup, starter, started, is_ended: false });
            let class = Class {
                id: ClassId(1),
                join_code: String::new(),
                switches: Switches::default(),
                race,
            };
            class.live_race().is_some()
        };
        assert!(
            is_live(Some(PlayerId(1)), 29) && !is_live(Some(PlayerId(1)), 31) && is_live(None, 31)
        );
    }
}
