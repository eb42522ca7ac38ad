//! A connection's right to write for a player.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Once it is revoked, as by a takeover, nothing more from that connection is stored, even if it
/// is already in the store's queue.
#[derive(Clone, Default)]
pub struct Lease(Arc<AtomicBool>);

impl Lease {
    pub fn revoke(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_revoked(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
