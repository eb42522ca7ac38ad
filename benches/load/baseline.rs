//! The yardstick: a bare tokio server that answers each line with a fixed 400 bytes.

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};

const REPLY: [u8; 400] = {
    let mut reply = [b'.'; 400];
    (reply[398], reply[399]) = (b'>', b' ');
    reply
};

/// It runs on one core, so on the same runtime as Questline picks there.
#[tokio::main(flavor = "current_thread")]
pub async fn serve() {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let listener = socket.listen(16_384).unwrap();
    println!("nc 127.0.0.1 {}", listener.local_addr().unwrap().port());
    while let Ok((socket, _)) = listener.accept().await {
        tokio::spawn(answer(socket));
    }
}

async fn answer(socket: TcpStream) -> std::io::Result<()> {
    socket.set_nodelay(true)?;
    let (mut socket, mut line) = (BufReader::with_capacity(256, socket), Vec::new());
    loop {
        socket.write_all(&REPLY).await?;
        line.clear();
        if socket.read_until(b'\n', &mut line).await? == 0 {
            return Ok(());
        }
    }
}
