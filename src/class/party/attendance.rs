//! Who attends to their party, and the time limits that keep anyone from holding it up.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::Instant;

use super::draft::Draft;
use super::table::{GRACE, Party};
use crate::class::Class;
use crate::class::denied::Ruling;
use crate::class::presence::Activity;
use crate::game::party::{MOST_MEMBERS, Member, PartyMove};
use crate::player::PlayerId;

const ROUND_LASTS: Duration = Duration::from_secs(20);
const AWAY_UNTIL_LEAVING: Duration = Duration::from_mins(2);
/// A member who types nothing for this long, while another does, is away.
const SILENT_UNTIL_AWAY: Duration = Duration::from_mins(2);

impl Class {
    /// Makes the moves that time has brought. A failure has been logged, and is tried again.
    pub(in crate::class) async fn tick_parties(&self) {
        if self.is_paused() {
            return;
        }
        let parties: Vec<_> = self.parties.lock().all.values().cloned().collect();
        let due: Vec<_> = parties.iter().filter(|party| self.has_move_due(party)).collect();
        if !due.is_empty()
            && let Ok(_turn) = self.shared_turn().await
        {
            join_all(due.into_iter().map(|party| self.make_due_moves(party))).await;
        }
        for party in parties.iter().filter(|party| !self.overdue_members(party).is_empty()) {
            let Ok(_turn) = self.turn().await else { return };
            let remove_all = |draft: &mut Draft| {
                self.overdue_members(party).into_iter().try_for_each(|it| draft.remove(it))
            };
            let _ = self.change_party(party, None, remove_all).await;
        }
    }

    /// Whether each member is on the party's screen and awake, or was within `lenience`.
    /// Notes the time for those who are, from which their two minutes count.
    fn take_roll(&self, party: &Party, lenience: Duration) -> [bool; MOST_MEMBERS] {
        let (scene, mut typed) = (party.scene(), [None; MOST_MEMBERS]);
        let seats = self.seats.lock();
        for (member, mate) in scene.mates() {
            typed[member.index()] = seats.player(mate.id).and_then(|presence| {
                let status = presence.status();
                (status.activity == Activity::InParty(scene.party)).then_some(status.last_typed)
            });
        }
        drop(seats);
        let (now, unpaused, latest) =
            (Instant::now(), *self.unpaused.lock(), typed.into_iter().max().flatten());
        let game = scene.game_under_way();
        let is_waiting = |at: usize| {
            game.zip(Member::at(at)).is_some_and(|(play, member)| {
                play.company().has(member) && play.game().is_waiting(member, play.company())
            })
        };
        // Someone who waits for the others is as good as typing.
        let is_awaited = (0..MOST_MEMBERS).any(|at| typed[at].is_some() && is_waiting(at));
        let latest = if is_awaited { Some(now) } else { latest };
        let mut table = party.table.lock();
        std::array::from_fn(|at| {
            let clock = &mut table.clocks[at];
            let is_awake = |typed: Instant| {
                game.is_none()
                    || is_waiting(at)
                    || Some(typed.max(clock.began).max(unpaused) + SILENT_UNTIL_AWAY) > latest
            };
            if typed[at].is_some_and(is_awake) {
                clock.seen = now;
                return true;
            }
            now < clock.seen + lenience
        })
    }

    /// The moves that bring the game's company into line with the roll call. Those who are back
    /// come first, so that no round ends without them.
    pub(super) fn comings_and_goings(&self, party: &Party, lenience: Duration) -> Vec<PartyMove> {
        let (attends, scene) = (self.take_roll(party, lenience), party.scene());
        let Some(company) = scene.game_under_way().map(|play| play.company()) else {
            return Vec::new();
        };
        let changed = |now: bool| {
            company
                .members()
                .filter(move |it| attends[it.index()] == now && company.is_present(*it) != now)
        };
        changed(true).map(PartyMove::Back).chain(changed(false).map(PartyMove::Away)).collect()
    }

    fn has_move_due(&self, party: &Party) -> bool {
        !self.comings_and_goings(party, GRACE).is_empty() || self.overdue_round(party).is_some()
    }

    async fn make_due_moves(&self, party: &Arc<Party>) {
        let make = |draft: &mut Draft| -> Ruling<()> {
            self.comings_and_goings(party, GRACE)
                .into_iter()
                .try_for_each(|made| draft.make(made))?;
            let awaited = draft.scene.play.as_ref().and_then(|play| play.game().awaited_round());
            match self.overdue_round(party) {
                Some(round) if Some(round) == awaited => draft.make(PartyMove::TimeOut),
                _ => Ok(()),
            }
        };
        let _ = self.change_party(party, None, make).await;
    }

    fn overdue_round(&self, party: &Party) -> Option<u32> {
        let round = party.table.lock().round;
        round.filter(|(_, since)| self.has_passed(ROUND_LASTS, *since)).map(|(round, _)| round)
    }

    fn overdue_members(&self, party: &Party) -> Vec<PlayerId> {
        let table = party.table.lock();
        let is_overdue =
            |member: Member| self.has_passed(AWAY_UNTIL_LEAVING, table.clocks[member.index()].seen);
        table
            .scene
            .mates()
            .filter(|(member, _)| is_overdue(*member))
            .map(|(_, mate)| mate.id)
            .collect()
    }
}
