//! Whether the server slows as its database grows. The games in it are really played.

use std::path::Path;
use std::time::Instant;

use tokio::task::JoinSet;

use crate::player::{Game, Player};
use crate::server::{Server, data_folder};
use crate::{median, millis, report};

const AT_ONCE: usize = 1000;
/// For each player: one of Zork, eight of Riders, and one left unfinished.
const GAMES_EACH: usize = 10;
const ROUNDS: usize = 21;
const RESUMES: usize = 40;

pub async fn compare() {
    let folders = [data_folder(), data_folder()];
    let codes = [fill(folders[0].path(), 1_000_000).await, fill(folders[1].path(), 100_000).await];
    let mut times = [(); 3].map(|()| [Vec::new(), Vec::new()]);
    for round in 0..ROUNDS {
        for size in 0..2 {
            let codes = codes[size].iter().skip(round).step_by(codes[size].len() / RESUMES);
            for (series, time) in times.iter_mut().zip(measure(folders[size].path(), codes).await) {
                series[size].push(time);
            }
        }
    }
    for (measure, [large, small]) in ["start-up", "resume", "scores"].into_iter().zip(times) {
        report(&format!("{measure} (ms), 1,000,000 games against 100,000"), &large, &small);
    }
    let bytes = folders[0].path().join("questline.db").metadata().unwrap().len();
    println!("  size of a million games: {} MB", bytes >> 20);
}

/// Start-up lasts until a first game has been stored.
async fn measure(folder: &Path, codes: impl Iterator<Item = &String>) -> [f64; 3] {
    let start = Instant::now();
    let server = Server::on(folder);
    Player::connect(server.address).await.begin(Game::Riders).await;
    let start_up = millis(start.elapsed());
    let (mut resumes, mut scores) = (Vec::new(), Vec::new());
    for code in codes {
        let mut player = Player::connect(server.address).await;
        for (line, expected, times) in [
            ("scores\n", " wins in ", &mut scores),
            (&format!("resume {code}\n"), "Welcome back", &mut resumes),
        ] {
            let start = Instant::now();
            let reply = player.ask(line.as_bytes()).await;
            times.push(millis(start.elapsed()));
            assert!(String::from_utf8_lossy(reply).contains(expected));
        }
    }
    server.stop();
    [start_up, median(resumes), median(scores)]
}

/// Returns the players' resume codes.
pub async fn fill(folder: &Path, games: usize) -> Vec<String> {
    let server = Server::on(folder);
    let seat = async |address, players| {
        let mut codes = Vec::new();
        for _ in 0..players {
            codes.push(career(Player::connect(address).await).await);
        }
        codes
    };
    let seats: JoinSet<_> =
        (0..AT_ONCE).map(|_| seat(server.address, games / GAMES_EACH / AT_ONCE)).collect();
    let codes = seats.join_all().await.concat();
    server.stop();
    codes
}

async fn career(mut player: Player) -> String {
    player.begin(Game::Zork).await;
    for number in 1..GAMES_EACH {
        while !player.is_finished() {
            player.step().await;
        }
        if number == 1 {
            player.ask(b"lobby\n").await;
            player.begin(Game::Riders).await;
        } else {
            player.step().await;
        }
    }
    let me = String::from_utf8_lossy(player.ask(b"me\n").await).into_owned();
    me.split_once("Resume code: ").unwrap().1[..11].to_owned()
}
