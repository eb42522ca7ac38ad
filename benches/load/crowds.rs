//! Crowds that do something other than play: arrive together, chat, and watch.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::task::JoinSet;

use crate::player::{Game, Player};
use crate::server::Server;
use crate::{median, millis, play, quantile};

const REPEATS: usize = 200;

pub async fn all() {
    let full = play::round(Server::fresh(), 19_000, Some(Duration::from_secs(1)), 10).await;
    println!(
        "  19,000 players at a line a second: {:.0} moves a second, p50 {:.2} ms, \
         p99 {:.2} ms, {:.2} KB each",
        full.moves_per_second, full.p50, full.p99, full.kb_per_player
    );
    let mut rushes = Vec::new();
    for _ in 0..5 {
        rushes.push(arrive_together(10_000).await);
    }
    println!("  10,000 arriving together: all in a stored game after {:.0} ms", median(rushes));
    chat(1000).await;
    watch(500).await;
}

async fn arrive_together(size: usize) -> f64 {
    let (server, start) = (Server::fresh(), Instant::now());
    let arrive = async |address| {
        let mut player = Player::connect(address).await;
        player.begin(Game::Riders).await;
        player
    };
    let _players =
        (0..size).map(|_| arrive(server.address)).collect::<JoinSet<_>>().join_all().await;
    millis(start.elapsed())
}

async fn audience(server: &Server, size: usize, line: &[u8]) -> Vec<Player> {
    let mut audience = join_all((0..size).map(|_| Player::connect(server.address))).await;
    join_all(audience.iter_mut().map(|member| member.ask(line))).await;
    audience
}

async fn chat(size: usize) {
    let server = Server::fresh();
    let mut lobby = audience(&server, size, b"look\n").await;
    let mut speaker = lobby.pop().unwrap();
    let mut times = Vec::new();
    for _ in 0..REPEATS {
        let start = Instant::now();
        speaker.ask(b"say Hello, everyone\n").await;
        join_all(
            lobby
                .iter_mut()
                .map(|member| member.read_until(|heard| heard.ends_with(b"everyone\r\n"))),
        )
        .await;
        times.push(millis(start.elapsed()));
    }
    println!("  chat with 1,000 in the lobby: heard by all after {}", spread(&times));
}

async fn watch(size: usize) {
    let server = Server::fresh();
    let mut player = Player::connect(server.address).await;
    player.ask(b"name Star\n").await;
    player.begin(Game::Zork).await;
    for size in [0, size] {
        let mut watchers = audience(&server, size, b"watch Star\n").await;
        let (mut answered, mut seen) = (Vec::new(), Vec::new());
        for _ in 0..REPEATS {
            let start = Instant::now();
            player.step().await;
            answered.push(millis(start.elapsed()));
            let has_status = |screen: &[u8]| {
                screen
                    .rsplit(|byte| *byte == b'\n')
                    .nth(1)
                    .is_some_and(|line| line.starts_with(b"Floor"))
            };
            join_all(watchers.iter_mut().map(|watcher| watcher.read_until(has_status))).await;
            seen.push(millis(start.elapsed()));
        }
        println!(
            "  {size} watching one game: answered after {}, seen by all after {}",
            spread(&answered),
            spread(&seen)
        );
    }
}

fn spread(times: &[f64]) -> String {
    let [p50, p99] = [0.5, 0.99].map(|share| quantile(times.iter().copied(), share));
    format!("{p50:.2} ms (p99 {p99:.2})")
}
