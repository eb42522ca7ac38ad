//! Copying the write-ahead log into the database, on a thread of its own.
//!
//! A checkpoint waits for the disk, which no player should. It is also what makes moves safe from
//! power loss, so one begins within [`INTERVAL`] of any commit.

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use rusqlite::Connection;
use tracing::debug;

/// Short, so that each checkpoint is small and never keeps a core from the players for long.
const INTERVAL: Duration = Duration::from_millis(100);
/// The length of the log at which it is started afresh: about 16 MB.
const MOST_PAGES: i64 = 16_000;

pub struct Checkpoints {
    commits: SyncSender<()>,
    turn: Arc<Mutex<()>>,
}

impl Checkpoints {
    pub fn start(db: Connection) -> Self {
        let (commits, committed) = sync_channel(1);
        let checkpoints = Self { commits, turn: Arc::default() };
        let turn = checkpoints.turn.clone();
        std::thread::spawn(move || {
            while committed.recv().is_ok() {
                std::thread::sleep(INTERVAL);
                if let Err(error) = checkpoint(&db, &turn) {
                    debug!(%error, "checkpoint failed");
                }
            }
        });
        checkpoints
    }

    /// Held for the length of a commit, which a checkpoint then follows.
    pub fn commit_turn(&self) -> MutexGuard<'_, ()> {
        // A full channel means that one is already on its way.
        let _ = self.commits.try_send(());
        self.turn.lock()
    }
}

fn checkpoint(db: &Connection, turn: &Mutex<()>) -> rusqlite::Result<()> {
    let pass = || db.query_one("PRAGMA wal_checkpoint(PASSIVE)", [], |row| row.get::<_, i64>(1));
    if pass()? >= MOST_PAGES {
        // The log starts afresh only after a pass with no commit beside it, which a busy server
        // never leaves by chance. A second pass first makes that one as short as it can be.
        pass()?;
        let _commits_wait = turn.lock();
        pass()?;
    }
    Ok(())
}

/// Checkpoints everything and cuts the log file to nothing. False if a reader, such as an export,
/// would not let go of it.
pub fn empty_log(db: &Connection) -> rusqlite::Result<bool> {
    for _ in 0..10 {
        let is_busy =
            db.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0))?;
        if !is_busy {
            return Ok(true);
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(false)
}
