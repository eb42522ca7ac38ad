//! What a game's commands can ask of it.

use crate::command::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Move(Move),
    /// Is stored as the move that it comes to.
    Wish(Wish),
    Ask(Question),
    Examine,
    /// Something that adventurers try and this game lacks, with the reason.
    Refuse(&'static str),
}

/// A move, as the lower-case letter that records and the database keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub char);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Inventory,
    /// Uses only what the player has seen.
    Odds,
    /// Uses what is hidden, so it takes the game out of the rankings.
    Hint,
}

/// Words that stand for one move or another, depending on where the player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Back,
    Climb,
    Use,
    Attack,
}

impl Verb {
    pub const EXAMINE: Command<Self> =
        Command::new(&["examine", "x", "inspect"], Self::Examine, "Look closely at something")
            .with_noun();

    /// `reason` has no full stop, since it is also the command's help.
    pub const fn refusing(forms: &'static [&'static str], reason: &'static str) -> Command<Self> {
        Command::new(forms, Self::Refuse(reason), reason).with_noun().unlisted()
    }
}
