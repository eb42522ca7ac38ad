//! The class at a glance: for `who`, the host's roster and the projector.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::Class;
use super::denied::Ruling;
use super::people::Person;
use super::presence::{Activity, Presence};
use super::standings::Standing;
use crate::game::{KINDS, Play, Progress, Record, Setup};
use crate::player::{Identity, PlayerId};
use crate::store::{Stored, WinCount};

/// Of those here, and again of those who are not.
const MOST_ON_ROSTER: usize = 200;
/// Names that fit on a projector while the class is gathering.
const MOST_ON_PROJECTOR: usize = 48;
const MOST_RACERS_ON_PROJECTOR: usize = 200;

pub enum Occupation {
    Lobby,
    Watching,
    Playing(Glimpse),
}

/// A game from outside.
pub struct Glimpse {
    pub setup: Setup,
    /// "space 4 of 28", or how it ended, with the same for programs. `None` if it is private.
    pub standing: Option<(String, Progress)>,
}

pub struct RosterRow {
    pub person: Person,
    pub game: Option<Glimpse>,
    pub record: WinCount,
    /// Since the last line typed. `None` if they are not connected.
    pub silence: Option<Duration>,
    pub is_muted: bool,
    pub is_kicked: bool,
}

/// It has public names only, and nothing that would spoil a race.
#[derive(Serialize)]
pub struct Projector {
    join_code: Option<String>,
    paused: bool,
    locked: bool,
    present: usize,
    names: Vec<String>,
    race: Option<ProjectedRace>,
    riders: WinCount,
    exact_percent: f64,
}

#[derive(Serialize)]
struct ProjectedRace {
    title: String,
    live: bool,
    racers: Vec<ProjectedRacer>,
}

#[derive(Serialize)]
struct ProjectedRacer {
    name: String,
    place: Option<usize>,
    attempts: usize,
    moves: usize,
    progress: Option<Progress>,
    fallen: bool,
}

impl Class {
    pub fn player_count(&self) -> usize {
        self.seats.lock().player_count()
    }

    /// The first `most` players here, by their public names.
    pub fn who(&self, most: usize) -> Vec<(PlayerId, String, Occupation)> {
        let players = self.seats.lock().players(most);
        let row = |player: &Presence| {
            let (activity, is_private) = {
                let status = player.status();
                (status.activity, status.settings.private)
            };
            let occupation = match (activity, game_on_screen(player)) {
                (_, Some(game)) if is_private => {
                    Occupation::Playing(Glimpse { setup: game.setup, standing: None })
                }
                (_, Some(game)) => Occupation::Playing(Glimpse::of(game)),
                (Activity::Watching(_), None) => Occupation::Watching,
                (_, None) => Occupation::Lobby,
            };
            (player.id, self.public_name(&player.identity()), occupation)
        };
        players.iter().map(|player| row(player)).collect()
    }

    /// Those who are here and the newest of the others, in order of first arrival.
    pub async fn roster(&self) -> Ruling<Vec<RosterRow>> {
        let present = self.seats.lock().players(MOST_ON_ROSTER);
        let ids: Vec<_> = present.iter().map(|player| player.id).collect();
        let stored = self.shared.store.roster(self.id, &ids, MOST_ON_ROSTER).await?;
        let unstored = present.iter().map(|player| (player.identity(), None, WinCount::default()));
        let stored = stored.into_iter().map(|entry| {
            (entry.identity, entry.game, WinCount { wins: entry.wins, played: entry.played })
        });
        let players: BTreeMap<_, _> = unstored.chain(stored).map(|row| (row.0.id, row)).collect();
        Ok(players
            .into_values()
            .map(|(player, game, record)| self.row(player, game, record))
            .collect())
    }

    pub async fn projector(&self) -> Stored<Projector> {
        let racer = |row: Standing| ProjectedRacer {
            name: row.person.name,
            place: row.place,
            attempts: row.attempts,
            moves: row.moves,
            progress: row.progress,
            fallen: row.has_fallen,
        };
        let race = self.standings(None, MOST_RACERS_ON_PROJECTOR).map(|race| ProjectedRace {
            title: race.title,
            live: race.is_live,
            racers: race.rows.into_iter().map(racer).collect(),
        });
        let with_odds = KINDS.iter().find_map(|kind| Some(*kind).zip(kind.best_play_percent));
        let (game_of_luck, exact_percent) = with_odds.unwrap_or((KINDS[0], 0.0));
        Ok(Projector {
            join_code: self.join_code().map(str::to_owned),
            paused: self.is_paused(),
            locked: self.is_locked(),
            present: self.player_count(),
            names: self.names_here().into_iter().take(MOST_ON_PROJECTOR).collect(),
            race,
            riders: self.shared.store.class_total(self.id, game_of_luck).await?,
            exact_percent,
        })
    }

    /// For a player who is connected, memory has the later word.
    fn row(&self, stored: Identity, game: Option<Record>, record: WinCount) -> RosterRow {
        let live = self.seats.lock().get(stored.id).filter(|live| live.mailbox.closing().is_none());
        let identity = live.as_ref().map_or(stored, |live| live.identity());
        RosterRow {
            person: self.person_of(&identity),
            game: live.as_deref().map_or(game, game_on_screen).map(Glimpse::of),
            record,
            silence: live.map(|live| live.status().last_typed.elapsed()),
            is_muted: identity.is_muted,
            is_kicked: identity.is_kicked,
        }
    }
}

impl Glimpse {
    fn of(record: Record) -> Self {
        let standing = Play::replay(&record).map(|play| (play.standing(), play.game().progress()));
        Self { setup: record.setup, standing }
    }
}

fn game_on_screen(player: &Presence) -> Option<Record> {
    let status = player.status();
    let game = status.game.as_ref().filter(|game| status.activity == Activity::Playing(game.id))?;
    Some(game.record.clone())
}
