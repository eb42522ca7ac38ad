//! Running SQL through the statement cache.

use std::path::Path;

use rusqlite::{Connection, Params, Result, Row};

/// Counts the rows that changed.
pub fn execute(db: &Connection, sql: &str, values: impl Params) -> Result<usize> {
    db.prepare_cached(sql)?.execute(values)
}

pub fn select<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> Result<T>,
) -> Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

/// Unlike SQLite's own backup, this does not start over with every move.
pub fn copy_into(db: &Connection, empty: &Path) -> Result<()> {
    // As bytes, since a path need not be UTF-8.
    db.execute("VACUUM INTO CAST(?1 AS TEXT)", [empty.as_os_str().as_encoded_bytes()]).map(drop)
}
