//! From a beginner's Python program to floors of rooms.
//!
//! `tokens` and `syntax` make statements of any text, however broken. `lists` finds every list
//! in them, `floors` picks those that are the dungeon, and `start` finds the starting room.
//! Whatever could be read in two ways is an error, never a guess.

mod changes;
mod file;
mod floors;
mod label;
mod lists;
mod rooms;
mod start;
mod syntax;
mod tokens;
mod words;

use std::ops::Range;
use std::sync::Arc;

use super::{Problem, Verdict};
use crate::game::zork::{MOST_FLOORS, MOST_ROOMS, Plan, Spot};
pub use file::source;
use lists::List;

/// A plan, and where in the source each part of it was written.
pub struct Reading {
    pub plan: Arc<Plan>,
    floors: Vec<List>,
}

impl Reading {
    pub fn place(&self, spot: Spot) -> &Range<usize> {
        &self.floors[usize::from(spot.floor)].cells[usize::from(spot.room)].place
    }

    pub fn floor_place(&self, floor: usize) -> &Range<usize> {
        &self.floors[floor].place
    }
}

/// Reads the dungeon in `source`. Problems go into `verdict`; after an error there is no reading.
pub fn read(source: &str, verdict: &mut Verdict) -> Option<Reading> {
    let mut program = syntax::Program::parse(source);
    let floors = match floors::choose(&program, verdict) {
        Ok(floors) => floors,
        Err(problem) => {
            verdict.errors.push(problem);
            return None;
        }
    };
    if let Some(extra) = floors.get(MOST_FLOORS) {
        let message = format!("There are {} floors. The most is {MOST_FLOORS}.", floors.len());
        verdict.errors.push(Problem::at(&extra.place, message));
        return None;
    }
    verdict.errors.extend(floors.iter().flat_map(problems));
    program.trust_statements_around(floors.first()?.place.start);
    verdict.errors.extend(changes::find(&program, &floors));
    let start = start::find(&program).map_err(|problem| verdict.errors.push(problem)).ok()?;
    if !verdict.errors.is_empty() {
        return None;
    }
    let rooms = floors.iter().map(|floor| floor.rooms().collect()).collect();
    let Some(plan) = Plan::new(rooms, start.as_ref().map_or(0, |start| start.room)) else {
        verdict.errors.push(Problem {
            message: "The starting floor has no such room. Rooms are \
                      counted from 0, so five rooms are 0 to 4."
                .into(),
            place: start.map(|start| start.place),
        });
        return None;
    };
    let reading = Reading { plan: Arc::new(plan), floors };
    verdict.warnings.extend(start::ignored_wish(&program, &reading, start.is_some()));
    Some(reading)
}

fn problems(floor: &List) -> Vec<Problem> {
    if floor.cells.len() > MOST_ROOMS || (floor.cells.is_empty() && floor.flaw.is_none()) {
        let fault = if floor.cells.is_empty() { "empty" } else { "too long" };
        let message = format!("This list is {fault}. A floor needs 1 to {MOST_ROOMS} rooms.");
        return vec![Problem::at(&floor.place, message)];
    }
    let cells = floor
        .cells
        .iter()
        .filter_map(|cell| Some(Problem::at(&cell.place, cell.room.as_ref().err()?.advice())));
    cells.chain(floor.flaw.clone()).collect()
}
