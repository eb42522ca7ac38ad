//! Zork for a party: one dungeon, no turns, and a boss that takes two.

mod generate;
mod prose;
mod rules;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::{Value, json};

use super::commands::{COMMANDS, STAIRS, STONES, SWORD};
use super::map::Map;
use super::plan::Room;
use super::rules::{Action, Event};
use super::{Zork, level};
use crate::command::{Command, Offer, mentions};
use crate::game::party::{Company, Member, PartyGame, PartyMove, PartyRules, Step, View};
use crate::game::{Game, Move, Outcome, Sprite, Stage};
use crate::text::Text;
use rules::{Expedition, GIVE_STONES, GIVE_SWORD, GRAB_STONES, GRAB_SWORD, MOST_DEFEATS};

pub static RULES: PartyRules = PartyRules {
    blurb: "One dungeon, shared swords, and a boss that takes two.",
    how_to_play: &[
        "There are no turns. You share one dungeon and one map, so spread out.",
        "'give' a sword or the stones to a friend in your room.",
        "The boss takes two of you in its room, with a sword and the stones between you.",
        "Whoever is defeated drops their things and wakes at the entrance. The third defeat loses \
         the game.",
        "One of you at the prize wins for all.",
    ],
    // All but `hint`.
    commands: COMMANDS.split_at(COMMANDS.len() - 1).0,
    aimed: &[
        Command::new(
            &["give sword", "give a sword", "give the sword", "give my sword"],
            GIVE_SWORD,
            "Hand it to someone in your room",
        )
        .taking("to NAME")
        .offering(Offer::Players),
        Command::new(
            &["give stones", "give the stones", "give magic stones", "give the magic stones"],
            GIVE_STONES,
            "The same for the magic stones",
        )
        .taking("to NAME")
        .offering(Offer::Players),
    ],
    calls: &[
        "follow me",
        "I need a sword",
        "I have the stones",
        "meet at the boss",
        "wait",
        "well done",
    ],
    generate: Some(|seed, size| Arc::new(generate::generate(seed, size))),
    start: |setup| Some(Box::new(Expedition::new(level::dungeon_of(setup)?, setup.dice_seed))),
};

impl PartyGame for Expedition {
    fn duplicate(&self) -> Box<dyn PartyGame> {
        Box::new(self.clone())
    }

    fn objection(&self, step: Step, company: &Company) -> Option<&'static str> {
        self.refusal(step, company).map(prose::refusal)
    }

    fn apply(&mut self, made: PartyMove, _: &Company) {
        self.make(made);
    }

    fn outcome(&self, _: Member) -> Option<Outcome> {
        self.outcome()
    }

    fn is_waiting(&self, member: Member, company: &Company) -> bool {
        self.lacks_second_at_boss(member, company)
    }

    fn with_noun(&self, member: Member, step: Move, noun: &str) -> Result<Move, &'static str> {
        let noun = prose::solo(self, self.hero(member), Event::Started).in_usual_words(noun);
        match step {
            _ if step != Action::Grab.letter() => Ok(step),
            _ if mentions(noun, STAIRS) => self.solo(member).with_noun(step, noun),
            _ if mentions(noun, STONES) => Ok(GRAB_STONES),
            _ if mentions(noun, SWORD) => Ok(GRAB_SWORD),
            _ => Ok(step),
        }
    }

    fn introduce(&self, text: &mut Text) {
        prose::introduce(self, text);
    }

    fn narrate(&self, view: View, text: &mut Text) {
        prose::narrate(self, view, text);
    }

    fn report(&self, view: View) -> String {
        prose::report(self, view)
    }

    fn describe(&self, view: View, text: &mut Text) {
        match self.outcome() {
            Some(outcome) => prose::summary(self, view, outcome, text),
            None => prose::describe(self, view, text),
        }
    }

    fn show(&self, view: View, text: &mut Text) {
        let others = self.heroes().filter(|(member, _)| *member != view.me);
        let other = |(member, hero): (Member, super::rules::State)| {
            (hero.at, member.digit(), view.names[member].clone())
        };
        let hero = self.hero(view.me);
        text.picture(Map { others: others.map(other).collect(), player: hero.at, ..self.map() });
        prose::legend(self, view, text);
        super::prose::status(hero, self.here(view.me), text);
    }

    fn stage(&self, view: View) -> Stage {
        let hero = self.hero(view.me);
        let mut stage = Map { player: hero.at, ..self.map() }.stage_for(hero, self.here(view.me));
        for (member, other) in self.heroes().filter(|(member, _)| *member != view.me) {
            let pocket: Vec<_> = other.pocket().map(Room::short_name).collect();
            let piece = Sprite::Hero.at(other.at.floor, other.at.room);
            stage.pieces.push(view.other(member, piece, pocket.join(", ")));
        }
        stage.facts.push(format!("Defeats {} of {MOST_DEFEATS}", self.defeats));
        stage
    }

    fn solo(&self, member: Member) -> Box<dyn Game> {
        let came_from = self.came_from[member.index()];
        Box::new(Zork { came_from, ..prose::solo(self, self.hero(member), Event::Started) })
    }

    fn state(&self, member: Member) -> Value {
        let hero = self.hero(member);
        let mut state = prose::solo(self, hero, Event::Started).state();
        state["here"] = json!(self.here(member).name());
        state["dropped"] = self.lying_at(hero.at).map(Room::name).collect();
        state
    }

    fn shared_state(&self) -> Value {
        json!({ "defeats": self.defeats, "map": self.map().known_rooms() })
    }
}

impl Expedition {
    fn map(&self) -> Map {
        let (seen, cleared, dropped) = (self.seen, self.cleared, self.lying.clone());
        Map { seen, cleared, dropped, ..Map::revealed(self.dungeon.plan()) }
    }
}
