//! What is stored, and what happens when storage goes wrong.

use std::fs;

use crate::harness::*;
use crate::has;

#[test]
fn a_visitor_who_only_connects_stores_nothing() {
    let server = Server::start();
    server.named("Ada").play("who help scores dungeons mute quit");
    Bot::over_web(server.web).ok("quit");
    assert_eq!(
        server.database().query_one("SELECT count(*) FROM players", [], |row| row.get(0)),
        Ok(0)
    );
}

#[test]
fn neither_a_code_nor_an_address_is_stored() {
    let server = Server::start();
    let mut player = server.named("Ada Lovelace");
    player.play("zork r");
    let (code, stored) = (player.code(), server.stored_bytes());
    assert!(stored.contains("Ada Lovelace"));
    assert!(
        [&code, &code.replace('-', ""), "127.0.0.1"].iter().all(|secret| !stored.contains(*secret))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_a_move_is_refused_and_play_goes_on_once_there_is_room() {
    let mut server = Server::start();
    let mut player = server.bot();
    player.ok("riders 7");
    player.play("t e");
    let code = player.code();

    server.limit_files(1);
    for _ in 0..3 {
        let refusal = player.refused("t");
        has!(refusal, "could not be saved", "limit on file sizes", "Space 2 of 28");
        crate::lacks!(refusal, "You roll");
    }
    has!(player.refused("again"), "could not be saved", "Space 2 of 28");
    assert_eq!(server.get("/healthz", "").0, 503);
    let mut player = server.resumed(&code);

    server.limit_files(rlimit::INFINITY);
    has!(player.ok("t"), "You roll a 2");
    assert_eq!(server.get("/healthz", "").0, 200);
    server.restart();
    has!(server.resumed(&code).ok("look"), "Space 4 of 28", "Dragon Slayer");
}

fn try_to_serve(server: &Server) -> Run {
    questline(
        &["serve", "--listen", "127.0.0.1:0", "--no-web", "--no-ssh", "--data", &server.data()],
        "",
    )
}

#[test]
fn a_second_server_on_the_same_folder_is_refused() {
    let server = Server::start();
    let run = try_to_serve(&server);
    assert_eq!(run.code, Some(1));
    has!(run.err, "another Questline server", "--data");
    server.bot().play("zork r");
}

#[test]
fn a_damaged_foreign_or_newer_database_is_refused_and_left_untouched() {
    let mut server = Server::start();
    server.bot().play("zork r");
    server.stop("TERM");
    let path = server.path("data/questline.db");
    let sound = fs::read(&path).unwrap();
    let patched =
        |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    let page = usize::from(u16::from_be_bytes([sound[16], sound[17]]));
    for (file, cause) in [
        (b"These are my notes, not a database.".to_vec(), "damaged"),
        (b"x".to_vec(), "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (patched(sound.len() - page, &[0xaa; 200]), "damaged"),
        (patched(68, b"Else"), "not a Questline database"),
        (patched(60, &99_u32.to_be_bytes()), "newer release"),
    ] {
        fs::write(&path, &file).unwrap();
        for run in [try_to_serve(&server), questline(&["export", "--data", &server.data()], "")] {
            assert_eq!(run.code, Some(1));
            has!(run.err, cause, "questline.db", "untouched");
        }
        assert!(fs::read(&path).unwrap() == file, "the file was changed");
    }
}

#[test]
fn a_database_cut_short_after_a_crash_is_refused_and_keeps_its_log() {
    let mut server = Server::start();
    server.bot().play("zork r");
    server.kill();
    let read_log = || fs::read(server.path("data/questline.db-wal")).unwrap();
    let log = read_log();
    for file in ["", "These are my notes."] {
        fs::write(server.path("data/questline.db"), file).unwrap();
        for run in [try_to_serve(&server), questline(&["export", "--data", &server.data()], "")] {
            has!(run.err, "damaged", "untouched");
        }
        assert!(read_log() == log, "the log was changed");
    }
    fs::rename(server.path("data/questline.db"), server.path("moved-away.db")).unwrap();
    server.restart();
    server.bot().play("zork r");
}

#[test]
fn a_copy_of_the_database_file_after_a_stop_is_a_whole_backup() {
    let mut server = Server::start();
    let mut player = server.bot();
    player.play("zork r g");
    let code = player.code();
    server.stop("INT");
    let mut restored = Server::stopped("", "");
    fs::create_dir(restored.data()).unwrap();
    fs::copy(server.path("data/questline.db"), restored.path("data/questline.db")).unwrap();
    restored.restart();
    has!(restored.resumed(&code).ok("look"), "Pocket: sword");
}

#[test]
fn abandoned_games_are_deleted_and_finished_ones_are_kept() {
    let mut server = Server::with("[limits]\nabandoned_days = 0.00000001");
    let mut player = server.bot();
    player.play("zork r r r r f lobby riders t");
    let code = player.code();
    server.stop("TERM");
    server.restart();
    eventually(|| server.log().contains("deleted abandoned games").then_some(()));
    assert_eq!(server.export().iter().map(|game| &*game["outcome"]).collect::<Vec<_>>(), ["lost"]);
    assert_eq!(server.resumed(&code).last["screen"], "lobby");
}
