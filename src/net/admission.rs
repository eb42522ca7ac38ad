//! The limits on connections, which telnet, SSH and the web share.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use crate::metrics::Metrics;

/// How far the counts may be over a limit while those who give way are still hanging up.
const MOST_LEAVING: usize = 16;

/// Is told of a limit that was met: an address's, or else the server's. True if someone gives way.
type MakeWay = dyn Fn(Option<IpAddr>) -> bool + Send + Sync;

pub struct Admission {
    most: usize,
    most_per_address: usize,
    counts: Mutex<Counts>,
    make_way: Box<MakeWay>,
    metrics: Arc<Metrics>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Full {
    #[error("Sorry, the server is full. Please try again in a minute.")]
    Server,
    #[error(
        "Sorry, the server is full for your address: too many connections come from it. \
         Close one and try again."
    )]
    Address,
}

/// One connection's place, given back when dropped.
pub struct Ticket {
    admission: Arc<Admission>,
    address: OnceLock<IpAddr>,
}

impl Admission {
    pub fn new(
        most: usize,
        most_per_address: usize,
        make_way: impl Fn(Option<IpAddr>) -> bool + Send + Sync + 'static,
        metrics: Arc<Metrics>,
    ) -> Arc<Self> {
        let (counts, make_way) = (Mutex::default(), Box::new(make_way));
        Arc::new(Self { most, most_per_address, counts, make_way, metrics })
    }

    /// A proxy's connection has no address until its request says whom it is for.
    pub fn admit(self: &Arc<Self>, address: Option<IpAddr>) -> Result<Ticket, Full> {
        let mut counts = self.counts.lock();
        let (mut ticket, others) =
            (Ticket { admission: self.clone(), address: OnceLock::new() }, counts.total);
        counts.total += 1;
        self.metrics.connections.inc();
        let counted = address.map(|address| self.count_address(&mut counts, address)).transpose();
        // From here on, a refusal drops the ticket, which takes this lock.
        drop(counts);
        let has_made_way = counted? == Some(true);
        ticket.address = address.map(OnceLock::from).unwrap_or_default();
        if others >= self.most && !has_made_way {
            self.require_way(others - self.most, None)?;
        }
        Ok(ticket)
    }

    /// True if someone gave way, which makes room on the server too.
    fn count_address(&self, counts: &mut Counts, address: IpAddr) -> Result<bool, Full> {
        let others = counts.by_address.get(&address).copied().unwrap_or(0);
        let excess = others.checked_sub(self.most_per_address);
        excess.map(|excess| self.require_way(excess, Some(address))).transpose()?;
        counts.by_address.insert(address, others + 1);
        Ok(excess.is_some())
    }

    fn require_way(&self, excess: usize, address: Option<IpAddr>) -> Result<(), Full> {
        if excess < MOST_LEAVING && (self.make_way)(address) {
            return Ok(());
        }
        self.metrics.connections_refused.inc();
        Err(address.map_or(Full::Server, |_| Full::Address))
    }
}

impl Ticket {
    pub fn count_for(&self, address: IpAddr) -> Result<(), Full> {
        let mut counts = self.admission.counts.lock();
        if self.address.get().is_none() {
            self.admission.count_address(&mut counts, address)?;
            self.address.get_or_init(|| address);
        }
        Ok(())
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = self.admission.counts.lock();
        counts.total -= 1;
        if let Some(address) = self.address.get()
            && let Some(others @ 1..) = counts.by_address.remove(address).map(|count| count - 1)
        {
            counts.by_address.insert(*address, others);
        }
        self.admission.metrics.connections.dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_holds_and_a_dropped_ticket_frees_its_place() {
        let admission = Admission::new(3, 2, |_| false, Arc::default());
        let admit = |host| admission.admit(Some(IpAddr::from([127, 0, 0, host])));
        let (first, _second) = (admit(1), admit(1));
        assert_eq!(admit(1).err(), Some(Full::Address));
        let _third = admit(2);
        assert_eq!(admit(3).err(), Some(Full::Server));
        drop(first);
        assert!(admit(1).is_ok());
    }

    #[test]
    fn only_so_many_come_in_while_others_are_giving_way() {
        let admission = Admission::new(3, 3, |_| true, Arc::default());
        let tickets: Vec<_> = (0..100).flat_map(|_| admission.admit(None)).collect();
        assert_eq!(tickets.len(), 3 + MOST_LEAVING);
    }
}
