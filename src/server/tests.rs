//! What only shows from inside the process. `tests/suite/limits.rs` has the rest.

use std::net::Ipv4Addr;
use std::time::Instant;

use super::*;
use crate::config::Config;
use crate::session::{Entrance, HostKey, Input, Session};
use crate::store::Store;

#[tokio::test]
async fn a_panic_in_one_task_frees_its_place_and_name_and_harms_nobody() {
    let store = Store::in_memory(Arc::default()).unwrap();
    let services = Services::start(Config::default(), store, Arc::default(), None).await.unwrap();
    let peer = Peer { address: Ipv4Addr::LOCALHOST.into(), is_this_machine: true };
    let admission = Admission::new(1, 1, Arc::default());
    let open = || Session::open(services.clone(), peer, Entrance::Terminal).0;
    let say = async |session: &mut Session, line: &str| {
        session.handle(Input::Line(line.into()), Instant::now()).await.ok
    };

    let (mut doomed, ticket) = (open(), admission.admit(peer.address).unwrap());
    assert!(say(&mut doomed, "name Ada").await);
    let hub = services.hub.clone();
    let task = tokio::spawn(async move {
        let _held = (doomed, ticket);
        hub.change_class(|_| panic!("a bug, and under a lock"));
    });
    assert!(task.await.unwrap_err().is_panic());

    assert!(admission.admit(peer.address).is_ok());
    let mut other = open();
    for line in ["name Ada", "riders", "travel"] {
        assert!(say(&mut other, line).await, "{line}");
    }
    assert_eq!(services.hub.players(0).0, 1);
}

#[tokio::test]
async fn the_host_key_works_from_another_machine_only_if_the_config_says_so() {
    let folder = tempfile::tempdir().unwrap();
    for remote in [false, true] {
        let key = HostKey::load(folder.path()).unwrap();
        let line = Input::Line(format!("host {}", key.reveal()));
        let config = Config { host: crate::config::Host { remote }, ..Config::default() };
        let store = Store::in_memory(Arc::default()).unwrap();
        let services = Services::start(config, store, Arc::default(), Some(key)).await.unwrap();
        let peer = Peer { address: Ipv4Addr::LOCALHOST.into(), is_this_machine: false };
        let (mut session, _) = Session::open(services, peer, Entrance::Terminal);
        assert_eq!(session.handle(line, Instant::now()).await.ok, remote);
    }
}
