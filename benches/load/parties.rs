//! A thousand parties of four in Zork, each making a move a second.

use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::join_all;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use crate::player::Player;
use crate::server::Server;
use crate::{median, millis, report};

const PARTIES: usize = 1000;
const SIZE: usize = 4;
const ROUNDS: usize = 5;
const MOVES: usize = 8;

pub async fn all() {
    let [mut answered, mut seen, mut memory] = [(); 3].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        let server = Server::fresh();
        sleep(Duration::from_millis(200)).await;
        let idle_kb = server.resident_kb();
        let forming = futures_util::stream::iter(0..PARTIES).map(|number| form(&server, number));
        let parties: Vec<_> = forming.buffer_unordered(50).collect().await;
        let (origin, mut tasks) = (Instant::now(), JoinSet::new());
        for (number, party) in parties.into_iter().enumerate() {
            tasks.spawn(play(
                party,
                origin + Duration::from_secs_f64(number as f64 / PARTIES as f64),
            ));
        }
        let results = tasks.join_all().await;
        memory.push((server.resident_kb() - idle_kb) / (PARTIES * SIZE) as f64);
        let times = || results.iter().flat_map(|(_, times)| times);
        answered.push(median(times().map(|[answered, _]| *answered)));
        seen.push(median(times().map(|[_, seen]| *seen)));
    }
    report("a move seen by all (p50, ms), against the mover's own reply", &seen, &answered);
    println!("  resident for each player: {:.2} KB", median(memory));
}

async fn form(server: &Server, number: usize) -> Vec<Player> {
    let mut party = join_all((0..SIZE).map(|_| Player::connect(server.address))).await;
    party[0].send_until(&format!("name Opener {number}\nparty zork\n"), b"party> ").await;
    for member in &mut party[1..] {
        member.send_until(&format!("join Opener {number}\n"), b"party> ").await;
    }
    party[0].send_until("start\n", b"zork> ").await;
    join_all(party[1..].iter_mut().map(|member| member.send_until("", b"Pocket: empty\r\n"))).await;
    party
}

/// Gives for each move when its maker was answered, and when all the others had heard of it.
async fn play(mut party: Vec<Player>, first: Instant) -> (Vec<Player>, Vec<[f64; 2]>) {
    let mut times = Vec::new();
    for number in 0..MOVES {
        sleep_until(first + Duration::from_secs(number as u64)).await;
        party.rotate_left(1);
        let (mover, others) = party.split_first_mut().unwrap();
        let (line, sent) = (if number < SIZE { "r\n" } else { "l\n" }, Instant::now());
        let answered = async {
            mover.send_until(line, b"zork> ").await;
            millis(sent.elapsed())
        };
        let seen = async {
            join_all(others.iter_mut().map(|other| other.send_until("", b".\r\n"))).await;
            millis(sent.elapsed())
        };
        times.push(tokio::join!(answered, seen).into());
    }
    (party, times)
}
