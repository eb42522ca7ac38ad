//! A record as short text, and back.

use super::entries::{Damage, Entries, FORMAT_VERSION, with_check_marks};
use super::play::{Play, Record};
use super::{Kind, Move, Setup};

const MOVES_IN_A_WORD: usize = 10;
const WORDS_IN_A_LINE: usize = 5;

impl Record {
    pub fn print(&self) -> Vec<String> {
        let Setup { kind, rules, board_seed, dice_seed, level } = &self.setup;
        let mut entries = vec![
            format!("questline record {FORMAT_VERSION}"),
            format!("game {} rules {rules}", kind.name),
            format!("board {board_seed} dice {dice_seed}"),
        ];
        entries.extend(level.iter().flat_map(|level| level.entries()));
        let letters = self.moves.as_bytes().chunks(MOVES_IN_A_WORD);
        let words: Vec<_> = letters.map(String::from_utf8_lossy).collect();
        entries
            .extend(words.chunks(WORDS_IN_A_LINE).map(|some| format!("moves {}", some.join(" "))));
        entries.push("end".to_owned());
        with_check_marks(entries)
    }

    /// Reads the first record in `text`, ignoring whatever surrounds it.
    pub fn read(text: &str) -> Result<Self, Damage> {
        let mut entries = Entries::find(text)?;
        let game = entries.next("game")?;
        let (kind, rules) = (game.words.get(1).and_then(|name| Kind::named(name)), game.number(3)?);
        let Some(kind) = kind.filter(|kind| kind.knows_rules(rules)) else {
            return Err(game.damage("this game needs a newer release of Questline"));
        };
        let seeds = entries.next("board")?;
        let level = kind.levels.as_ref().map(|levels| (levels.from_entries)(&mut entries));
        let (board_seed, dice_seed) = (seeds.number(1)?, seeds.number(3)?);
        let setup = Setup { kind, rules, board_seed, dice_seed, level: level.transpose()? };
        let mut play = Play::start(setup).ok_or_else(|| game.damage("the setup is incomplete"))?;
        while let Ok(entry) = entries.next("moves") {
            for letter in entry.words[1..].concat().chars() {
                play.make(Move(letter)).map_err(|reason| {
                    entry.damage(format!("move {} is impossible: {reason}", play.moves() + 1))
                })?;
            }
        }
        entries.next("end")?;
        Ok(play.record().clone())
    }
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
    fn a_record_keeps_older_rules_and_refuses_newer_ones() {
        let reprinted = |rules| {
            let setup = Setup { rules, ..Setup::new(&crate::game::riders::KIND, [1, 1], None) };
            let printed = Record { setup, moves: "t".into() }.print().join("\n");
            Record::read(&printed).map(|record| record.setup.rules)
        };
        assert_eq!(reprinted(0), Ok(0));
        assert!(reprinted(2).unwrap_err().to_string().contains("newer release"));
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
