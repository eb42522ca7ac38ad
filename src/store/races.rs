//! Stored races and their racers.

use std::collections::BTreeMap;
use std::time::SystemTime;

use rusqlite::{Connection, Params};

use super::Store;
use super::columns::{self, count, now};
use super::error::Stored;
use super::ids::{ClassId, GameId, RaceId};
use super::sql::{execute, select};
use super::{journal, scores};
use crate::game::{Gauge, Outcome, Play, Progress, Setup};
use crate::player::{Identity, PlayerId};

#[derive(Clone)]
pub struct Race {
    pub id: RaceId,
    /// Each attempt takes this with dice of its own.
    pub setup: Setup,
    /// `None` for the host.
    pub starter: Option<PlayerId>,
    pub started: SystemTime,
    pub is_ended: bool,
    /// False for an ended race only if version 1 ended it.
    pub is_frozen: bool,
    pub racers: BTreeMap<PlayerId, Racer>,
    pub gauge: Gauge,
    /// The points that its results give.
    pub awards: Vec<(PlayerId, usize)>,
}

pub struct PastRace {
    pub id: RaceId,
    pub title: String,
    pub racers: usize,
    pub winner: Option<Identity>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Racer {
    pub race: RaceId,
    pub identity: Identity,
    /// The attempt that is under way.
    pub game: Option<GameId>,
    pub attempts: usize,
    /// Without those of `game`.
    pub earlier_moves: usize,
    pub moves_in_game: usize,
    /// In order of finishing, kicked players included.
    pub place: Option<usize>,
    /// In the latest attempt.
    pub progress: Option<Progress>,
    pub has_fallen: bool,
}

impl Race {
    /// All but those who were kicked.
    pub fn counted_racers(&self) -> impl Iterator<Item = &Racer> + Clone {
        self.racers.values().filter(|racer| !racer.identity.is_kicked)
    }
}

impl Racer {
    pub fn new(race: RaceId, identity: Identity) -> Self {
        Self {
            race,
            identity,
            game: None,
            attempts: 0,
            earlier_moves: 0,
            moves_in_game: 0,
            place: None,
            progress: None,
            has_fallen: false,
        }
    }

    /// Takes in the state of the latest attempt.
    pub fn follow(&mut self, play: &Play, gauge: &Gauge) {
        self.progress = Some(gauge.progress(play));
        self.has_fallen = play.outcome() == Some(Outcome::Lost);
        self.moves_in_game = play.moves();
    }

    /// No later move of the attempt counts.
    pub fn close_attempt(&mut self) {
        self.earlier_moves += std::mem::take(&mut self.moves_in_game);
        self.game = None;
    }
}

impl Store {
    /// Starts a race, and in the same commit stores the results of the one that it `replaces`.
    pub async fn start_race(
        &self,
        class: ClassId,
        setup: Setup,
        starter: Option<PlayerId>,
        replaces: Option<Race>,
    ) -> Stored<RaceId> {
        self.write(None, move |db| {
            replaces.iter().try_for_each(|race| freeze(db, race))?;
            execute(
                db,
                "INSERT INTO races
                     (class, kind, rules, board_seed, dice_seed, dungeon, starter, started)
                 VALUES (?1, ?2, ?3, ?4, 0, ?5, ?6, ?7)",
                (
                    class,
                    setup.kind.name,
                    setup.rules,
                    setup.board_seed.cast_signed(),
                    columns::level(&setup),
                    starter,
                    now(),
                ),
            )?;
            Ok(RaceId(db.last_insert_rowid()))
        })
        .await
    }

    /// Stores a race's final results.
    pub async fn end_race(&self, race: Race) -> Stored<()> {
        self.write(None, move |db| freeze(db, &race)).await
    }

    /// The latest first.
    pub async fn past_races(&self, class: ClassId, most: usize) -> Stored<Vec<PastRace>> {
        let racers = "SELECT p.* FROM racers r CROSS JOIN people p ON p.player = r.player
                      WHERE race = ?1 AND NOT kicked AND (place OR NOT ?2) ORDER BY place LIMIT ?3";
        let sql = "SELECT * FROM races WHERE class = ?1 ORDER BY id DESC LIMIT ?2";
        self.report(move |db| {
            select(db, sql, (class, most as u32), |row| {
                let id = row.get("id")?;
                Ok(PastRace {
                    id,
                    title: columns::setup(row)?.map(|setup| setup.title()).unwrap_or_default(),
                    racers: select(db, racers, (id, false, -1), |_| Ok(()))?.len(),
                    winner: select(db, racers, (id, true, 1), columns::identity)?.pop(),
                })
            })
        })
        .await
    }

    pub async fn race(&self, class: ClassId, race: RaceId) -> Stored<Option<Race>> {
        let sql = "SELECT * FROM races WHERE class = ?1 AND id = ?2";
        self.report(move |db| Ok(races(db, sql, (class, race))?.pop())).await
    }
}

pub(super) fn freeze(db: &Connection, race: &Race) -> rusqlite::Result<()> {
    execute(db, "UPDATE races SET is_ended = 1, is_frozen = 1 WHERE id = ?1", [race.id])?;
    race.awards.iter().try_for_each(|(player, points)| scores::add_points(db, *player, *points))?;
    race.racers.values().try_for_each(|racer| save_racer(db, racer))
}

pub(super) fn save_racer(db: &Connection, racer: &Racer) -> rusqlite::Result<()> {
    let values = (
        racer.race,
        racer.identity.id,
        racer.game,
        racer.attempts as u32,
        racer.earlier_moves as u32,
        racer.place.map(|place| place as u32),
        &racer.progress,
        racer.has_fallen,
    );
    let sql = "REPLACE INTO racers (race, player, game, attempts, moves, place, progress, fallen)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)";
    execute(db, sql, values).map(drop)
}

pub(super) fn to_restore(db: &Connection, class: ClassId) -> rusqlite::Result<Vec<Race>> {
    let sql = "SELECT * FROM races
               WHERE class = ?1 AND (NOT is_frozen OR id = (SELECT max(id) FROM races WHERE class = ?1))
               ORDER BY id";
    races(db, sql, [class])
}

/// Leaves out any race in a game that this release cannot play.
fn races(db: &Connection, sql: &str, values: impl Params) -> rusqlite::Result<Vec<Race>> {
    let tails = journal::tails(db)?;
    let races = select(db, sql, values, |row| {
        let (id, Some(setup)) = (row.get("id")?, columns::setup(row)?) else { return Ok(None) };
        let is_frozen: bool = row.get("is_frozen")?;
        let gauge = if is_frozen { Gauge::default() } else { Gauge::of(&setup) };
        Ok(Some(Race {
            id,
            setup,
            starter: row.get("starter")?,
            started: columns::time(row, "started")?,
            is_ended: row.get("is_ended")?,
            is_frozen,
            racers: racers(db, id, &tails, &gauge)?
                .into_iter()
                .map(|racer| (racer.identity.id, racer))
                .collect(),
            gauge,
            awards: Vec::new(),
        }))
    })?;
    Ok(races.into_iter().flatten().collect())
}

fn racers(
    db: &Connection,
    race: RaceId,
    tails: &journal::Tails,
    gauge: &Gauge,
) -> rusqlite::Result<Vec<Racer>> {
    let sql = "SELECT r.*, name, real_name, silenced, kicked, outcome
               FROM racers r CROSS JOIN people p ON p.player = r.player
                   LEFT JOIN games g ON g.id = r.game
               WHERE r.race = ?1";
    select(db, sql, [race], |row| {
        let mut racer = Racer {
            race,
            identity: columns::identity(row)?,
            game: row.get("game")?,
            attempts: count(row, "attempts")?,
            earlier_moves: count(row, "moves")?,
            moves_in_game: 0,
            place: row.get::<_, Option<u32>>("place")?.map(|place| place as usize),
            progress: row.get("progress")?,
            has_fallen: row.get("fallen")?,
        };
        if let Some(play) =
            journal::record_of(db, racer.game, tails)?.as_ref().and_then(Play::replay)
        {
            racer.follow(&play, gauge);
        }
        // Version 1 kept pointing at an attempt that had ended, whose moves it had counted.
        if row.get_ref("outcome")?.as_str_or_null()?.is_some() {
            (racer.game, racer.moves_in_game) = (None, 0);
        }
        Ok(racer)
    })
}
