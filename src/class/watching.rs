//! Following another player's game. A watcher is told only that something changed, and looks at
//! their own pace, so they can hold nobody up.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;

use super::Class;
use super::denied::{Denied, Ruling};
use super::people::Person;
use super::presence::{Activity, LiveGame, Presence};
use super::scene::Scene;
use super::seat::Seat;
use crate::game::Setup;
use crate::player::PlayerId;

/// How often to look for a player who has left, as by reloading their page.
const RETURN_CHECK: Duration = Duration::from_secs(1);

pub struct Feed {
    class: Arc<Class>,
    player: PlayerId,
    name: String,
    /// The host sees every game.
    is_hosts: bool,
    /// `None` while the player is away.
    followed: Option<(Arc<Presence>, watch::Receiver<()>)>,
}

pub enum Sight {
    /// The game that the player is in, or has last been in.
    Solo {
        game: LiveGame,
        is_on_screen: bool,
    },
    Party(Arc<Scene>),
}

/// Why there is nothing to see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hidden {
    Gone,
    NotPlaying,
    Private,
    PartyIsPrivate,
    Racing,
    /// In a party, in a level whose own words are no longer approved.
    Withdrawn,
}

impl Seat {
    pub async fn watch(&self, player: PlayerId) -> Ruling<Feed> {
        self.class.require_watching()?;
        if player == self.id() {
            return Err(Denied::WatchingOneself);
        }
        Ok(self.feed(self.class.person(player).await?, false))
    }

    pub async fn watch_as_host(&self, player: PlayerId) -> Ruling<Feed> {
        Ok(self.feed(self.class.person(player).await?, true))
    }

    fn feed(&self, Person { id, name, .. }: Person, is_hosts: bool) -> Feed {
        Feed { class: self.class.clone(), player: id, name, is_hosts, followed: None }
    }
}

impl Class {
    pub fn require_watching(&self) -> Ruling<()> {
        if self.is_classroom { Err(Denied::WatchingIsOff) } else { Ok(()) }
    }
}

impl Feed {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn player(&self) -> PlayerId {
        self.player
    }

    pub fn activity(&self) -> Activity {
        if self.is_hosts { Activity::Hosting } else { Activity::Watching(self.player) }
    }

    /// Waits until it is worth looking again. Safe to cancel.
    pub async fn changed(&mut self) {
        match &mut self.followed {
            Some((_, changes)) => drop(changes.changed().await),
            None => tokio::time::sleep(RETURN_CHECK).await,
        }
    }

    pub fn look(&mut self) -> Result<Sight, Hidden> {
        // A seat that was left is read one last time, so that the move just before is seen.
        self.followed.take_if(|(_, changes)| {
            changes.has_changed().is_err() && !changes.borrow().has_changed()
        });
        if self.followed.is_none() {
            // Under the lock, so that a feed is never opened on a seat that has just been left.
            let seats = self.class.seats.lock();
            self.followed = seats.get(self.player).map(|presence| {
                let changes = presence.status().watchers.get_or_insert_default().subscribe();
                (presence, changes)
            });
        }
        let (presence, changes) = self.followed.as_mut().ok_or(Hidden::Gone)?;
        changes.mark_unchanged();
        let status = presence.status();
        self.name = self.class.public_name(&status.identity);
        // They are in the middle of resuming.
        if status.activity == Activity::AtGate {
            return Err(Hidden::Gone);
        }
        if status.settings.private && !self.is_hosts {
            return Err(Hidden::Private);
        }
        let (activity, game) = (status.activity, status.game.clone());
        drop(status);
        if let Activity::InParty(_) = activity {
            return self.party();
        }
        let mut game = game.ok_or(Hidden::NotPlaying)?;
        if let Some(level) = &mut game.record.setup.level
            && !self.is_hosts
            && !self.class.may_see_words_of(&**level)
        {
            *level = level.without_own_words();
        }
        self.require_no_race_on(&game.record.setup)?;
        Ok(Sight::Solo { is_on_screen: activity == Activity::Playing(game.id), game })
    }

    /// One member's wish not to be watched covers the whole party.
    fn party(&self) -> Result<Sight, Hidden> {
        let scene = self.class.party_of(self.player).ok_or(Hidden::NotPlaying)?;
        let setup = scene.view(self.player).ok_or(Hidden::NotPlaying)?.0.setup();
        self.require_no_race_on(setup)?;
        if !self.is_hosts
            && setup.level.as_deref().is_some_and(|it| !self.class.may_see_words_of(it))
        {
            return Err(Hidden::Withdrawn);
        }
        let seats = self.class.seats.lock();
        let mut mates = scene.mates().filter_map(|(_, mate)| seats.get(mate.id));
        let is_private = !self.is_hosts && mates.any(|mate| mate.status().settings.private);
        if is_private { Err(Hidden::PartyIsPrivate) } else { Ok(Sight::Party(scene.clone())) }
    }

    fn require_no_race_on(&self, setup: &Setup) -> Result<(), Hidden> {
        if !self.is_hosts && self.class.is_raced_on(setup) { Err(Hidden::Racing) } else { Ok(()) }
    }
}
