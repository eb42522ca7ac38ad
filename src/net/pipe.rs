//! What carries a console's bytes: TCP, or standard input and output. `ssh` has a third.

use std::io::{self, ErrorKind};

use bytes::BytesMut;
use tokio::io::{AsyncReadExt, AsyncWriteExt, Stdin, Stdout};
use tokio::net::TcpStream;
use tokio::task::coop::consume_budget;

use super::console::Console;

/// Every method must be safe to cancel.
pub trait Pipe {
    /// Waits for bytes, or for news of the client. False at the end.
    async fn read(&mut self, input: &mut BytesMut, console: &mut Console) -> bool;
    async fn write(&mut self, bytes: &[u8]) -> io::Result<usize>;
    async fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Pipe for &mut TcpStream {
    async fn read(&mut self, input: &mut BytesMut, console: &mut Console) -> bool {
        if !console.client.speaks_telnet {
            return self.read_buf(input).await.is_ok_and(|length| length > 0);
        }
        // Unlike `read_buf`, what follows would never give other connections a turn.
        consume_budget().await;
        // A read stops short at telnet's urgent mark, and `read_buf` would then wait for a next packet.
        while self.readable().await.is_ok() {
            match self.try_read_buf(input) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                read => return read.is_ok_and(|length| length > 0),
            }
        }
        false
    }

    async fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        AsyncWriteExt::write(self, bytes).await
    }
}

impl Pipe for (Stdin, Stdout) {
    async fn read(&mut self, input: &mut BytesMut, _: &mut Console) -> bool {
        self.0.read_buf(input).await.is_ok_and(|length| length > 0)
    }

    async fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.write(bytes).await
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.1.flush().await
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn a_telnet_client_that_always_has_more_still_gives_others_a_turn() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let (mut socket, mut console) = (listener.accept().await.unwrap().0, Console::new(80));
        console.client.speaks_telnet = true;
        client.write_all(&[b'a'; 1000]).await.unwrap();
        socket.readable().await.unwrap();
        let mut read_a_byte = || {
            let mut input = BytesMut::with_capacity(1);
            Pipe::read(&mut &mut socket, &mut input, &mut console).now_or_never()
        };
        assert!((1..1000).contains(&std::iter::from_fn(&mut read_a_byte).count()));
    }
}
