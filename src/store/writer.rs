//! Group commit: one transaction for everything that queued up during the last one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};
use tracing::{error, info};

use super::checkpoints::Checkpoints;
use super::open::Database;
use super::{GameId, Lease, QUEUE_LENGTH, journal};
use crate::game::Move;
use crate::metrics::Metrics;

/// Bounds the journal, which every reader of an unfinished game goes through.
const COMMITS_PER_FOLD: u32 = 32;

/// A request that fails is dropped, which its sender sees as a closed channel.
pub enum Request {
    Move { lease: Lease, game: GameId, step: Move, done: oneshot::Sender<()> },
    Write { lease: Option<Lease>, job: Job },
    AfterCommit(Job),
}

pub type Job = Box<dyn FnOnce(&Connection) -> rusqlite::Result<Answer> + Send>;

/// A result that is held back until the commit has succeeded.
pub enum Answer {
    Moved(oneshot::Sender<()>),
    Other(Box<dyn FnOnce() + Send>),
}

pub fn job<T: Send + 'static>(
    work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
) -> (Job, oneshot::Receiver<T>) {
    let (sender, receiver) = oneshot::channel();
    let job = move |db: &Connection| {
        let result = work(db)?;
        Ok(Answer::Other(Box::new(move || drop(sender.send(result)))))
    };
    (Box::new(job), receiver)
}

pub struct Writer {
    checkpoints: Option<Checkpoints>,
    database: Database,
    commits_since_fold: u32,
    metrics: Arc<Metrics>,
    is_failing: Arc<AtomicBool>,
}

impl Writer {
    pub fn new(mut database: Database, metrics: Arc<Metrics>, is_failing: Arc<AtomicBool>) -> Self {
        let checkpoints = database.second.take().map(Checkpoints::start);
        // Folding with the first commit takes in whatever a crash left behind.
        Self { checkpoints, database, commits_since_fold: COMMITS_PER_FOLD, metrics, is_failing }
    }

    /// Gathers requests and hands out answers on the runtime, so that a whole group costs one hop
    /// to the writer's thread and one back.
    pub async fn serve(mut self, mut queue: mpsc::Receiver<Request>) {
        let (groups, inbox) = std::sync::mpsc::sync_channel::<(_, oneshot::Sender<_>)>(1);
        std::thread::spawn(move || {
            for (group, answers) in inbox {
                // A panic rolls its transaction back, and fails that group alone.
                let _ = catch_unwind(AssertUnwindSafe(|| answers.send(self.run(group))));
            }
        });
        while let Some(first) = queue.recv().await {
            // Lets every task that is ready add its request. There is no timer to wait for.
            tokio::task::yield_now().await;
            let rest = std::iter::from_fn(|| queue.try_recv().ok()).take(QUEUE_LENGTH);
            let (sender, answers) = oneshot::channel();
            let _ = groups.send((std::iter::once(first).chain(rest).collect(), sender));
            for answer in answers.await.unwrap_or_default() {
                match answer {
                    Answer::Moved(done) => drop(done.send(())),
                    Answer::Other(deliver) => deliver(),
                }
            }
        }
    }

    fn run(&mut self, group: Vec<Request>) -> Vec<Answer> {
        let (mut answers, mut changes, mut queries) = (Vec::new(), Vec::new(), Vec::new());
        let mut moves = journal::Entry::default();
        for request in group {
            match request {
                Request::Move { lease, .. } | Request::Write { lease: Some(lease), .. }
                    if lease.is_revoked() => {}
                Request::Move { game, step, done, .. } => {
                    moves.push(game, step);
                    answers.push(Answer::Moved(done));
                }
                Request::Write { job, .. } => changes.push(job),
                Request::AfterCommit(job) => queries.push(job),
            }
        }
        if !(answers.is_empty() && changes.is_empty()) {
            let started = Instant::now();
            let result = self.commit(&moves, changes, &mut answers);
            self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
            if !self.report(result) {
                answers.clear();
            }
        }
        for query in queries {
            match query(&self.database.connection) {
                Ok(answer) => answers.push(answer),
                Err(error) => error!(%error, "cannot read the database"),
            }
        }
        answers
    }

    fn commit(
        &mut self,
        moves: &journal::Entry,
        changes: Vec<Job>,
        answers: &mut Vec<Answer>,
    ) -> rusqlite::Result<()> {
        let _turn = self.checkpoints.as_ref().map(Checkpoints::commit_turn);
        let db =
            self.database.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        moves.append(&db)?;
        for change in changes {
            answers.push(change(&db)?);
        }
        let folds = self.commits_since_fold >= COMMITS_PER_FOLD;
        if folds {
            journal::fold(&db)?;
        }
        db.commit()?;
        self.commits_since_fold = if folds { 0 } else { self.commits_since_fold + 1 };
        Ok(())
    }

    /// Logs only changes between working and failing, since a full disk fails every move.
    fn report(&self, result: rusqlite::Result<()>) -> bool {
        let was_failing = self.is_failing.swap(result.is_err(), Ordering::Relaxed);
        match &result {
            Ok(()) if was_failing => info!("saving works again"),
            Ok(()) => {}
            Err(error) => {
                self.metrics.commit_failures.inc();
                if !was_failing {
                    error!(%error, "cannot save, so moves are refused; is the disk full?");
                }
            }
        }
        result.is_ok()
    }
}
