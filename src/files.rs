//! Reading and making files with care: bounded in size, and private where they hold secrets.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Bounds the work that one folder can cause.
const MOST_FILES: usize = 2000;
/// Deep enough for a download with a folder for each student, and a stop to any loop of links.
const DEEPEST: usize = 3;

/// Up to one byte more than `most`, so that the caller can tell a file that is too large.
pub fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_whole(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    Some(read_start(path, most)?)
        .filter(|bytes| bytes.len() <= most)
        .ok_or_else(|| io::Error::other(format!("it is larger than {} KB", most >> 10)))
}

/// The files that people put in `folder` and below, in order, without the clutter of their tools.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut folders = vec![(folder.to_owned(), 1)];
    let mut seen = 0;
    while let Some((folder, depth)) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            seen += 1;
            if seen > MOST_FILES {
                return Err(io::Error::other(format!("it holds more than {MOST_FILES} files")));
            } else if is_clutter(&path) {
                continue;
            } else if path.is_file() {
                files.push(path);
            } else if path.is_dir() && depth < DEEPEST {
                folders.push((path, depth + 1));
            }
        }
    }
    files.sort();
    Ok(files)
}

fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let beginnings = [".", "~$", "__pycache__", "__macosx", "readme", "desktop.ini", "thumbs.db"];
    name.ends_with('~') || beginnings.iter().any(|beginning| name.starts_with(beginning))
}

/// Makes the folder, if need be, for its owner only.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Writes a file that only its owner can read, at no moment anyone else.
pub fn write_private(path: &Path, contents: &str) -> io::Result<()> {
    let draft = path.with_extension("new");
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
    file.write_all(contents.as_bytes())?;
    // Or a power cut could leave the name on an empty file.
    file.sync_all()?;
    fs::rename(draft, path)
}
