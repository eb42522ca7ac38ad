//! Dungeons for a party, from a seed and its size. As with the solo generator, the order in which
//! this file uses the dice is fixed.
//!
//! The stairs run up the middle, with a wing to each side. The top floor is a gauntlet of monsters
//! before the boss, and the swords for it lie at the ends of different wings, so it pays to split
//! up. No order of play can run out of swords: a monster in a wing guards one to replace the one
//! that it costs, and there is a free sword for each enemy of the gauntlet.

use crate::game::dice::{Dice, Stream};
use crate::game::zork::dungeon::Dungeon;
use crate::game::zork::plan::Room::{
    self, Boss, Monster, Nothing, Prize, StairsDown, StairsUp, Stones, Sword,
};

const ROOMS: usize = 7;
const MIDDLE: usize = ROOMS / 2;

pub fn generate(seed: u64, size: usize) -> Dungeon {
    let mut dice = Dice::new(seed, Stream::Board);
    let lower_floors = size.clamp(2, 6).div_ceil(2) + 1;
    let (mut floors, mut wings, mut arrival) = (Vec::new(), Vec::new(), MIDDLE);
    for floor in 0..lower_floors {
        let beside = MIDDLE - 1 + 2 * usize::from(dice.below(2));
        let up = if arrival == MIDDLE { beside } else { MIDDLE };
        let mut rooms = vec![Nothing; ROOMS];
        (rooms[arrival], rooms[up]) = (if floor == 0 { Nothing } else { StairsDown }, StairsUp);
        floors.push(rooms);
        // Each from the stairs outwards.
        wings.push((floor, (0..arrival.min(up)).rev().collect::<Vec<_>>()));
        wings.push((floor, (arrival.max(up) + 1..ROOMS).collect()));
        arrival = up;
    }
    dice.shuffle(&mut wings);
    // The stones need one of the long wings.
    let long = wings.iter().position(|(_, rooms)| rooms.len() > 2).unwrap_or(0);
    wings.swap(0, long);
    for (number, (floor, rooms)) in wings.into_iter().enumerate() {
        let contents: &[Room] = match number {
            0 => &[Monster, Sword, Stones],
            _ if number <= lower_floors + 1 => &[Sword],
            _ => &[Monster, Sword],
        };
        for (room, content) in rooms.into_iter().rev().zip(contents.iter().rev()) {
            floors[floor][room] = *content;
        }
    }
    floors.push(gauntlet(lower_floors, dice.below(2) == 0));
    let mut dungeon = Dungeon::new(floors, MIDDLE).expect("a party's dungeon has no flaws");
    dungeon.name = "party".to_owned();
    dungeon
}

fn gauntlet(monsters: usize, is_mirrored: bool) -> Vec<Room> {
    let mut rooms = [&[Prize, Boss], &vec![Monster; monsters][..], &[StairsDown]].concat();
    rooms.resize(ROOMS, Nothing);
    if is_mirrored {
        rooms.reverse();
    }
    rooms
}
