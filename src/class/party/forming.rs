//! Opening, joining and leaving parties.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::future::join_all;
use rand::seq::SliceRandom;

use super::draft::Draft;
use super::table::{Clock, Party};
use crate::class::Class;
use crate::class::denied::{Denied, Ruling};
use crate::class::news::News;
use crate::class::presence::Presence;
use crate::class::scene::{Happened, Scene};
use crate::class::seat::Seat;
use crate::game::party::MOST_MEMBERS;
use crate::game::{Kind, Pick};
use crate::player::{Identity, PlayerId};
use crate::store::{Bookmark, PartyId};

/// In a larger crowd, word of every new party would drown the screens.
const MOST_TOLD: usize = 200;

impl Seat {
    /// Between games, whoever may start the next one picks it this way, and keeps their party.
    pub async fn open_party(&mut self, kind: &'static Kind, pick: Pick) -> Ruling<Arc<Scene>> {
        self.class.require_unpaused()?;
        let pick = self.check_party_pick(kind, pick).await?;
        self.register().await?;
        let _turn = self.turn().await?;
        if let Some(party) = self.class.party_with(self.id()) {
            let repick = |draft: &mut Draft| {
                if draft.scene.game_under_way().is_some() || self.require_lead(&party).is_err() {
                    return Err(Denied::AlreadyInAParty);
                }
                self.count_against_talk_limit()?;
                draft.pick(kind, pick);
                Ok(())
            };
            self.class.change_party(&party, Some(&self.presence), repick).await?;
            return self.attend(&party).await;
        }
        self.count_against_talk_limit()?;
        let (party, name) = (self.class.new_party(kind, pick), self.name());
        let add = |draft: &mut Draft| draft.add(self.id(), name.clone(), true);
        let scene = self.class.change_party(&party, Some(&self.presence), add).await?;
        if self.class.player_count() <= MOST_TOLD {
            self.class
                .tell_players(Some(self.id()), News::PartyOpened { name, title: scene.title() });
        }
        Ok(scene)
    }

    /// Joins the party of `friend`, or the only one with room. Whoever is in that party already
    /// goes back to it.
    pub async fn join_party(&mut self, friend: Option<PlayerId>) -> Ruling<Arc<Scene>> {
        if let Some(own) = self.class.party_with(self.id()) {
            return match friend.is_none_or(|friend| own.scene().member(friend).is_some()) {
                true => self.attend(&own).await,
                false => Err(Denied::AlreadyInAParty),
            };
        }
        self.class.require_unpaused()?;
        if let Some(play) = self.class.party_to_join(friend)?.scene().game_under_way() {
            self.wait_to_store(play.setup(), 1).await;
        }
        self.register().await?;
        let _turn = self.turn().await?;
        let party = self.class.party_to_join(friend)?;
        if self.class.party_with(self.id()).is_some() {
            return Err(Denied::AlreadyInAParty);
        }
        self.count_against_talk_limit()?;
        let add = |draft: &mut Draft| {
            self.class.require_room_for_moves(&party)?;
            draft.add(self.id(), self.name(), false)
        };
        self.class.change_party(&party, Some(&self.presence), add).await
    }

    pub async fn leave_party(&self) -> Ruling<()> {
        let _turn = self.turn().await?;
        let party = self.own_party()?;
        self.class
            .change_party(&party, Some(&self.presence), |draft| draft.remove(self.id()))
            .await
            .map(drop)
    }

    /// For the host: splits everyone here into parties of about `size`, and starts them.
    pub async fn form_teams(
        &self,
        size: usize,
        kind: &'static Kind,
        pick: Pick,
    ) -> Ruling<Vec<Arc<Scene>>> {
        let (class, pick) = (&self.class, self.check_party_pick(kind, pick).await?);
        // One board for all, so that the teams can compare.
        let choice = self.choose_for_party(kind, &pick).await?;
        let _turn = class.turn().await?;
        let mut players = class.seats.lock().players(usize::MAX);
        players.retain(|player| player.mailbox.closing().is_none());
        if players.len() < 2 {
            return Err(Denied::TooFewForAParty);
        }
        players.shuffle(&mut rand::rng());
        // All at once, so that they share their commits.
        let readied = join_all(players.iter().map(|player| class.ready_for_team(player))).await;
        readied.into_iter().collect::<Ruling<()>>()?;
        let (teams, mut scenes) = (team_count(players.len(), size), Vec::new());
        for first in 0..teams {
            let form = |draft: &mut Draft| {
                for player in players.iter().skip(first).step_by(teams) {
                    draft.add(player.id, class.public_name(&player.identity()), false)?;
                }
                draft.told.clear();
                draft.start(choice.for_size(draft.scene.size()), Happened::Summoned)
            };
            scenes
                .push(class.change_party(&class.new_party(kind, pick.clone()), None, form).await?);
        }
        Ok(scenes)
    }

    /// The player is on their way to the party's screen.
    pub(in crate::class) async fn return_to_party(&self) -> Option<Arc<Scene>> {
        self.attend(&self.class.party_with(self.id())?).await.ok()
    }

    async fn attend(&self, party: &Arc<Party>) -> Ruling<Arc<Scene>> {
        let member = party.scene().member(self.id()).ok_or(Denied::NotInAParty)?;
        party.table.lock().clocks[member.index()].seen = Clock::expecting().seen;
        let come_back = |draft: &mut Draft| self.come_back(party, draft).map(drop);
        // If that cannot be stored, their next move brings them back.
        let changed = self.class.change_party(party, Some(&self.presence), come_back).await;
        Ok(changed.unwrap_or_else(|_| party.scene()))
    }
}

impl Class {
    /// Needs the class's turn.
    pub(in crate::class) async fn remove_from_party(&self, player: PlayerId) -> Ruling<()> {
        let Some(party) = self.party_with(player) else { return Ok(()) };
        self.change_party(&party, None, |draft| draft.remove(player)).await.map(drop)
    }

    pub(in crate::class) async fn note_mate_identity(&self, player: &Identity) {
        if let Some(party) = self.party_with(player.id) {
            let rename = |draft: &mut Draft| {
                draft.rename(player.id, self.public_name(player));
                Ok(())
            };
            let _ = self.change_party(&party, None, rename).await;
        }
    }

    /// Nobody is told of the old party's end, since they are about to hear of the new one.
    async fn ready_for_team(&self, player: &Presence) -> Ruling<()> {
        self.store_player(player, Bookmark::Lobby).await?;
        let Some(party) = self.party_with(player.id) else { return Ok(()) };
        let remove = |draft: &mut Draft| draft.remove(player.id).map(|()| draft.told.clear());
        self.change_party(&party, None, remove).await.map(drop)
    }

    fn new_party(&self, kind: &'static Kind, pick: Pick) -> Arc<Party> {
        let id = PartyId(self.shared.last_party_id.fetch_add(1, Ordering::SeqCst) + 1);
        self.parties_opened.fetch_add(1, Ordering::SeqCst);
        Arc::new(Party::new(id, kind, pick))
    }

    fn party_to_join(&self, friend: Option<PlayerId>) -> Ruling<Arc<Party>> {
        if let Some(friend) = friend {
            return self.party_with(friend).ok_or(Denied::FriendHasNoParty);
        }
        let parties = self.parties.lock();
        let mut with_room = parties.all.values().filter(|party| !party.scene().is_full());
        match (with_room.next(), with_room.next()) {
            (Some(only), None) => Ok(only.clone()),
            (Some(_), Some(_)) => Err(Denied::SeveralParties),
            (None, _) if parties.all.is_empty() => Err(Denied::NoParty),
            (None, _) => Err(Denied::PartyIsFull),
        }
    }
}

/// As near to `size` each as leaves every team with two to six.
fn team_count(players: usize, size: usize) -> usize {
    ((players + size / 2) / size).clamp(players.div_ceil(MOST_MEMBERS), players / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_team_has_two_to_six() {
        for (players, size) in (2..100).flat_map(|players| (2..=6).map(move |size| (players, size)))
        {
            let teams = team_count(players, size);
            assert!(players / teams >= 2 && players.div_ceil(teams) <= 6, "{players} by {size}");
        }
        assert_eq!([team_count(30, 4), team_count(29, 4), team_count(7, 6)], [8, 7, 2]);
    }
}
