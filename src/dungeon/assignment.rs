//! What the Text Monster assignment asks of a dungeon.

use super::routes::Route;
use crate::game::zork::{Plan, Room, Spot};

pub const ASSIGNED_ROOMS: usize = 5;
const ASSIGNED_FLOORS: usize = 3;
const ASSIGNED_MONSTERS: usize = 3;

pub enum Departure {
    Count { noun: &'static str, has: usize, asked: usize },
    ShortFloor(usize),
    UnguardedPrize(Spot),
}

pub fn meets_assignment(plan: &Plan) -> bool {
    departures(plan).is_empty()
}

pub fn departures(plan: &Plan) -> Vec<Departure> {
    let rooms = |room| plan.spots_with(room).count();
    // No prize is an error, and no boss leaves the prize unguarded, so neither is counted as well.
    let counts = [
        ("floor", plan.floors().len(), ASSIGNED_FLOORS),
        ("monster", rooms(Room::Monster), ASSIGNED_MONSTERS),
        ("prize", rooms(Room::Prize).max(1), 1),
        ("boss monster", rooms(Room::Boss).max(1), 1),
    ];
    let wrong = counts.into_iter().filter(|(_, has, asked)| has != asked);
    let short = plan.floors().iter().position(|rooms| rooms.len() < ASSIGNED_ROOMS);
    let open = Route::cheapest(plan, |room| room == Room::Boss).filter(|it| it.tolls.is_empty());
    wrong
        .map(|(noun, has, asked)| Departure::Count { noun, has, asked })
        .chain(short.map(Departure::ShortFloor))
        .chain(open.map(|route| Departure::UnguardedPrize(route.prize)))
        .collect()
}
