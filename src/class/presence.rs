//! The side of a seat that the rest of the class can see and reach.

use std::net::IpAddr;

use parking_lot::{Mutex, MutexGuard};
use tokio::sync::watch;
use tokio::time::Instant;

use super::mailbox::{Closing, Mailbox};
use crate::game::Record;
use crate::pace::Pace;
use crate::player::{ClientKey, Identity, Lease, PlayerId, ResumeCode, Settings};
use crate::store::{GameId, PartyId};

pub struct Presence {
    pub id: PlayerId,
    pub address: IpAddr,
    pub lease: Lease,
    pub mailbox: Mailbox,
    status: Mutex<Status>,
}

pub struct Status {
    pub identity: Identity,
    /// `None` until the player is stored.
    pub code: Option<ResumeCode>,
    /// Is given the code to keep, once there is one.
    pub key: Option<Box<ClientKey>>,
    pub ignored: Box<[PlayerId]>,
    pub settings: Settings,
    pub activity: Activity,
    /// The game on screen, or the last one that was.
    pub game: Option<LiveGame>,
    pub last_typed: Instant,
    pub paces: Paces,
    /// The limit that last made them wait, and until when.
    pub slowed: Option<(Limit, Instant)>,
    /// How many of the latest lines were refused.
    pub refusals: u8,
    /// The checker's first error in the latest dungeon that they submitted.
    pub dungeon_error: Option<Box<str>>,
    /// The browser tab's own number, which it keeps from one connection to the next.
    pub tab: Option<u32>,
    /// Made for the first watcher, since most players never have one.
    pub watchers: Option<watch::Sender<()>>,
}

/// All that a class knows of the screen that someone is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    AtGate,
    Hosting,
    InLobby,
    Playing(GameId),
    InParty(PartyId),
    Watching(PlayerId),
}

#[derive(Clone)]
pub struct LiveGame {
    pub id: GameId,
    pub record: Record,
}

/// How much of their limits a player has used. It goes with them from connection to connection.
#[derive(Clone, Copy, Default)]
pub struct Paces {
    pub lines: Pace,
    pub talk: Pace,
    /// Of the lobby's news about them.
    pub gossip: Pace,
    games: Pace,
    reports: Pace,
    searches: Pace,
    large_searches: Pace,
}

/// What a player has an allowance of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    Games,
    Reports,
    Searches,
    LargeSearches,
}

impl Activity {
    /// Whether this makes someone one of the class's players, who are seen and told things.
    pub fn is_inside(self) -> bool {
        !matches!(self, Self::AtGate | Self::Hosting)
    }
}

impl Paces {
    pub fn of(&mut self, limit: Limit) -> &mut Pace {
        match limit {
            Limit::Games => &mut self.games,
            Limit::Reports => &mut self.reports,
            Limit::Searches => &mut self.searches,
            Limit::LargeSearches => &mut self.large_searches,
        }
    }

    pub fn is_rested(self, now: Instant) -> bool {
        let Self { lines, talk, gossip, games, reports, searches, large_searches } = self;
        [lines, talk, gossip, games, reports, searches, large_searches]
            .iter()
            .all(|pace| pace.is_rested(now))
    }
}

impl Presence {
    pub fn new(identity: Identity, code: Option<ResumeCode>, address: IpAddr) -> Self {
        Self {
            id: identity.id,
            address,
            lease: Lease::default(),
            mailbox: Mailbox::default(),
            status: Mutex::new(Status {
                identity,
                code,
                key: None,
                ignored: Box::default(),
                settings: Settings::default(),
                activity: Activity::AtGate,
                game: None,
                last_typed: Instant::now(),
                paces: Paces::default(),
                slowed: None,
                refusals: 0,
                dungeon_error: None,
                tab: None,
                watchers: None,
            }),
        }
    }

    /// Holds a lock, so copy what is needed and let go.
    pub fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock()
    }

    pub fn identity(&self) -> Identity {
        self.status().identity.clone()
    }

    /// Changes the status, and wakes the watchers if there are any.
    pub fn publish(&self, change: impl FnOnce(&mut Status)) {
        let mut status = self.status();
        change(&mut status);
        if let Some(watchers) = &status.watchers {
            watchers.send_replace(());
        }
    }

    pub fn close(&self, reason: Closing) {
        // In this order, so that a write which the lease refuses finds its reason waiting.
        self.mailbox.close(reason);
        self.lease.revoke();
    }
}
