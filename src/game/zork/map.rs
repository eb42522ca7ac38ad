//! The picture of a dungeon, top floor first.

use std::sync::Arc;

use super::dungeon::{Plan, Room, Spot, Spots};
use crate::text::{Picture, Style, Text, count};

/// Taller dungeons are drawn without lines between floors, to fit 24 rows.
const MOST_RULED_FLOORS: usize = 3;
/// Columns inside a room: enough for a word, then for a symbol.
const CELL_WIDTHS: [usize; 3] = [9, 5, 2];
/// The floor's number and a space.
const MARGIN: usize = 2;
const RULE: &str = "---------+";
const BLANKS: &str = "         ";

pub struct Map {
    pub plan: Arc<Plan>,
    pub player: Spot,
    pub seen: Spots,
    pub cleared: Spots,
}

impl Map {
    /// Every room, with the player at the start.
    pub fn revealed(plan: Arc<Plan>) -> Self {
        Self { player: plan.start(), plan, seen: Spots::ALL, cleared: Spots::default() }
    }

    /// What the player knows to be at `spot`.
    fn known(&self, spot: Spot) -> Option<Room> {
        let room = if self.cleared.has(spot) { Room::Nothing } else { self.plan.room(spot) };
        self.seen.has(spot).then_some(room)
    }

    fn draw_cell(&self, spot: Spot, width: usize, text: &mut Text) {
        let mut buffer = [0; 4];
        let (style, label) = match self.known(spot) {
            None => (Style::Dim, "?"),
            Some(Room::Nothing) => (Style::Dim, ""),
            Some(room) if width == CELL_WIDTHS[0] => (room.style(), room.short_name()),
            Some(room) => (room.style(), &*room.symbol().encode_utf8(&mut buffer)),
        };
        let marker = if spot == self.player { "@" } else { "" };
        let spare = width - label.len() - marker.len();
        text.add(Style::Dim, &BLANKS[..spare / 2]);
        if spot == self.player {
            text.add(Style::Player, marker);
        }
        text.add(style, label).add(Style::Dim, &BLANKS[..spare - spare / 2]).add(Style::Dim, "|");
    }
}

impl Picture for Map {
    fn draw(&self, columns: usize) -> Option<Text> {
        let floors = self.plan.floors();
        let longest = floors.iter().map(Vec::len).max()?;
        let width =
            CELL_WIDTHS.into_iter().find(|width| MARGIN + longest * (width + 1) < columns)?;
        let rule = (floors.len() <= MOST_RULED_FLOORS).then(|| {
            let mut rule = String::with_capacity(MARGIN + 1 + longest * RULE.len());
            rule.push_str("  +");
            rule.extend(std::iter::repeat_n(&RULE[RULE.len() - width - 1..], longest));
            rule
        });
        let mut text = Text::screen();
        for (floor, rooms) in floors.iter().enumerate().rev() {
            if let Some(rule) = &rule {
                text.line(Style::Dim, rule);
            }
            text.line(Style::Dim, floor as u8 + 1).add(Style::Dim, " |");
            for room in 0..rooms.len() as u8 {
                self.draw_cell(Spot { floor: floor as u8, room }, width, &mut text);
            }
        }
        if let Some(rule) = &rule {
            text.line(Style::Dim, rule);
        }
        Some(text)
    }

    fn speak(&self) -> String {
        let plan = &self.plan;
        let floor_sentence = |(rooms, floor): (&Vec<Room>, u8)| {
            let spots = plan.spots().filter(|spot| spot.floor == floor);
            let tell =
                |spot: Spot| Some(format!("room {}, {}", spot.room + 1, self.known(spot)?.name()));
            let known: Vec<_> = spots.filter_map(tell).collect();
            let contents =
                if known.is_empty() { "none seen yet".to_owned() } else { known.join("; ") };
            format!(" Floor {} has {}: {contents}.", floor + 1, count(rooms.len(), "room"))
        };
        let floors: String = plan.floors().iter().zip(0..).map(floor_sentence).collect();
        format!("You are on {}.{floors}", self.player)
    }
}
