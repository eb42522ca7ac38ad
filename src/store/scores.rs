//! Scores: counted as games end, and read from the top of an index.

use std::sync::Arc;

use rusqlite::{Connection, Row};

use super::columns::{self, count, now};
use super::{Ending, Store, Stored, execute, select};
use crate::class::ClassId;
use crate::game::zork::Dungeon;
use crate::game::{Kind, Ranking};
use crate::player::{Identity, PlayerId};

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct WinCount {
    pub wins: usize,
    pub played: usize,
}

/// One player's results.
pub struct Results {
    /// Ranked or not.
    pub total: WinCount,
    /// By the name of the game.
    pub ranked: Vec<(String, WinCount)>,
    /// The latest few, in moves.
    pub shortest_wins: Vec<(Dungeon, usize)>,
}

impl Store {
    pub async fn most_wins(
        &self,
        class: ClassId,
        kind: &'static Kind,
        most: u32,
    ) -> Stored<Vec<(Identity, WinCount)>> {
        let sql = "SELECT player, name, real_name, silenced, w.wins, w.played
                   FROM win_counts w CROSS JOIN players p ON p.id = player
                   WHERE w.class = ?1 AND kind = ?2 AND code_hash IS NOT NULL
                   ORDER BY w.wins DESC, w.played LIMIT ?3";
        let read = |row: &Row| Ok((columns::identity(row)?, win_count(row)?));
        self.after_commit(move |db| select(db, sql, (class, kind.name, most), read)).await
    }

    /// For each dungeon, its best players with their moves.
    pub async fn fewest_moves(
        &self,
        class: ClassId,
        dungeons: Vec<Arc<Dungeon>>,
        most: u32,
    ) -> Stored<Vec<Vec<(Identity, usize)>>> {
        let sql = "SELECT player, name, real_name, silenced, moves
                   FROM shortest_wins w CROSS JOIN players p ON p.id = player
                   WHERE w.class = ?1 AND dungeon = ?2 AND code_hash IS NOT NULL
                   ORDER BY moves, achieved LIMIT ?3";
        let read = |row: &Row| Ok((columns::identity(row)?, count(row, "moves")?));
        self.after_commit(move |db| {
            dungeons.iter().map(|dungeon| select(db, sql, (class, dungeon, most), read)).collect()
        })
        .await
    }

    /// The class's ranked games of one kind.
    pub async fn class_total(&self, class: ClassId, kind: &'static Kind) -> Stored<WinCount> {
        let sql = "SELECT * FROM class_totals WHERE class = ?1 AND kind = ?2";
        self.after_commit(move |db| {
            Ok(select(db, sql, (class, kind.name), win_count)?.pop().unwrap_or_default())
        })
        .await
    }

    pub async fn results(&self, player: PlayerId) -> Stored<Results> {
        self.after_commit(move |db| {
            let total =
                select(db, "SELECT * FROM players WHERE id = ?1", [player], win_count)?.pop();
            let ranked =
                select(db, "SELECT * FROM win_counts WHERE player = ?1", [player], |row| {
                    Ok((row.get("kind")?, win_count(row)?))
                })?;
            let sql =
                "SELECT * FROM shortest_wins WHERE player = ?1 ORDER BY achieved DESC LIMIT 3";
            let shortest_wins =
                select(db, sql, [player], |row| Ok((row.get("dungeon")?, count(row, "moves")?)))?;
            Ok(Results { total: total.unwrap_or_default(), ranked, shortest_wins })
        })
        .await
    }
}

pub(super) fn count_game(db: &Connection, ending: &Ending) -> rusqlite::Result<()> {
    let Ending { player, class, record, .. } = ending;
    let (kind, wins) = (record.setup.kind, ending.is_win());
    execute(
        db,
        "UPDATE players SET played = played + 1, wins = wins + ?2 WHERE id = ?1",
        (player, wins),
    )?;
    match kind.ranking {
        Ranking::MostWins if ending.is_ranked => {
            execute(
                db,
                "INSERT INTO win_counts (player, kind, class, wins, played) VALUES (?1, ?2, ?3, ?4, 1)
                 ON CONFLICT DO UPDATE SET wins = wins + ?4, played = played + 1",
                (player, kind.name, class, wins),
            )?;
            execute(
                db,
                "INSERT INTO class_totals (class, kind, wins, played) VALUES (?1, ?2, ?3, 1)
                 ON CONFLICT DO UPDATE SET wins = wins + ?3, played = played + 1",
                (class, kind.name, wins),
            )?;
        }
        Ranking::FewestMoves if ending.is_ranked && wins => {
            execute(
                db,
                "INSERT INTO shortest_wins (player, dungeon, class, moves, achieved)
                     VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET moves = ?4, achieved = ?5 WHERE ?4 < moves",
                (player, record.setup.dungeon.as_deref(), class, record.moves.len() as u32, now()),
            )?;
        }
        Ranking::MostWins | Ranking::FewestMoves => {}
    }
    Ok(())
}

fn win_count(row: &Row) -> rusqlite::Result<WinCount> {
    Ok(WinCount { wins: count(row, "wins")?, played: count(row, "played")? })
}
