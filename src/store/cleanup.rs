//! Deleting players who should never have been stored.

use jiff::civil::Date;

use super::Store;
use super::error::Stored;
use super::sql::execute;
use crate::player::PlayerId;

impl Store {
    /// Deletes a player who first came `today` and has nothing to lose. False if they have.
    pub async fn delete_if_unused(&self, player: PlayerId, today: Date) -> Stored<bool> {
        let sql = "DELETE FROM players WHERE id = ?1 AND code_hash NOT NULL AND NOT silenced
                   AND NOT EXISTS (SELECT 1 FROM games WHERE player = ?1)
                   AND NOT EXISTS (SELECT 1 FROM submissions WHERE player = ?1)
                   AND NOT EXISTS (SELECT 1 FROM party_members WHERE player = ?1)
                   AND NOT EXISTS (SELECT 1 FROM enrolments WHERE player = ?1)
                   AND NOT EXISTS (SELECT 1 FROM attendance WHERE player = ?1 AND day != ?2)";
        self.write(None, move |db| Ok(execute(db, sql, (player, today.to_string()))? > 0)).await
    }
}
