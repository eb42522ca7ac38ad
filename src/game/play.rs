//! A game together with the record that rebuilds it.

use super::{Game, Move, Outcome, Setup};
use crate::text::Text;

/// A game's setup and accepted moves: all that is ever stored, printed or sent to watchers.
#[derive(Clone)]
pub struct Record {
    pub setup: Setup,
    /// A letter a move.
    pub moves: String,
}

pub struct Play {
    record: Record,
    game: Box<dyn Game>,
}

impl Play {
    /// `None` if the setup does not suit its game.
    pub fn start(setup: Setup) -> Option<Self> {
        let kind = Some(setup.kind).filter(|kind| kind.knows_rules(setup.rules))?;
        let game = (kind.start)(&setup)?;
        Some(Self { record: Record { setup, moves: String::new() }, game })
    }

    /// `None` if the record is not that of a possible game.
    pub fn replay(record: &Record) -> Option<Self> {
        let mut play = Self::start(record.setup.clone())?;
        record.moves.chars().try_for_each(|letter| play.make(Move(letter))).ok()?;
        Some(play)
    }

    pub fn objection(&self, step: Move) -> Option<&'static str> {
        match self.game.outcome() {
            Some(_) => Some("This game is over."),
            None => self.game.objection(step),
        }
    }

    /// Makes the move, or changes nothing and says why.
    pub fn make(&mut self, step: Move) -> Result<(), &'static str> {
        if let Some(reason) = self.objection(step) {
            return Err(reason);
        }
        self.game.apply(step);
        self.record.moves.push(step.0);
        Ok(())
    }

    /// Takes back the last move, its die roll included.
    pub fn undo(&mut self) {
        self.record.moves.pop();
        *self = Self::replay(&self.record).expect("the start of a possible game is possible");
    }

    /// The names of the moves that would be accepted.
    pub fn actions(&self) -> Vec<&'static str> {
        let moves = self.record.setup.kind.moves();
        moves.filter(|(step, _)| self.objection(*step).is_none()).map(|(_, name)| name).collect()
    }

    /// Tells the last move and where it leaves the player.
    pub fn tell(&self, text: &mut Text) {
        self.game.narrate(text);
        self.describe(text);
    }

    pub fn describe(&self, text: &mut Text) {
        self.game.describe(self.moves(), text);
        if let Some(outcome) = self.outcome() {
            outcome.announce(text);
        }
    }

    pub fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn setup(&self) -> &Setup {
        &self.record.setup
    }

    pub fn moves(&self) -> usize {
        self.record.moves.len()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    /// "space 4 of 28", or how the game ended.
    pub fn standing(&self) -> String {
        self.outcome().map_or_else(|| self.game.progress().label, |end| end.word().to_owned())
    }
}
