//! Following another player's game. A watcher is told only that something changed, and looks at
//! their own pace, so they can hold nobody up.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;

use super::Class;
use super::denied::{Denied, Ruling};
use super::people::Person;
use super::presence::{Activity, LiveGame, Presence};
use super::seat::Seat;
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

/// Why there is nothing to see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hidden {
    Gone,
    NotPlaying,
    Private,
    Racing,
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

    pub fn look(&mut self) -> Result<LiveGame, Hidden> {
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
        let game = status.game.clone().ok_or(Hidden::NotPlaying)?;
        drop(status);
        if !self.is_hosts && self.class.is_raced_on(&game.record.setup) {
            return Err(Hidden::Racing);
        }
        Ok(game)
    }
}
