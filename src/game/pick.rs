//! What follows a game's name when it is picked.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// Nothing: a fresh board, or the game's first level.
    Usual,
    Random,
    Seed(u64),
    /// The player's own submission.
    Mine,
    Named(String),
}

impl Pick {
    /// Reads what a player typed, and so also what [`Pick`] displays as.
    pub fn read(words: &str) -> Self {
        match (words.parse(), &*words.to_ascii_lowercase()) {
            (Ok(seed), _) => Self::Seed(seed),
            (_, "") => Self::Usual,
            (_, "random") => Self::Random,
            (_, "mine") => Self::Mine,
            _ => Self::Named(words.to_owned()),
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usual => Ok(()),
            Self::Random => "random".fmt(out),
            Self::Seed(seed) => seed.fmt(out),
            Self::Mine => "mine".fmt(out),
            Self::Named(name) => name.fmt(out),
        }
    }
}
