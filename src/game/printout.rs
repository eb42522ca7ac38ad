//! A record as short text that survives being mailed, quoted, wrapped and pasted.
//!
//! Only the order of the words matters, never the line breaks. Each entry ends in a check mark
//! over all that came before, so damage shows at the entry where it is.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::zork::{Dungeon, Room};
use super::{Kind, Move, Play, RULES_VERSION, Record, Setup};
use crate::text::{clean, shorten};

const FORMAT_VERSION: &str = "1";
const MOVES_IN_A_WORD: usize = 10;
const WORDS_IN_A_LINE: usize = 5;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("there is no record here. A record begins with the words 'questline record'")]
    Missing,
    #[error("line {line}: {cause}")]
    At { line: usize, cause: String },
}

impl Record {
    pub fn print(&self) -> Vec<String> {
        let Setup { kind, board_seed, dice_seed, dungeon } = &self.setup;
        let mut entries = vec![
            format!("questline record {FORMAT_VERSION}"),
            format!("game {} rules {RULES_VERSION}", kind.name),
            format!("board {board_seed} dice {dice_seed}"),
        ];
        if let Some(dungeon) = dungeon {
            let start = dungeon.start().room + 1;
            entries.push(format!("dungeon {}", dungeon.name));
            entries.push(format!("start {start} par {}", dungeon.par.unwrap_or(0)));
            entries.extend(dungeon.floors().iter().map(|rooms| {
                let words: Vec<_> = rooms.iter().map(|room| room.short_name()).collect();
                format!("floor {}", words.join(" "))
            }));
        }
        let letters = self.moves.as_bytes().chunks(MOVES_IN_A_WORD);
        let words: Vec<_> = letters.map(String::from_utf8_lossy).collect();
        entries
            .extend(words.chunks(WORDS_IN_A_LINE).map(|some| format!("moves {}", some.join(" "))));
        entries.push("end".to_owned());
        with_check_marks(entries)
    }

    /// Reads the first record in `text`, ignoring whatever surrounds it.
    pub fn read(text: &str) -> Result<Self, Damage> {
        let mut entries = entries(text)?.into_iter().skip(1).peekable();
        let mut last_line = 0;
        let mut next = |keyword: &str| {
            last_line = entries.peek().map_or(last_line, |entry| entry.line);
            entries.next_if(|entry| entry.words[0] == keyword).ok_or_else(|| Damage::At {
                line: last_line,
                cause: format!("expected a line that begins with '{keyword}'"),
            })
        };
        let game = next("game")?;
        let kind = game.words.get(1).and_then(|name| Kind::named(name));
        let Some(kind) = kind.filter(|_| game.number(3) == Ok(RULES_VERSION)) else {
            return Err(game.damage("this game needs a newer release of Questline"));
        };
        let seeds = next("board")?;
        let dungeon = if kind.has_dungeon() { Some(read_dungeon(&mut next)?) } else { None };
        let setup =
            Setup { kind, board_seed: seeds.number(1)?, dice_seed: seeds.number(3)?, dungeon };
        let mut play = Play::start(setup).ok_or_else(|| game.damage("the setup is incomplete"))?;
        while let Ok(entry) = next("moves") {
            for letter in entry.words[1..].concat().chars() {
                play.make(Move(letter)).map_err(|reason| {
                    entry.damage(format!("move {} is impossible: {reason}", play.moves() + 1))
                })?;
            }
        }
        next("end")?;
        Ok(play.record().clone())
    }
}

pub fn with_check_marks(entries: Vec<String>) -> Vec<String> {
    let mut check = Check::default();
    entries.iter().map(|entry| format!("{entry} {}", check.mark(entry.split(' ')))).collect()
}

fn read_dungeon(
    mut next: impl FnMut(&str) -> Result<Entry, Damage>,
) -> Result<Arc<Dungeon>, Damage> {
    let (title, start) = (next("dungeon")?, next("start")?);
    let mut floors = Vec::new();
    while let Ok(floor) = next("floor") {
        let room = |word: &String| Room::ALL.into_iter().find(|room| room.short_name() == word);
        let rooms: Option<_> = floor.words[1..].iter().map(room).collect();
        floors.push(rooms.ok_or_else(|| floor.damage("this floor has an unknown room"))?);
    }
    let dungeon = Dungeon::new(floors, start.number::<usize>(1)?.wrapping_sub(1));
    let mut dungeon = dungeon.ok_or_else(|| title.damage("this dungeon cannot be played"))?;
    dungeon.name = title.words[1..].concat();
    dungeon.par = Some(start.number(3)?).filter(|par| *par > 0);
    Ok(Arc::new(dungeon))
}

/// At least one word, with a check mark that matched.
struct Entry {
    line: usize,
    words: Vec<String>,
}

impl Entry {
    fn number<T: std::str::FromStr>(&self, at: usize) -> Result<T, Damage> {
        let number = self.words.get(at).and_then(|word| word.parse().ok());
        number.ok_or_else(|| self.damage("a number is missing"))
    }

    fn damage(&self, cause: impl Into<String>) -> Damage {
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
    if words[2].1 != FORMAT_VERSION {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::zork;

    fn printed() -> String {
        let dungeon = Some(Arc::new(zork::generate(7)));
        let setup = Setup { kind: &zork::KIND, board_seed: 7, dice_seed: u64::MAX, dungeon };
        Record { setup, moves: "rl".repeat(40) }.print().join("\n")
    }

    #[test]
    fn a_record_survives_mail_and_editors() {
        let clean = printed();
        for mangled in [
            format!("Hi! My questline record is below.\n\nzork> {clean}\n\n-- \nSent by phone #1"),
            format!("Here is my Questline record 1 of 2:\n{clean}"),
            format!("> > {}", clean.replace('\n', "  \n> > ")),
            format!("```\n{clean}\n```"),
            clean.replace('\n', "\n\n\t"),
            clean.replace('\n', " "),
            clean.replace(' ', "\n"),
            clean.replace(' ', "\u{a0}\u{200b}"),
            clean.to_uppercase(),
            clean.replace('\n', "\x1b[0m\n\x1b[1m"),
        ] {
            assert_eq!(Record::read(&mangled).unwrap().print().join("\n"), clean, "{mangled}");
        }
    }

    #[test]
    fn any_changed_or_missing_line_is_named() {
        let lines: Vec<String> = printed().lines().map(str::to_owned).collect();
        let line_at_fault = |lines: &[String]| match Record::read(&lines.join("\n")) {
            Err(Damage::At { line, .. }) => line,
            _ => panic!("no damage found in {lines:?}"),
        };
        for at in 1..lines.len() {
            let mut changed = lines.clone();
            changed[at] = changed[at].replace(" #", "1 #");
            assert_eq!(line_at_fault(&changed), at + 1);
            changed.remove(at);
            assert_eq!(line_at_fault(&changed), (at + 1).min(changed.len()));
        }
    }

    #[test]
    fn a_newer_format_asks_for_a_newer_release() {
        let error = Record::read("\nquestline record 2 #0000").err().unwrap();
        assert_eq!(error.to_string(), "line 2: format 2 needs a newer release of Questline");
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn an_edit_never_gives_another_game(at in 0usize..300, cut in 0usize..4, junk in "\\PC{0,3}") {
            let clean = printed();
            let mut edited = clean.clone();
            edited.replace_range(at..at + cut, &junk);
            if let Ok(record) = Record::read(&edited) {
                prop_assert_eq!(record.print().join("\n"), clean);
            }
        }
    }
}
