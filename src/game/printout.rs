//! A record as short text, and back.

use super::entries::{Damage, Entries, PARTY_FORMAT, SOLO_FORMAT, with_check_marks};
use super::party::{PartyMove, PartyPlay, PartyRecord};
use super::play::{Play, Record};
use super::{Kind, Move, Setup};

const WORDS_IN_A_LINE: usize = 5;
const MOVES_IN_A_WORD: usize = 10;
/// A party's move is two or three characters.
const PARTY_MOVES_IN_A_WORD: usize = 5;

/// A record of either kind, as it was read.
pub enum Printed {
    Solo(Record),
    Party(PartyRecord),
}

impl Record {
    pub fn print(&self) -> Vec<String> {
        let words = self.moves.as_bytes().chunks(MOVES_IN_A_WORD).map(<[u8]>::to_vec);
        print((SOLO_FORMAT, "game"), &self.setup, words.collect())
    }
}

impl PartyRecord {
    pub fn print(&self) -> Vec<String> {
        let moves: Vec<_> = PartyMove::split(&self.moves).collect();
        let words = moves.chunks(PARTY_MOVES_IN_A_WORD).map(<[_]>::concat);
        print((PARTY_FORMAT, "party"), &self.setup, words.collect())
    }
}

impl Printed {
    /// Reads the first record in `text`, ignoring whatever surrounds it.
    pub fn read(text: &str) -> Result<Self, Damage> {
        let mut entries = Entries::find(text)?;
        let game = entries.next("party").or_else(|_| entries.next("game"))?;
        let (kind, rules) = (game.words.get(1).and_then(|name| Kind::named(name)), game.number(3)?);
        let Some(kind) = kind.filter(|kind| kind.knows_rules(rules)) else {
            return Err(game.damage("this game needs a newer release of Questline"));
        };
        let seeds = entries.next("board")?;
        let level = kind.levels.as_ref().map(|levels| (levels.from_entries)(&mut entries));
        let (board_seed, dice_seed) = (seeds.number(1)?, seeds.number(3)?);
        let setup = Setup { kind, rules, board_seed, dice_seed, level: level.transpose()? };
        let incomplete = || game.damage("the setup is incomplete");
        if game.words[0] == "party" {
            let mut play = PartyPlay::start(setup.clone()).ok_or_else(incomplete)?;
            let moves = read_moves(&mut entries, |moves, number| {
                PartyMove::read_all(moves).try_for_each(|made| {
                    *number += 1;
                    play.make(made.ok_or("it is no move")?)
                })
            })?;
            return Ok(Self::Party(PartyRecord { setup, moves }));
        }
        let mut play = Play::start(setup.clone()).ok_or_else(incomplete)?;
        let moves = read_moves(&mut entries, |moves, number| {
            moves.chars().try_for_each(|letter| {
                *number += 1;
                play.make(Move(letter))
            })
        })?;
        Ok(Self::Solo(Record { setup, moves }))
    }

    #[cfg(any(test, fuzzing))]
    pub fn print(&self) -> Vec<String> {
        match self {
            Self::Solo(record) => record.print(),
            Self::Party(record) => record.print(),
        }
    }
}

fn print((format, keyword): (u32, &str), setup: &Setup, words: Vec<Vec<u8>>) -> Vec<String> {
    let Setup { kind, rules, board_seed, dice_seed, level } = setup;
    let (of_level, needed) = level.as_ref().map(|level| level.entries()).unwrap_or_default();
    let mut entries = vec![
        format!("questline record {}", format.max(needed)),
        format!("{keyword} {} rules {rules}", kind.name),
        format!("board {board_seed} dice {dice_seed}"),
    ];
    entries.extend(of_level);
    let lines = words.chunks(WORDS_IN_A_LINE).map(|words| words.join(&b' '));
    entries.extend(lines.map(|line| format!("moves {}", String::from_utf8_lossy(&line))));
    entries.push("end".to_owned());
    with_check_marks(entries)
}

/// Reads to the end. `make` makes the moves of one entry, and counts them.
fn read_moves(
    entries: &mut Entries,
    mut make: impl FnMut(&str, &mut usize) -> Result<(), &'static str>,
) -> Result<String, Damage> {
    let (mut all, mut number) = (String::new(), 0);
    while let Ok(entry) = entries.next("moves") {
        let moves = entry.words[1..].concat();
        make(&moves, &mut number)
            .map_err(|reason| entry.damage(format!("move {number} is impossible: {reason}")))?;
        all += &moves;
    }
    entries.next("end").map(|_| all)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::*;
    use crate::game::zork;

    fn printed() -> String {
        let setup = Setup::new(&zork::KIND, [7, u64::MAX], Some(Arc::new(zork::generate(7))));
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
            assert_eq!(Printed::read(&mangled).unwrap().print().join("\n"), clean, "{mangled}");
        }
    }

    #[test]
    fn any_changed_or_missing_line_is_named() {
        let lines: Vec<String> = printed().lines().map(str::to_owned).collect();
        let line_at_fault = |lines: &[String]| match Printed::read(&lines.join("\n")) {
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
    fn a_record_keeps_older_rules_and_refuses_newer_ones() {
        let reprinted = |rules| {
            let setup = Setup { rules, ..Setup::new(&crate::game::riders::KIND, [1, 1], None) };
            let printed = Record { setup, moves: "t".into() }.print().join("\n");
            Printed::read(&printed)
                .map(|record| record.print()[1].contains(&format!("rules {rules}")))
        };
        assert_eq!(reprinted(0), Ok(true));
        assert!(reprinted(2).unwrap_err().to_string().contains("newer release"));
    }

    #[test]
    fn a_newer_format_asks_for_a_newer_release() {
        let error = Printed::read("\nquestline record 4 #0000").err().unwrap();
        assert_eq!(error.to_string(), "line 2: format 4 needs a newer release of Questline");
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn an_edit_never_gives_another_game(at in 0usize..300, cut in 0usize..4, junk in "\\PC{0,3}") {
            let clean = printed();
            let mut edited = clean.clone();
            edited.replace_range(at..at + cut, &junk);
            if let Ok(record) = Printed::read(&edited) {
                prop_assert_eq!(record.print().join("\n"), clean);
            }
        }
    }
}
