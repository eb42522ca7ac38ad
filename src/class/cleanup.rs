//! Deleting players who should never have been stored.

use super::Class;
use crate::player::{Identity, Name};
use crate::text::today;

impl Class {
    /// Someone who joined and then resumed was this `stopgap` on the way to being `resumed`. Any
    /// other name on it may be that of whoever sat there before, and so it stays.
    pub(super) async fn forget_stopgap(&self, stopgap: &Identity, resumed: &Identity) {
        let key = |player: &Identity| player.real_name.as_ref().map(Name::person_key);
        if self.is_classroom
            && (stopgap.real_name.is_none() || key(stopgap) == key(resumed))
            && let Ok(_turn) = self.turn().await
            && self.seats.lock().get(stopgap.id).is_none()
            && let Ok(true) = self.shared.store.delete_if_unused(stopgap.id, today()).await
        {
            self.hands.lock().remove(&stopgap.id);
        }
    }
}
