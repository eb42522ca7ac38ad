//! Riders of Fortune: a dice game along a track of hidden spaces.

mod odds;
mod party;
mod prose;
mod rules;
mod sights;
mod stage;
#[cfg(test)]
mod tests;
mod track;

use serde_json::json;

use super::{
    Game, Kind, Move, Outcome, Progress, Question, Ranking, Stage, Surroundings, Verb, Wish,
};
use crate::command::Command;
use crate::text::Text;
use rules::{LAST_SPACE, Riders};

/// The chance of winning a new game under best play, which a test holds to the exact figure.
const BEST_PLAY_PERCENT: f64 = 14.41;

const TRAVEL: Move = Move('t');
const EXPLORE: Move = Move('e');

// These are the same in a party.
const INVENTORY: Command<Verb> =
    Command::new(&["inventory", "i", "inv"], Verb::Ask(Question::Inventory), "See your weapon")
        .unlisted();
const ATTACK: Command<Verb> = Command::new(
    &["fight", "attack", "face", "slay", "kill"],
    Verb::Wish(Wish::Attack),
    "Face the dragon, on the last space",
)
.with_noun()
.unlisted();
const NO_DROPPING: Command<Verb> = Verb::refusing(
    &["drop"],
    "There is no need to drop anything: you always keep the better weapon",
);
const NO_WAY_BACK: Command<Verb> =
    Verb::refusing(&["back", "retreat"], "There is no way back: a rider only ever moves forward");

pub static KIND: Kind = Kind {
    name: "riders",
    title: "Riders of Fortune",
    blurb: "Roll the die, arm yourself and face the dragon.",
    how_to_play: sights::RULES,
    rules: 1,
    commands: &[
        Command::new(
            &[
                "travel",
                "1",
                "t",
                "roll",
                "roll dice",
                "roll die",
                "roll again",
                "ride",
                "ride on",
                "ride forward",
                "go",
                "move",
                "forward",
            ],
            Verb::Move(TRAVEL),
            "Roll the die and ride that far",
        ),
        Command::new(
            &["explore", "2", "e", "dismount", "dismount and explore", "search", "explore space"],
            Verb::Move(EXPLORE),
            "Dismount and search this space",
        ),
        Command::new(&["odds"], Verb::Ask(Question::Odds), "Your exact chance of winning").button(),
        Verb::EXAMINE,
        INVENTORY,
        ATTACK,
        NO_DROPPING,
        NO_WAY_BACK,
    ],
    ranking: Ranking::MostWins,
    best_play_percent: Some(BEST_PLAY_PERCENT),
    levels: None,
    party: Some(&party::RULES),
    start: |setup| Some(Box::new(Riders::new(setup.board_seed, setup.dice_seed))),
};

impl Game for Riders {
    fn objection(&self, step: Move) -> Option<&'static str> {
        match step {
            TRAVEL => self.travel_refusal().map(prose::refusal),
            EXPLORE => self.explore_refusal().map(prose::refusal),
            _ => Some("Riders of Fortune has no such move."),
        }
    }

    fn apply(&mut self, step: Move) {
        if step == TRAVEL { self.travel() } else { self.explore() }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.last.outcome()
    }

    fn narrate(&self, text: &mut Text) {
        prose::narrate(self, text);
    }

    fn describe(&self, moves: usize, text: &mut Text) {
        if self.outcome().is_some() {
            prose::summary(self, moves, text);
        } else if self.space == LAST_SPACE {
            prose::last_step(self, "Type 2", text);
        }
    }

    fn show(&self, text: &mut Text) {
        text.picture(track::Track { space: self.space.into() });
        prose::status(self, text);
        if self.outcome().is_none() {
            prose::menu(text);
        }
    }

    fn state(&self) -> serde_json::Value {
        let weapon = self.found.weapon();
        json!({
            "space": self.space,
            "xp": self.found.xp(),
            "weapon": weapon.name(),
            "bonus": weapon.bonus(),
        })
    }

    fn progress(&self) -> Progress {
        let label = format!("space {} of {LAST_SPACE}", self.space);
        Progress { label, step: self.space.into(), steps: LAST_SPACE.into(), level: 1, levels: 1 }
    }

    fn answer(&self, question: Question) -> Text {
        if question == Question::Inventory {
            return sights::weapon(self);
        }
        prose::odds(&odds::Odds::at(self.space, self.found, self.explore_refusal().is_none()))
    }

    fn examine(&self, noun: &str) -> Result<Text, &'static str> {
        sights::examine(self, noun)
    }

    fn stage(&self) -> Stage {
        stage::solo(self)
    }

    fn surroundings(&self) -> Surroundings {
        sights::surroundings(self)
    }

    fn grant(&self, wish: Wish, _: &str) -> Result<Move, &'static str> {
        match (wish, self.space) {
            (Wish::Attack, LAST_SPACE) => Ok(EXPLORE),
            _ => Err("No enemy is in sight. Monsters show themselves only when you 'explore'."),
        }
    }
}
