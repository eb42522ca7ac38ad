//! SQLite behind an async handle. It knows nothing of screens.
//!
//! Requests queue up, and `writer` commits whatever has queued as one transaction, off the network
//! threads. A request is answered only after its commit. The other files hold the queries.

mod checkpoints;
mod classes;
mod columns;
pub mod export;
mod games;
mod journal;
mod open;
mod players;
mod races;
mod scores;
mod submissions;
#[cfg(test)]
mod tests;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};

use crate::metrics::Metrics;
use crate::player::Lease;
pub use classes::ClassSummary;
pub use games::{Ending, GameId, SavedGame, Terms};
pub use open::OpenError;
pub use players::{Profile, Whereabouts};
pub use races::Racer;
pub use scores::WinCount;
pub use submissions::Submission;
use writer::{Request, Writer};

/// Each connection has one request under way at most, so a full queue only makes them wait.
const QUEUE_LENGTH: usize = 4096;

/// The request had no effect. The cause is in the log.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the database could not be read or written")]
pub struct StoreError;

pub type Stored<T> = Result<T, StoreError>;

pub struct Store {
    requests: mpsc::Sender<Request>,
    is_failing: Arc<AtomicBool>,
    folder: Option<PathBuf>,
}

impl Store {
    /// Opens or makes the database in `folder`, and keeps other servers out of it.
    pub fn open(folder: &Path, metrics: Arc<Metrics>) -> Result<Self, OpenError> {
        let database = open::for_writing(folder)?;
        Ok(Self { folder: Some(folder.to_owned()), ..Self::start(database, metrics) })
    }

    /// A store that is forgotten when the program ends.
    pub fn in_memory(metrics: Arc<Metrics>) -> rusqlite::Result<Self> {
        Ok(Self::start(open::in_memory()?, metrics))
    }

    fn start(database: open::Database, metrics: Arc<Metrics>) -> Self {
        let (requests, queue) = mpsc::channel(QUEUE_LENGTH);
        let is_failing = Arc::new(AtomicBool::new(false));
        tokio::spawn(Writer::new(database, metrics, is_failing.clone()).serve(queue));
        Self { requests, is_failing, folder: None }
    }

    /// `None` in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Whether the last commit failed.
    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    /// Moves everything into the one database file, where a plain copy finds it.
    pub async fn settle(&self) -> Stored<()> {
        self.write(None, journal::fold).await?;
        self.after_commit(checkpoints::empty_log).await.map(drop)
    }

    /// Runs `change` in the next transaction.
    async fn write<T: Send + 'static>(
        &self,
        lease: Option<&Lease>,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Stored<T> {
        let (job, answer) = writer::job(change);
        self.ask(Request::Write { lease: lease.cloned(), job }, answer).await
    }

    /// Runs one statement in the next transaction.
    async fn update(
        &self,
        lease: Option<&Lease>,
        sql: &'static str,
        values: impl rusqlite::Params + Send + 'static,
    ) -> Stored<()> {
        self.write(lease, move |db| execute(db, sql, values).map(drop)).await
    }

    /// Runs `query` once all earlier writes are settled, outside any transaction, so that reading
    /// still works when the disk is full.
    async fn after_commit<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Stored<T> {
        let (job, answer) = writer::job(query);
        self.ask(Request::AfterCommit(job), answer).await
    }

    async fn ask<T>(&self, request: Request, answer: oneshot::Receiver<T>) -> Stored<T> {
        self.requests.send(request).await.map_err(|_| StoreError)?;
        answer.await.map_err(|_| StoreError)
    }
}

/// Runs one statement through the statement cache, and counts the rows that it changed.
fn execute(db: &Connection, sql: &str, values: impl rusqlite::Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(values)
}

/// Every row of a query, through the statement cache.
fn select<T>(
    db: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}
