//! The limits on connections, which telnet, SSH and the web share.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::metrics::Metrics;

pub struct Admission {
    most: usize,
    most_per_address: usize,
    counts: Mutex<Counts>,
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
    address: IpAddr,
}

impl Admission {
    pub fn new(most: usize, most_per_address: usize, metrics: Arc<Metrics>) -> Arc<Self> {
        Arc::new(Self { most, most_per_address, counts: Mutex::default(), metrics })
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr) -> Result<Ticket, Full> {
        let mut counts = self.counts.lock();
        let from_address = counts.by_address.get(&address).copied().unwrap_or(0);
        if counts.total >= self.most || from_address >= self.most_per_address {
            self.metrics.connections_refused.inc();
            return Err(if counts.total >= self.most { Full::Server } else { Full::Address });
        }
        counts.total += 1;
        counts.by_address.insert(address, from_address + 1);
        self.metrics.connections.inc();
        Ok(Ticket { admission: self.clone(), address })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = self.admission.counts.lock();
        counts.total -= 1;
        if let Some(others @ 1..) = counts.by_address.remove(&self.address).map(|count| count - 1) {
            counts.by_address.insert(self.address, others);
        }
        self.admission.metrics.connections.dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_holds_and_a_dropped_ticket_frees_its_place() {
        let admission = Admission::new(3, 2, Arc::default());
        let admit = |host| admission.admit(IpAddr::from([127, 0, 0, host]));
        let (first, _second) = (admit(1), admit(1));
        assert_eq!(admit(1).err(), Some(Full::Address));
        let _third = admit(2);
        assert_eq!(admit(3).err(), Some(Full::Server));
        drop(first);
        assert!(admit(1).is_ok());
    }
}
