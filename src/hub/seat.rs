//! One visitor, as the rest of the server can reach them: a mailbox, and a feed for watchers.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

use crate::game::Record;
use crate::player::{Identity, PlayerId, ResumeCode};
use crate::text::Text;

/// Past this a visitor who does not read loses their oldest notices, and nobody else notices.
const MOST_NOTICES: usize = 128;

pub struct Seat {
    pub id: PlayerId,
    /// Cancelled when the seat is closed. The store checks it before each write.
    pub lease: CancellationToken,
    presence: watch::Sender<Presence>,
    mailbox: Mutex<Mailbox>,
    has_mail: Notify,
    /// Kept out of the presence, which watchers hold.
    code: Mutex<Option<ResumeCode>>,
}

/// A view of someone's presence. Its holder reads at their own pace and can hold nobody up.
pub type Feed = watch::Receiver<Presence>;

pub struct Presence {
    pub identity: Identity,
    pub place: Place,
    /// The game on screen, or the last one that was.
    pub game: Option<LiveGame>,
    pub is_muted: bool,
    pub is_private: bool,
    pub last_typed: Instant,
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
            lease: CancellationToken::new(),
            presence: watch::Sender::new(Presence {
                identity,
                place: Place::Gate,
                game: None,
                is_muted: false,
                is_private: false,
                last_typed: Instant::now(),
            }),
            mailbox: Mutex::default(),
            has_mail: Notify::new(),
            code: Mutex::new(None),
        }
    }

    /// Holds a read lock, so copy what is needed and let go.
    pub fn presence(&self) -> watch::Ref<'_, Presence> {
        self.presence.borrow()
    }

    pub fn identity(&self) -> Identity {
        self.presence().identity.clone()
    }

    /// Changes the presence, and wakes the watchers if there are any.
    pub fn publish(&self, change: impl FnOnce(&mut Presence)) {
        self.presence.send_if_modified(|presence| {
            change(presence);
            self.presence.receiver_count() > 0
        });
    }

    pub fn note_typing(&self, now: Instant) {
        self.presence.send_if_modified(|presence| {
            presence.last_typed = now;
            false
        });
    }

    pub fn feed(&self) -> Feed {
        self.presence.subscribe()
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
        self.lease.cancel();
        self.has_mail.notify_one();
    }

    pub fn closing(&self) -> Option<Closing> {
        self.mailbox.lock().closing
    }

    /// Waits for mail. Safe to cancel.
    pub async fn mail(&self) -> Mail {
        loop {
            let closing = self.closing();
            match (self.take_notices(), closing) {
                (texts, _) if !texts.is_empty() => return Mail::Notices(texts),
                (_, Some(reason)) => return Mail::Closed(reason),
                (_, None) => self.has_mail.notified().await,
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
