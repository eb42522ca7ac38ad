//! The entries of a printed record, which survive being mailed, quoted, wrapped and pasted.
//!
//! Only the order of the words matters, never the line breaks. Each entry ends in a check mark
//! over all that came before, so damage shows at the entry where it is.

use std::collections::VecDeque;

use sha2::{Digest, Sha256};

use crate::text::{clean, shorten};

/// A record is printed in the first format that can hold it, which the most releases read.
pub const SOLO_FORMAT: u32 = 1;
pub const PARTY_FORMAT: u32 = 2;
/// Adds the floor on which a level starts.
pub const ENTRANCE_FORMAT: u32 = 3;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("there is no record here. A record begins with the words 'questline record'")]
    Missing,
    #[error("line {line}: {cause}")]
    At { line: usize, cause: String },
}

/// The entries that follow a record's heading, to be taken in order.
pub struct Entries {
    unread: VecDeque<Entry>,
    last_line: usize,
}

impl Entries {
    /// Those of the first record in `text`, ignoring whatever surrounds it.
    pub fn find(text: &str) -> Result<Self, Damage> {
        Ok(Self { unread: entries(text)?.into_iter().skip(1).collect(), last_line: 0 })
    }

    /// Takes the next entry if it begins with `keyword`.
    pub fn next(&mut self, keyword: &str) -> Result<Entry, Damage> {
        self.last_line = self.unread.front().map_or(self.last_line, |entry| entry.line);
        self.unread.pop_front_if(|entry| entry.words[0] == keyword).ok_or_else(|| Damage::At {
            line: self.last_line,
            cause: format!("expected a line that begins with '{keyword}'"),
        })
    }
}

pub fn with_check_marks(entries: Vec<String>) -> Vec<String> {
    let mut check = Check::default();
    entries.iter().map(|entry| format!("{entry} {}", check.mark(entry.split(' ')))).collect()
}

/// At least one word, with a check mark that matched.
pub struct Entry {
    line: usize,
    pub words: Vec<String>,
}

impl Entry {
    pub fn number<T: std::str::FromStr>(&self, at: usize) -> Result<T, Damage> {
        let number = self.words.get(at).and_then(|word| word.parse().ok());
        number.ok_or_else(|| self.damage("a number is missing"))
    }

    pub fn damage(&self, cause: impl Into<String>) -> Damage {
        Damage::At { line: self.line, cause: cause.into() }
    }
}

/// The entries from the heading to `end`.
fn entries(text: &str) -> Result<Vec<Entry>, Damage> {
    let words = words(text);
    let is_heading = |three: &[(usize, String)]| {
        three[0].1 == "questline" && three[1].1 == "record" && three[2].1.parse::<u32>().is_ok()
    };
    // A mail can speak of "my Questline record 1" above the real thing.
    let marked = words.windows(4).position(|four| is_heading(four) && four[3].1.starts_with('#'));
    let heading = marked.or_else(|| words.windows(3).position(is_heading));
    let words = &words[heading.ok_or(Damage::Missing)?..];
    if !words[2].1.parse().is_ok_and(|it| (SOLO_FORMAT..=ENTRANCE_FORMAT).contains(&it)) {
        let cause = format!("format {} needs a newer release of Questline", words[2].1);
        return Err(Damage::At { line: words[2].0, cause });
    }
    let mut check = Check::default();
    let mut entries = Vec::new();
    for marked in words.split_inclusive(|(_, word)| word.starts_with('#')) {
        let Some(((_, mark), words)) = marked.split_last() else { continue };
        let words: Vec<_> = words.iter().map(|(_, word)| word.clone()).collect();
        let entry = Entry { line: marked[0].0, words };
        if entry.words.is_empty() || check.mark(entry.words.iter().map(String::as_str)) != *mark {
            return Err(entry.damage(format!(
                "'{}' was changed, or the line before it is missing. Copy the record again",
                shorten(&marked.iter().map(|(_, word)| &**word).collect::<Vec<_>>().join(" "), 40)
            )));
        }
        let is_end = entry.words == ["end"];
        entries.push(entry);
        if is_end {
            return Ok(entries);
        }
    }
    let cause = "the record stops here. Copy it again, down to the line 'end'".to_owned();
    Err(Damage::At { line: words[words.len() - 1].0, cause })
}

/// Lower-case words with their line numbers, without quote marks and other decoration.
fn words(text: &str) -> Vec<(usize, String)> {
    let is_break = |c: char| c.is_whitespace() || ">|`*\"".contains(c);
    let lines = text.lines().map(|line| clean(&without_color(line)).to_lowercase()).zip(1..);
    let numbered = |(line, number): (String, usize)| -> Vec<_> {
        let words = line.split(is_break).filter(|word| !word.is_empty());
        words.map(|word| (number, word.to_owned())).collect()
    };
    lines.flat_map(numbered).collect()
}

/// A terminal's log keeps the codes that colored the record.
fn without_color(line: &str) -> String {
    let mut parts = line.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    std::iter::once(first)
        .chain(parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest)))
        .collect()
}

#[derive(Default)]
struct Check(Sha256);

impl Check {
    fn mark<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> String {
        words.for_each(|word| self.0.update(word));
        let digest = self.0.clone().finalize();
        format!("#{:02x}{:02x}", digest[0], digest[1])
    }
}
