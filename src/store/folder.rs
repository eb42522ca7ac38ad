//! The data folder: keeping other servers out of it, and noticing if its files are taken away.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

pub const DATABASE: &str = "questline.db";
pub const LOG: &str = "questline.db-wal";
const LOG_INDEX: &str = "questline.db-shm";

/// The system releases it when the process ends, however it ends.
pub struct Lock {
    _files: Vec<File>,
}

impl Lock {
    /// Makes the folder if need be.
    pub fn take(folder: &Path) -> Result<Self, TryLockError> {
        let open = || {
            crate::files::create_private_folder(folder)?;
            File::create(folder.join("questline.lock"))
        };
        let file = open().map_err(TryLockError::Error)?;
        file.try_lock()?;
        // On Unix that file can be deleted while it is locked, so the folder is locked as well.
        let itself = File::open(folder).ok();
        if let Some(Err(held @ TryLockError::WouldBlock)) = itself.as_ref().map(File::try_lock) {
            return Err(held);
        }
        Ok(Self { _files: [file].into_iter().chain(itself).collect() })
    }
}

/// The files that SQLite has open. It would go on writing to one that was deleted or replaced.
pub struct OpenFiles(Vec<(PathBuf, u64)>);

impl OpenFiles {
    pub fn in_folder(folder: &Path) -> Self {
        let paths = [DATABASE, LOG, LOG_INDEX].map(|name| folder.join(name)).into_iter();
        Self(paths.filter_map(|path| identity(&path).ok().map(|known| (path, known))).collect())
    }

    pub fn are_in_place(&self) -> bool {
        self.0.iter().all(|(path, known)| identity(path).is_ok_and(|now| now == *known))
    }
}

/// Without opening the file, since closing it again would drop SQLite's locks on it.
#[cfg(unix)]
fn identity(path: &Path) -> io::Result<u64> {
    path.metadata().map(|file| std::os::unix::fs::MetadataExt::ino(&file))
}

/// Windows lets nobody replace a file that is open.
#[cfg(not(unix))]
fn identity(path: &Path) -> io::Result<u64> {
    path.metadata().map(|_| 0)
}
