//! The one channel that a client gets, as a pipe.

use std::io::{self, ErrorKind};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use russh::ChannelId;
use russh::server::Handle;
use tokio::task::coop::consume_budget;
use tokio::time::timeout;

use super::backlog::{Arrival, Backlog};
use crate::net::console::Console;
use crate::net::pipe::Pipe;

/// Bounds the keys that are worked through before other connections can have a turn.
const LARGEST_READ: usize = 512;
/// How long a write waits before more of the socket is read, at first and at most.
const FIRST_STALL: Duration = Duration::from_millis(50);
const LONGEST_STALL: Duration = Duration::from_secs(2);

pub struct Shell {
    pub handle: Handle,
    pub channel: ChannelId,
    pub backlog: Arc<Backlog>,
}

impl Shell {
    pub async fn close(&self) -> Result<(), ()> {
        self.backlog.abandon();
        self.handle.exit_status_request(self.channel, 0).await?;
        self.handle.eof(self.channel).await?;
        self.handle.close(self.channel).await
    }
}

impl Pipe for &Shell {
    async fn read(&mut self, input: &mut BytesMut, console: &mut Console) -> bool {
        consume_budget().await;
        match self.backlog.next(LARGEST_READ).await {
            Arrival::Bytes(bytes) => *input = bytes,
            Arrival::Resized([width, height]) if console.client.is_raw => {
                console.resize(width, height)
            }
            Arrival::Resized(_) => {}
            Arrival::End => return false,
        }
        true
    }

    async fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (mut sending, mut stall) =
            (pin!(self.handle.data(self.channel, bytes.to_vec())), FIRST_STALL);
        loop {
            match timeout(stall, &mut sending).await {
                Ok(sent) => {
                    return sent.map(|()| bytes.len()).or(Err(ErrorKind::BrokenPipe.into()));
                }
                Err(_) => self.backlog.make_room(),
            }
            stall = LONGEST_STALL.min(stall * 2);
        }
    }
}
