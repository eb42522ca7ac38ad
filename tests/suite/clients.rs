//! What real clients send and need, over real sockets. The codec's own tests have the rest.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use crate::harness::*;
use crate::{has, lacks};

#[test]
fn netcat_sees_only_ascii_lines_that_end_in_cr_lf() {
    let server = Server::start();
    let mut client = Client::connect(server.game);
    client.write(b"help\nwho\n1\n1\n2\nlobby\n2\nr\nme\nquit\n");
    let all = client.rest();
    has!(all, "Which game will it be? Type its number.\r\nlobby> ", "Goodbye");
    assert!(all.replace("\r\n", "").bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{all}");
}

#[test]
fn a_half_close_gets_every_reply_and_then_the_end() {
    let server = Server::start();
    let mut client = server.client();
    client.write(b"1\n1\n\nlook").socket.shutdown(Shutdown::Write).unwrap();
    assert_eq!(client.rest().matches("riders> ").count(), 4);
}

#[test]
fn a_script_past_the_burst_loses_no_line() {
    let server = Server::with("[limits]\nlines_per_second = 500");
    let mut client = server.client();
    client.write("\n".repeat(400).as_bytes()).write(b"quit\n");
    assert_eq!(client.rest().matches("lobby> ").count(), 400);
}

#[test]
fn a_telnet_client_is_probed_and_then_gets_its_width_color_and_marks() {
    let server = Server::start();
    let mut client = server.client();
    assert!(client.write(b"who\r\n").reply_bytes().starts_with(b"\xff\xfd\x1f\r   \r"));
    client.write(b"\xff\xfb\x1f\xff\xfa\x1f\0\x28\0\x18\xff\xf0\xff\xfb\x18");
    let narrow = client.write(b"help\r\n").reply_bytes();
    assert!(contains(&narrow, b"\xff\xfa\x18\x01\xff\xf0") && !narrow.contains(&0x1b));
    assert!(String::from_utf8_lossy(&narrow).lines().skip(1).all(|line| line.len() <= 40));
    let colored = client.write(b"\xff\xfa\x18\0XTERM\xff\xf0look\r\n").reply_bytes();
    assert!(colored.starts_with(b"\xff\xf9") && colored.contains(&0x1b));
    assert!(!client.write(b"color off\r\n").reply_bytes().contains(&0x1b));
}

#[test]
fn ctrl_c_is_answered_ahead_of_any_text_each_time() {
    let server = Server::start();
    let mut client = server.client();
    for mark_of_last_prompt in [&b""[..], b"\xff\xf9"] {
        let reply = client.write(b"\xff\xf4\xff\xfd\x06look\r\n").reply_bytes();
        assert!(reply.starts_with(&[mark_of_last_prompt, b"\xff\xfb\x06"].concat()), "{reply:?}");
    }
}

#[test]
fn latin_1_and_escape_sequences_reach_others_as_clean_text() {
    let server = Server::start();
    let (mut speaker, mut listener) = (server.client(), server.client());
    speaker.write(b"say caf\xe9\nsay hi\x1b[A\x1b[2Jthere\xe2\x80\xae\xc2\x9b!\n");
    has!(listener.up_to("!\r\n"), "] café\r\n", "] hithere!\r\n");
}

#[test]
fn a_web_request_gets_one_hint_and_no_header_runs() {
    let server = Server::start();
    let mut client = server.client();
    let rest = client.write(b"GET / HTTP/1.1\r\nHost: x\r\n\r\nriders\r\n").rest();
    has!(rest, "This port is for telnet");
    lacks!(rest, "> ");
}

/// Runs a real client, and plays Zork to its end.
fn play_through(command: &mut Command) -> Vec<u8> {
    let child = command.env("TERM", "xterm").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut client = Process(child.expect("the client is not installed"));
    let (mut keys, mut output) = (client.0.stdin.take().unwrap(), client.0.stdout.take().unwrap());
    let screen = Arc::new(Mutex::new(Vec::new()));
    let seen = screen.clone();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = output.read(&mut buffer) {
            seen.lock().unwrap().extend(&buffer[..length]);
        }
    });
    let mut answer = |typed: &[u8], expected: &str| {
        let from = if typed.is_empty() { 0 } else { screen.lock().unwrap().len() };
        keys.write_all(typed).unwrap();
        eventually(|| contains(&screen.lock().unwrap()[from..], expected.as_bytes()).then_some(()));
    };
    answer(b"", "lobby> ");
    answer(b"2\n", "zork> ");
    for step in CLASSIC_WIN.split(' ') {
        answer(format!("{step}\n").as_bytes(), "zork> ");
    }
    answer(b"quit\n", "Goodbye");
    let screen = screen.lock().unwrap().clone();
    assert!(contains(&screen, b"Game over: you win."));
    screen
}

#[test]
#[ignore = "needs nc"]
fn real_netcat_wins_a_game_and_sees_no_junk() {
    let server = Server::start();
    let screen =
        play_through(Command::new("nc").args(["127.0.0.1", &server.game.port().to_string()]));
    assert!(screen.is_ascii() && !screen.contains(&0x1b));
}

#[test]
#[ignore = "needs util-linux's script for a pty"]
fn no_color_holds_on_the_hosts_terminal_for_the_logs_too() {
    for (no_color, is_colored) in [("", true), ("1", false)] {
        let folder = tempfile::tempdir().unwrap();
        let serve = format!(
            "exec timeout --foreground 20 '{BINARY}' --listen 127.0.0.1:0 --web 0 --ssh 0 --data data"
        );
        let mut terminal = Command::new("script");
        terminal.args(["-qc", &serve, "/dev/null"]).current_dir(folder.path());
        terminal.envs([("NO_COLOR", no_color), ("TERM", "xterm"), ("RUST_LOG", "info")]);
        let mut terminal =
            Process(terminal.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let mut lines =
            BufReader::new(terminal.0.stdout.take().unwrap()).lines().map(Result::unwrap);
        for words in ["Questline is open", "listening"] {
            let line = lines.find(|line| line.contains(words)).expect(words);
            assert_eq!(line.contains('\x1b'), is_colored, "{line:?}");
        }
        terminal.0.stdin.as_mut().unwrap().write_all(b"\x03").unwrap();
        assert!(lines.any(|line| line.contains("shutting down")));
        terminal.wait();
    }
}
