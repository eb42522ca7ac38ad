//! Clients that never get as far as a shell. `tests/suite/ssh.rs` has the rest.

use russh::client;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::*;

/// The client's end, and how long the server went on for.
async fn connect() -> (DuplexStream, JoinHandle<Duration>) {
    let ssh = Ssh::load(tempfile::tempdir().unwrap().path()).unwrap();
    let school = School::in_memory(Default::default(), Default::default(), None).await.unwrap();
    let peer = Peer { address: [127, 0, 0, 1].into(), is_this_machine: true };
    let (client, server) = tokio::io::duplex(1 << 16);
    let served = tokio::spawn(async move {
        let start = Instant::now();
        ssh.serve(server, school, peer).await;
        start.elapsed()
    });
    (client, served)
}

#[tokio::test(start_paused = true)]
async fn a_handshake_that_stalls_is_dropped() {
    for sent in ["", "SSH-2.0-", "SSH-2.0-slow\r\n\0\0\x01"] {
        let (mut client, served) = connect().await;
        client.write_all(sent.as_bytes()).await.unwrap();
        assert_eq!(served.await.unwrap(), KEY_EXCHANGE_TIME);
        client.read_to_end(&mut Vec::new()).await.unwrap();
    }
}

#[tokio::test(start_paused = true)]
async fn whoever_has_been_shown_the_key_has_time_to_read_it() {
    struct Trusting;
    impl client::Handler for Trusting {
        type Error = russh::Error;

        async fn check_server_key(
            &mut self,
            _: &russh::keys::PublicKeyOrCertificate,
        ) -> Result<bool, Self::Error> {
            Ok(true)
        }
    }
    let (socket, served) = connect().await;
    let _client = client::connect_stream(Arc::default(), socket, Trusting).await.unwrap();
    assert_eq!(served.await.unwrap(), LOGIN_TIME);
}

#[tokio::test(start_paused = true)]
async fn no_room_is_kept_for_a_huge_packet() {
    let (mut client, served) = connect().await;
    client.write_all(b"SSH-2.0-greedy\r\n\0\x03\xff\xfc\x04\x14\0\0").await.unwrap();
    assert_eq!(served.await.unwrap(), Duration::ZERO);
}

#[test]
fn the_key_is_made_once_and_a_damaged_one_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let fingerprint = || Ssh::load(folder.path()).map(|ssh| ssh.fingerprint());
    assert_eq!(fingerprint().unwrap(), fingerprint().unwrap());
    let path = folder.path().join("ssh_host_key");
    std::fs::write(&path, "damaged").unwrap();
    assert!(fingerprint().unwrap_err().to_string().contains("Restore it"));
    assert_eq!(std::fs::read(path).unwrap(), b"damaged");
}
