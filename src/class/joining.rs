//! The ways in: as a newcomer, with the join code, with a resume code or an SSH key, or as host.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::sync::RwLockReadGuard;

use super::Class;
use super::denied::{Denied, Ruling};
use super::guesses::Peer;
use super::scene::Scene;
use super::school::School;
use super::seat::{Seat, SoloGame};
use super::watching::Feed;
use crate::game::Play;
use crate::host_key::HostKey;
use crate::player::{ClassKey, ClientKey, Identity, PlayerId, ResumeCode};
use crate::store::{Bookmark, SavedGame};

/// Where a player was when they left.
pub enum Resumed {
    Lobby,
    Game(SoloGame),
    Party(Arc<Scene>),
    Watching(Feed),
}

/// Whose connection a resume may close.
#[derive(Clone, Copy, PartialEq)]
pub enum Taking {
    Any,
    /// Only an earlier one of the same browser tab.
    OwnOnly,
}

impl Class {
    /// Whether newcomers have to wait at the gate.
    pub fn is_gate_shut(&self) -> bool {
        self.is_classroom || self.is_locked()
    }

    pub(super) fn key_here(&self, key: ClientKey) -> ClassKey {
        key.within(self.id.0, self.is_classroom)
    }

    fn has_join_code(&self, typed: &str) -> bool {
        let letters = typed.chars().filter(|letter| letter.is_alphanumeric());
        letters.map(|letter| letter.to_ascii_uppercase()).eq(self.join_code.chars())
    }
}

impl School {
    /// Seats a newcomer at the open class's gate. Nothing is stored.
    pub fn seat_newcomer(&self) -> Seat {
        let id = PlayerId(self.shared.last_player_id.fetch_add(1, Ordering::SeqCst) + 1);
        Seat::take(self.open_class(), Identity::new(id), None)
    }

    /// Moves a visitor who never belonged to a class that has closed on to the open one. They
    /// take no name along, since a name is unique within its class only.
    pub fn follow_open_class(&self, seat: &mut Seat) {
        if seat.class.is_closed()
            && seat.closing().is_none()
            && seat.code().is_none()
            && !seat.is_inside()
        {
            let next = Seat::take(self.open_class(), Identity::new(seat.id()), None);
            let (old, mut new) = (seat.presence.status(), next.presence.status());
            (new.settings, new.activity, new.paces) = (old.settings, old.activity, old.paces);
            (new.key, new.tab) = (old.key.clone(), old.tab);
            drop((old, new));
            *seat = next;
        }
    }

    /// Lets a visitor past the gate. A classroom stores them at once, so that a student who has
    /// joined is never locked out, and gives their resume code.
    pub async fn join(
        &self,
        seat: &mut Seat,
        peer: Peer,
        typed: &str,
    ) -> Ruling<Option<ResumeCode>> {
        if seat.class.is_locked() {
            return Err(Denied::Locked);
        }
        if !seat.class.is_classroom {
            return Ok(None);
        }
        let check = async { seat.class.has_join_code(typed).then_some(()) };
        self.guesses.check(peer, check).await.ok_or(Denied::WrongJoinCode)?;
        seat.register().await.map(Some)
    }

    /// Exchanges `seat` for that of a stored player, whose old connection is closed. The
    /// visitor's SSH key brings that player back from now on.
    pub async fn resume(
        &self,
        seat: &mut Seat,
        peer: Peer,
        code: ResumeCode,
        taking: Taking,
    ) -> Ruling<Resumed> {
        let (class, store) = (self.open_class(), &self.shared.store);
        // The turn keeps a kick or a new code from coming between this look-up and the seat.
        let look_up = async {
            let turn = class.shared_turn().await?;
            Ok::<_, Denied>(store.profile_with_code(code.hash()).await?.map(|found| (turn, found)))
        };
        let found = self.guesses.check(peer, async { look_up.await.transpose() }).await;
        let (turn, profile) = found.ok_or(Denied::UnknownResumeCode)??;
        if profile.class != class.id {
            return Err(Denied::CodeOfClosedClass(profile.class));
        }
        let (present, own_tab) =
            (class.seats.lock().get(profile.identity.id), seat.presence.status().tab);
        if taking == Taking::OwnOnly && present.is_some_and(|other| other.status().tab != own_tab) {
            return Err(Denied::PlayingElsewhere);
        }
        let key = seat.key();
        let resumed = self.reseat(seat, &class, turn, profile.identity, code).await?;
        if let Some(sealed) = key.map(|key| class.key_here(key).seal(code))
            && store.set_key(&seat.presence.lease, seat.id(), sealed).await.is_err()
        {
            // They are back all the same, and must not be promised what the key will not do.
            seat.presence.status().key = None;
        }
        Ok(resumed)
    }

    /// Resumes the player whom `key` has in the open class. If it has none, it will keep the code
    /// of whoever this visitor becomes.
    pub async fn resume_by_key(&self, seat: &mut Seat, key: ClientKey) -> Ruling<Option<Resumed>> {
        let (class, store) = (self.open_class(), &self.shared.store);
        let turn = class.shared_turn().await?;
        let mut resumed = None;
        if let Some(code) = store.code_kept_by(class.key_here(key)).await?
            && let Some(profile) = store.profile_with_code(code.hash()).await?
        {
            resumed = Some(self.reseat(seat, &class, turn, profile.identity, code).await?);
        }
        // Only now, so that a failed look-up cannot give the key to a new player.
        seat.presence.status().key = Some(Box::new(key));
        Ok(resumed)
    }

    async fn reseat(
        &self,
        seat: &mut Seat,
        class: &Arc<Class>,
        turn: RwLockReadGuard<'_, ()>,
        identity: Identity,
        code: ResumeCode,
    ) -> Ruling<Resumed> {
        // Taking the seat revokes the old connection's lease. Only then is it safe to read the
        // games: its last move is either committed ahead of this read, or refused.
        let mut next = Seat::take(class.clone(), identity, Some(code));
        let (profile, games) = self.shared.store.profile_and_games(next.id()).await?;
        drop(turn);
        let (key, tab) = (seat.key().map(Box::new), seat.presence.status().tab);
        next.presence.publish(|status| {
            (status.settings, status.ignored) = (profile.settings, profile.ignored.into());
            (status.key, status.tab) = (key, tab);
        });
        (next.bookmark, next.has_played) = (profile.bookmark, !games.is_empty());
        next.shelf = games.into_iter().filter_map(restore).collect();
        *seat = next;
        let party = seat.return_to_party().await;
        let resumed = match profile.bookmark {
            _ if party.is_some() => party.map(Resumed::Party),
            Bookmark::Lobby => None,
            Bookmark::Game(id) => seat.unshelve(|game| game.id == id).map(Resumed::Game),
            Bookmark::Watching(player) => seat.watch(player).await.ok().map(Resumed::Watching),
        };
        seat.shelf.retain(|game| !game.is_over());
        Ok(resumed.unwrap_or(Resumed::Lobby))
    }

    /// Whether the host key counts at all for this peer.
    pub fn require_host_access(&self, peer: Peer) -> Ruling<&HostKey> {
        let key = self.host_key.as_ref().ok_or(Denied::NoHost)?;
        let is_allowed = peer.is_this_machine || self.shared.config.host.remote;
        if is_allowed { Ok(key) } else { Err(Denied::HostElsewhere) }
    }

    pub async fn check_host_key(&self, peer: Peer, typed: &str) -> Ruling<&HostKey> {
        let key = self.require_host_access(peer)?;
        let checked = self.guesses.check(peer, async { key.matches(typed).then_some(key) }).await;
        checked.ok_or(Denied::WrongHostKey)
    }

    pub async fn opens_projector(&self, peer: Peer, token: &str) -> bool {
        let check = async { self.host_key.as_ref().filter(|key| key.opens_board(token)) };
        self.guesses.check(peer, check).await.is_some()
    }
}

fn restore(saved: SavedGame) -> Option<SoloGame> {
    Some(SoloGame { id: saved.id, play: Play::replay(&saved.record)?, terms: saved.terms })
}
