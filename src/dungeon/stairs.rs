//! The two readings of stairs that do not line up. Here they lead to the stairs that go back, but
//! most students' programs change the floor and keep the room number.

use super::Problem;
use super::reader::Reading;
use crate::game::zork::solver::{self, TooTangled};
use crate::game::zork::{Dungeon, Room, Spot};

/// The par when stairs keep the room number, and a warning if any then arrive elsewhere.
pub fn keep_room_number(
    reading: &Reading,
    dungeon: &Dungeon,
    par: Option<usize>,
) -> (Option<usize>, Option<Problem>) {
    let straight = dungeon.with_straight_stairs();
    let differing = dungeon.spots().filter_map(|stairs| {
        let (ours, theirs) = dungeon.arrival(stairs).zip(straight.arrival(stairs))?;
        (ours != theirs).then_some((stairs, ours, theirs))
    });
    // Stairs that land on the prize matter most, and then those that the player meets first.
    let matters = |(stairs, _, theirs): &(Spot, Spot, Spot)| {
        (dungeon.room(*theirs) != Room::Prize, stairs.floor.abs_diff(dungeon.start().floor))
    };
    let Some((stairs, ours, theirs)) = differing.min_by_key(matters) else { return (par, None) };

    let their_par = solver::par(&straight);
    let result = |par: &Result<Option<usize>, TooTangled>| match par {
        Ok(Some(par)) => format!("par is {par}"),
        Ok(None) => "nobody can win".to_owned(),
        Err(TooTangled) => "the dungeon is too big to search".to_owned(),
    };
    let landing = match dungeon.room(theirs) {
        _ if theirs.room != stairs.room => {
            "past the end of the floor (taken as its last room)".to_owned()
        }
        Room::Nothing => "in an empty room".to_owned(),
        room => format!("on the {}", room.name()),
    };
    let message = format!(
        "These stairs do not line up. Here they lead to the stairs on {ours}, and {}. A program \
         that keeps the room number lands {landing}, and then {}. Put both ends of the stairs in \
         the same room, and the two agree.",
        result(&Ok(par)),
        result(&their_par),
    );
    (their_par.unwrap_or(None), Some(Problem::at(reading.place(stairs), message)))
}

pub fn one_way(reading: &Reading) -> Vec<Problem> {
    let (plan, mut found) = (&reading.plan, Vec::new());
    for (stairs, back) in [(Room::StairsUp, Room::StairsDown), (Room::StairsDown, Room::StairsUp)] {
        let is_one_way =
            |spot: &Spot| plan.arrival(*spot).is_some_and(|end| plan.room(end) != back);
        let message =
            format!("These stairs are one-way: the floor they reach has no '{}'.", back.name());
        let spots = plan.spots_with(stairs).filter(is_one_way);
        found.extend(spots.map(|spot| Problem::at(reading.place(spot), &message)));
    }
    found
}
