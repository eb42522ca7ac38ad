//! The picture of a shared board: what is known above the track, and the other riders below it.

use crate::game::riders::track::Track;
use crate::text::{Picture, Style, Text, shorten};

pub struct Field {
    pub track: Track,
    /// Each explored space, with its symbol and the same in words.
    pub known: Vec<(u8, Style, char, String)>,
    /// Each other rider's space, name and gear.
    pub others: Vec<(u8, String, String)>,
}

impl Picture for Field {
    fn draw(&self, columns: usize) -> Option<Text> {
        let (track, stride) = (self.track.draw(columns)?, Track::stride(columns)?);
        let column = |space: u8| usize::from(space - 1) * stride;
        let (mut text, mut next) = (Text::default(), 0);
        for (space, style, symbol, _) in &self.known {
            text.add(*style, format_args!("{symbol:>width$}", width = column(*space) + 1 - next));
            next = column(*space) + 1;
        }
        text.append(&track);
        for (space, name, gear) in &self.others {
            // The label goes on whichever side of the mark has room for it.
            let (left, right) = (column(*space), columns - column(*space) - 1);
            let label = format!("{name} ({gear})");
            let width = |label: &str| unicode_width::UnicodeWidthStr::width(label) + 1;
            let room = left.max(right);
            let label = if width(&label) <= room { label } else { shorten(name, (room - 4) / 2) };
            if width(&label) <= right {
                text.say(" ".repeat(left)).add(Style::Player, "^ ").plain(label);
            } else {
                text.say(" ".repeat(left - width(&label))).plain(label).add(Style::Player, " ^");
            }
        }
        Some(text)
    }

    fn speak(&self) -> String {
        let others = self.others.iter();
        let others =
            others.map(|(space, name, gear)| format!(" {name} is on space {space}: {gear}."));
        let ahead = self.known.iter().filter(|(space, ..)| usize::from(*space) > self.track.space);
        let ahead = ahead.map(|(space, _, _, words)| format!(" Space {space}: {words}."));
        self.track.speak() + &others.chain(ahead).collect::<String>()
    }
}
