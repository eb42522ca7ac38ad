//! The line editor in a session: who gets it, and what Tab offers.

use socket2::SockRef;

use crate::harness::*;
use crate::{has, lacks};

const WILL_ECHO: &[u8] = b"\xff\xfb\x01";
const WONT_ECHO: &[u8] = b"\xff\xfc\x01";
const XTERM: &[u8] = b"\xff\xfb\x18\xff\xfa\x18\0XTERM\xff\xf0";
const DO_ECHO: &[u8] = b"\xff\xfd\x01\xff\xfd\x03";

fn terminal(server: &Server) -> Terminal {
    let terminal = Terminal::over(Login::in_terminal("xterm", 40).connect(server), 40);
    terminal.ends_with(&["lobby>"]);
    terminal
}

/// A telnet client that has agreed to our echoing.
fn echoed(server: &Server) -> Client {
    let mut client = server.client();
    client.write(XTERM).up_to_any(&[WILL_ECHO]);
    client.write(DO_ECHO).up_to("\x1b[?2004h");
    client
}

#[test]
fn chat_appears_above_the_line_and_up_recalls() {
    let server = Server::start();
    let (mut bob, mut ada) = (server.named("Bob"), terminal(&server));
    ada.press("say hello everyb").ends_with(&["lobby> say hello everyb"]);
    bob.ok("say hi");
    ada.ends_with(&[
        "Which game will it be? Type its number.",
        "[Bob] hi",
        "lobby> say hello everyb",
    ]);
    ada.press("ody\r").ends_with(&["[Breezy Badger] hello everybody", "lobby>"]);
    ada.press("\x1b[A").ends_with(&["lobby> say hello everybody"]);
    ada.press("\x03\x03").ends_with(&["(To leave, type quit.)", "lobby>"]);
    assert!(ada.screen().bracketed_paste());
    ada.press("\x04").shows("Goodbye");
    assert!(!ada.screen().bracketed_paste());
}

#[test]
fn tab_completes_commands_and_what_they_take() {
    let server = Server::start();
    let (_ann, _anna) = (server.named("Mary Ann"), server.named("Mary Beth"));
    let mut terminal = terminal(&server);
    for (typed, line) in [
        ("dun\t", "dungeons"),
        ("whis\tm\ta\thi", "whisper Mary Ann hi"),
        ("party z\t", "party zork"),
        ("help sco\t", "help scores"),
        ("color of\t", "color off"),
        ("say well done mary b\t", "say well done Mary Beth"),
    ] {
        terminal.press(&format!("\x15{typed}")).ends_with(&[&format!("lobby> {line}")]);
    }
    terminal.press("\x15ra\t\t").ends_with(&["race, races", "lobby> race"]);
}

#[test]
fn tab_shows_nothing_of_a_class_at_the_gate_and_no_real_name_within() {
    let server = Server::classroom();
    let _ada = server.student("Ada Byron");
    let mut terminal = Terminal::over(Login::in_terminal("xterm", 40).connect(&server), 40);
    terminal.press("'a\t!").ends_with(&["code> 'a!"]);
    terminal
        .press(&format!("\x15{}\rwatch a\t", server.join_code()))
        .ends_with(&["lobby> watch Amber Heron"]);
}

#[test]
fn a_pasted_program_arrives_whole() {
    let server = Server::start();
    let mut terminal = terminal(&server);
    let program = format!("{TINY_DUNGEON}\rif x:\r\tend\r\tquit\r");
    terminal.press(&format!("submit\r{program}\x1b[200~{program}\x1b[201~end\r")).shows("par 5");
    terminal.press("lobby\rsubmit ").ends_with(&["lobby> submit"]);
    terminal.press("\x1b[200~# A comment\rf1 = ['empty', 'prize']\r\x1b[201~end\r").shows("par 1");
}

#[test]
fn telnet_is_echoed_only_once_it_has_agreed_and_a_script_gets_one_prompt_a_line() {
    let server = Server::start();
    let mut undecided = server.client();
    undecided.write(XTERM).up_to_any(&[WILL_ECHO]);
    lacks!(undecided.write(b"rules\r\n").reply(), "rules\r\n");
    drop(undecided);
    let all = echoed(&server).write(b"rules\r\0\r\0rules\r\nquit\r\n").rest();
    assert_eq!((all.matches("rules\r\n").count(), all.matches("lobby> ").count()), (2, 3));
}

#[test]
fn edit_off_reader_on_and_json_give_telnet_its_own_editing_back() {
    let server = Server::start();
    for (off, on) in [("edit off", "edit on"), ("reader on", "reader off")] {
        let mut client = echoed(&server);
        assert!(contains(&client.write(format!("{off}\r\0").as_bytes()).reply_bytes(), WONT_ECHO));
        lacks!(client.write(b"\xff\xfe\x01\xff\xfe\x03rules\r\n").reply(), "rules\r\n");
        assert!(contains(&client.write(format!("{on}\r\n").as_bytes()).reply_bytes(), WILL_ECHO));
    }
    let mut client = echoed(&server);
    assert!(contains(&client.write(b"json\r\0").up_to_any(&["\n{"]), WONT_ECHO));
    let rest = client.write(b"\xff\xfe\x01\xff\xfe\x03who\r\nquit\r\n").rest();
    assert!(rest.is_ascii() && rest.lines().skip(1).all(|line| line.starts_with('{')), "{rest}");
}

#[test]
fn the_config_can_turn_the_editor_off_and_a_player_on_again() {
    let server = Server::with("[terminal]\nedit = false");
    let mut client = server.client();
    assert!(!contains(&client.write(XTERM).write(b"look\r\n").reply_bytes(), WILL_ECHO));
    assert!(contains(&client.write(b"edit on\r\n").reply_bytes(), WILL_ECHO));
    let mut ssh = terminal(&server);
    ssh.press("whx\x7fo\x1b[D!").ends_with(&["lobby> who!"]);
}

#[test]
fn a_synch_spoils_no_command() {
    let server = Server::start();
    let mut client = server.client();
    client.write(b"\xff\xfb\x1flook\r\n").reply();
    SockRef::from(&client.socket).send_out_of_band(b"\xff").unwrap();
    has!(client.write(b"\xf2rules\r\n").reply(), "rules zork");
    SockRef::from(&client.socket).send_out_of_band(b"\xff\xf2").unwrap();
    has!(client.write(b"rules\r\n").reply(), "rules zork");
}

#[test]
fn closing_the_servers_terminal_says_goodbye_unless_it_runs_under_nohup() {
    // These tests may run under `nohup` themselves, and a server would inherit that.
    let mut server = Server::stopped("", r#"exec env --default-signal=HUP "$0" "$@""#);
    server.restart();
    let mut client = server.client();
    assert_eq!(server.stop("HUP"), Some(0));
    has!(client.rest(), "shutting down");

    let mut server = Server::stopped("", "trap '' HUP");
    server.restart();
    server.signal("HUP");
    server.bot().play("zork r l r");
    lacks!(server.log(), "shutting down");
}
