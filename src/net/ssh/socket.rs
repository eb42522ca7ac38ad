//! The socket as russh sees it, with the bounds that russh lacks.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::sync::oneshot;

use super::backlog::Backlog;

/// What RFC 4253 makes us accept. russh would set aside 256 KB on a client's word.
const LARGEST_PACKET: usize = 35_000;
/// The message that carries our key, and where its number stands in a packet.
const KEY_EXCHANGE_REPLY: u8 = 31;
const MESSAGE_NUMBER_AT: usize = 5;

pub struct Socket<S> {
    pub inner: S,
    pub backlog: Arc<Backlog>,
    /// Is told when the client is sent our key, which its user may then take a while to approve.
    pub key_shown: Option<oneshot::Sender<()>>,
}

impl<S: AsyncRead + Unpin> AsyncRead for Socket<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        // russh asks for the whole of a packet at once.
        if buffer.remaining() > LARGEST_PACKET {
            return Poll::Ready(Err(io::Error::other("the packet is too large")));
        }
        ready!(self.backlog.poll_room(context));
        Pin::new(&mut self.inner).poll_read(context, buffer)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Socket<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let has_key = bytes.get(MESSAGE_NUMBER_AT) == Some(&KEY_EXCHANGE_REPLY);
        if let Some(key_shown) = self.key_shown.take_if(|_| has_key) {
            let _ = key_shown.send(());
        }
        Pin::new(&mut self.inner).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.inner).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.inner).poll_shutdown(context)
    }
}
