//! The picture of the board.

use super::rules::LAST_SPACE;
use crate::text::{Picture, Style, Text, count};

const SPACES: usize = LAST_SPACE as usize;
const SPACED: &str = "* * * * * * * * * * * * * * * * * * * * * * * * * * * D";
const PACKED: &str = "***************************D";

pub struct Track {
    pub space: usize,
}

impl Track {
    /// The columns from one space to the next, if the track fits at all.
    pub fn stride(columns: usize) -> Option<usize> {
        [(SPACED, 2), (PACKED, 1)].into_iter().find(|(row, _)| row.len() <= columns).map(|it| it.1)
    }
}

impl Picture for Track {
    fn draw(&self, columns: usize) -> Option<Text> {
        let stride = Self::stride(columns)?;
        let row = if stride == 1 { PACKED } else { SPACED };
        let (player, dragon) = ((self.space - 1) * stride, row.len() - 1);
        let mut text = Text::screen();
        text.line(Style::Dim, &row[..player]).add(Style::Player, "P");
        if player < dragon {
            text.plain(&row[player + 1..dragon]).add(Style::Bad, &row[dragon..]);
        }
        Some(text)
    }

    fn speak(&self) -> String {
        match SPACES - self.space {
            0 => format!("You are on space {SPACES}, face to face with the dragon."),
            ahead => {
                format!(
                    "You are on space {}. The dragon is {} ahead.",
                    self.space,
                    count(ahead, "space")
                )
            }
        }
    }
}
