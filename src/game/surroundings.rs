//! Where a player is, in the terms that every game shares.

/// For clients that draw maps and lists of their own. It holds only what the screen shows.
#[derive(Debug, Default, PartialEq)]
pub struct Surroundings {
    /// Unique on its board, from 1 to 999.
    pub number: u32,
    pub name: String,
    /// The command for each way out, and where it leads if the player can know that.
    pub exits: Vec<(&'static str, Option<u32>)>,
    pub carried: Vec<&'static str>,
    pub lying: Vec<&'static str>,
}
