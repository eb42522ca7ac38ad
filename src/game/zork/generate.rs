//! Dungeons from a seed. A seed gives the same dungeon in every release, so the order in which
//! this file uses the dice is fixed.

use super::dungeon::Dungeon;
use super::plan::Room;
use super::solver::{self, Survey};
use crate::game::dice::{Dice, Stream};

const ROOMS: u8 = 5;

/// A dungeon that meets the assignment and can be won from wherever a living player gets to.
pub fn generate(seed: u64) -> Dungeon {
    let mut dice = Dice::new(seed, Stream::Board);
    loop {
        let Some(mut dungeon) = draft(&mut dice) else { continue };
        if let Ok(Survey { solution: Some(moves), trap: Ok(None), .. }) = solver::survey(&dungeon) {
            // Not named for its seed, which would tell watchers and racers what is hidden.
            dungeon.name = "random".to_owned();
            dungeon.par = Some(moves.len());
            return dungeon;
        }
    }
}

/// `None` if two of the fixed rooms fall on one spot.
fn draft(dice: &mut Dice) -> Option<Dungeon> {
    use Room::{Boss, Monster, Nothing, Prize, StairsDown, StairsUp, Stones, Sword};

    let (lower, upper) = (dice.below(ROOMS), dice.below(ROOMS));
    let (prize, boss) = if dice.below(2) == 0 { (0, 1) } else { (ROOMS - 1, ROOMS - 2) };
    let mut floors = [[None; ROOMS as usize]; 3];
    for (floor, room, content) in [
        (0, 0, Nothing),
        (0, lower, StairsUp),
        (1, lower, StairsDown),
        (1, upper, StairsUp),
        (2, upper, StairsDown),
        (2, boss, Boss),
        (2, prize, Prize),
    ] {
        if floors[floor][usize::from(room)].replace(content).is_some() {
            return None;
        }
    }
    let mut loose = [Monster, Monster, Monster, Sword, Sword, Sword, Sword, Stones];
    dice.shuffle(&mut loose);
    let mut loose = loose.into_iter();
    let floors = floors
        .map(|rooms| rooms.into_iter().filter_map(|room| room.or_else(|| loose.next())).collect());
    Dungeon::new(floors.into(), 0)
}
