//! What version 1 stored and printed. The files in `tests/frozen` are never regenerated: if one of
//! these tests fails, it is users' data that no longer opens.

use crate::harness::*;
use crate::{has, lacks};

/// The database was left by a kill, with moves still in its journal.
fn server_on_version_1() -> Server {
    let mut server = Server::stopped("", "");
    std::fs::create_dir(server.data()).unwrap();
    std::fs::copy("tests/frozen/v1.db", server.path("data/questline.db")).unwrap();
    std::fs::write(server.path("config.toml"), "[limits]\nabandoned_days = 0").unwrap();
    server.restart();
    server
}

#[test]
fn players_of_version_1_resume_with_their_settings_games_and_scores() {
    let server = server_on_version_1();
    let mut ada = server.resumed("109KD-P8HZN");
    has!(ada.ok("look"), "The dragon is 24 spaces ahead", "Dragon Slayer");
    has!(ada.ok("explore"), "HP: 6", "Attack: 6 + 6 = 12");
    has!(ada.ok("me"), "You are Ada, with 2 wins in 4 games");
    has!(ada.play("lobby scores"), "1. Ada 0 wins in 1 game", "1. Ada 25 moves");
    has!(ada.ok("dungeons"), "par 3");
    ada.ok("zork cave");
    has!(ada.play("r r d l f l"), "Par is 8: a perfect game", "you win");
}

#[test]
fn classes_races_and_switches_of_version_1_are_as_they_were() {
    let server = server_on_version_1();
    let mut host = server.host();
    has!(host.ok("look"), "class 2", "joining is locked", "chat is off");
    has!(host.ok("standings"), "1st Bob 2 attempts 12 moves - Cy 1 attempt 1 move");
    has!(host.ok("roster"), "disconnected, muted");
    has!(server.resumed("76ZQN-KAMPK").play("g r r d l f l"), "You finish the race 2nd");
    host.ok("reopen 1");
    has!(server.resumed("Q3GMQ-SDP25").ok("me"), "Amber Heron (Zoë Müller to the host)");
    let outcomes: Vec<_> = server
        .export()
        .into_iter()
        .map(|game| format!("{} {}", game["outcome"], game["moves"]))
        .collect();
    assert_eq!(
        outcomes.join(", "),
        "won 23, won 20, lost 6, won 25, resigned 0, unfinished 0, unfinished 2, lost 4, won 8, won 8, unfinished 3"
    );
}

#[test]
fn records_of_version_1_end_as_they_did() {
    let replay = |name| questline(&["replay", &format!("tests/frozen/{name}.txt")], "").out;
    has!(replay("riders-won"), "Attack: 5 + 7 = 12", "XP: 9", "you win");
    has!(replay("zork-classic-won"), "Floor 3, room 1 | Here: prize", "you win");
    let caught = replay("zork-caught");
    has!(caught, "Floor 1, room 3 | Here: monster", "6 moves", "you lose");
    lacks!(caught, "you win");
}
