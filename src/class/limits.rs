//! Sharing out what costs the server more than a move does.
//!
//! Each stored player has an allowance of their own, which nobody else can use up. Past it they draw on
//! a pool that their address shares, and once that is empty too they wait. Nothing is refused,
//! except new players from an address that goes on making them while it is being slowed.

use std::net::IpAddr;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout};

use super::alerts::Alert;
use super::denied::{Denied, Ruling};
use super::presence::Limit;
use super::school::School;
use super::seat::Seat;
use super::{Peer, Shared};
use crate::game::Setup;
use crate::pace::{Ledger, Rate};

const SECOND: Duration = Duration::from_secs(1);
/// Several classes behind one address, even if `per_address` is lower.
const LEAST_ARRIVALS_AT_ONCE: usize = 400;
/// Short, because a classmate behind the same address may be the one who waits.
const LONGEST_WAIT_TO_ARRIVE: Duration = Duration::from_secs(2);
/// A game with a larger level counts as several.
const BYTES_OF_A_GAME: usize = 200;

pub struct Pools {
    by_address: Ledger<(IpAddr, Limit)>,
    arrivals: Ledger<IpAddr>,
    heavy_reports: Semaphore,
}

/// Whether a player is within their own allowance. Those who are not take turns with each other,
/// so that nobody else ever finds more than one of them ahead in a queue.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Light,
    Heavy,
}

impl Default for Pools {
    fn default() -> Self {
        Self {
            by_address: Ledger::default(),
            arrivals: Ledger::default(),
            heavy_reports: Semaphore::new(1),
        }
    }
}

/// For one player, and for their address.
fn rates(limit: Limit) -> [Rate; 2] {
    match limit {
        Limit::Games => [Rate::new(1, 5 * SECOND, 30), Rate::new(20, SECOND, 3000)],
        Limit::Reports => [Rate::new(1, SECOND, 10), Rate::new(100, SECOND, 1000)],
        Limit::Searches => [Rate::new(1, SECOND, 10), Rate::new(50, SECOND, 1000)],
        Limit::LargeSearches => [Rate::new(1, 20 * SECOND, 2), Rate::new(5, SECOND, 200)],
    }
}

impl Shared {
    pub(super) fn has_limits(&self) -> bool {
        self.config.limits.lines_per_second > 0
    }
}

impl Seat {
    /// Waits until the player may have a report, such as the scores, or a new name. Hold on to it
    /// meanwhile.
    pub async fn turn_to_report(&self) -> Option<SemaphorePermit<'_>> {
        if self.spend(Limit::Reports, 1).await == Usage::Light {
            return None;
        }
        let turn = self.class.shared.pools.heavy_reports.acquire().await.ok();
        // Whoever has a move ready goes first.
        tokio::task::yield_now().await;
        turn
    }

    /// Each of a game's `players` has a row with its level.
    pub(super) async fn wait_to_store(&self, game: &Setup, players: usize) {
        if self.class.shared.has_limits() {
            let bytes = game.level.as_ref().map_or(0, |level| level.to_string().len());
            Box::pin(self.spend(Limit::Games, ((1 + bytes / BYTES_OF_A_GAME) * players) as u32))
                .await;
        }
    }

    /// Waits until this visitor may be stored as a new player.
    pub(super) async fn wait_to_arrive(&self) -> Ruling<()> {
        let shared = &self.class.shared;
        if !shared.has_limits() {
            return Ok(());
        }
        let burst = shared.config.limits.per_address.max(LEAST_ARRIVALS_AT_ONCE) as u32;
        let (rate, address) = (Rate::new(1, SECOND, burst), self.presence.address);
        let wait = shared.pools.arrivals.book(address, rate, 1, SECOND * burst);
        if wait != Some(Duration::ZERO) {
            shared.alerts.raise(Alert::NewPlayers(address));
        }
        self.wait(wait.ok_or(Denied::TooManyNewPlayers)?.min(LONGEST_WAIT_TO_ARRIVE)).await;
        Ok(())
    }

    /// Waits until the player may have `count` of what `limit` bounds.
    pub(super) async fn spend(&self, limit: Limit, count: u32) -> Usage {
        let ([own, shared], now) = (rates(limit), Instant::now());
        let own_wait = match self.code() {
            // Every new connection would bring a new allowance. A game stores its player.
            None if limit != Limit::Games => own.interval(),
            _ => self.presence.status().paces.of(limit).wait(own, now),
        };
        let count_as_own = || self.presence.status().paces.of(limit).count(own.times(count), now);
        if own_wait.is_zero() || self.is_hosting() {
            count_as_own();
            return Usage::Light;
        }
        if self.class.shared.has_limits() {
            let pools = &self.class.shared.pools.by_address;
            let pooled = pools.book((self.presence.address, limit), shared, count, own_wait);
            if pooled.is_none() {
                count_as_own();
            }
            let wait = pooled.unwrap_or(own_wait);
            if !wait.is_zero() {
                self.presence.status().slowed = Some((limit, now + wait));
            }
            self.wait(wait).await;
        }
        Usage::Heavy
    }

    async fn wait(&self, time: Duration) {
        if !time.is_zero() {
            self.class.shared.metrics.slowed.inc();
            let _ = timeout(time, self.closed()).await;
        }
    }
}

impl School {
    /// For a report that is asked for without a seat, as the projector's is.
    pub async fn wait_to_report(&self, peer: Peer) {
        if self.shared.has_limits() {
            let (key, [_, rate]) = ((peer.address, Limit::Reports), rates(Limit::Reports));
            let wait = self.shared.pools.by_address.book(key, rate, 1, SECOND).unwrap_or(SECOND);
            tokio::time::sleep(wait).await;
        }
    }
}
