//! What MUD clients and their crawlers get.

use serde_json::{Value, json};

use crate::harness::*;
use crate::{has, lacks};

const GMCP: u8 = 201;
const MSSP: u8 = 70;

fn framed(option: u8, text: &str) -> Vec<u8> {
    [&[0xff, 0xfa, option], text.as_bytes(), b"\xff\xf0"].concat()
}

fn frames(bytes: &[u8], option: u8) -> Vec<String> {
    let bodies =
        bytes.split(|byte| *byte == 0xff).filter_map(|it| it.strip_prefix(&[0xfa, option]));
    bodies.map(|body| String::from_utf8(body.into()).unwrap()).collect()
}

fn bodies(bytes: &[u8], name: &str) -> Vec<Value> {
    let body = |frame: &String| serde_json::from_str(frame.strip_prefix(name)?).ok();
    frames(bytes, GMCP).iter().filter_map(body).collect()
}

fn send(client: &mut Client, line: &str) -> Vec<u8> {
    client.write(format!("{line}\r\n").as_bytes()).reply_bytes()
}

fn mud_client(server: &Server) -> Client {
    let mut client = server.client();
    client.write(&[0xff, 0xfd, GMCP]);
    client
}

#[test]
fn a_mapper_is_told_each_room_and_only_what_changes() {
    let server = Server::start();
    let mut client = mud_client(&server);
    let start = bodies(&send(&mut client, "zork"), "Room.Info").pop().unwrap();
    assert_eq!([&start["name"], &start["area"]], ["Floor 1, room 1", "Zork (classic)"]);
    let step = send(&mut client, "e");
    let room = &bodies(&step, "Room.Info")[0];
    assert!(
        room["num"].is_u64()
            && room["num"] == start["exits"]["e"]
            && room["exits"]["w"] == start["num"]
    );
    assert_eq!(
        bodies(&step, "Char.Vitals"),
        [json!({"floor": 1, "room": 2, "here": "sword", "fighting": false})]
    );
    let grab = send(&mut client, "grab");
    let [pocket, floor] = &bodies(&grab, "Char.Items.List")[..] else { panic!() };
    assert_eq!([&pocket["items"][0]["name"], &floor["items"]], [&json!("sword"), &json!([])]);
    assert!(
        bodies(&grab, "Room.Info").is_empty()
            && frames(&send(&mut client, "look"), GMCP).is_empty()
    );
    assert_eq!(
        frames(&client.write(b"quit\r\n").up_to_any(&["safe roads"]), GMCP),
        ["Core.Goodbye"]
    );
}

#[test]
fn gmcp_hides_what_the_screen_hides() {
    let server = Server::start();
    let mut client = mud_client(&server);
    let mut exits =
        |line| bodies(&send(&mut client, line), "Room.Info").pop().unwrap()["exits"].take();
    let _ = (exits("zork"), exits("e"));
    assert_eq!(exits("e")["u"], 0);
    exits("u");
    assert_ne!(exits("d")["u"], 0);
    exits("lobby");
    let area = bodies(&send(&mut client, "zork random"), "Room.Info")[0]["area"].to_string();
    assert!(!area.contains(|letter: char| letter.is_ascii_digit()), "{area}");

    let classroom = Server::classroom();
    assert!(frames(&send(&mut mud_client(&classroom), "look"), GMCP).is_empty());
}

#[test]
fn talk_comes_unwrapped_on_its_channel_unless_it_is_ignored() {
    let server = Server::start();
    let (mut bob, mut client) = (server.named("Bob"), mud_client(&server));
    send(&mut client, "width 20");
    let words = "a \"long\" line, which the screen has to wrap ÿ";
    bob.ok(&format!("shout {words}"));
    let heard =
        json!({"channel": "shout", "talker": "Bob", "text": format!("[Bob, shouting] {words}")});
    assert_eq!(bodies(&client.reply_bytes(), "Comm.Channel.Text"), [heard]);
    send(&mut client, "ignore Bob");
    bob.ok("say unheard");
    assert_eq!(
        bodies(&send(&mut client, "say hi"), "Comm.Channel.Text")[0]["text"],
        "[Breezy Badger] hi"
    );
}

#[test]
fn a_long_list_of_supported_modules_is_obeyed_and_a_ping_answered() {
    let server = Server::start();
    let mut client = mud_client(&server);
    send(&mut client, "look");
    let modules =
        format!("Core.Supports.Set [{}\"Room 1\"]", "\"External.Discord 1\", ".repeat(20));
    client.write(&framed(GMCP, &modules)).write(&framed(GMCP, "Core.Ping 20"));
    let told = frames(&send(&mut client, "riders"), GMCP);
    assert!(told.contains(&"Core.Ping".to_owned()));
    has!(told.concat(), "Space 1 of 28");
    lacks!(told.concat(), "Char.");
    client.write(&framed(GMCP, "Core.Supports.Add [\"Char 1\"]"));
    has!(frames(&send(&mut client, "look"), GMCP).concat(), "\"xp\":0", "Knife");
}

#[test]
fn a_mud_client_is_never_echoed_and_its_screen_reader_turns_reader_on() {
    let server = Server::start();
    let mut client = server.client();
    client.write(b"\xff\xfb\x18");
    for name in ["\0MUDLET", "\0XTERM", "\0MTTS 69"] {
        client.write(&framed(24, name));
    }
    let reply = send(&mut client, "zork");
    assert!(contains(&reply, b"You are on floor 1, room 1.") && !contains(&reply, b"\xff\xfb\x01"));
    assert!(contains(&send(&mut client, "reader off"), b"+---------+"));
}

#[test]
fn json_gets_no_gmcp() {
    let server = Server::start();
    let mut client = mud_client(&server);
    client.write(b"json\r\n").up_to("\n{");
    assert!(client.write(b"zork\r\nsay hi\r\nquit\r\n").rest().is_ascii());
}

#[test]
fn mssp_counts_the_players_except_in_a_classroom() {
    let (server, classroom) = (Server::start(), Server::classroom());
    let _players = (server.named("Ada"), classroom.student("Ada"));
    for (server, players) in [(&server, 1), (&classroom, 0)] {
        let mut crawler = server.client();
        let plain = crawler.write(b"MSSP-REQUEST\r\n").reply();
        has!(
            plain,
            "\r\nMSSP-REPLY-START\r\nNAME\tQuestline\r\n",
            format!("PLAYERS\t{players}\r\n"),
            "MSSP-REPLY-END"
        );
        let told =
            frames(&crawler.write(&[0xff, 0xfd, MSSP]).up_to_any(&[b"\xff\xf0"]), MSSP).concat();
        has!(told, format!("\x01NAME\x02Questline\x01PLAYERS\x02{players}\x01UPTIME\x021"));
    }
}
