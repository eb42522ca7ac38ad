//! The commands that search, as a player waits for them.

use std::time::Instant;

use crate::player::Player;
use crate::server::Server;
use crate::{median, millis};

pub const ORDINARY: &str = "submit f1 = ['empty', 'sword', 'up', 'sword', 'monster'] \
    f2 = ['stones', 'monster', 'down', 'up', 'sword'] \
    f3 = ['prize', 'boss', 'monster', 'down', 'sword']";

/// Too big to search.
pub fn tangled() -> String {
    let rooms = "'sword', 'monster', 'sword', ".repeat(3);
    let middle: String = (2..9).map(|floor| format!("f{floor} = ['down', {rooms}'up'] ")).collect();
    format!("submit f1 = [{rooms}'up'] {middle}f9 = ['down', 'prize']")
}

pub async fn all() {
    for (measure, first, line, expected) in [
        ("hint", "zork", "hint", "Hint: right"),
        ("the first odds after start-up", "riders", "odds", "14.41%"),
        ("zork random", "me", "zork random", "Floor 1"),
        ("judging an ordinary dungeon", "me", ORDINARY, "par 23"),
        ("refusing one that is too big to search", "me", &tangled(), "too big"),
    ] {
        let mut times = Vec::new();
        for _ in 0..11 {
            let server = Server::fresh();
            let mut player = Player::connect(server.address).await;
            player.ask(format!("{first}\n").as_bytes()).await;
            let start = Instant::now();
            let reply = player.ask(format!("{line}\n").as_bytes()).await;
            times.push(millis(start.elapsed()));
            assert!(String::from_utf8_lossy(reply).contains(expected));
        }
        println!("  {measure}: {:.1} ms", median(times));
    }
}
