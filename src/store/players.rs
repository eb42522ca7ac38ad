//! Stored players.

use rusqlite::{Connection, Row};

use super::columns::{self, count};
use super::games::{self, GameId, SavedGame};
use super::{Lease, Store, Stored, execute, journal, select};
use crate::class::ClassId;
use crate::player::{CodeHash, Identity, Name, PlayerId, Settings};

pub struct Profile {
    pub identity: Identity,
    pub class: ClassId,
    pub settings: Settings,
    pub whereabouts: Whereabouts,
}

/// The screen that resuming returns to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    Lobby,
    Game(GameId),
    Watching(PlayerId),
}

/// A line of the roster.
pub struct Member {
    pub identity: Identity,
    pub played: usize,
    pub wins: usize,
    pub game: Option<SavedGame>,
}

impl Store {
    /// An id above that of every stored player.
    pub async fn first_free_id(&self) -> Stored<PlayerId> {
        self.after_commit(|db| {
            db.query_one("SELECT coalesce(max(id), 0) + 1 FROM players", [], |row| row.get(0))
        })
        .await
    }

    pub async fn add_player(&self, lease: &Lease, profile: Profile, code: CodeHash) -> Stored<()> {
        let Identity { id, chosen_name, real_name, is_silenced } = profile.identity;
        let key = chosen_name.as_ref().map(Name::key);
        self.write(Some(lease), move |db| {
            execute(
                db,
                "INSERT INTO players
                     (id, class, code_hash, name, name_key, real_name, silenced, settings)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
                (
                    id,
                    profile.class,
                    code,
                    chosen_name,
                    key,
                    real_name,
                    is_silenced,
                    profile.settings,
                ),
            )?;
            set_whereabouts(db, id, profile.whereabouts)
        })
        .await
    }

    pub async fn profile_with_code(&self, code: CodeHash) -> Stored<Option<Profile>> {
        self.after_commit(move |db| with_code(db, code)).await
    }

    /// A player with their unfinished games and the one on their screen, oldest first.
    pub async fn player_with_code(
        &self,
        code: CodeHash,
    ) -> Stored<Option<(Profile, Vec<SavedGame>)>> {
        self.after_commit(move |db| {
            let Some(profile) = with_code(db, code)? else { return Ok(None) };
            let games = games::to_resume(db, profile.identity.id)?;
            Ok(Some((profile, games)))
        })
        .await
    }

    pub async fn identity(&self, class: ClassId, id: PlayerId) -> Stored<Option<Identity>> {
        let sql = "SELECT id AS player, * FROM players WHERE class = ?1 AND id = ?2";
        self.after_commit(move |db| Ok(select(db, sql, (class, id), columns::identity)?.pop()))
            .await
    }

    /// The class's players with that generated or chosen name, or else with that real name.
    pub async fn players_named(&self, class: ClassId, key: String) -> Stored<Vec<Identity>> {
        self.after_commit(move |db| {
            let mut found = select(
                db,
                "SELECT id AS player, * FROM players WHERE id = ?2 AND class = ?1
                 UNION SELECT id AS player, * FROM players WHERE class = ?1 AND name_key = ?3",
                (class, PlayerId::from_alias(&key), &key),
                columns::identity,
            )?;
            if found.is_empty() {
                let sql = "SELECT id AS player, * FROM players
                           WHERE class = ?1 AND real_name IS NOT NULL AND code_hash IS NOT NULL";
                found = select(db, sql, [class], columns::identity)?;
                found.retain(|player| {
                    player.real_name.as_ref().is_some_and(|name| name.key() == key)
                });
            }
            Ok(found)
        })
        .await
    }

    /// The stored player who has chosen a name with this key.
    pub async fn name_holder(&self, class: ClassId, key: String) -> Stored<Option<PlayerId>> {
        let sql = "SELECT id FROM players WHERE class = ?1 AND name_key = ?2";
        self.after_commit(move |db| Ok(select(db, sql, (class, key), |row| row.get(0))?.pop()))
            .await
    }

    /// Those of `present` who are stored, and the class's newest players up to `most`.
    pub async fn members(
        &self,
        class: ClassId,
        present: Vec<PlayerId>,
        most: u32,
    ) -> Stored<Vec<Member>> {
        self.after_commit(move |db| {
            let tails = journal::tails(db)?;
            let ids: Vec<_> = present.iter().map(|id| id.0).collect();
            let sql = "SELECT id AS player, * FROM players
                       WHERE code_hash IS NOT NULL AND id IN (
                           SELECT value FROM json_each(?2) UNION
                           SELECT * FROM (SELECT id FROM players WHERE class = ?1
                               ORDER BY id DESC LIMIT ?3))";
            select(db, sql, (class, serde_json::json!(ids).to_string(), most), |row| {
                Ok(Member {
                    identity: columns::identity(row)?,
                    played: count(row, "played")?,
                    wins: count(row, "wins")?,
                    game: games::by_id(db, row.get("game")?, &tails)?,
                })
            })
        })
        .await
    }

    /// Like the other updates here, does nothing for a player who is not stored.
    pub async fn set_chosen_name(&self, player: PlayerId, name: Option<Name>) -> Stored<()> {
        let values = (player, name.as_ref().map(Name::key), name);
        self.update(None, "UPDATE players SET name_key = ?2, name = ?3 WHERE id = ?1", values).await
    }

    pub async fn set_real_name(&self, player: PlayerId, name: Name) -> Stored<()> {
        self.update(None, "UPDATE players SET real_name = ?2 WHERE id = ?1", (player, name)).await
    }

    pub async fn set_silenced(&self, player: PlayerId, is_silenced: bool) -> Stored<()> {
        self.update(None, "UPDATE players SET silenced = ?2 WHERE id = ?1", (player, is_silenced))
            .await
    }

    pub async fn set_settings(
        &self,
        lease: &Lease,
        player: PlayerId,
        settings: Settings,
    ) -> Stored<()> {
        self.update(
            Some(lease),
            "UPDATE players SET settings = ?2 WHERE id = ?1",
            (player, settings),
        )
        .await
    }

    pub async fn set_whereabouts(
        &self,
        lease: &Lease,
        player: PlayerId,
        now: Whereabouts,
    ) -> Stored<()> {
        self.write(Some(lease), move |db| set_whereabouts(db, player, now)).await
    }

    /// Replaces the player's code, or with `None` takes it away. False if they are not stored.
    pub async fn set_code(&self, player: PlayerId, code: Option<CodeHash>) -> Stored<bool> {
        let sql = "UPDATE players SET code_hash = ?2 WHERE id = ?1";
        self.write(None, move |db| Ok(execute(db, sql, (player, code))? > 0)).await
    }
}

pub(super) fn set_whereabouts(
    db: &Connection,
    player: PlayerId,
    now: Whereabouts,
) -> rusqlite::Result<()> {
    let (game, watching) = match now {
        Whereabouts::Lobby => (None, None),
        Whereabouts::Game(game) => (Some(game), None),
        Whereabouts::Watching(other) => (None, Some(other)),
    };
    execute(
        db,
        "UPDATE players SET game = ?2, watching = ?3 WHERE id = ?1",
        (player, game, watching),
    )
    .map(drop)
}

fn with_code(db: &Connection, code: CodeHash) -> rusqlite::Result<Option<Profile>> {
    let sql = "SELECT id AS player, * FROM players WHERE code_hash = ?1";
    Ok(select(db, sql, [code], profile)?.pop())
}

fn profile(row: &Row) -> rusqlite::Result<Profile> {
    let whereabouts = match (row.get("game")?, row.get("watching")?) {
        (Some(game), _) => Whereabouts::Game(game),
        (_, Some(other)) => Whereabouts::Watching(other),
        _ => Whereabouts::Lobby,
    };
    let identity = columns::identity(row)?;
    Ok(Profile { identity, class: row.get("class")?, settings: row.get("settings")?, whereabouts })
}
