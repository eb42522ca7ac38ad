//! Whole games as a player sees them, and the size of every screen.

use crate::harness::*;

/// The screens of `questline play`, each after the command that led to it.
fn transcript(args: &[&str], commands: &str) -> String {
    let commands: Vec<_> = commands.split(' ').collect();
    let run = questline(&[&["play"], args].concat(), &commands.join("\n"));
    let prompt = format!("{}> ", args[0]);
    let screens = run.out.split(&prompt).zip(commands.into_iter().chain([""]));
    screens
        .map(|(screen, command)| format!("{screen}{prompt}{command}\n"))
        .collect::<String>()
        .replace('\r', "")
}

fn riders(seed: &str, commands: &str) -> String {
    transcript(&["riders", seed], commands)
}

#[test]
fn every_ending_of_riders() {
    insta::assert_snapshot!("riders_win", riders("33", "1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2"));
    insta::assert_snapshot!("riders_monster", riders("1", "1 2"));
    insta::assert_snapshot!("riders_dragon", riders("3", "1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2"));
    insta::assert_snapshot!("riders_torched", riders("1", "2 1 1 1 1 1 1 1 1 1 1 odds 2 2"));
}

#[test]
fn every_ending_of_zork() {
    insta::assert_snapshot!(
        "zork_win",
        transcript(&["zork"], &format!("l u d g f run pocket hint {CLASSIC_WIN} l"))
    );
    insta::assert_snapshot!("zork_monster", transcript(&["zork"], "r r u l l r f"));
    insta::assert_snapshot!("zork_boss", transcript(&["zork"], "r g r r g l u r u l f l f"));
    insta::assert_snapshot!("zork_caught", transcript(&["zork", "17"], "r r run r run run"));
}

#[test]
fn every_screen_fits_80_by_24_and_any_width_that_is_asked_for() {
    let server = Server::with(NO_RATE_LIMITS);
    let hall = "'empty', ".repeat(10);
    let middle: String = (2..9).map(|floor| format!("f{floor} = ['down', {hall}'up']\n")).collect();
    server.add_dungeon(
        "huge.py",
        &format!("f1 = ['sword', {hall}'up']\n{middle}f9 = ['down', 'monster', 'prize']"),
    );
    let general = "help,look,who,me,nonsense,help look";
    let script = format!(
        "zork huge,{general},hint,lobby,{general},scores,dungeons,zork,{general},{},record,{general},\
         lobby,race zork huge,standings,lobby,riders 7,{general},odds,{}record,lobby,submit,cancel,host {},{general},roster",
        CLASSIC_WIN.replace(' ', ","),
        "1,2,".repeat(12),
        server.key(),
    );
    let _others: Vec<_> = (0..14).map(|_| server.client()).collect();
    for width in [80, 40, 20] {
        let mut client = server.client();
        client.send("mute");
        client.send(&format!("width {width}"));
        for line in script.split(',') {
            let screen = client.send(line);
            assert!(screen.lines().all(|row| row.len() <= width), "{line}:\n{screen}");
            assert!(width < 80 || screen.lines().count() <= 24, "{line}:\n{screen}");
        }
    }
}
