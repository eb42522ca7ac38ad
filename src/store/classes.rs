//! Classes: opening, switching and erasing them.

use std::time::SystemTime;

use rusqlite::Connection;

use super::columns::{self, count, now};
use super::{Store, StoreError, Stored, checkpoints, execute, journal, races, select};
use crate::class::{Class, ClassId, Switches};

pub struct ClassSummary {
    pub id: ClassId,
    pub started: SystemTime,
    pub players: usize,
    pub finished_games: usize,
}

impl Store {
    /// The class that was open when the server last ran, or the first one.
    pub async fn open_class(&self) -> Stored<Class> {
        match self.after_commit(open_class).await? {
            Some(class) => Ok(class),
            None => self.new_class().await,
        }
    }

    pub async fn new_class(&self) -> Stored<Class> {
        let values = (Class::random_join_code(), now());
        self.write(None, move |db| {
            execute(
                db,
                "INSERT INTO classes (join_code, started, is_open) VALUES (?1, ?2, 1)",
                values,
            )?;
            reopen(db, ClassId(db.last_insert_rowid()))
        })
        .await
    }

    /// Opens a class that exists, and closes the one that was open.
    pub async fn reopen_class(&self, class: ClassId) -> Stored<Class> {
        self.write(None, move |db| reopen(db, class)).await
    }

    pub async fn set_switches(&self, class: ClassId, switches: Switches) -> Stored<()> {
        let sql = "UPDATE classes SET paused = ?2, locked = ?3, chat = ?4 WHERE id = ?1";
        self.update(None, sql, (class, switches.paused, switches.locked, switches.chat)).await
    }

    /// Oldest first.
    pub async fn classes(&self) -> Stored<Vec<ClassSummary>> {
        let sql = "SELECT c.id, started, count(p.id) AS players, coalesce(sum(played), 0) AS games
                   FROM classes c LEFT JOIN players p ON p.class = c.id GROUP BY c.id";
        self.after_commit(|db| {
            select(db, sql, [], |row| {
                Ok(ClassSummary {
                    id: row.get("id")?,
                    started: columns::time(row, "started")?,
                    players: count(row, "players")?,
                    finished_games: count(row, "games")?,
                })
            })
        })
        .await
    }

    /// Deletes a closed class, then rebuilds the files so that no trace of it is left in them.
    pub async fn erase_class(&self, class: ClassId) -> Stored<()> {
        self.write(None, move |db| {
            // The ids of deleted games may be used again, and must find no moves waiting.
            journal::fold(db)?;
            for sql in [
                "DELETE FROM games WHERE player IN (SELECT id FROM players WHERE class = ?1)",
                "DELETE FROM racers WHERE race IN (SELECT id FROM races WHERE class = ?1)",
                "DELETE FROM races WHERE class = ?1",
                "DELETE FROM win_counts WHERE class = ?1",
                "DELETE FROM shortest_wins WHERE class = ?1",
                "DELETE FROM class_totals WHERE class = ?1",
                "DELETE FROM submissions WHERE class = ?1",
                "DELETE FROM players WHERE class = ?1",
                "DELETE FROM classes WHERE id = ?1",
            ] {
                db.execute(sql, [class])?;
            }
            Ok(())
        })
        .await?;
        let rebuild =
            |db: &Connection| db.execute_batch("VACUUM").and_then(|()| checkpoints::empty_log(db));
        if self.after_commit(rebuild).await? { Ok(()) } else { Err(StoreError) }
    }
}

fn reopen(db: &Connection, class: ClassId) -> rusqlite::Result<Class> {
    execute(db, "UPDATE classes SET is_open = (id = ?1)", [class])?;
    open_class(db)?.ok_or(rusqlite::Error::QueryReturnedNoRows)
}

fn open_class(db: &Connection) -> rusqlite::Result<Option<Class>> {
    let mut classes = select(db, "SELECT * FROM classes WHERE is_open", [], |row| {
        let id = row.get("id")?;
        let switches = Switches {
            paused: row.get("paused")?,
            locked: row.get("locked")?,
            chat: row.get("chat")?,
        };
        Ok(Class { id, join_code: row.get("join_code")?, switches, race: races::latest(db, id)? })
    })?;
    Ok(classes.pop())
}
