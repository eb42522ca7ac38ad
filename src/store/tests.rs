//! What the store promises, without any screens. `tests/storage.rs` covers the whole binary.

use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::class::ClassId;
use crate::game::{KINDS, Move, Setup};
use crate::player::{Identity, PlayerId, Settings};

async fn store_with_games(players: i64) -> (Store, Lease) {
    let (store, lease) = (Store::in_memory(Arc::default()).unwrap(), Lease::default());
    for id in 1..=players {
        let identity = Identity::new(PlayerId(id));
        let profile = Profile {
            identity,
            class: ClassId(1),
            settings: Settings::default(),
            whereabouts: Whereabouts::Lobby,
        };
        store.add_player(&lease, profile, code(id)).await.unwrap();
        let setup = Setup { kind: KINDS[0], board_seed: u64::MAX, dice_seed: 2, dungeon: None };
        let terms = Terms { pick: String::new(), is_ranked: true, race: None };
        assert_eq!(
            store.start_game(&lease, PlayerId(id), (setup, terms), None).await,
            Ok(GameId(id))
        );
    }
    (store, lease)
}

fn code(player: i64) -> [u8; 32] {
    let mut hash = [0; 32];
    hash[..8].copy_from_slice(&player.to_le_bytes());
    hash
}

async fn moves_of(store: &Store, player: i64) -> Option<String> {
    let (_, mut games) = store.player_with_code(code(player)).await.unwrap().unwrap();
    Some(games.pop()?.record.moves)
}

#[tokio::test]
async fn moves_read_back_in_order_whether_folded_or_not() {
    let (store, lease) = store_with_games(12).await;
    let mut expected = String::new();
    for letter in "tte".chars().cycle().take(100) {
        let (one, other) = (GameId(1), GameId(12));
        let both = tokio::join!(
            store.add_move(&lease, one, Move(letter)),
            store.add_move(&lease, other, Move('x'))
        );
        assert_eq!(both, (Ok(()), Ok(())));
        expected.push(letter);
        assert_eq!(moves_of(&store, 1).await.as_ref(), Some(&expected));
    }
}

#[tokio::test]
async fn a_move_still_queued_when_its_lease_ends_is_refused() {
    let (store, lease) = store_with_games(1).await;
    // `join` polls in order: the move is queued, then the takeover revokes and reads.
    let (late_move, seen) = tokio::join!(store.add_move(&lease, GameId(1), Move('t')), async {
        lease.revoke();
        moves_of(&store, 1).await
    });
    assert_eq!((late_move, seen.unwrap()), (Err(StoreError), String::new()));
}

#[tokio::test]
async fn a_failed_commit_acknowledges_and_keeps_nothing_of_its_group() {
    let (store, lease) = store_with_games(1).await;
    let (step, broken, read) = tokio::join!(
        store.add_move(&lease, GameId(1), Move('t')),
        store.update(None, "UPDATE players SET class = NULL", ()),
        moves_of(&store, 1),
    );
    assert_eq!((step, broken, read.unwrap()), (Err(StoreError), Err(StoreError), String::new()));
    assert!(store.is_failing());
    assert_eq!(store.add_move(&lease, GameId(1), Move('e')).await, Ok(()));
    assert_eq!((moves_of(&store, 1).await.unwrap(), store.is_failing()), ("e".to_owned(), false));
}

#[tokio::test]
async fn only_old_games_of_absent_players_are_deleted() {
    let (store, lease) = store_with_games(650).await;
    store.update(None, "UPDATE games SET started = 0, touched = 0", ()).await.unwrap();
    store.add_move(&lease, GameId(1), Move('t')).await.unwrap();
    let deleted =
        store.delete_abandoned(Duration::from_hours(24), || HashSet::from([PlayerId(2)])).await;
    assert_eq!(deleted, Ok(648));
    assert!(moves_of(&store, 1).await.is_some() && moves_of(&store, 2).await.is_some());
    assert_eq!(moves_of(&store, 3).await, None);
}

#[test]
fn migrations_run_in_order_and_all_or_nothing() {
    let mut db = Connection::open_in_memory().unwrap();
    let version =
        |db: &Connection| db.query_one("PRAGMA user_version", [], |row| row.get::<_, i32>(0));
    let [first, second] =
        ["CREATE TABLE t (a); INSERT INTO t VALUES (7)", "ALTER TABLE t RENAME a TO b"];
    open::migrate(&mut db, 0, &[first]).unwrap();
    assert!(open::migrate(&mut db, 1, &[first, second, "nonsense"]).is_err());
    assert_eq!(version(&db), Ok(1));
    open::migrate(&mut db, 1, &[first, second]).unwrap();
    assert_eq!(
        (version(&db), db.query_one("SELECT b FROM t", [], |row| row.get(0))),
        (Ok(2), Ok(7))
    );
}
