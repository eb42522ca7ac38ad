//! The ways in: as a newcomer, with the join code, with a resume code or an SSH key, or as host.

use std::net::IpAddr;
use std::sync::Arc;

use tokio::sync::RwLockReadGuard;

use super::Class;
use super::alerts::Alert;
use super::denied::{Denied, Ruling};
use super::guesses::Peer;
use super::mailbox::Closing;
use super::scene::Scene;
use super::school::School;
use super::seat::{Seat, SoloGame};
use super::watching::Feed;
use crate::game::Play;
use crate::host_key::HostKey;
use crate::player::{ClassKey, ClientKey, Identity, ResumeCode};
use crate::store::{Bookmark, ClassId, SavedGame};

/// Where a player was when they left.
pub enum Resumed {
    Lobby,
    Game(SoloGame),
    Party(Arc<Scene>),
    Watching(Feed),
}

/// Where a visitor went when their class closed.
#[derive(PartialEq)]
pub enum Followed {
    ToSuccessor,
    ToUnrelated,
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

    fn require_open_gate(&self) -> Ruling<()> {
        match () {
            _ if self.is_list_only() => Err(Denied::ListOnly),
            _ if self.is_locked() => Err(Denied::Locked),
            _ => Ok(()),
        }
    }

    fn has_join_code(&self, typed: &str) -> bool {
        let letters = typed.chars().filter(|letter| letter.is_alphanumeric());
        letters.map(|letter| letter.to_ascii_uppercase()).eq(self.join_code.chars())
    }
}

impl School {
    /// Seats a newcomer at the gate. Nothing is stored.
    pub fn seat_newcomer(&self, peer: Peer) -> Seat {
        Seat::take(
            self.first_class(),
            Identity::new(self.shared.next_player_id()),
            None,
            peer.address,
        )
    }

    /// Tells the hosts that a limit on connections was met, be it the server's or that of an
    /// `address`. True if whoever had waited longest at the gate is giving way.
    pub fn make_way(&self, address: Option<IpAddr>) -> bool {
        self.shared.alerts.raise(address.map_or(Alert::ServerIsFull, Alert::AddressIsFull));
        let classes = self.classes_with_seats();
        let waiting =
            classes.iter().filter_map(|class| class.seats.lock().longest_at_gate(address));
        waiting
            .min_by_key(|visitor| visitor.id)
            .map(|visitor| visitor.close(Closing::Crowded))
            .is_some()
    }

    /// Moves a visitor who never belonged to a class that has closed on to an open one.
    pub fn follow_open_class(&self, seat: &mut Seat) -> Option<Followed> {
        let fate = seat.class.fate.get()?;
        if seat.closing().is_some() || seat.code().is_some() || seat.is_inside() {
            return None;
        }
        let successor = fate.successor.and_then(|class| self.open_class(class));
        let is_unrelated = successor.is_none() && self.config().server.classroom;
        seat.move_to(successor.unwrap_or_else(|| self.first_class()));
        Some(if is_unrelated { Followed::ToUnrelated } else { Followed::ToSuccessor })
    }

    /// Turns a host's commands to another open class.
    pub fn turn_to(&self, seat: &mut Seat, class: ClassId) -> Ruling<()> {
        seat.move_to(self.open_class(class).ok_or(Denied::ClassIsClosed(class))?);
        Ok(())
    }

    /// Why no join code would let anyone in, whichever class it is of.
    pub fn require_open_gate(&self) -> Ruling<()> {
        let rulings = self.open_classes().into_iter().map(|class| class.require_open_gate());
        rulings.reduce(Result::or).unwrap_or(Ok(()))
    }

    /// Lets a visitor past the gate. A classroom stores them at once, so that a student who has
    /// joined is never locked out, and gives their resume code.
    pub async fn join(
        &self,
        seat: &mut Seat,
        peer: Peer,
        typed: &str,
    ) -> Ruling<Option<ResumeCode>> {
        self.require_open_gate()?;
        if !seat.class.is_classroom {
            return Ok(None);
        }
        let check = async { self.open_classes().into_iter().find(|it| it.has_join_code(typed)) };
        let class = self.guesses.check(peer, check).await.ok_or(Denied::WrongJoinCode)?;
        class.require_open_gate()?;
        seat.move_to(class);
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
        let store = &self.shared.store;
        let look_up = async { store.profile_with_code(code.hash()).await.transpose() };
        let home = self.guesses.check(peer, look_up).await.ok_or(Denied::UnknownResumeCode)??.class;
        let class = self.open_class(home).ok_or(Denied::CodeOfClosedClass(home))?;
        // Asked again in a turn, which keeps a kick or a new code from coming before the seat.
        let turn = class.shared_turn().await?;
        let profile = store.profile_with_code(code.hash()).await?;
        let player = profile.ok_or(Denied::UnknownResumeCode)?.identity;
        if !class.admits(player.id).await? {
            return Err(Denied::ListOnly);
        }
        let (present, own_tab) = (class.seats.lock().get(player.id), seat.presence.status().tab);
        if taking == Taking::OwnOnly && present.is_some_and(|other| other.status().tab != own_tab) {
            return Err(Denied::PlayingElsewhere);
        }
        let stopgap = seat.code().map(|_| (seat.class.clone(), seat.presence.identity()));
        let resumed = self.reseat(seat, &class, turn, player.clone(), code).await?;
        if let Some(sealed) = seat.key().map(|key| class.key_here(key).seal(code))
            && store.set_key(&seat.presence.lease, seat.id(), sealed).await.is_err()
        {
            // They are back all the same, and must not be promised what the key will not do.
            seat.presence.status().key = None;
        }
        if let Some((left, stopgap)) = stopgap {
            left.forget_stopgap(&stopgap, &player).await;
        }
        Ok(resumed)
    }

    /// Resumes the player whom `key` has in an open class. If it has none, or one in each of
    /// several, it will keep the code of whoever this visitor becomes.
    pub async fn resume_by_key(&self, seat: &mut Seat, key: ClientKey) -> Ruling<Option<Resumed>> {
        let (store, mut kept, mut resumed) = (&self.shared.store, Vec::new(), None);
        for class in self.open_classes() {
            kept.extend(store.code_kept_by(class.key_here(key)).await?.map(|code| (class, code)));
        }
        if let [(class, code)] = &kept[..] {
            let turn = class.shared_turn().await?;
            if let Some(profile) = store.profile_with_code(code.hash()).await?
                && class.admits(profile.identity.id).await?
            {
                resumed = Some(self.reseat(seat, class, turn, profile.identity, *code).await?);
            }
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
        let mut next = Seat::take(class.clone(), identity, Some(code), seat.presence.address);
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
        let key = self.host_key().ok_or(Denied::NoHost)?;
        let is_allowed = peer.is_this_machine || self.shared.config.host.remote;
        if is_allowed { Ok(key) } else { Err(Denied::HostElsewhere) }
    }

    pub async fn check_host_key(&self, peer: Peer, typed: &str) -> Ruling<&HostKey> {
        let key = self.require_host_access(peer)?;
        let checked = self.guesses.check(peer, async { key.matches(typed).then_some(key) }).await;
        checked.ok_or(Denied::WrongHostKey)
    }

    pub async fn opens_projector(&self, peer: Peer, class: Option<ClassId>, token: &str) -> bool {
        // A link that names no class would otherwise come to show another room's join code.
        if class.is_none() && self.open.read().len() > 1 {
            return false;
        }
        let class = class.map(|class| class.0);
        let check = async { self.host_key().filter(|key| key.opens_board(class, token)) };
        self.guesses.check(peer, check).await.is_some()
    }
}

fn restore(saved: SavedGame) -> Option<SoloGame> {
    Some(SoloGame { id: saved.id, play: Play::replay(&saved.record)?, terms: saved.terms })
}
