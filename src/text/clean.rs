//! Making users' text safe to show on someone else's screen.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// No script stacks more marks than this; taller stacks only paint over the lines around them.
const MOST_STACKED_MARKS: usize = 4;

/// Drops control, direction-changing and invisible characters, and makes every blank a space.
pub fn clean(typed: &str) -> String {
    let mut stacked = 0;
    let keep = |character: char| {
        if character.is_ascii_graphic() {
            stacked = 0;
            return Some(character);
        }
        if character.is_whitespace() {
            return Some(' ');
        }
        match (character, character.general_category()) {
            // Persian, Indic scripts and emoji need the two joiners.
            ('\u{200c}' | '\u{200d}', _)
            | (_, GeneralCategory::NonspacingMark | GeneralCategory::EnclosingMark) => stacked += 1,
            // The fillers count as letters or symbols, but show as nothing.
            ('\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}', _)
            | (_, GeneralCategory::Control | GeneralCategory::Format) => return None,
            _ => stacked = 0,
        }
        (stacked <= MOST_STACKED_MARKS).then_some(character)
    };
    typed.chars().filter_map(keep).collect()
}

/// At most `most` clean characters of `words`, for quoting in a message.
pub fn shorten(words: &str, most: usize) -> String {
    match words.char_indices().nth(most) {
        Some((end, _)) => clean(&words[..end]) + "...",
        None => clean(words),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_direction_overrides_are_dropped() {
        assert_eq!(clean("a\x1b\x07\u{9b}\u{202e}\u{2066}\u{200f}\u{61c}\u{feff}\u{3164}b"), "ab");
    }

    #[test]
    fn every_kind_of_line_break_becomes_a_space() {
        assert_eq!(clean("a\tb\nc\u{2028}d\u{85}e\u{a0}f"), "a b c d e f");
    }

    #[test]
    fn every_script_survives() {
        for words in ["Zoë", "勇者", "नमस्ते", "می\u{200c}خواهم", "👩\u{200d}🚀"]
        {
            assert_eq!(clean(words), words);
        }
    }

    #[test]
    fn towers_of_marks_are_cut_down() {
        assert_eq!(clean(&format!("a{}", "\u{301}".repeat(50))).chars().count(), 5);
    }
}
