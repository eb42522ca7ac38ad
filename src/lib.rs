mod class;
mod command;
mod config;
mod dungeon;
mod files;
mod game;
mod hub;
mod library;
mod metrics;
mod pace;
mod player;
mod session;
mod store;
mod text;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
