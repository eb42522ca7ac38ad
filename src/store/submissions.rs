//! Dungeons that players have submitted: one each, as rooms only, never their text.

use std::sync::Arc;

use rusqlite::Row;

use super::{Lease, Store, Stored, columns, execute, select};
use crate::class::ClassId;
use crate::game::zork::Dungeon;
use crate::player::{Identity, PlayerId};

pub struct Submission {
    pub author: Identity,
    pub latest: Arc<Dungeon>,
    /// The version that the class can play.
    pub approved: Option<Arc<Dungeon>>,
}

impl Submission {
    pub fn is_waiting(&self) -> bool {
        self.approved.as_ref() != Some(&self.latest)
    }
}

impl Store {
    /// Replaces the player's submission. False if they have none and the class has `most`.
    pub async fn submit(
        &self,
        lease: &Lease,
        (class, player): (ClassId, PlayerId),
        dungeon: Arc<Dungeon>,
        most: usize,
    ) -> Stored<bool> {
        let sql = "INSERT INTO submissions (player, class, latest)
                   SELECT ?1, ?2, ?3 WHERE ?4 > (
                       SELECT count(*) FROM submissions s CROSS JOIN players p ON p.id = player
                       WHERE s.class = ?2 AND player != ?1 AND code_hash IS NOT NULL)
                   ON CONFLICT DO UPDATE SET latest = ?3";
        self.write(Some(lease), move |db| {
            Ok(execute(db, sql, (player, class, dungeon, most as u32))? > 0)
        })
        .await
    }

    /// Kicked players' dungeons are left out.
    pub async fn submissions(&self, class: ClassId) -> Stored<Vec<Submission>> {
        let sql = "SELECT player, name, real_name, silenced, latest, approved
                   FROM submissions s CROSS JOIN players p ON p.id = player
                   WHERE s.class = ?1 AND code_hash IS NOT NULL";
        let read = |row: &Row| {
            Ok(Submission {
                author: columns::identity(row)?,
                latest: Arc::new(row.get("latest")?),
                approved: row.get::<_, Option<Dungeon>>("approved")?.map(Arc::new),
            })
        };
        self.after_commit(move |db| select(db, sql, [class], read)).await
    }

    pub async fn approve(&self, author: PlayerId, dungeon: Arc<Dungeon>) -> Stored<()> {
        self.update(
            None,
            "UPDATE submissions SET approved = ?2 WHERE player = ?1",
            (author, dungeon),
        )
        .await
    }

    pub async fn reject(&self, author: PlayerId) -> Stored<()> {
        self.update(None, "DELETE FROM submissions WHERE player = ?1", [author]).await
    }
}
