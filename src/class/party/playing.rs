//! Starting a party's game, and making moves in it.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::draft::Draft;
use super::table::Party;
use crate::class::Class;
use crate::class::daily::{DAILY, is_daily};
use crate::class::denied::{Denied, Ruling, Spoiler};
use crate::class::presence::Activity;
use crate::class::scene::{Happened, Mate, Scene};
use crate::class::seat::Seat;
use crate::game::party::{MOST_MEMBERS, Member, PartyMove, PartyRecord, Step};
use crate::game::{Kind, Move, Pick, Setup};

/// Members who all type `again` within this time mean the same game.
const SAME_WISH: Duration = Duration::from_secs(20);
/// An opener who has typed nothing for this long no longer keeps the others from starting.
const OPENER_SILENT: Duration = Duration::from_mins(1);
/// A move of two bytes, and as much again for comings and goings.
const BYTES_A_STEP: usize = 4;

/// What a party will play, once its size is known.
pub(super) struct Choice {
    setup: Setup,
    is_for_size: bool,
    is_seeded: bool,
}

impl Choice {
    pub fn for_size(&self, size: usize) -> Setup {
        let generate =
            self.setup.kind.party.and_then(|rules| rules.generate).filter(|_| self.is_for_size);
        let level = generate.map(|generate| generate(self.setup.board_seed, size));
        // Teams share a board, and not their luck.
        let dice_seed = if self.is_seeded { self.setup.dice_seed } else { rand::random() };
        Setup { level: level.or(self.setup.level.clone()), dice_seed, ..self.setup.clone() }
    }
}

impl Seat {
    /// Starts the party's game. Only `again` gives up one that is under way.
    pub async fn start_party(&self, is_again: bool) -> Ruling<Arc<Scene>> {
        let party = self.own_party()?;
        let picked = party.scene();
        let choice = self.choose_for_party(picked.kind, &picked.pick).await?;
        self.wait_to_store(&choice.setup, picked.size()).await;
        let start = |draft: &mut Draft| {
            self.class.require_unpaused()?;
            self.require_lead(&party)?;
            let scene = &draft.scene;
            let is_opener = scene.opener().is_some_and(|opener| opener.id == self.id());
            let is_just_started =
                party.table.lock().started_by_another.is_some_and(|at| at.elapsed() < SAME_WISH);
            let gives_up = scene.game_under_way().is_some();
            if gives_up && (!is_again || (is_just_started && !is_opener)) {
                return Err(Denied::PartyIsUnderWay);
            }
            if (scene.kind, &scene.pick) != (picked.kind, &picked.pick) {
                return Err(Denied::CannotSetUp);
            }
            if scene.size() < 2 {
                return Err(Denied::TooFewForAParty);
            }
            if gives_up {
                self.count_against_talk_limit()?;
            }
            party.table.lock().started_by_another = (!is_opener).then(Instant::now);
            let how = if gives_up { Happened::Restarted(self.name()) } else { Happened::Started };
            draft.start(choice.for_size(scene.size()), how)
        };
        let scene = self.class.change_party(&party, Some(&self.presence), start).await?;
        self.class.shared.metrics.games_started(scene.kind).inc();
        Ok(scene)
    }

    pub async fn make_party_move(&self, what: Move, to: Option<Member>) -> Ruling<Arc<Scene>> {
        let (class, party) = (&self.class, self.own_party()?);
        let make = |draft: &mut Draft| {
            class.require_unpaused()?;
            let by = self.come_back(&party, draft)?;
            let most = class.shared.config.limits.moves_per_game;
            if draft.scene.play.as_ref().is_some_and(|play| play.steps(by) >= most) {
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
        let party = self.own_party()?;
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
        let scene = party.scene();
        scene.member(self.id()).ok_or(Denied::NotInAParty)?;
        let is_attending = |opener: &&Mate| {
            self.class.seats.lock().player(opener.id).is_some_and(|presence| {
                let status = presence.status();
                status.activity == Activity::InParty(scene.party)
                    && status.last_typed.elapsed() < OPENER_SILENT
            })
        };
        match scene.opener().filter(|opener| opener.id != self.id()).filter(is_attending) {
            Some(opener) => Err(Denied::OnlyTheOpener(opener.name.clone())),
            None => Ok(()),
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
                // Past midnight, the daily dungeon is the new day's.
                let is_dated = matches!(pick, Pick::Named(name) if is_daily(name));
                let pick = if is_dated { Pick::read(DAILY) } else { pick.clone() };
                return Ok(Choice {
                    setup: self.choose(kind, pick).await?.0,
                    is_for_size: false,
                    is_seeded: false,
                });
            }
        };
        Ok(Choice {
            setup: Setup::new(kind, seeds, None),
            is_for_size: true,
            is_seeded: *pick != Pick::Usual,
        })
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
