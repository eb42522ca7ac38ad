//! From a beginner's Python program to floors of rooms.
//!
//! `tokens` and `syntax` make statements of any text, however broken. `lists` finds every list
//! in them, with the author's words from `glossary`. `floors` picks those that are the dungeon,
//! and `start` finds the starting room.
//! Whatever could be read in two ways is an error, never a guess.

mod changes;
mod file;
mod floors;
mod glossary;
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
use crate::text::line_number;
pub use file::source;
use glossary::Glossary;
use lists::List;
use rooms::NotARoom;
use start::{Origin, Start};

/// A plan, and where in the source each part of it was written.
pub struct Reading {
    pub plan: Arc<Plan>,
    floors: Vec<List>,
    start: Option<Start>,
}

impl Reading {
    pub fn place(&self, spot: Spot) -> &Range<usize> {
        &self.floors[usize::from(spot.floor)].cells[usize::from(spot.room)].place
    }

    pub fn floor_place(&self, floor: usize) -> &Range<usize> {
        &self.floors[floor].place
    }

    pub fn is_start_assumed(&self) -> bool {
        self.start.is_none()
    }

    fn origin_of_start(&self, source: &str) -> String {
        let spot = self.plan.start();
        let Some(start) = &self.start else {
            return format!("The player is assumed to start on {spot}: no start was found.");
        };
        let counting = match start.origin {
            Origin::Stated { .. } => "",
            Origin::CountedFromZero => ", counting from 0",
            Origin::CountedFromOne => ", counting from 1 as the program does",
        };
        let line = line_number(source, start.place.start);
        format!("The player starts on {spot}, as line {line} says{counting}.")
    }
}

/// Reads the dungeon in `source`. Problems go into `verdict`; after an error there is no reading.
pub fn read(source: &str, verdict: &mut Verdict) -> Option<Reading> {
    let mut program = syntax::Program::parse(source);
    let glossary = Glossary::of(&program);
    let mut floors = match floors::choose(&program, &glossary, verdict) {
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
    let phrases = read_phrases(&mut floors);
    verdict.errors.extend(floors.iter().flat_map(problems));
    program.trust_statements_around(floors.first()?.place.start);
    verdict.errors.extend(changes::find(&program, &glossary, &floors));
    let start = start::find(&program).map_err(|problem| verdict.errors.push(problem)).ok()?;
    if !verdict.errors.is_empty() {
        return None;
    }
    let rooms = floors.iter().map(|floor| floor.rooms().collect()).collect();
    let Some(plan) = Plan::new(rooms, start.as_ref().map_or(0, |start| start.room)) else {
        let counting = match start.as_ref()?.origin {
            Origin::CountedFromZero => "from 0, so five rooms are 0 to 4",
            _ => "from 1 here, so five rooms are 1 to 5",
        };
        let message = format!("The starting floor has no such room. Rooms are counted {counting}.");
        verdict.errors.push(Problem::at(&start?.place, message));
        return None;
    };
    let usual = usize::from(plan.start().floor) + 1;
    let reading = Reading { plan: Arc::new(plan), floors, start };
    match &reading.start {
        Some(Start { origin: Origin::Stated { floor: Some(floor) }, place, .. })
            if *floor != usual =>
        {
            let message = format!(
                "The player has to start on floor {usual}: the bottom floor, or the top one if the \
                 prize is on the bottom floor. Floors count from the bottom, from 1."
            );
            verdict.errors.push(Problem::at(place, message));
            return None;
        }
        Some(Start { origin: Origin::Stated { .. }, .. }) => {}
        _ => verdict.warnings.extend(start::ignored_wish(&program, &reading)),
    }
    verdict.notes.push(reading.origin_of_start(source));
    verdict.notes.extend(phrases);
    Some(reading)
}

/// Takes `dragon boss` for a boss, and returns a note on each such phrase. This waits until the
/// floors are chosen, or a list of descriptions would look like one of them.
fn read_phrases(floors: &mut [List]) -> Vec<String> {
    let mut notes = Vec::new();
    for cell in floors.iter_mut().flat_map(|floor| &mut floor.cells) {
        if let Err(NotARoom::Unknown(phrase)) = &cell.room
            && let Some(room) = rooms::named_in(phrase)
        {
            let note = format!(
                "'{phrase}' was read as '{}'. If it is not, say what it is in a comment.",
                room.name()
            );
            notes.extend((!notes.contains(&note)).then_some(note));
            cell.room = Ok(room);
        }
    }
    notes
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
