//! Who is in a party's game.

use std::fmt;

pub const MOST_MEMBERS: usize = 6;

/// A place in a party. It displays as its number, from 1, and is free again once its holder leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member(u8);

/// For each place: `None` if it is empty, and otherwise whether its member is present.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Company([Option<bool>; MOST_MEMBERS]);

/// What each member is called. Names are no part of a game, and can change during one.
#[derive(Clone, Debug, PartialEq)]
pub struct Names([String; MOST_MEMBERS]);

impl Member {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..MOST_MEMBERS as u8).map(Self)
    }

    pub fn at(index: usize) -> Option<Self> {
        Self::all().nth(index)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn digit(self) -> char {
        char::from(b'1' + self.0)
    }
}

impl fmt::Display for Member {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digit().fmt(out)
    }
}

impl Company {
    pub fn has(&self, member: Member) -> bool {
        self.0[member.index()].is_some()
    }

    pub fn is_present(&self, member: Member) -> bool {
        self.0[member.index()] == Some(true)
    }

    pub fn members(&self) -> impl Iterator<Item = Member> {
        Member::all().filter(|member| self.has(*member))
    }

    pub fn present(&self) -> impl Iterator<Item = Member> {
        Member::all().filter(|member| self.is_present(*member))
    }

    pub(super) fn set(&mut self, member: Member, presence: Option<bool>) {
        self.0[member.index()] = presence;
    }
}

impl Default for Names {
    fn default() -> Self {
        Self(std::array::from_fn(|index| format!("Player {}", index + 1)))
    }
}

impl std::ops::Index<Member> for Names {
    type Output = String;

    fn index(&self, member: Member) -> &String {
        &self.0[member.index()]
    }
}

impl std::ops::IndexMut<Member> for Names {
    fn index_mut(&mut self, member: Member) -> &mut String {
        &mut self.0[member.index()]
    }
}
