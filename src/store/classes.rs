//! Stored classes.

use std::time::SystemTime;

use rusqlite::Connection;

use super::columns::{self, count, now};
use super::error::Stored;
use super::ids::ClassId;
use super::parties::{self, SavedParty};
use super::races::{self, Race};
use super::sql::{execute, select};
use super::submissions::{self, SavedSubmission};
use super::{Store, erase};
use crate::player::Identity;

/// All that a class keeps in memory while it is open.
pub struct SavedClass {
    pub id: ClassId,
    pub join_code: String,
    pub switches: Switches,
    pub announcement: Option<String>,
    /// The latest race, after any others whose results are not frozen yet.
    pub races: Vec<Race>,
    pub submissions: Vec<SavedSubmission>,
    pub parties: Vec<SavedParty<Identity>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Switches {
    pub paused: bool,
    pub locked: bool,
    /// `None` until the host says.
    pub chat: Option<bool>,
}

pub struct ClassSummary {
    pub id: ClassId,
    pub started: SystemTime,
    pub players: usize,
    pub finished_games: usize,
    pub is_erasing: bool,
}

impl Store {
    /// The class that was open when the server last ran.
    pub async fn open_class(&self) -> Stored<Option<SavedClass>> {
        self.report(open_class).await
    }

    /// Opens a new class, and closes the one that was open. The same commit can begin `erasing` that.
    pub async fn new_class(
        &self,
        join_code: String,
        erasing: Option<ClassId>,
    ) -> Stored<SavedClass> {
        self.write(None, move |db| {
            erasing.map(|class| erase::begin(db, class)).transpose()?;
            let sql = "INSERT INTO classes (join_code, started, is_open) VALUES (?1, ?2, 1)";
            execute(db, sql, (&join_code, now()))?;
            reopen(db, ClassId(db.last_insert_rowid()))
        })
        .await
    }

    /// Opens a class that exists, and closes the one that was open.
    pub async fn reopen_class(&self, class: ClassId) -> Stored<SavedClass> {
        self.write(None, move |db| reopen(db, class)).await
    }

    pub async fn set_switches(&self, class: ClassId, switches: Switches) -> Stored<()> {
        let sql = "UPDATE classes SET paused = ?2, locked = ?3, chat = ?4 WHERE id = ?1";
        self.update(None, sql, (class, switches.paused, switches.locked, switches.chat)).await
    }

    pub async fn set_announcement(&self, class: ClassId, words: Option<String>) -> Stored<()> {
        self.update(None, "UPDATE classes SET announcement = ?2 WHERE id = ?1", (class, words))
            .await
    }

    /// Oldest first.
    pub async fn classes(&self) -> Stored<Vec<ClassSummary>> {
        let sql = "SELECT c.*, count(p.id) AS players, coalesce(sum(played), 0) AS games
                   FROM classes c LEFT JOIN players p ON p.class = c.id GROUP BY c.id";
        self.report(|db| {
            select(db, sql, [], |row| {
                Ok(ClassSummary {
                    id: row.get("id")?,
                    started: columns::time(row, "started")?,
                    players: count(row, "players")?,
                    finished_games: count(row, "games")?,
                    is_erasing: row.get("is_erasing")?,
                })
            })
        })
        .await
    }
}

fn reopen(db: &Connection, class: ClassId) -> rusqlite::Result<SavedClass> {
    execute(db, "UPDATE classes SET is_open = (id = ?1 AND NOT is_erasing)", [class])?;
    open_class(db)?.ok_or(rusqlite::Error::QueryReturnedNoRows)
}

fn open_class(db: &Connection) -> rusqlite::Result<Option<SavedClass>> {
    let mut classes = select(db, "SELECT * FROM classes WHERE is_open", [], |row| {
        let id = row.get("id")?;
        Ok(SavedClass {
            id,
            join_code: row.get("join_code")?,
            switches: Switches {
                paused: row.get("paused")?,
                locked: row.get("locked")?,
                chat: row.get("chat")?,
            },
            announcement: row.get("announcement")?,
            races: races::to_restore(db, id)?,
            submissions: submissions::of_class(db, id)?,
            parties: parties::of_class(db, id)?,
        })
    })?;
    Ok(classes.pop())
}
