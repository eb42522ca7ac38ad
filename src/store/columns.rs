//! How values become columns and back.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, ToSql};

use super::GameId;
use crate::class::{ClassId, RaceId};
use crate::game::zork::Dungeon;
use crate::game::{Kind, RULES_VERSION, Setup};
use crate::player::{Identity, Name, PlayerId, Settings};

macro_rules! id_columns {
    ($($id:ty),*) => {$(
        impl ToSql for $id {
            fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(column)
            }
        }

        impl FromSql for $id {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                value.as_i64().map(Self)
            }
        }
    )*};
}
id_columns!(ClassId, GameId, PlayerId, RaceId);

impl ToSql for Name {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        self.as_str().to_sql(column)
    }
}

impl FromSql for Name {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        String::column_result(value).map(Self::stored)
    }
}

impl ToSql for Settings {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        serde_json::json!(self).to_string().into_sql(column)
    }
}

impl FromSql for Settings {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map_err(FromSqlError::other)
    }
}

impl ToSql for Dungeon {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        self.to_string().into_sql(column)
    }
}

impl FromSql for Dungeon {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map_err(FromSqlError::other)
    }
}

/// From a row with the columns of `players`, its id named `player`.
pub fn identity(row: &Row) -> rusqlite::Result<Identity> {
    Ok(Identity {
        id: row.get("player")?,
        chosen_name: row.get("name")?,
        real_name: row.get("real_name")?,
        is_silenced: row.get("silenced")?,
    })
}

/// From a row of `games` or `races`.
pub fn setup(row: &Row) -> rusqlite::Result<Setup> {
    let has_known_rules = row.get::<_, u32>("rules")? == RULES_VERSION;
    let kind = Kind::named(row.get_ref("kind")?.as_str()?).filter(|_| has_known_rules);
    Ok(Setup {
        kind: kind.ok_or_else(|| FromSqlError::Other("a game from a newer release".into()))?,
        board_seed: row.get::<_, i64>("board_seed")?.cast_unsigned(),
        dice_seed: row.get::<_, i64>("dice_seed")?.cast_unsigned(),
        dungeon: row.get::<_, Option<Dungeon>>("dungeon")?.map(Arc::new),
    })
}

pub fn count(row: &Row, column: &str) -> rusqlite::Result<usize> {
    row.get::<_, u32>(column).map(|count| count as usize)
}

pub fn time(row: &Row, column: &str) -> rusqlite::Result<SystemTime> {
    Ok(UNIX_EPOCH + Duration::from_millis(row.get::<_, i64>(column)?.clamp(0, 1 << 46) as u64))
}

pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
