//! Copying the write-ahead log into the database, on a thread of its own.
//!
//! A checkpoint waits for the disk, which no player should. It is also what makes moves safe from
//! power loss, so one follows any commit within [`INTERVAL`].

use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use rusqlite::Connection;
use tracing::debug;

const INTERVAL: Duration = Duration::from_secs(1);

pub struct Checkpoints(SyncSender<()>);

impl Checkpoints {
    pub fn start(db: Connection) -> Self {
        let (sender, commits) = sync_channel(1);
        std::thread::spawn(move || {
            while commits.recv().is_ok() {
                std::thread::sleep(INTERVAL);
                if let Err(error) = db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)") {
                    debug!(%error, "checkpoint failed");
                }
            }
        });
        Self(sender)
    }

    pub fn note_commit(&self) {
        // A full channel means that a checkpoint is already on its way.
        let _ = self.0.try_send(());
    }
}

/// Checkpoints everything and cuts the log file to nothing.
pub fn empty_log(db: &Connection) -> rusqlite::Result<()> {
    // Busy means that the thread above is at work, or that an export is still reading.
    for _ in 0..5 {
        if !db.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0))? {
            break;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}
