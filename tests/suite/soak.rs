//! Honest players among rude ones, in two classes of an upgraded school.
//! `QUESTLINE_SOAK_SECONDS` sets for how long.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::net::TcpStream;
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::frozen::two_classes_after_an_upgrade;
use crate::harness::*;

const PAIRS: usize = 10;
const SAMPLES: u32 = 10;

/// Every other pair is a party.
fn seat_pair(server: &Server, number: usize, join_code: &str) -> [String; 2] {
    let [mut first, mut second] = [(); 2].map(|()| server.bot());
    drop([&mut first, &mut second].map(|bot| bot.ok(join_code)));
    let (name, game) = (first.name(), ["riders", "zork"][number / 2 % 2]);
    if number.is_multiple_of(2) {
        first.ok(&format!("party {game}"));
        second.ok(&format!("join {name}"));
        first.ok("start");
    } else {
        drop([&mut first, &mut second].map(|bot| bot.ok(game)));
    }
    [first.code(), second.code()]
}

/// Plays the moves on offer, and now and then drops the connection and resumes. Returns how many.
fn honest(server: &Server, number: usize, code: &str, end: Instant) -> usize {
    let mut dice = Pcg32::seed_from_u64(number as u64);
    let resume = || {
        let mut bot = server.bot_number(number);
        bot.ok(code);
        bot
    };
    let (mut bot, mut moves) = (resume(), 0);
    let is_in_party = bot.last["state"]["party"].is_array();
    while Instant::now() < end {
        let action = bot.last["actions"].as_array().unwrap().choose(&mut dice);
        let otherwise = if bot.last["outcome"].is_null() { "look" } else { "again" };
        let line = action.and_then(|action| action.as_str()).unwrap_or(otherwise).to_owned();
        let reply = bot.ask(&line);
        // In a party, the other may have been quicker.
        assert!(reply["ok"] == true || is_in_party, "{reply}");
        crate::lacks!(reply, "could not be");
        moves += 1;
        if dice.random_ratio(1, 100) {
            bot = resume();
            assert!(bot.last["state"] == reply["state"] || is_in_party);
        }
        sleep(Duration::from_millis(20));
    }
    moves
}

/// Sends without ever reading, lingers, and ends with a reset.
fn rude(server: &Server, number: u64, join_code: &str, end: Instant) {
    let code = word_after(&server.bot().ok(join_code), "Resume code:");
    let mut dice = Pcg32::seed_from_u64(1000 + number);
    while Instant::now() < end {
        let junk: Vec<u8> = (0..20_000).map(|_| dice.random()).collect();
        let (address, bytes) = match dice.random_range(0..8) {
            0 => (server.game, "help\n".repeat(20_000).into_bytes()),
            1 => (server.game, format!("say {}\n", "spam ".repeat(200)).repeat(100).into_bytes()),
            2 => (server.game, vec![b'a'; 1 << 20]),
            3 => (server.ssh, junk),
            4 => (
                server.game,
                format!("zork random\n{}", "hint\nr\nagain\n".repeat(20)).into_bytes(),
            ),
            5 => (server.game, junk),
            6 => (server.web, junk),
            _ => (server.web, b"GET / HTTP/1.1\r\n".to_vec()),
        };
        let way_in =
            if address == server.game { format!("{code}\nlobby\n") } else { String::new() };
        let mut socket = TcpStream::connect(address).unwrap();
        socket.set_write_timeout(Some(Duration::from_millis(200))).unwrap();
        let _ = socket.write_all(&[way_in.into_bytes(), bytes].concat());
        sleep(Duration::from_millis(dice.random_range(0..800)));
        socket2::SockRef::from(&socket).set_linger(Some(Duration::ZERO)).unwrap();
    }
}

#[test]
fn honest_players_get_no_error_and_memory_and_descriptors_level_off() {
    let (server, join_codes) = two_classes_after_an_upgrade("");
    let descriptors = || std::fs::read_dir(format!("/proc/{}/fd", server.pid())).unwrap().count();
    let (at_rest, length) =
        (descriptors(), Duration::from_secs(scale("QUESTLINE_SOAK_SECONDS", 5)));
    let (server, end) = (&server, Instant::now() + length);
    let (moves, samples) = scope(|scope| {
        let codes =
            (0..PAIRS).flat_map(|pair| seat_pair(server, pair, &join_codes[pair * 2 / PAIRS]));
        let play = |(number, code): (usize, String)| {
            scope.spawn(move || honest(server, number, &code, end))
        };
        let players: Vec<_> = codes.enumerate().map(play).collect();
        let join_code = &join_codes[0];
        (0..12).for_each(|number| drop(scope.spawn(move || rude(server, number, join_code, end))));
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
