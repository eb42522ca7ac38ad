//! Races and their standings.

use rusqlite::Connection;

use super::columns::{self, count, now};
use super::{Ending, GameId, Store, Stored, execute, games, journal, select};
use crate::class::{ClassId, Race, RaceId};
use crate::game::{RULES_VERSION, Record, Setup};
use crate::player::{Identity, PlayerId};

pub struct Racer {
    pub identity: Identity,
    pub place: Option<usize>,
    pub attempts: usize,
    /// Over all attempts.
    pub moves: usize,
    /// The latest attempt.
    pub record: Record,
}

impl Store {
    /// The new race takes the place of any other in the class.
    pub async fn start_race(
        &self,
        class: ClassId,
        setup: Setup,
        starter: Option<PlayerId>,
    ) -> Stored<Option<Race>> {
        self.write(None, move |db| {
            execute(
                db,
                "INSERT INTO races
                     (class, kind, rules, board_seed, dice_seed, dungeon, starter, started)
                 VALUES (?1, ?2, ?3, ?4, 0, ?5, ?6, ?7)",
                (
                    class,
                    setup.kind.name,
                    RULES_VERSION,
                    setup.board_seed.cast_signed(),
                    setup.dungeon,
                    starter,
                    now(),
                ),
            )?;
            latest(db, class)
        })
        .await
    }

    pub async fn end_race(&self, race: RaceId) -> Stored<()> {
        self.update(None, "UPDATE races SET is_ended = 1 WHERE id = ?1", [race]).await
    }

    /// Up to `most` racers, those who finished first and in order. Kicked players are left out.
    pub async fn racers(&self, race: RaceId, most: u32) -> Stored<Vec<Racer>> {
        self.after_commit(move |db| {
            let tails = journal::tails(db)?;
            let sql =
                "SELECT g.*, name, real_name, silenced, place, attempts, r.moves AS ended_moves
                       FROM racers r JOIN players p ON p.id = r.player JOIN games g ON g.id = r.game
                       WHERE r.race = ?1 AND code_hash IS NOT NULL
                       ORDER BY place NULLS LAST, r.player LIMIT ?2";
            let mut finishers = 1..;
            select(db, sql, (race, most), |row| {
                let record = games::saved(row, &tails)?.record;
                let is_under_way = row.get::<_, Option<String>>("outcome")?.is_none();
                Ok(Racer {
                    identity: columns::identity(row)?,
                    place: row.get::<_, Option<u32>>("place")?.and_then(|_| finishers.next()),
                    attempts: count(row, "attempts")?,
                    moves: count(row, "ended_moves")?
                        + if is_under_way { record.moves.len() } else { 0 },
                    record,
                })
            })
        })
        .await
    }

    pub async fn has_finished(&self, race: RaceId, player: PlayerId) -> Stored<bool> {
        let sql = "SELECT 1 FROM racers WHERE race = ?1 AND player = ?2 AND place IS NOT NULL";
        self.after_commit(move |db| db.prepare_cached(sql)?.exists((race, player))).await
    }
}

pub(super) fn latest(db: &Connection, class: ClassId) -> rusqlite::Result<Option<Race>> {
    let mut races = select(
        db,
        "SELECT * FROM races WHERE class = ?1 ORDER BY id DESC LIMIT 1",
        [class],
        |row| {
            Ok(Race {
                id: row.get("id")?,
                setup: columns::setup(row)?,
                starter: row.get("starter")?,
                started: columns::time(row, "started")?,
                is_ended: row.get("is_ended")?,
            })
        },
    )?;
    Ok(races.pop())
}

pub(super) fn note_attempt(
    db: &Connection,
    race: RaceId,
    player: PlayerId,
    game: GameId,
) -> rusqlite::Result<()> {
    let sql = "INSERT INTO racers (race, player, game, attempts, moves) VALUES (?1, ?2, ?3, 1, 0)
               ON CONFLICT DO UPDATE SET game = ?3, attempts = attempts + 1";
    execute(db, sql, (race, player, game)).map(drop)
}

/// Returns the place, if the attempt won.
pub(super) fn note_ending(
    db: &Connection,
    race: RaceId,
    ending: &Ending,
) -> rusqlite::Result<Option<usize>> {
    let sql = "UPDATE racers
               SET moves = moves + ?3,
                   place = CASE WHEN ?4 THEN
                       (SELECT coalesce(max(place), 0) + 1 FROM racers WHERE race = ?1) END
               WHERE race = ?1 AND player = ?2 AND place IS NULL
               RETURNING place";
    let values = (race, ending.player, ending.record.moves.len() as u32, ending.is_win());
    let place = select(db, sql, values, |row| row.get::<_, Option<u32>>(0))?.pop().flatten();
    // As the standings count it, without those who were kicked.
    let finishers = "SELECT count(*) AS place FROM racers JOIN players p ON p.id = player
                     WHERE race = ?1 AND racers.place IS NOT NULL AND code_hash IS NOT NULL";
    place.map(|_| db.query_one(finishers, [race], |row| count(row, "place"))).transpose()
}
