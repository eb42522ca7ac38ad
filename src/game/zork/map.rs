//! The picture of a dungeon, top floor first.

use std::sync::Arc;

use super::plan::{Plan, Room, Spot, Spots};
use crate::text::{Picture, Style, Text, count};

/// Taller dungeons are drawn without lines between floors, to fit 24 rows.
const MOST_RULED_FLOORS: usize = 3;
/// Columns inside a room: enough for a word, then for a symbol.
const CELL_WIDTHS: [usize; 3] = [9, 5, 2];
/// The floor's number and a space.
const MARGIN: usize = 2;
const RULE: &str = "---------+";
const BLANKS: &str = "         ";
const UNSEEN: &str = "    ?    |";
const WALL: &str = "         |";

pub struct Map {
    pub plan: Arc<Plan>,
    pub player: Spot,
    pub seen: Spots,
    pub cleared: Spots,
    /// Where each other member of a party is, with their mark and their name.
    pub others: Vec<(Spot, char, String)>,
    pub dropped: Vec<(Spot, Room)>,
}

impl Map {
    /// Every room, with the player at the start.
    pub fn revealed(plan: Arc<Plan>) -> Self {
        let (seen, cleared) = (Spots::ALL, Spots::default());
        Self { player: plan.start(), plan, seen, cleared, others: Vec::new(), dropped: Vec::new() }
    }

    /// The name of each room that has been seen, bottom floor first.
    pub fn known_rooms(&self) -> Vec<Vec<Option<&'static str>>> {
        let mut floors = vec![Vec::new(); self.plan.floors().len()];
        for spot in self.plan.spots() {
            floors[usize::from(spot.floor)].push(self.known(spot).map(Room::name));
        }
        floors
    }

    /// What the player knows to be at `spot`.
    pub(super) fn known(&self, spot: Spot) -> Option<Room> {
        let room = if self.cleared.has(spot) { Room::Nothing } else { self.plan.room(spot) };
        let dropped = self.dropped.iter().find(|(at, _)| *at == spot && room == Room::Nothing);
        self.seen.has(spot).then(|| dropped.map_or(room, |(_, item)| *item))
    }

    fn draw_cell(&self, spot: Spot, width: usize, text: &mut Text) {
        let (mut marks, mut count) = ([b'@'; 8], usize::from(spot == self.player));
        for (_, mark, _) in self.others.iter().filter(|(at, ..)| *at == spot) {
            (marks[count], count) = (*mark as u8, count + 1);
        }
        // Most rooms are unseen or empty, and drawing the map is much of a move's work.
        if let (0, known @ (None | Some(Room::Nothing))) = (count, self.known(spot))
            && width == CELL_WIDTHS[0]
        {
            text.add(Style::Dim, known.map_or(UNSEEN, |_| WALL));
            return;
        }
        let mut buffer = [0; 4];
        let (style, label) = match self.known(spot) {
            None => (Style::Dim, "?"),
            Some(Room::Nothing) => (Style::Dim, ""),
            Some(room) if width == CELL_WIDTHS[0] && room.short_name().len() + count <= width => {
                (room.style(), room.short_name())
            }
            Some(room) => (room.style(), &*room.symbol().encode_utf8(&mut buffer)),
        };
        // In a narrow cell, a crowd shows only its first few.
        let marks = str::from_utf8(&marks[..count.min(width - label.len())]).unwrap_or_default();
        let spare = width - label.len() - marks.len();
        text.add(Style::Dim, &BLANKS[..spare / 2]);
        for (style, piece) in [(Style::Player, marks), (style, label)] {
            if !piece.is_empty() {
                text.add(style, piece);
            }
        }
        text.add(Style::Dim, &WALL[WALL.len() - 1 - (spare - spare / 2)..]);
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
        let others = self.others.iter().map(|(at, _, name)| format!(" {name} is on {at}."));
        format!("You are on {}.{}{floors}", self.player, others.collect::<String>())
    }
}
