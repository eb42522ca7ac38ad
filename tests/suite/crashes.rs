//! SIGKILL in the middle of play. `QUESTLINE_KILLS` sets how often.

use std::collections::HashMap;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;

use crate::harness::*;

const PLAYERS: u64 = 16;

struct Player {
    name: String,
    code: String,
    /// Moves that got their reply, over all games.
    answered: usize,
    seen: Value,
    /// Sent, and never answered.
    in_flight: String,
    dice: Pcg32,
}

impl Player {
    /// The unanswered move may have been stored or not. Every other must have been.
    fn resume(&mut self, server: &Server, stored: usize) -> Bot {
        let bot = server.resumed(&self.code);
        let was_move = !["again", ""].contains(&&*self.in_flight);
        assert!(
            stored == self.answered || (was_move && stored == self.answered + 1),
            "{stored} of {}",
            self.answered
        );
        if stored == self.answered && self.in_flight != "again" {
            for field in ["screen", "state", "outcome", "actions"] {
                assert_eq!(
                    bot.last[field], self.seen[field],
                    "{} after {}",
                    self.name, self.in_flight
                );
            }
        }
        (self.answered, self.seen) = (stored, bot.last.clone());
        bot
    }

    fn play_until_killed(&mut self, mut bot: Bot) {
        loop {
            let actions = self.seen["actions"].as_array().unwrap();
            let action = actions.get(self.dice.random_range(0..actions.len().max(1)));
            self.in_flight = action.and_then(Value::as_str).unwrap_or("again").to_owned();
            let Some(reply) = bot.try_ask(&self.in_flight) else { return };
            assert_eq!(reply["ok"], true, "{reply}");
            (self.answered, self.seen) = (self.answered + usize::from(action.is_some()), reply);
        }
    }
}

#[test]
fn no_answered_move_is_lost_and_the_database_is_sound_after_every_kill() {
    let mut server = Server::with(NO_RATE_LIMITS);
    let mut players: Vec<_> = (0..PLAYERS)
        .map(|number| {
            let name = format!("Player {number}");
            let mut bot = server.named(&name);
            let (seen, code) = (bot.ask(["riders", "zork"][number as usize % 2]), bot.code());
            Player {
                name,
                code,
                answered: 0,
                seen,
                in_flight: String::new(),
                dice: Pcg32::seed_from_u64(number),
            }
        })
        .collect();
    let (kills, mut timing) = (scale("QUESTLINE_KILLS", 20), Pcg32::seed_from_u64(1));
    for round in 0..=kills {
        let mut stored = HashMap::<_, usize>::new();
        for game in server.export() {
            *stored.entry(game["player"].clone()).or_default() +=
                game["moves"].parse::<usize>().unwrap();
        }
        let bots: Vec<_> =
            players.iter_mut().map(|player| player.resume(&server, stored[&player.name])).collect();
        if round == kills {
            break;
        }
        std::thread::scope(|scope| {
            for (player, bot) in players.iter_mut().zip(bots) {
                scope.spawn(|| player.play_until_killed(bot));
            }
            // Now and then long enough for a checkpoint to be under way.
            let millis = if round % 5 == 4 { 90..130 } else { 5..40 };
            std::thread::sleep(Duration::from_millis(timing.random_range(millis)));
            server.kill();
        });
        server.restart();
        assert_eq!(
            server.database().query_one("PRAGMA integrity_check", [], |row| row.get(0)),
            Ok("ok".to_owned())
        );
    }
    let answered: usize = players.iter().map(|player| player.answered).sum();
    assert!(answered as u64 > kills, "hardly any play");
    println!("{kills} kills, {answered} moves, none lost");
}
