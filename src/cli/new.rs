//! `questline new`: a dungeon file to begin from.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, bail};

use crate::dungeon::STARTER;
use crate::text::clean;

pub fn write_starter(path: &Path) -> anyhow::Result<()> {
    let name = clean(&path.to_string_lossy());
    match File::create_new(path).and_then(|mut file| file.write_all(STARTER.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{name} is already there, and was left as it is. Choose another name")
        }
        written => written.with_context(|| format!("cannot write {name}"))?,
    }
    let word = if name.contains(' ') { format!("\"{name}\"") } else { name.clone() };
    Ok(writeln!(
        io::stdout(),
        "Wrote {name}. Change its rooms in any editor, and then try:\n  \
         questline check {word}\n  questline play zork {word}"
    )?)
}
