//! Stored games, from their start to their end.

use std::collections::HashSet;
use std::time::Duration;

use rusqlite::{Connection, Row};
use tokio::sync::oneshot;

use super::columns::{self, now};
use super::journal::{self, Tails};
use super::players::{Whereabouts, set_whereabouts};
use super::writer::Request;
use super::{Lease, Store, Stored, execute, races, scores, select};
use crate::class::{ClassId, RaceId};
use crate::game::{Move, Outcome, RULES_VERSION, Record, Setup};
use crate::player::PlayerId;

/// Cleaning up after this many players at a time keeps moves from waiting behind it.
const PLAYERS_SWEPT_AT_ONCE: i64 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameId(pub i64);

/// How a game came to be played, which is no part of its record.
#[derive(Clone)]
pub struct Terms {
    /// What followed the game's name: nothing, a seed, "random" or a dungeon.
    pub pick: String,
    pub is_ranked: bool,
    pub race: Option<RaceId>,
}

pub struct SavedGame {
    pub id: GameId,
    pub record: Record,
    pub terms: Terms,
}

pub struct Ending {
    pub game: GameId,
    pub player: PlayerId,
    pub class: ClassId,
    pub record: Record,
    /// `None` if the player gave the game up.
    pub outcome: Option<Outcome>,
    pub is_ranked: bool,
    /// The race, if it is still live.
    pub race: Option<RaceId>,
}

impl Ending {
    pub fn word(&self) -> &'static str {
        self.outcome.map_or("resigned", Outcome::word)
    }

    pub fn is_win(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }
}

impl Store {
    /// Stores a new game as the one on the player's screen, and with it the end of any game
    /// that it `replaces`.
    pub async fn start_game(
        &self,
        lease: &Lease,
        player: PlayerId,
        (setup, terms): (Setup, Terms),
        replaces: Option<Ending>,
    ) -> Stored<GameId> {
        self.write(Some(lease), move |db| {
            if let Some(ending) = replaces {
                end(db, &ending)?;
            }
            execute(
                db,
                "INSERT INTO games (player, kind, rules, board_seed, dice_seed, dungeon,
                                    pick, ranked, race, started, touched)
                 VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?10)",
                (
                    player,
                    setup.kind.name,
                    RULES_VERSION,
                    setup.board_seed.cast_signed(),
                    setup.dice_seed.cast_signed(),
                    setup.dungeon.as_deref(),
                    terms.pick,
                    terms.is_ranked,
                    terms.race,
                    now(),
                ),
            )?;
            let game = GameId(db.last_insert_rowid());
            set_whereabouts(db, player, Whereabouts::Game(game))?;
            if let Some(race) = terms.race {
                races::note_attempt(db, race, player, game)?;
            }
            Ok(game)
        })
        .await
    }

    /// Stores a move that does not end its game.
    pub async fn add_move(&self, lease: &Lease, game: GameId, step: Move) -> Stored<()> {
        let (done, answer) = oneshot::channel();
        self.ask(Request::Move { lease: lease.clone(), game, step, done }, answer).await
    }

    /// Stores a game's last move and its scores. Returns the place that it won in a race.
    pub async fn end_game(&self, lease: &Lease, ending: Ending) -> Stored<Option<usize>> {
        self.write(Some(lease), move |db| end(db, &ending)).await
    }

    pub async fn unrank(&self, lease: &Lease, game: GameId) -> Stored<()> {
        self.update(Some(lease), "UPDATE games SET ranked = 0 WHERE id = ?1", [game]).await
    }

    /// Deletes unfinished games with no move for `age`, except those of players who are `present`
    /// and so hold them in memory. Returns how many went.
    pub async fn delete_abandoned(
        &self,
        age: Duration,
        present: impl Fn() -> HashSet<PlayerId>,
    ) -> Stored<usize> {
        let cutoff = now() - age.as_millis() as i64;
        let mut deleted = 0;
        for first in (0..self.first_free_id().await?.0).step_by(PLAYERS_SWEPT_AT_ONCE as usize) {
            let scope = (first, first + PLAYERS_SWEPT_AT_ONCE, cutoff);
            if self.after_commit(move |db| untouched(db, scope)).await?.is_empty() {
                continue;
            }
            let present = present();
            deleted += self.write(None, move |db| delete_untouched(db, scope, &present)).await?;
        }
        Ok(deleted)
    }
}

/// The unfinished games, with their players, of ids from `scope.0` up to `scope.1` that have not
/// been touched since `scope.2`. The index alone rules out all that were started later.
fn untouched(db: &Connection, scope: (i64, i64, i64)) -> rusqlite::Result<Vec<(GameId, PlayerId)>> {
    let sql = "SELECT id, player FROM games
               WHERE outcome IS NULL AND player >= ?1 AND player < ?2
                   AND started < ?3 AND touched < ?3";
    select(db, sql, scope, |row| Ok((row.get(0)?, row.get(1)?)))
}

fn delete_untouched(
    db: &Connection,
    scope: (i64, i64, i64),
    present: &HashSet<PlayerId>,
) -> rusqlite::Result<usize> {
    // A move in the journal touches its game only when it is folded.
    journal::fold(db)?;
    let mut games = untouched(db, scope)?;
    games.retain(|(_, player)| !present.contains(player));
    for ids in &games {
        execute(db, "DELETE FROM games WHERE id = ?1 AND player = ?2", *ids)?;
        // The id may be given to another game.
        execute(db, "UPDATE players SET game = NULL WHERE game = ?1 AND id = ?2", *ids)?;
        execute(db, "DELETE FROM racers WHERE game = ?1 AND player = ?2", *ids)?;
    }
    Ok(games.len())
}

fn end(db: &Connection, ending: &Ending) -> rusqlite::Result<Option<usize>> {
    execute(
        db,
        "UPDATE games SET moves = ?2, outcome = ?3, touched = ?4 WHERE id = ?1",
        (ending.game, &ending.record.moves, ending.word(), now()),
    )?;
    scores::count_game(db, ending)?;
    ending.race.map_or(Ok(None), |race| races::note_ending(db, race, ending))
}

pub(super) fn to_resume(db: &Connection, player: PlayerId) -> rusqlite::Result<Vec<SavedGame>> {
    let tails = journal::tails(db)?;
    let sql = "SELECT * FROM games WHERE player = ?1 AND outcome IS NULL
               UNION SELECT * FROM games WHERE id = (SELECT game FROM players WHERE id = ?1)
               ORDER BY touched, id";
    select(db, sql, [player], |row| saved(row, &tails))
}

pub(super) fn by_id(
    db: &Connection,
    game: Option<GameId>,
    tails: &Tails,
) -> rusqlite::Result<Option<SavedGame>> {
    Ok(select(db, "SELECT * FROM games WHERE id = ?1", [game], |row| saved(row, tails))?.pop())
}

pub(super) fn saved(row: &Row, tails: &Tails) -> rusqlite::Result<SavedGame> {
    let id = row.get("id")?;
    let mut moves: String = row.get("moves")?;
    if row.get_ref("outcome")?.as_str_or_null()?.is_none() {
        moves.push_str(tails.get(&id).map_or("", String::as_str));
    }
    let terms =
        Terms { pick: row.get("pick")?, is_ranked: row.get("ranked")?, race: row.get("race")? };
    Ok(SavedGame { id, record: Record { setup: columns::setup(row)?, moves }, terms })
}
