//! An SSH client, which can also stand behind a [`Client`].

use std::net::TcpListener;
use std::sync::{Arc, LazyLock};

use russh::Channel;
use russh::client::{self, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use tokio::runtime::Runtime;

use super::{Client, Server};

pub fn runtime() -> &'static Runtime {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());
    &RUNTIME
}

#[derive(Clone, Copy)]
pub struct Login {
    pub user: &'static str,
    /// The same number gives the same key.
    pub key: Option<u8>,
    /// The terminal's name, and its size each way.
    pub pty: Option<(&'static str, u32)>,
    /// How much the client lets the server send ahead.
    pub window: u32,
}

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

impl Login {
    pub const KEYLESS: Self = Self { user: "anyone", key: None, pty: None, window: 2 << 20 };

    pub fn with_key(key: u8) -> Self {
        Self { key: Some(key), ..Self::KEYLESS }
    }

    pub fn in_terminal(name: &'static str, size: u32) -> Self {
        Self { pty: Some((name, size)), ..Self::KEYLESS }
    }

    /// Tries the ways in the order that `ssh` does.
    pub async fn open(self, server: &Server) -> (Handle<Trusting>, Channel<Msg>) {
        let config =
            client::Config { window_size: self.window, nodelay: true, ..Default::default() };
        let mut ssh = client::connect(Arc::new(config), server.ssh, Trusting).await.unwrap();
        match (ssh.authenticate_none(self.user).await.unwrap().success(), self.key) {
            (true, _) => {}
            (false, Some(seed)) => {
                let key = Arc::new(Ed25519Keypair::from_seed(&[seed; 32]).into());
                let login =
                    ssh.authenticate_publickey(self.user, PrivateKeyWithHashAlg::new(key, None));
                assert!(login.await.unwrap().success());
            }
            (false, None) => {
                drop(ssh.authenticate_keyboard_interactive_start(self.user, None).await)
            }
        }
        let channel = ssh.channel_open_session().await.unwrap();
        if let Some((name, size)) = self.pty {
            channel.request_pty(false, name, size, size, 0, 0, &[]).await.unwrap();
        }
        (ssh, channel)
    }

    /// A client whose bytes go through a shell.
    pub fn connect(self, server: &Server) -> Client {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let client = Client::connect(listener.local_addr().unwrap());
        let (near, (ssh, channel)) =
            (listener.accept().unwrap().0, runtime().block_on(self.open(server)));
        near.set_nonblocking(true).unwrap();
        runtime().spawn(async move {
            channel.request_shell(false).await.unwrap();
            let mut near = tokio::net::TcpStream::from_std(near).unwrap();
            let _ = tokio::io::copy_bidirectional(&mut near, &mut channel.into_stream()).await;
            drop(ssh);
        });
        client
    }

    /// Also gives the first screen.
    pub fn arrive(self, server: &Server) -> (Client, String) {
        let mut client = self.connect(server);
        let screen = client.reply();
        (client, screen)
    }
}
