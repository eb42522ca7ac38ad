//! The three pages in real Chromium. An error on the console fails any of these.

use crate::harness::*;
use crate::{has, lacks};

const ENTER: char = '\u{e007}';
const UP: char = '\u{e013}';
const LATEST: &str = "#log > :last-child";
const MARKUP: &str = "<img src=x onerror=a()>";

fn game_page(server: &Server, width: u32, height: u32) -> Browser {
    let page = Browser::open(&format!("http://{}/", server.web), width, height);
    page.sees("#log", "Welcome");
    page
}

/// Gives the reply.
fn enter(page: &Browser, line: &str) -> String {
    page.keys("#input", &format!("{line}{ENTER}"));
    answer(page)
}

fn press(page: &Browser, command: &str) -> String {
    page.click(&format!("button[value={command}]:enabled"));
    answer(page)
}

fn answer(page: &Browser) -> String {
    eventually(|| (page.count("#log > .typed:last-child") == 0).then(|| page.text(LATEST)))
}

fn win_zork(step: impl Fn(&str) -> String) {
    let name = |letter| {
        ["left", "right", "up", "grab", "fight"]
            .into_iter()
            .find(|name| name.starts_with(letter))
            .unwrap()
    };
    has!(
        CLASSIC_WIN.split(' ').fold(step("zork"), |_, letter| step(name(letter))),
        "Game over: you win."
    );
}

fn finish_riders(step: impl Fn(&str) -> String) {
    step("riders");
    assert!((0..28).any(|_| (step("travel") + &step("explore")).contains("Game over")));
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn both_games_are_played_by_keyboard_with_history() {
    let server = Server::start();
    let page = game_page(&server, 1000, 720);
    assert_eq!(page.count("#log[role=log][aria-live=polite]"), 1);
    page.screenshot("lobby");
    finish_riders(|line| enter(&page, line));
    enter(&page, "lobby");
    win_zork(|line| enter(&page, line));
    has!(page.text(&format!("{LATEST} .unseen")), "You are on floor 3, room 1.");
    page.keys("#input", &format!("{UP}{UP}"));
    assert_eq!(page.run("return document.getElementById('input').value"), "fight");
    page.run("document.getElementById('input').value = ''");
    "again r g r r g l u l".split(' ').for_each(|line| drop(enter(&page, line)));
    page.screenshot("game");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn both_games_are_played_by_buttons_and_boards_stay_whole_on_a_phone() {
    let server = Server::start();
    let page = game_page(&server, 360, 640);
    page.screenshot("phone-lobby");
    finish_riders(|command| press(&page, command));
    page.screenshot("phone-riders");
    press(&page, "lobby");
    win_zork(|command| press(&page, command));
    press(&page, "again");
    assert_eq!(page.count("#moves button:enabled"), 1);
    press(&page, "right");
    page.screenshot("phone-zork");
    let overflowing =
        "return [document.documentElement, ...document.querySelectorAll('#log, .picture .line')]
        .filter(box => box.scrollWidth > box.clientWidth || box.clientWidth > 360).length";
    assert_eq!(page.run(overflowing), 0);
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_page_chats_with_tcp_keeps_markup_as_text_and_takes_a_pasted_dungeon() {
    let server = Server::start();
    let page = game_page(&server, 1000, 720);
    let mut other = server.named(MARKUP);
    other.ok("say <script>alert(1)</script>");
    page.sees("#log", &format!("[{MARKUP}] <script>alert(1)</script>"));
    enter(&page, "say <b>hello</b>");
    other.hears("] <b>hello</b>");
    assert_eq!(page.count("#log img, #log script, #log b"), 0);

    press(&page, "submit");
    page.run(
        r#"const clipboardData = new DataTransfer();
        clipboardData.setData("text", "f1 = ['empty', 'up']\r\n\r\nf2 = ['down', 'prize']\r\n");
        document.getElementById("input").dispatchEvent(new ClipboardEvent("paste", { clipboardData }));"#,
    );
    has!(press(&page, "end"), "Winnable, par 3");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_page_resumes_after_a_reload_a_dropped_network_and_a_restart() {
    let mut server = Server::start();
    let page = game_page(&server, 1000, 720);
    ["name Ada", "zork", "r"].iter().for_each(|line| drop(enter(&page, line)));
    page.reload();
    page.sees(LATEST, "Welcome back, Ada");
    has!(enter(&page, "g"), "Pocket: sword");
    assert_eq!(page.errors(), Vec::<String>::new());

    page.set_offline(true);
    page.sees("#link", "Reconnecting");
    page.set_offline(false);
    page.sees(LATEST, "Welcome back, Ada");
    enter(&page, "r");

    server.kill();
    page.sees("#link", "Reconnecting");
    assert_eq!(page.count("button[value]:enabled"), 0);
    server.restart_on_same_web_port();
    page.sees(LATEST, "Floor 1, room 3 | Here: stairs up | Pocket: sword");
    // The browser itself reports each attempt that finds nobody there.
    page.errors().iter().for_each(|error| has!(error, "WebSocket connection"));
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_second_tab_is_a_second_player_and_quit_forgets_the_player() {
    let server = Server::start();
    let page = game_page(&server, 1000, 720);
    enter(&page, "name Ada");
    page.duplicate_tab();
    page.sees("#log", "1 other player is here");
    ["name Bob", "zork", "quit"].iter().for_each(|line| drop(enter(&page, line)));
    page.sees("#link", "Disconnected");
    lacks!(page.text("#log"), "Floor 1");
    page.reload();
    page.sees("#log", "Which game");
    lacks!(enter(&page, "who"), "Bob");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_host_page_and_the_board_run_a_race_of_thirty() {
    let server = Server::classroom();
    let first_names = ["Ada", "Zoë", "Kenji", "Priya", "Mateo", "Amara"];
    let real_name = |n: usize| {
        if n == 29 {
            MARKUP.to_owned()
        } else {
            format!("{} {}.", first_names[n % 6], char::from(b'A' + n as u8 % 26))
        }
    };
    let mut students: Vec<_> = (0..30).map(|number| server.student(&real_name(number))).collect();
    for student in &mut students {
        student.ok("riders");
        student.finish_riders();
        student.ok("lobby");
    }
    students[1].ok("submit f1 = ['empty', 'up'] f2 = ['down', 'prize']");

    let board = Browser::open(&word_after(&server.welcome, "Projector"), 1280, 720);
    board.sees("#heading", "30 players here");
    has!(board.text("body"), server.join_code(), server.web, "won of 30", "14.41%");
    eventually(|| {
        (board.run("return document.getElementById('qr').naturalWidth") != 0).then_some(())
    });
    board.screenshot("board-joining");

    let host = Browser::open(&word_after(&server.welcome, "Host page"), 1366, 900);
    host.sees("#roster", MARKUP);
    lacks!(
        host.run("return location.href + document.cookie + document.body.innerHTML"),
        server.key()
    );
    host.reload();
    host.sees("#count", "30 here");
    host.click("#start");
    for (number, student) in students.iter_mut().enumerate() {
        student.hears("A race has started");
        student.ok("race");
        for _ in 0..number * 7 % 45 {
            match student.last["outcome"].as_str() {
                None => student.ok(student.riders_move()),
                Some("lost") => student.ok("again"),
                Some(_) => break,
            };
        }
    }
    eventually(|| (board.count("#racers li") == 30).then_some(()));
    host.click("#roster tr:nth-child(2) button");
    host.sees("#watch", "of 28");
    board.screenshot("board-riders");
    host.screenshot("host");
    let hidden = "return [...document.querySelectorAll('#racers li')].filter(lane => {
        const box = lane.getBoundingClientRect(), list = lane.parentElement.getBoundingClientRect();
        return box.bottom > list.bottom + 1 || box.right > list.right + 1; }).length";
    assert_eq!(board.run(hidden), 0);

    host.click("#end:enabled");
    host.click("#course option:nth-child(2)");
    host.click("#start:enabled");
    for (number, student) in students.iter_mut().enumerate() {
        student.hears("in Zork (classic)");
        student.play(&format!("race {}", &CLASSIC_WIN[..(number * 7 % 27).min(22) * 2 + 1]));
    }
    eventually(|| (board.count("#racers .finished") == 5).then_some(()));
    board.screenshot("board");
    lacks!(board.text("body"), "Zoë", "sword");

    host.click("#pause");
    board.sees("#note", "PAUSED");
    host.keys("#announcement", &format!("Eyes up front{ENTER}"));
    students[0].hears("Eyes up front");
    host.click("#submissions button:nth-of-type(2)");
    students[1].hears("approved");
    host.click("#roster tr:nth-child(3) button:nth-child(3)");
    host.keys("#answer", &format!("Grace{ENTER}"));
    students[2].hears("your name to Grace");
    host.click("#roster tr:nth-child(3) button:nth-child(4)");
    host.sees("#question", "A new code for Grace?");
    host.click("#yes");
    host.sees("#question", "Resume code");
    host.screenshot("host-code");
    has!(students[2].hears_to_the_end(), "new resume code");
    students[2] = server.resumed(&word_after(&host.text("#question"), "Resume code:"));
    host.click("#no");
    host.click("#submissions button:nth-of-type(1)");
    host.sees("#question", "winnable, par 3");
    host.screenshot("host-review");
    host.click("#no");
    host.click("#submissions .danger");
    host.keys("#answer", &format!("Add a boss{ENTER}"));
    students[1].hears("Add a boss");
    host.click("#start");
    host.sees("#question", "A race is on, in Zork (classic)");
    host.click("#no");
    host.click("#roster tr:nth-child(1) .danger");
    host.click("#yes");
    students[0].hears("removed you");
    host.sees("#count", "29 here");
    host.sees("#roster .kicked", "let back");
    host.screenshot("host-kicked");
    assert_eq!(host.count("#roster img"), 0);

    host.click("#classes .danger");
    host.click("#yes");
    host.sees("#count", "Class 2: 0 here");
    let join_code = word_after(&host.text("#join"), "Join code:");
    board.sees("#code", &join_code);
    board.go(&format!("http://{}/#{join_code}", server.web));
    board.sees("#log", "You have joined the class");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_party_is_opened_and_played_by_buttons_and_the_projector_shows_teams() {
    let server = Server::start();
    let page = game_page(&server, 1000, 720);
    let mut bob = server.named("Bob");
    press(&page, "'party zork'");
    bob.ok("join");
    press(&page, "start");
    bob.play("r");
    page.sees("#log", "Bob goes to floor 1, room 5");
    press(&page, "left");
    page.screenshot("party-zork");
    press(&page, "leave");
    bob.ok("leave");
    bob.ok("party riders 7");
    press(&page, "'join Bob'");
    bob.play("start far explore");
    has!(press(&page, "near"), "Round 2");
    page.screenshot("party-riders");

    let mut crowd: Vec<_> = (0..28).map(|_| server.bot()).collect();
    let host = Browser::open(&word_after(&server.welcome, "Host page"), 1366, 900);
    host.sees("#count", "30 here");
    host.click("#split");
    host.click("#yes");
    page.sees("#log", "The host has put you in a party");
    for (number, member) in crowd.iter_mut().enumerate() {
        member.hears("The host has put you in a party");
        member.ok(["near", "far"][number % 2]);
    }
    host.sees("#roster", "party 10");
    host.screenshot("host-teams");
    host.go(&word_after(&server.welcome, "Projector"));
    host.resize(1280, 720);
    host.sees("#heading", "8 parties");
    host.screenshot("board-parties");
    let clipped = "const list = document.getElementById('parties').getBoundingClientRect();
        return [...document.querySelectorAll('#parties li li')].filter(lane =>
            lane.getBoundingClientRect().bottom > list.bottom + 1).length";
    assert_eq!((host.count("#parties li li"), host.run(clipped)), (30, 0.into()));
}
