//! A party at one moment. A scene never changes, so its members and watchers can all hold it.

use std::sync::Arc;

use super::points::points_for;
use crate::game::party::{MOST_MEMBERS, Member, Names, PartyMove, PartyPlay, View};
use crate::game::{Kind, Outcome, Pick};
use crate::player::PlayerId;
use crate::store::PartyId;

#[derive(Clone)]
pub struct Scene {
    pub party: PartyId,
    /// Greater in each later scene of the party.
    pub serial: u64,
    pub kind: &'static Kind,
    pub pick: Pick,
    pub(super) mates: Arc<[Option<Mate>; MOST_MEMBERS]>,
    /// Of those who have been in the game, also after they leave.
    pub names: Arc<Names>,
    /// `None` until the first game starts.
    pub play: Option<PartyPlay>,
    /// What led here from the scene before.
    pub happened: Happened,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mate {
    pub id: PlayerId,
    pub name: String,
    pub is_opener: bool,
    /// False for someone who joined after the latest game had ended.
    pub(super) has_part: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Happened {
    Nothing,
    /// The opener chose what to play next.
    Picked,
    Started,
    /// The member of this name gave a game up, and started another.
    Restarted(String),
    /// The host put these players together, and started their game.
    Summoned,
    Moved(PartyMove),
    /// Outside a game. During one, these two are moves.
    Joined(String),
    Left(String),
}

impl Scene {
    pub fn mates(&self) -> impl Iterator<Item = (Member, &Mate)> {
        Member::all()
            .zip(self.mates.iter())
            .filter_map(|(member, mate)| Some((member, mate.as_ref()?)))
    }

    pub fn member(&self, player: PlayerId) -> Option<Member> {
        self.mates().find(|(_, mate)| mate.id == player).map(|(member, _)| member)
    }

    pub fn size(&self) -> usize {
        self.mates().count()
    }

    pub fn is_full(&self) -> bool {
        self.size() == MOST_MEMBERS
    }

    pub fn opener(&self) -> Option<&Mate> {
        self.mates().map(|(_, mate)| mate).find(|mate| mate.is_opener)
    }

    /// Whom the party is known by: its opener, or else its first member.
    pub fn leader(&self) -> &str {
        let first = || self.mates().next().map(|(_, mate)| mate);
        self.opener().or_else(first).map_or("", |mate| &mate.name)
    }

    /// "Zork", "Zork (classic)".
    pub fn title(&self) -> String {
        match &self.pick {
            Pick::Usual | Pick::Seed(_) => self.kind.title.to_owned(),
            level => format!("{} ({level})", self.kind.title),
        }
    }

    /// What its members can tell each other even where chat is off.
    pub fn calls(&self) -> &'static [&'static str] {
        self.kind.party.map_or(&[], |rules| rules.calls)
    }

    pub fn game_under_way(&self) -> Option<&PartyPlay> {
        self.play.as_ref().filter(|play| !play.is_over())
    }

    pub fn outcome(&self, player: PlayerId) -> Option<Outcome> {
        self.view(player).and_then(|(play, view)| play.outcome(view.me))
    }

    /// A player's place in a game that has had a winner, and the points that it gives them. There
    /// are none without a step of their own, or if the seed was chosen by someone who may know it.
    pub fn placing(&self, player: PlayerId) -> Option<(usize, usize)> {
        let (play, view) = self.view(player).filter(|(play, _)| play.is_over())?;
        let place = play.game().places().iter().position(|member| *member == view.me)? + 1;
        let counts = play.steps(view.me) > 0 && !matches!(self.pick, Pick::Seed(_));
        Some((place, if counts { points_for(place, play.field()) } else { 0 }))
    }

    /// The game through a player's eyes. `None` if they wait for the next one.
    pub fn view(&self, player: PlayerId) -> Option<(&PartyPlay, View<'_>)> {
        let (play, member) = (self.play.as_ref()?, self.member(player)?);
        let has_part = self.mates[member.index()].as_ref().is_some_and(|mate| mate.has_part);
        has_part.then(|| (play, play.view(member, &self.names)))
    }
}

impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        (self.party, self.serial) == (other.party, other.serial)
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "scene {} of party {}: {:?}", self.serial, self.party.0, self.happened)
    }
}
