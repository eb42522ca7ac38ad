//! Honest players among rude ones. `QUESTLINE_SOAK_SECONDS` sets for how long.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::net::TcpStream;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::harness::*;

const HONEST: u64 = 20;
const SAMPLES: u32 = 10;

/// Plays accepted moves, and now and then drops the connection and resumes. Returns how many.
fn honest(server: &Server, number: u64, end: Instant) -> usize {
    let mut dice = Pcg32::seed_from_u64(number);
    let connect =
        || if number.is_multiple_of(3) { Bot::over_web(server.web) } else { server.bot() };
    let mut bot = connect();
    bot.ok(&format!("name Honest {number}"));
    bot.ok(["riders", "zork"][number as usize % 2]);
    let (code, mut moves) = (bot.code(), 0);
    while Instant::now() < end {
        let action = bot.last["actions"]
            .as_array()
            .unwrap()
            .choose(&mut dice)
            .and_then(|action| action.as_str());
        let line = action.unwrap_or("again").to_owned();
        bot.ok(&line);
        moves += 1;
        if dice.random_ratio(1, 100) {
            let state = bot.last["state"].clone();
            bot = connect();
            bot.ok(&format!("resume {code}"));
            assert_eq!(bot.last["state"], state);
        }
        sleep(Duration::from_millis(20));
    }
    moves
}

/// Sends without ever reading, lingers, and ends with a reset.
fn rude(server: &Server, number: u64, end: Instant) {
    let mut dice = Pcg32::seed_from_u64(1000 + number);
    while Instant::now() < end {
        let junk: Vec<u8> = (0..20_000).map(|_| dice.random()).collect();
        let (address, bytes) = match dice.random_range(0..8) {
            0 => (server.game, "help\n".repeat(20_000).into_bytes()),
            1 => (server.game, format!("say {}\n", "spam ".repeat(200)).repeat(100).into_bytes()),
            2 => (server.game, vec![b'a'; 1 << 20]),
            3 => (
                server.game,
                format!("watch Honest {}\n", dice.random_range(0..HONEST)).into_bytes(),
            ),
            4 => (
                server.game,
                format!("zork random\n{}", "hint\nr\nagain\n".repeat(20)).into_bytes(),
            ),
            5 => (server.game, junk),
            6 => (server.web, junk),
            _ => (server.web, b"GET / HTTP/1.1\r\n".to_vec()),
        };
        let mut socket = TcpStream::connect(address).unwrap();
        socket.set_write_timeout(Some(Duration::from_millis(200))).unwrap();
        let _ = socket.write_all(&bytes);
        sleep(Duration::from_millis(dice.random_range(0..800)));
        socket2::SockRef::from(&socket).set_linger(Some(Duration::ZERO)).unwrap();
    }
}

#[test]
fn honest_players_get_no_error_and_memory_and_descriptors_level_off() {
    let server = Server::start();
    let descriptors = || std::fs::read_dir(format!("/proc/{}/fd", server.pid())).unwrap().count();
    let (at_rest, length) =
        (descriptors(), Duration::from_secs(scale("QUESTLINE_SOAK_SECONDS", 5)));
    let (server, end) = (&server, Instant::now() + length);
    let (moves, samples) = scope(|scope| {
        let players: Vec<_> =
            (0..HONEST).map(|number| scope.spawn(move || honest(server, number, end))).collect();
        (0..12).for_each(|number| drop(scope.spawn(move || rude(server, number, end))));
        let sample = |_| {
            sleep(length / SAMPLES);
            (
                server.resident_kb(),
                descriptors(),
                server.path("data/questline.db-wal").metadata().unwrap().len() >> 10,
            )
        };
        let samples: Vec<_> = (0..SAMPLES).map(sample).collect();
        (players.into_iter().map(|player| player.join().unwrap()).sum::<usize>(), samples)
    });
    println!("{moves} honest lines; (resident KB, descriptors, log KB): {samples:?}");
    let (halfway, last) = (samples[samples.len() / 2], samples[samples.len() - 1]);
    assert!(last.0 < halfway.0 + 4096, "memory still grows");
    // The checkpointer opens its files on first use.
    eventually(|| (descriptors() <= at_rest + 2).then_some(()));
    crate::lacks!(server.log(), "ERROR");
}
