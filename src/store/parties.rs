//! Stored parties. A party's row holds its latest game, and each member's part in a game is a row
//! of `games`, so that it is counted, exported and erased like any other.

use rusqlite::Connection;

use super::columns::{self, now};
use super::error::Stored;
use super::ids::{ClassId, GameId, PartyId};
use super::sql::{execute, select};
use super::{Store, scores};
use crate::game::party::Member;
use crate::game::{Kind, Move, Outcome, Pick, Setup};
use crate::player::{Identity, Lease, PlayerId};

pub struct SavedParty<Who> {
    pub id: PartyId,
    pub kind: &'static Kind,
    pub pick: Pick,
    /// `None` until a game starts.
    pub setup: Option<Setup>,
    pub moves: String,
    pub members: Vec<SavedMember<Who>>,
}

pub struct SavedMember<Who> {
    pub member: Member,
    pub player: Who,
    pub is_opener: bool,
    pub part: Part,
}

/// A member's part in the party's game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    None,
    /// To be given a row.
    New,
    Stored(GameId),
}

/// How a member's part ended.
pub struct PartEnding {
    pub game: GameId,
    pub player: PlayerId,
    /// `None` if they left, or the game was given up.
    pub outcome: Option<Outcome>,
    pub place: Option<usize>,
    pub points: usize,
}

impl Store {
    /// Stores moves that neither end the game nor change who is in it. One may be a member's `own`.
    pub async fn add_party_moves(
        &self,
        lease: Option<&Lease>,
        party: PartyId,
        moves: String,
        own: Option<(GameId, Move)>,
    ) -> Stored<()> {
        self.write(lease, move |db| {
            execute(db, "UPDATE parties SET moves = moves || ?2 WHERE id = ?1", (party, &moves))?;
            add_own_move(db, own)
        })
        .await
    }

    /// Stores a party whole, or deletes one without members. Gives the rows of its new parts.
    pub async fn save_party(
        &self,
        lease: Option<&Lease>,
        class: ClassId,
        party: SavedParty<PlayerId>,
        own: Option<(GameId, Move)>,
        endings: Vec<PartEnding>,
    ) -> Stored<Vec<(Member, GameId)>> {
        self.write(lease, move |db| {
            add_own_move(db, own)?;
            endings.iter().try_for_each(|ending| end_part(db, ending))?;
            execute(db, "DELETE FROM parties WHERE id = ?1", [party.id])?;
            if party.members.is_empty() { Ok(Vec::new()) } else { insert(db, class, &party) }
        })
        .await
    }
}

fn add_own_move(db: &Connection, own: Option<(GameId, Move)>) -> rusqlite::Result<()> {
    let Some((game, step)) = own else { return Ok(()) };
    let sql = "UPDATE games SET moves = moves || ?2 WHERE id = ?1";
    execute(db, sql, (game, step.0.to_string())).map(drop)
}

fn end_part(db: &Connection, ending: &PartEnding) -> rusqlite::Result<()> {
    let PartEnding { game, player, outcome, place, points } = *ending;
    execute(
        db,
        "UPDATE games SET outcome = ?2, place = ?3, touched = ?4 WHERE id = ?1",
        (game, outcome.map_or("resigned", Outcome::word), place.map(|place| place as u32), now()),
    )?;
    scores::count_played(db, player, outcome)?;
    scores::add_points(db, player, points)
}

fn insert(
    db: &Connection,
    class: ClassId,
    party: &SavedParty<PlayerId>,
) -> rusqlite::Result<Vec<(Member, GameId)>> {
    let setup = party.setup.as_ref();
    execute(
        db,
        "INSERT INTO parties (id, class, kind, pick, rules, board_seed, dice_seed, dungeon, moves)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        (
            party.id,
            class,
            party.kind.name,
            party.pick.to_string(),
            setup.map(|setup| setup.rules),
            setup.map(|setup| setup.board_seed.cast_signed()),
            setup.map(|setup| setup.dice_seed.cast_signed()),
            setup.and_then(columns::level),
            &party.moves,
        ),
    )?;
    let mut new_parts = Vec::new();
    for &SavedMember { member, player, is_opener, part } in &party.members {
        let game = match part {
            Part::None => None,
            Part::Stored(game) => Some(game),
            Part::New => {
                let sql = "INSERT INTO games (player, kind, rules, board_seed, dice_seed, dungeon,
                                              pick, ranked, party, started, touched)
                           SELECT ?2, kind, rules, board_seed, dice_seed, dungeon, pick, 0, id, ?3, ?3
                           FROM parties WHERE id = ?1";
                execute(db, sql, (party.id, player, now()))?;
                Some(new_parts.push_mut((member, GameId(db.last_insert_rowid()))).1)
            }
        };
        let sql = "INSERT INTO party_members (player, party, member, is_opener, game)
                   VALUES (?1, ?2, ?3, ?4, ?5)";
        execute(db, sql, (player, party.id, member.index() as u32, is_opener, game))?;
    }
    Ok(new_parts)
}

pub(super) fn of_class(
    db: &Connection,
    class: ClassId,
) -> rusqlite::Result<Vec<SavedParty<Identity>>> {
    let parties = select(db, "SELECT * FROM parties WHERE class = ?1", [class], |row| {
        let Some(kind) = Kind::named(row.get_ref("kind")?.as_str()?) else { return Ok(None) };
        let (id, has_game) = (row.get("id")?, row.get::<_, Option<u32>>("rules")?.is_some());
        Ok(Some(SavedParty {
            id,
            kind,
            pick: Pick::read(row.get_ref("pick")?.as_str()?),
            setup: if has_game { columns::setup(row)? } else { None },
            moves: row.get("moves")?,
            members: members(db, id)?,
        }))
    })?;
    Ok(parties.into_iter().flatten().collect())
}

fn members(db: &Connection, party: PartyId) -> rusqlite::Result<Vec<SavedMember<Identity>>> {
    let sql = "SELECT m.*, name, real_name, silenced, kicked
               FROM party_members m CROSS JOIN people p ON p.player = m.player WHERE party = ?1";
    let members = select(db, sql, [party], |row| {
        let (player, is_opener) = (columns::identity(row)?, row.get("is_opener")?);
        let part = row.get::<_, Option<GameId>>("game")?.map_or(Part::None, Part::Stored);
        let member = Member::at(columns::count(row, "member")?);
        Ok(member.map(|member| SavedMember { member, player, is_opener, part }))
    })?;
    Ok(members.into_iter().flatten().collect())
}
