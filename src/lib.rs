//! Questline: two small games for telnet, netcat and the browser.
//!
//! This library exists for the `questline` binary, and exports only [`run`]. Each module may use
//! those below it, and none above:
//!
//! | Module | Its job |
//! |---|---|
//! | `cli` | the subcommands |
//! | `server` | listen, admit, spawn, drain |
//! | `net` | the telnet codec, ANSI and JSON rendering, TCP, standard I/O, the web |
//! | `session` | one visitor, one file a screen |
//! | `hub`, `store`, `library` | who is here; SQLite; the dungeon folder |
//! | `class`, `config`, `metrics`, `player` | values that the layers above share |
//! | `dungeon` | reading and judging students' files |
//! | `game` | the games, their dice and their records |
//! | `command`, `files`, `pace`, `text` | command tables; careful file access; rate limits; prose |

mod class;
mod cli;
mod command;
mod config;
mod dungeon;
mod files;
#[cfg(fuzzing)]
pub mod fuzz;
mod game;
mod hub;
mod library;
mod metrics;
mod net;
mod pace;
mod player;
mod server;
mod session;
mod store;
mod text;

pub use cli::run;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
