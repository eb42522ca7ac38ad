//! Hands, messages and announcements, and what a page is sent, without a browser.

use serde_json::json;

use crate::harness::*;
use crate::{has, lacks};

#[test]
fn a_hand_stays_up_over_a_reconnect_until_either_side_lowers_it() {
    let server = Server::classroom();
    let (mut ada, mut bob, mut host) =
        (server.student("Ada"), server.student("Bob"), server.host());
    server.bot().refused("hand");
    let code = word_after(&ada.play("hand hand me"), "Resume code:");
    let mut ada = server.resumed(&code);
    has!(host.ok("roster"), "(Ada) lobby 0 wins hand up");
    assert_eq!(host.heard.matches("Ada has a hand up").count(), 1);
    host.ok("lower Ada");
    ada.hears("lowered your hand");
    bob.play("hand");
    bob.ok("hand down");
    lacks!(host.ok("roster"), "hand up");
    lacks!(bob.heard, "hand");
}

#[test]
fn the_roster_shows_who_is_stuck_until_they_are_not() {
    let server = Server::classroom();
    let (mut ada, mut host) = (server.student("Ada"), server.host());
    (0..4).for_each(|_| drop(ada.refused("xyzzy")));
    has!(host.ok("roster"), "4 refused in a row");
    ada.play(&format!("zork{}", " r l".repeat(34)));
    lacks!(host.ok("roster"), "refused", "par");
    ada.ok("r");
    has!(host.ok("roster"), "69 moves, par 23");
}

#[test]
fn a_message_reaches_one_student_where_chat_is_off_and_only_if_they_are_here() {
    let server = Server::classroom();
    let (mut ada, mut bob, mut host) =
        (server.student("Ada"), server.student("Bob"), server.host());
    host.ok("message Ada: Try this: stairs");
    ada.hears("The host says to you: Try this: stairs");
    bob.play("look quit");
    lacks!(bob.heard, "stairs");
    eventually(|| (host.ask("message Bob: hello")["ok"] == false).then_some(()));
}

#[test]
fn an_announcement_waits_for_whoever_was_away_and_outlasts_a_restart() {
    let mut server = Server::classroom();
    let code = word_after(&server.student("Ada").ok("me"), "Resume code:");
    server.host().ok("announce Wilhelmina, see me");
    server.restart();
    lacks!(server.bot().ok("look"), "see me");
    has!(server.bot().ok(&format!("resume {code}")), "The host says: Wilhelmina, see me");
    server.host().ok("erase 1 confirm");
    lacks!(server.stored_bytes(), "Wilhelmina");
}

#[test]
fn a_name_is_kept_only_with_its_code_shown() {
    let server = Server::start();
    has!(Bot::over_web(server.web).ok("name Sam"), "Resume code:");
    let mut ada = server.bot();
    lacks!(ada.ok("name Ada"), "Resume code:");
    has!(ada.ok("party zork"), "Resume code:");
}

#[test]
fn the_scene_holds_nothing_that_the_screen_hides_and_offers_no_tap_in_a_pause() {
    let server = Server::start();
    let mut page = Bot::over_web(server.web);
    page.play("zork r r");
    lacks!(page.last["scene"]["stage"], "prize", "monster", "stones", "\"sprite\":\"down\"");
    assert_eq!(
        page.last["scene"]["stage"]["rows"][1][2],
        json!({"thing": null, "note": "", "command": "up"})
    );
    page.play("lobby riders t");
    let tiles = page.last["scene"]["stage"]["rows"][0].as_array().unwrap();
    assert_eq!(tiles.iter().filter(|tile| !tile["thing"].is_null()).count(), 2);
    server.host().ok("pause");
    page.ok("look");
    lacks!(page.last["scene"]["stage"], "travel");
}

#[test]
fn the_hosts_cookie_is_not_the_key_and_opens_no_other_server() {
    let (server, other) = (Server::start(), Server::start());
    let page = server.get(&format!("/host?key={}", server.key()), "").1;
    lacks!(page, server.key());
    let cookie = format!("Cookie: {}\r\n", word_after(&page, "set-cookie:").trim_end_matches(';'));
    assert_eq!([&server, &other].map(|it| it.get("/host", &cookie).0), [200, 403]);
    assert_eq!(server.get("/host", &cookie.replace('=', "=0")).0, 403);
}

#[test]
fn a_racers_own_view_does_not_tell_whether_a_move_led_towards_the_prize() {
    let server = Server::start();
    let mut page = Bot::over_web(server.web);
    page.ok("race zork");
    let steps = ["r", "g", "l"]
        .map(|step| page.ask(step)["scene"]["race"]["racers"][0]["progress"]["step"].take());
    assert_eq!(steps, [1, 1, 1]);
}
