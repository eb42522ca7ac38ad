//! Something that a player said.

use crate::player::PlayerId;

#[derive(Debug, PartialEq)]
pub struct Line {
    pub speaker: PlayerId,
    /// The speaker's public name at the time.
    pub name: String,
    pub manner: Manner,
    pub words: String,
    pub(super) audience: Audience,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Manner {
    Say,
    Emote,
    Shout,
    /// To the player of this name.
    Tell(String),
}

#[derive(Debug, PartialEq)]
pub(super) enum Audience {
    Everyone,
    /// Everyone who is in no party.
    Unattached,
    /// A party, or the two ends of a tell.
    Only(Vec<PlayerId>),
}
