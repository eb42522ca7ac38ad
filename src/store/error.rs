//! Why a request to the store had no effect.

use std::sync::Arc;

use rusqlite::ErrorCode;

pub type Stored<T> = Result<T, StoreError>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("cannot save: {0}")]
    Unsaved(Cause),
    #[error("cannot read the database: {0}")]
    Unread(Cause),
    #[error("this connection no longer speaks for its player")]
    Revoked,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the disk is full")]
    DiskFull,
    #[error("the disk reports an error, or a limit on file sizes")]
    Disk,
    #[error("another program has locked the database")]
    Locked,
    #[error("the data folder, or the database in it, has been moved or deleted")]
    Gone,
    #[error("the database is damaged")]
    Damaged,
    #[error("an unexpected fault ({0})")]
    Other(Arc<str>),
}

impl Cause {
    pub(super) fn panic() -> Self {
        Self::Other("a panic".into())
    }
}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::SystemIoFailure) => Self::Disk,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            _ => Self::Other(error.to_string().into()),
        }
    }
}
