//! Games for a party: one board, and moves that each name who made them.
//!
//! Joining, leaving, being away and every time-out are moves too, so a replay needs no clock.

mod company;
mod moves;
mod play;

use std::sync::Arc;

use serde_json::Value;

use super::{Game, Level, Move, Outcome, Piece, Setup, Stage, Verb};
use crate::command::{Command, Entry, entries};
use crate::text::Text;
pub use company::{Company, MOST_MEMBERS, Member, Names};
pub use moves::{PartyMove, Step};
pub use play::{PartyPlay, PartyRecord};

/// Makes a level for a party of that size.
type Generate = fn(seed: u64, size: usize) -> Arc<dyn Level>;

/// What the rest of the program knows about a game's party form.
pub struct PartyRules {
    pub blurb: &'static str,
    /// What `rules` says: the differences from the solo game.
    pub how_to_play: &'static [&'static str],
    pub commands: &'static [Command<Verb>],
    /// Moves that are made to another member, whose name follows.
    pub aimed: &'static [Command<Move>],
    /// What members can tell each other even where chat is off.
    pub calls: &'static [&'static str],
    pub generate: Option<Generate>,
    pub(super) start: fn(&Setup) -> Option<Box<dyn PartyGame>>,
}

impl PartyRules {
    /// Every move and question, as help lists them.
    pub fn entries(&self) -> Vec<Entry> {
        [entries(self.commands), entries(self.aimed)].concat()
    }
}

/// Whose eyes a game is shown through.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub me: Member,
    pub names: &'a Names,
    pub company: &'a Company,
}

impl View<'_> {
    /// `piece` as that of another member, with a word on what they carry.
    pub fn other(self, member: Member, piece: Piece, gear: String) -> Piece {
        let note = if self.company.is_present(member) { gear } else { "away".to_owned() };
        Piece { number: member.index() + 1, name: self.names[member].clone(), note, ..piece }
    }
}

/// Every method that takes a member is asked only about one who is in the game.
pub trait PartyGame: Send + Sync {
    fn duplicate(&self) -> Box<dyn PartyGame>;
    /// Why the step is refused right now. Only asked of an unfinished game.
    fn objection(&self, step: Step, company: &Company) -> Option<&'static str>;
    /// Makes a move that met no objection. The company is as the move leaves it.
    fn apply(&mut self, made: PartyMove, company: &Company);
    /// The game ends for all at once.
    fn outcome(&self, member: Member) -> Option<Outcome>;
    /// The best first, once a game that has a winner is over.
    fn places(&self) -> Vec<Member> {
        Vec::new()
    }
    /// The number of the round, while it waits for someone and can be timed out.
    fn awaited_round(&self) -> Option<u32> {
        None
    }
    /// Whether a member can only wait for the others, so that their silence holds nobody up.
    fn is_waiting(&self, _member: Member, _company: &Company) -> bool {
        false
    }
    /// The move that a command with an object, such as "take stones", stands for, or why none.
    fn with_noun(&self, _member: Member, step: Move, _noun: &str) -> Result<Move, &'static str> {
        Ok(step)
    }
    fn introduce(&self, text: &mut Text);
    /// Tells the last step to the member who made it.
    fn narrate(&self, view: View, text: &mut Text);
    /// Tells the last move in a sentence or two to anyone else. Of a move that is no step, it
    /// tells only what followed from it.
    fn report(&self, view: View) -> String;
    /// Describes the present situation, or sums up a finished game.
    fn describe(&self, view: View, text: &mut Text);
    /// Adds the board and status that end every screen.
    fn show(&self, view: View, text: &mut Text);
    /// The same, for a page to draw.
    fn stage(&self, view: View) -> Stage;
    /// A member's part as a solo game, for what is asked in the same way: their progress, what
    /// they carry and see, and what their wishes come to.
    fn solo(&self, member: Member) -> Box<dyn Game>;
    /// One member's fields for programs, which include those of the solo game.
    fn state(&self, member: Member) -> Value;
    /// The fields that are the same for all.
    fn shared_state(&self) -> Value;
}
