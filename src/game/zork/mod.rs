//! Zork, the Text Monster game: floors of rooms, three pocket slots and a prize.

mod commands;
mod dungeon;
mod enemies;
mod generate;
mod level;
mod map;
mod own_words;
mod party;
mod plan;
mod prose;
mod rules;
mod sights;
pub mod solver;
mod stage;
mod stored;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::json;

use super::dice::{Dice, Stream};
use super::{Game, Kind, Move, Outcome, Progress, Question, Ranking, Stage, Surroundings, Wish};
use crate::text::Text;
use commands::COMMANDS;
pub use dungeon::Dungeon;
#[cfg(test)]
pub use generate::generate;
pub use map::Map;
pub use own_words::OwnWords;
pub use plan::{Flaw, MOST_FLOORS, MOST_ROOMS, Plan, Room, Spot, Spots};
pub use rules::Action;
use rules::{Event, State};

pub static KIND: Kind = Kind {
    name: "zork",
    title: "Zork",
    blurb: "Three floors, a few swords and a well-guarded prize.",
    how_to_play: sights::RULES,
    rules: 1,
    commands: COMMANDS,
    ranking: Ranking::FewestMoves,
    best_play_percent: None,
    levels: Some(level::LEVELS),
    party: Some(&party::RULES),
    start: |setup| Some(Box::new(Zork::new(level::dungeon_of(setup)?, setup.dice_seed))),
};

struct Zork {
    dungeon: Arc<Dungeon>,
    state: State,
    dice: Dice,
    seen: Spots,
    last: Event,
    came_from: Option<Spot>,
    /// In the player's room, by the members of a party.
    dropped: Vec<Room>,
}

impl Zork {
    fn new(dungeon: Arc<Dungeon>, dice_seed: u64) -> Self {
        let state = State::start(&dungeon);
        let dice = Dice::new(dice_seed, Stream::Rolls);
        let seen = Spots::default().with(state.at);
        Self {
            dungeon,
            state,
            dice,
            seen,
            last: Event::Started,
            came_from: None,
            dropped: Vec::new(),
        }
    }

    fn map(&self) -> Map {
        let State { at, cleared, .. } = self.state;
        Map { player: at, seen: self.seen, cleared, ..Map::revealed(self.dungeon.plan()) }
    }

    fn here(&self) -> Room {
        self.state.here(&self.dungeon)
    }
}

impl Game for Zork {
    fn objection(&self, step: Move) -> Option<&'static str> {
        match Action::from_letter(step) {
            Some(action) => self.state.refusal(&self.dungeon, action).map(prose::refusal),
            None => Some("Zork has no such move."),
        }
    }

    fn apply(&mut self, step: Move) {
        if let Some(action) = Action::from_letter(step) {
            let before = self.state.at;
            self.last = self.state.apply(&self.dungeon, action, || rules::escapes(&mut self.dice));
            self.seen = self.seen.with(self.state.at);
            if self.state.at != before {
                self.came_from = Some(before);
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    fn narrate(&self, text: &mut Text) {
        prose::narrate(self, text);
    }

    fn describe(&self, moves: usize, text: &mut Text) {
        match self.outcome() {
            Some(outcome) => prose::summary(self, outcome, moves, text),
            None => prose::describe(self, "you lose", text),
        }
    }

    fn show(&self, text: &mut Text) {
        text.picture(self.map());
        prose::status(self.state, self.here(), text);
    }

    fn state(&self) -> serde_json::Value {
        json!({
            "floor": self.state.at.floor + 1,
            "room": self.state.at.room + 1,
            "here": self.here().name(),
            "pocket": self.state.pocket().map(Room::name).collect::<Vec<_>>(),
            "fighting": self.state.fighting,
        })
    }

    fn progress(&self) -> Progress {
        let (at, floors) = (self.state.at, self.dungeon.floors());
        Progress {
            label: at.to_string(),
            step: usize::from(at.room) + 1,
            steps: floors[usize::from(at.floor)].len(),
            level: usize::from(at.floor) + 1,
            levels: floors.len(),
        }
    }

    fn answer(&self, question: Question) -> Text {
        match question {
            Question::Hint => prose::hint(self, solver::shortest_win(&self.dungeon, self.state)),
            Question::Inventory | Question::Odds => prose::pocket(self.state),
        }
    }

    fn examine(&self, noun: &str) -> Result<Text, &'static str> {
        sights::examine(self, self.in_usual_words(noun))
    }

    fn stage(&self) -> Stage {
        self.map().stage_for(self.state, self.here())
    }

    fn surroundings(&self) -> Surroundings {
        sights::surroundings(self)
    }

    fn with_noun(&self, step: Move, noun: &str) -> Result<Move, &'static str> {
        self.aim(step, self.in_usual_words(noun))
    }

    fn grant(&self, wish: Wish, noun: &str) -> Result<Move, &'static str> {
        self.grant_wish(wish, self.in_usual_words(noun))
    }
}
