//! What carries a console's bytes: TCP, or standard input and output. `ssh` has a third.

use std::io::{self, ErrorKind};

use bytes::BytesMut;
use tokio::io::{AsyncReadExt, AsyncWriteExt, Stdin, Stdout};
use tokio::net::TcpStream;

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
        // A read stops short at telnet's urgent mark, and `read_buf` would then wait for a next packet.
        while self.readable().await.is_ok() {
            match self.try_read_buf(input) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                read => {
                    return read.is_ok_and(|length| length > 0);
                }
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
