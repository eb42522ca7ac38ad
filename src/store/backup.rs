//! A whole copy of the database, made beside a running server.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, ensure};
use rusqlite::Connection;

use super::open;
use super::sql::copy_into;

/// `copy` appears only once it is whole, and never takes the place of another file.
pub fn back_up(folder: &Path, copy: &Path) -> anyhow::Result<()> {
    let (_, db) = open::for_reading(folder)?;
    ensure!(!copy.exists(), "{} exists already. Give the backup another name", copy.display());
    write_copy(&db, copy).with_context(|| format!("cannot write {}", copy.display()))
}

fn write_copy(db: &Connection, copy: &Path) -> anyhow::Result<()> {
    let beside = std::path::absolute(copy)?.with_file_name("");
    // For its owner only, and deleted if anything fails.
    let draft = tempfile::Builder::new().prefix(".questline").tempfile_in(beside)?.into_temp_path();
    copy_into(db, &draft)?;
    File::options().write(true).open(&draft)?.sync_all()?;
    Ok(draft.persist_noclobber(copy)?)
}
