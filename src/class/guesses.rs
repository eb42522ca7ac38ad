//! Slowing the guessing of codes and keys, without ever locking anyone out.
//!
//! A wrong guess is answered late. An address with many recent ones also waits before each guess
//! is looked at, so hanging up early gains nothing. That wait is short and each connection sits
//! it out alone, so a classmate behind the same address always gets in.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use crate::pace::{Pace, Rate};

const PENALTY: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const MOST_ADDRESSES: usize = 10_000;

/// Where a connection comes from. Never stored.
#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    pub is_this_machine: bool,
}

#[derive(Default)]
pub struct Guesses(Mutex<HashMap<IpAddr, Pace>>);

impl Guesses {
    /// Runs `check` on a guess at a secret, at the pace that `peer` has earned. `None` is wrong.
    pub async fn check<T>(&self, peer: Peer, check: impl Future<Output = Option<T>>) -> Option<T> {
        let wait = self.wait(peer.address, Instant::now());
        if !wait.is_zero() {
            sleep(wait).await;
        }
        let found = check.await;
        if found.is_none() {
            self.note_wrong(peer.address, Instant::now());
            sleep(PENALTY).await;
        }
        found
    }

    /// Thirty students may each mistype once before anyone waits.
    fn rate() -> Rate {
        Rate::new(30, Duration::from_mins(1), 30)
    }

    /// How long to wait before looking at a guess from `address`.
    fn wait(&self, address: IpAddr, now: Instant) -> Duration {
        let wait = self.0.lock().get(&address).map(|pace| pace.wait(Self::rate(), now));
        wait.unwrap_or_default().min(LONGEST_WAIT)
    }

    fn note_wrong(&self, address: IpAddr, now: Instant) {
        let mut addresses = self.0.lock();
        if addresses.len() >= MOST_ADDRESSES {
            addresses.retain(|_, pace| !pace.is_rested(now));
        }
        if addresses.len() < MOST_ADDRESSES {
            let pace = addresses.entry(address).or_default();
            // The debt stops growing, so the address is soon forgiven once the guessing ends.
            if pace.wait(Self::rate(), now) < LONGEST_WAIT * 10 {
                pace.count(Self::rate(), now);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guessing_slows_an_address_but_never_locks_it_out() {
        let (guesses, now) = (Guesses::default(), Instant::now());
        let [school, other] = [1, 2].map(|host| IpAddr::from([127, 0, 0, host]));
        (0..29).for_each(|_| guesses.note_wrong(school, now));
        assert_eq!(guesses.wait(school, now), Duration::ZERO);
        (0..100_000).for_each(|_| guesses.note_wrong(school, now));
        assert_eq!(guesses.wait(school, now), LONGEST_WAIT);
        assert_eq!(guesses.wait(other, now), Duration::ZERO);
        assert_eq!(guesses.wait(school, now + Duration::from_secs(15)), Duration::ZERO);
    }
}
