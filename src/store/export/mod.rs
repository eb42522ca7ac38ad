//! Results, read on a connection of their own: a CSV row for each game, or each player's grades.

mod grades;

use std::io::Write;
use std::path::Path;

use anyhow::ensure;
use rusqlite::{Connection, Row};

use super::journal::{self, Tails};
use super::{ClassId, RaceId, columns, open};
use crate::text::{Sheet, local_time};
pub use grades::Grades;

const HEADER: [&str; 15] = [
    "player",
    "real_name",
    "game",
    "dungeon",
    "outcome",
    "moves",
    "started",
    "ended",
    "seconds",
    "ranked",
    "race",
    "class",
    "place",
    "party",
    "class_name",
];
pub struct Export {
    db: Connection,
    version: usize,
    class: Option<ClassId>,
}

impl Export {
    /// Of one class, or of all.
    pub fn open(folder: &Path, class: Option<ClassId>) -> anyhow::Result<Self> {
        let (version, db) = open::for_reading(folder)?;
        db.execute_batch(views(version))?;
        if let Some(class) = class {
            let exists = db.prepare("SELECT 1 FROM kept_classes WHERE id = ?1")?.exists([class])?;
            ensure!(
                exists,
                "there is no class {}. The host's command 'classes' lists them",
                class.0
            );
        }
        Ok(Self { db, version, class })
    }

    pub fn write(self, out: impl Write) -> anyhow::Result<()> {
        // One transaction, so that the journal and the games are of the same moment.
        let snapshot = self.db.unchecked_transaction()?;
        let tails = journal::tails(&snapshot)?;
        let mut query = snapshot.prepare(
            "SELECT g.*, name, real_name, silenced, kicked, class, class_name,
                 iif(outcome = 'won' AND race AND NOT kicked, (
                     SELECT count(*) FROM racers r CROSS JOIN people o ON o.player = r.player
                     WHERE r.race = g.race AND NOT o.kicked AND r.place <= (
                         SELECT place FROM racers WHERE race = g.race AND player = g.player)
                 ), 0) AS race_place
             FROM games g CROSS JOIN people p ON p.player = g.player
             CROSS JOIN kept_classes c ON c.id = class
             WHERE ?1 IS NULL OR class = ?1 ORDER BY g.id",
        )?;
        let mut sheet = Sheet::begin(out, &HEADER)?;
        for cells in query.query_map([self.class], |row| cells(row, &tails))? {
            sheet.row(&cells?)?;
        }
        Ok(sheet.end()?)
    }
}

/// An export changes nothing, so it also reads a database that no server has upgraded yet.
fn views(version: usize) -> &'static str {
    match version {
        1 => {
            "CREATE TEMP VIEW kept_classes AS SELECT id, NULL AS class_name FROM classes
                 UNION SELECT class, NULL FROM players;
             CREATE TEMP VIEW people AS
                 SELECT id AS player, code_hash IS NULL AS kicked, * FROM players"
        }
        2..=4 => {
            "CREATE TEMP VIEW kept_classes AS
                 SELECT id, NULL AS class_name FROM classes WHERE NOT is_erasing"
        }
        _ => {
            "CREATE TEMP VIEW kept_classes AS
                 SELECT id, name AS class_name FROM classes WHERE NOT is_erasing"
        }
    }
}

/// Taken from the columns alone, so that even a game which cannot be played has its row.
fn cells(row: &Row, tails: &Tails) -> rusqlite::Result<[String; HEADER.len()]> {
    let player = columns::identity(row)?;
    // Version 1 has no columns for parties.
    let number =
        |column| row.get::<_, i64>(column).ok().filter(|it| *it > 0).map(|it| it.to_string());
    let outcome: Option<String> = row.get("outcome")?;
    let started = columns::time(row, "started")?;
    let ended = Some(columns::time(row, "touched")?).filter(|_| outcome.is_some());
    let took = ended.and_then(|ended| ended.duration_since(started).ok());
    Ok([
        player.public_name(player.real_name.is_some()),
        player.real_name.map(|name| name.to_string()).unwrap_or_default(),
        row.get("kind")?,
        columns::level_name(row)?,
        outcome.unwrap_or_else(|| "unfinished".to_owned()),
        journal::moves(row, tails)?.len().to_string(),
        local_time(started),
        ended.map(local_time).unwrap_or_default(),
        took.map(|took| took.as_secs().to_string()).unwrap_or_default(),
        if row.get("ranked")? { "yes" } else { "no" }.to_owned(),
        row.get::<_, Option<RaceId>>("race")?.map(|race| race.0.to_string()).unwrap_or_default(),
        row.get::<_, ClassId>("class")?.0.to_string(),
        number("race_place").or(number("place")).unwrap_or_default(),
        number("party").unwrap_or_default(),
        row.get::<_, Option<String>>("class_name")?.unwrap_or_default(),
    ])
}
