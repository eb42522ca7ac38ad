//! What a client has sent to its shell, until the conversation takes it.
//!
//! russh reopens a client's window whether or not we have taken its input. So a client is slowed
//! down by not reading its socket while the backlog is full.

use std::task::{Context, Poll};

use bytes::BytesMut;
use futures_util::task::AtomicWaker;
use parking_lot::Mutex;
use tokio::sync::Notify;

/// How much a client may have in flight, and how much is waiting when we stop reading.
pub const WINDOW: usize = 8 << 10;
/// Is reached only by a client that goes on sending while it takes none of our output.
const MOST_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Backlog {
    contents: Mutex<Contents>,
    arrival: Notify,
    socket: AtomicWaker,
}

#[derive(Default)]
struct Contents {
    bytes: BytesMut,
    /// Beyond [`WINDOW`], by [`Backlog::make_room`].
    extra_room: usize,
    size: Option<[u32; 2]>,
    is_ended: bool,
}

pub enum Arrival {
    Bytes(BytesMut),
    Resized([u32; 2]),
    End,
}

impl Backlog {
    /// False if there is no room.
    pub fn push(&self, bytes: &[u8]) -> bool {
        self.change(|contents| {
            let fits = contents.bytes.len() + bytes.len() <= MOST_BYTES;
            contents.bytes.extend_from_slice(if fits && !contents.is_ended { bytes } else { &[] });
            fits
        })
    }

    pub fn resize(&self, size: [u32; 2]) {
        self.change(|contents| contents.size = Some(size));
    }

    /// What has arrived is still taken.
    pub fn end(&self) {
        self.change(|contents| contents.is_ended = true);
    }

    /// Nothing more is taken, and the socket is free to be read to its end.
    pub fn abandon(&self) {
        self.change(|contents| *contents = Contents { is_ended: true, ..Contents::default() });
        self.socket.wake();
    }

    /// Safe to cancel.
    pub async fn next(&self, most_bytes: usize) -> Arrival {
        loop {
            if let Some(arrival) = self.take(most_bytes) {
                self.socket.wake();
                return arrival;
            }
            self.arrival.notified().await;
        }
    }

    /// Lets one more window be read, for when the client's leave to send to it may lie behind that.
    pub fn make_room(&self) {
        let mut contents = self.contents.lock();
        contents.extra_room = contents.bytes.len();
        self.socket.wake();
    }

    pub fn poll_room(&self, context: &mut Context) -> Poll<()> {
        self.socket.register(context.waker());
        let contents = self.contents.lock();
        if contents.bytes.len() < WINDOW + contents.extra_room {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }

    fn take(&self, most_bytes: usize) -> Option<Arrival> {
        let mut contents = self.contents.lock();
        contents.extra_room = 0;
        match (contents.size.take(), contents.bytes.len()) {
            (Some(size), _) => Some(Arrival::Resized(size)),
            (None, 0) => contents.is_ended.then_some(Arrival::End),
            (None, length) if length > most_bytes => {
                Some(Arrival::Bytes(contents.bytes.split_to(most_bytes)))
            }
            (None, _) => Some(Arrival::Bytes(std::mem::take(&mut contents.bytes))),
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut Contents) -> T) -> T {
        let result = change(&mut self.contents.lock());
        self.arrival.notify_one();
        result
    }
}
