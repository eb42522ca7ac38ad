//! Zork, the Text Monster game: floors of rooms, three pocket slots and a prize.

mod dungeon;
mod generate;
mod level;
mod map;
mod party;
mod prose;
mod rules;
pub mod solver;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::json;

use super::dice::{Dice, Stream};
use super::{Game, Kind, Move, Outcome, Progress, Question, Ranking, Verb};
use crate::command::Command;
use crate::text::Text;
pub use dungeon::{Dungeon, Flaw, MOST_FLOORS, MOST_ROOMS, Plan, Room, Spot, Spots};
#[cfg(test)]
pub use generate::generate;
pub use map::Map;
pub use rules::Action;
use rules::{Event, State};

const fn act(forms: &'static [&'static str], action: Action, help: &'static str) -> Command<Verb> {
    Command::new(forms, Verb::Move(action.letter()), help)
}

const COMMANDS: &[Command<Verb>] = &[
    act(&["left", "l", "go left", "move left", "walk left"], Action::Left, "Move one room left"),
    act(
        &["right", "r", "go right", "move right", "walk right"],
        Action::Right,
        "Move one room right",
    ),
    act(
        &["up", "u", "go up", "move up", "climb up", "upstairs", "go upstairs"],
        Action::Up,
        "Take the stairs",
    ),
    act(
        &["down", "d", "go down", "move down", "climb down", "downstairs", "go downstairs"],
        Action::Down,
        "",
    ),
    act(
        &["grab", "g", "take", "get", "pick up"],
        Action::Grab,
        "Pocket a sword or the magic stones",
    )
    .with_noun(),
    act(
        &["fight", "f", "attack", "kill", "hit"],
        Action::Fight,
        "A monster takes a sword; the boss, a sword and the stones",
    )
    .with_noun(),
    act(&["run", "run away", "flee"], Action::Run, "Flee from an enemy; it works 40% of the time"),
    Command::new(
        &["pocket", "i", "inventory"],
        Verb::Ask(Question::Inventory),
        "See what you carry",
    ),
    Command::new(
        &["hint"],
        Verb::Ask(Question::Hint),
        "The best next move; the game is then unranked",
    )
    .button(),
];

pub static KIND: Kind = Kind {
    name: "zork",
    title: "Zork",
    blurb: "Three floors, a few swords and a well-guarded prize.",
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
}

impl Zork {
    fn new(dungeon: Arc<Dungeon>, dice_seed: u64) -> Self {
        let state = State::start(&dungeon);
        let dice = Dice::new(dice_seed, Stream::Rolls);
        Self { dungeon, state, dice, seen: Spots::default().with(state.at), last: Event::Started }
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
            self.last = self.state.apply(&self.dungeon, action, || rules::escapes(&mut self.dice));
            self.seen = self.seen.with(self.state.at);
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
        let State { at, cleared, .. } = self.state;
        text.picture(Map {
            player: at,
            seen: self.seen,
            cleared,
            ..Map::revealed(self.dungeon.plan())
        });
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

    fn mismatch(&self, step: Move, noun: &str) -> Option<&'static str> {
        prose::mismatch(self, Action::from_letter(step)?, noun)
    }
}
