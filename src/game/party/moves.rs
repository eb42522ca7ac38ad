//! A party's moves, and how they are written down.

use std::fmt;

use super::company::{Company, Member, Names};
use crate::game::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartyMove {
    Step(Step),
    Join(Member),
    Leave(Member),
    /// Disconnected, on another screen or silent for long, and so not waited for.
    Away(Member),
    Back(Member),
    TimeOut,
}

/// One of the game's own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub by: Member,
    pub what: Move,
    pub to: Option<Member>,
}

impl PartyMove {
    /// Each move in a row of them, or `None` for one that is damaged.
    pub fn read_all(written: &str) -> impl Iterator<Item = Option<Self>> {
        Self::split(written).map(Self::read)
    }

    /// Every move begins with a digit, and has no other.
    pub fn split(written: &str) -> impl Iterator<Item = &[u8]> {
        written.as_bytes().chunk_by(|_, next| !next.is_ascii_digit())
    }

    /// A sentence for a move that is not the game's own to tell.
    pub fn in_words(self, names: &Names) -> String {
        match self {
            Self::Join(member) => format!("{} joins the party.", names[member]),
            Self::Leave(member) => format!("{} leaves the party.", names[member]),
            Self::Away(member) => format!("{} is away, and will not be waited for.", names[member]),
            Self::Back(member) => format!("{} is back.", names[member]),
            Self::TimeOut => "Time is up.".to_owned(),
            Self::Step(_) => String::new(),
        }
    }

    fn read(written: &[u8]) -> Option<Self> {
        let member = |symbol: u8, first: u8| Member::at(symbol.checked_sub(first)?.into());
        let step = |by, what: u8, to| {
            what.is_ascii_lowercase().then_some(Self::Step(Step {
                by,
                what: Move(what.into()),
                to,
            }))
        };
        let [digit, rest @ ..] = written else { return None };
        if written == b"0." {
            return Some(Self::TimeOut);
        }
        let by = member(*digit, b'1')?;
        match *rest {
            [b'+'] => Some(Self::Join(by)),
            [b'-'] => Some(Self::Leave(by)),
            [b'?'] => Some(Self::Away(by)),
            [b'!'] => Some(Self::Back(by)),
            [what] => step(by, what, None),
            [what, to] => step(by, what, Some(member(to, b'a')?)),
            _ => None,
        }
    }
}

impl Company {
    /// Takes in who a move brings or takes away.
    pub fn follow(&mut self, made: PartyMove) {
        match made {
            PartyMove::Join(member) | PartyMove::Back(member) => self.set(member, Some(true)),
            PartyMove::Away(member) => self.set(member, Some(false)),
            PartyMove::Leave(member) => self.set(member, None),
            PartyMove::Step(_) | PartyMove::TimeOut => {}
        }
    }
}

/// The member's number, then a sign or the move's letter, then any receiver as `a` to `f`.
impl fmt::Display for PartyMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Step(Step { by, what, to: None }) => write!(out, "{by}{}", what.0),
            Self::Step(Step { by, what, to: Some(to) }) => {
                write!(out, "{by}{}{}", what.0, char::from(b'a' + to.index() as u8))
            }
            Self::Join(member) => write!(out, "{member}+"),
            Self::Leave(member) => write!(out, "{member}-"),
            Self::Away(member) => write!(out, "{member}?"),
            Self::Back(member) => write!(out, "{member}!"),
            Self::TimeOut => write!(out, "0."),
        }
    }
}
