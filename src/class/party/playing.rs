//! Starting a party's game, and making moves in it.

use std::sync::Arc;
use std::time::Duration;

use super::draft::Draft;
use super::table::Party;
use crate::class::Class;
use crate::class::denied::{Denied, Ruling, Spoiler};
use crate::class::scene::{Happened, Scene};
use crate::class::seat::Seat;
use crate::game::party::{MOST_MEMBERS, Member, PartyMove, PartyRecord, Step};
use crate::game::{Kind, Move, Pick, Setup};

/// A move of two bytes, and as much again for comings and goings.
const BYTES_A_STEP: usize = 4;

/// What a party will play, once its size is known.
pub(super) struct Choice {
    setup: Setup,
    is_for_size: bool,
}

impl Choice {
    pub fn for_size(&self, size: usize) -> Setup {
        let generate =
            self.setup.kind.party.and_then(|rules| rules.generate).filter(|_| self.is_for_size);
        let level = generate.map(|generate| generate(self.setup.board_seed, size));
        Setup { level: level.or(self.setup.level.clone()), ..self.setup.clone() }
    }
}

impl Seat {
    /// Starts the party's game. Only `again` gives up one that is under way.
    pub async fn start_party(&self, is_again: bool) -> Ruling<Arc<Scene>> {
        let party = self.class.party_with(self.id()).ok_or(Denied::NotInAParty)?;
        let picked = party.scene();
        let choice = self.choose_for_party(picked.kind, &picked.pick).await?;
        let start = |draft: &mut Draft| {
            self.class.require_unpaused()?;
            self.require_lead(&party)?;
            let scene = &draft.scene;
            // Two who may both start it, and do so at once, mean the same game.
            let is_overtaken = scene.play.as_ref().map(|play| play.setup().dice_seed)
                != picked.play.as_ref().map(|play| play.setup().dice_seed);
            if scene.game_under_way().is_some() && (!is_again || is_overtaken) {
                return Err(Denied::PartyIsUnderWay);
            }
            if (scene.kind, &scene.pick) != (picked.kind, &picked.pick) {
                return Err(Denied::CannotSetUp);
            }
            if scene.size() < 2 {
                return Err(Denied::TooFewForAParty);
            }
            draft.start(choice.for_size(scene.size()), Happened::Started)
        };
        let scene = self.class.change_party(&party, Some(&self.presence), start).await?;
        self.class.shared.metrics.games_started(scene.kind).inc();
        Ok(scene)
    }

    pub async fn make_party_move(&self, what: Move, to: Option<Member>) -> Ruling<Arc<Scene>> {
        let (class, party) =
            (&self.class, self.class.party_with(self.id()).ok_or(Denied::NotInAParty)?);
        let make = |draft: &mut Draft| {
            class.require_unpaused()?;
            let by = self.come_back(&party, draft)?;
            let most = class.shared.config.limits.moves_per_game;
            if party.table.lock().clocks[by.index()].steps >= most {
                return Err(Denied::MoveLimit(most));
            }
            // Whoever has just gone must not be waited for even until the next tick.
            let goings = class.comings_and_goings(&party, Duration::ZERO).into_iter();
            let mut others =
                goings.filter(|made| ![PartyMove::Back(by), PartyMove::Away(by)].contains(made));
            others.try_for_each(|made| draft.make(made))?;
            draft.make(PartyMove::Step(Step { by, what, to }))
        };
        let scene = class.change_party(&party, Some(&self.presence), make).await?;
        class.shared.metrics.moves.inc();
        if let Some(outcome) = scene.outcome(self.id()) {
            class.shared.metrics.games_finished(scene.kind, outcome.word()).inc();
        }
        Ok(scene)
    }

    /// A record shows what is hidden.
    pub fn party_record(&self) -> Ruling<PartyRecord> {
        let party = self.class.party_with(self.id()).ok_or(Denied::NotInAParty)?;
        let record = {
            let table = party.table.lock();
            let play = table
                .scene
                .play
                .as_ref()
                .filter(|play| play.is_over())
                .ok_or(Denied::GameIsNotOver)?;
            PartyRecord { setup: play.setup().clone(), moves: table.moves.clone() }
        };
        self.class.require_no_race_on(&record.setup, Spoiler::Record).map(|()| record)
    }

    pub fn may_start_party(&self) -> bool {
        let party = self.class.party_with(self.id());
        party.is_some_and(|party| party.scene().size() > 1 && self.require_lead(&party).is_ok())
    }

    /// The opener leads, or anyone while the opener is gone.
    pub(super) fn require_lead(&self, party: &Party) -> Ruling<()> {
        let (attends, scene) = (self.class.roll_call(party, Duration::ZERO), party.scene());
        scene.member(self.id()).ok_or(Denied::NotInAParty)?;
        match scene.mates().find(|(member, mate)| mate.is_opener && attends[member.index()]) {
            Some((_, opener)) if opener.id != self.id() => {
                Err(Denied::OnlyTheOpener(opener.name.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Makes the player present in the game that is under way.
    pub(super) fn come_back(&self, party: &Party, draft: &mut Draft) -> Ruling<Member> {
        let member = draft.scene.member(self.id()).ok_or(Denied::NotInAParty)?;
        let play = draft.scene.play.as_ref().ok_or(Denied::PartyHasNotStarted)?;
        if play.is_over() {
            return Err(Denied::PartyGameIsOver);
        }
        self.class.require_room_for_moves(party)?;
        if !play.company().is_present(member) {
            draft.make(PartyMove::Back(member))?;
        }
        Ok(member)
    }

    /// Gives the pick as it is to be kept, with a level under its proper name.
    pub(super) async fn check_party_pick(&self, kind: &'static Kind, pick: Pick) -> Ruling<Pick> {
        kind.party.ok_or(Denied::CannotSetUp)?;
        match pick {
            Pick::Usual | Pick::Seed(_) => Ok(pick),
            Pick::Mine if kind.has_levels() => Err(Denied::PartyNeedsApproval),
            _ => Ok(self.choose(kind, pick).await?.1.pick),
        }
    }

    pub(super) async fn choose_for_party(
        &self,
        kind: &'static Kind,
        pick: &Pick,
    ) -> Ruling<Choice> {
        let seeds = match pick {
            Pick::Usual => rand::random(),
            Pick::Seed(seed) => [*seed; 2],
            _ => {
                return Ok(Choice {
                    setup: self.choose(kind, pick.clone()).await?.0,
                    is_for_size: false,
                });
            }
        };
        Ok(Choice { setup: Setup::new(kind, seeds, None), is_for_size: true })
    }
}

impl Class {
    /// Bounds a record, however often people join and leave.
    pub(super) fn require_room_for_moves(&self, party: &Party) -> Ruling<()> {
        let (most, table) = (self.shared.config.limits.moves_per_game, party.table.lock());
        let is_full = table.moves.len() > (most + 100) * MOST_MEMBERS * BYTES_A_STEP;
        if is_full && table.scene.game_under_way().is_some() {
            Err(Denied::MoveLimit(most))
        } else {
            Ok(())
        }
    }
}
