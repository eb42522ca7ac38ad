//! One visitor, as the rest of the server can reach them: a mailbox, and a feed for watchers.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use serde::Serialize;
use tokio::sync::{Notify, watch};

use crate::game::Record;
use crate::player::{Identity, Lease, PlayerId, ResumeCode};
use crate::text::Text;

/// Past this a visitor who does not read loses their oldest notices, and nobody else notices.
const MOST_NOTICES: usize = 128;

pub struct Seat {
    pub id: PlayerId,
    /// Revoked when the seat is closed.
    pub lease: Lease,
    presence: Mutex<Presence>,
    mailbox: Mutex<Mailbox>,
    has_mail: Notify,
    code: Mutex<Option<ResumeCode>>,
}

/// Signals that someone's presence has changed, however many times. Its holder then looks at their
/// own pace, and so can hold nobody up. It ends when the seat is given up.
pub type Feed = watch::Receiver<()>;

pub struct Presence {
    pub identity: Identity,
    pub place: Place,
    /// The game on screen, or the last one that was.
    pub game: Option<LiveGame>,
    pub is_muted: bool,
    pub is_private: bool,
    pub last_typed: Instant,
    /// Made for the first watcher, since most players never have one.
    watchers: Option<watch::Sender<()>>,
}

#[derive(Clone)]
pub struct LiveGame {
    /// Tells one game from the next.
    pub number: i64,
    pub record: Record,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Gate,
    Lobby,
    Playing,
    Watching,
    Hosting,
}

/// Why a connection ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Closing {
    Quit,
    Idle,
    /// The player resumed on another connection.
    Replaced,
    Kicked,
    /// The host opened another class.
    Dismissed,
    Shutdown,
}

pub enum Mail {
    Notices(Vec<Arc<Text>>),
    Closed(Closing),
}

#[derive(Default)]
struct Mailbox {
    texts: VecDeque<Arc<Text>>,
    lost: usize,
    closing: Option<Closing>,
}

impl Seat {
    pub(super) fn new(identity: Identity) -> Self {
        Self {
            id: identity.id,
            lease: Lease::default(),
            presence: Mutex::new(Presence {
                identity,
                place: Place::Gate,
                game: None,
                is_muted: false,
                is_private: false,
                last_typed: Instant::now(),
                watchers: None,
            }),
            mailbox: Mutex::default(),
            has_mail: Notify::new(),
            code: Mutex::new(None),
        }
    }

    /// Holds a lock, so copy what is needed and let go.
    pub fn presence(&self) -> MutexGuard<'_, Presence> {
        self.presence.lock()
    }

    pub fn identity(&self) -> Identity {
        self.presence().identity.clone()
    }

    /// Changes the presence, and wakes the watchers if there are any.
    pub fn publish<T>(&self, change: impl FnOnce(&mut Presence) -> T) -> T {
        let mut presence = self.presence();
        let result = change(&mut presence);
        if let Some(watchers) = &presence.watchers {
            watchers.send_replace(());
        }
        result
    }

    pub(super) fn feed(&self) -> Feed {
        self.presence().watchers.get_or_insert_default().subscribe()
    }

    pub(super) fn end_feed(&self) {
        self.presence().watchers = None;
    }

    /// `None` until the player is stored.
    pub fn code(&self) -> Option<ResumeCode> {
        *self.code.lock()
    }

    pub fn set_code(&self, code: ResumeCode) {
        *self.code.lock() = Some(code);
    }

    pub fn deliver(&self, text: Arc<Text>) {
        let mut mailbox = self.mailbox.lock();
        if mailbox.texts.len() == MOST_NOTICES {
            mailbox.texts.pop_front();
            mailbox.lost += 1;
        }
        mailbox.texts.push_back(text);
        drop(mailbox);
        self.has_mail.notify_one();
    }

    /// The first reason given is the one that the visitor hears.
    pub fn close(&self, reason: Closing) {
        self.mailbox.lock().closing.get_or_insert(reason);
        self.lease.revoke();
        self.has_mail.notify_one();
    }

    pub fn is_closed(&self) -> bool {
        self.lease.is_revoked()
    }

    /// Only the seat's own task may wait, here or for mail.
    pub async fn closed(&self) {
        while !self.is_closed() {
            self.has_mail.notified().await;
        }
    }

    /// Safe to cancel.
    pub async fn mail(&self) -> Mail {
        loop {
            let waiting = {
                let mailbox = self.mailbox.lock();
                (mailbox.texts.is_empty(), mailbox.closing)
            };
            match waiting {
                (false, _) => return Mail::Notices(self.take_notices()),
                (true, Some(reason)) => return Mail::Closed(reason),
                (true, None) => self.has_mail.notified().await,
            }
        }
    }

    pub fn take_notices(&self) -> Vec<Arc<Text>> {
        let mut mailbox = self.mailbox.lock();
        let lost = std::mem::take(&mut mailbox.lost);
        if lost > 0 {
            let words = format!("-- {lost} messages came faster than you read them.");
            mailbox.texts.push_front(Arc::new(words.into()));
        }
        std::mem::take(&mut mailbox.texts).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unread_mailbox_keeps_only_the_newest_notices() {
        let seat = Seat::new(Identity::new(PlayerId(1)));
        (0..1000).for_each(|number| seat.deliver(Arc::new(number.to_string().into())));
        let texts: Vec<_> = seat.take_notices().iter().map(ToString::to_string).collect();
        assert_eq!(texts[0], "-- 872 messages came faster than you read them.\n");
        assert_eq!((texts.len(), &*texts[MOST_NOTICES]), (MOST_NOTICES + 1, "999\n"));
    }
}
