//! Who hears what.

use crate::harness::*;
use crate::parties::two_in;
use crate::{has, lacks};

/// Everything that a player has heard by now.
fn heard(bot: &mut Bot) -> String {
    bot.ok("look");
    std::mem::take(&mut bot.heard)
}

#[test]
fn say_reaches_ones_party_or_else_everyone_outside_parties_and_shout_reaches_all() {
    let server = Server::start();
    let [mut ada, mut bob] = two_in(&server, "zork");
    let [mut lobby, mut solo, mut watcher] = ["Cy", "Di", "Eve"].map(|name| server.named(name));
    solo.ok("riders");
    watcher.ok("watch Di");
    ada.ok("'inside");
    has!(solo.ok("say outside"), "[Di] outside", "Space 1 of 28");
    has!(watcher.ok(":waves"), "[Eve waves]");
    bob.ok("shout everyone");
    for listener in [&mut lobby, &mut watcher] {
        let heard = heard(listener);
        has!(heard, "[Di] outside", "[Bob, shouting] everyone");
        lacks!(heard, "inside");
    }
    has!(heard(&mut bob), "[Ada] inside");
    lacks!(heard(&mut ada), "outside", "waves");
    has!(ada.ok("history"), "[Ada] inside [Bob, shouting] everyone");
    has!(server.bot().ok("history"), "[Di] outside [Eve waves] [Bob, shouting] everyone");
    lacks!(lobby.ok("history"), "inside");
}

#[test]
fn tell_takes_the_longest_name_asks_where_it_is_unclear_and_can_be_replied_to() {
    let server = Server::start();
    let [mut ada, mut king, mut bob] = ["Ada", "Ada King", "Bob"].map(|name| server.named(name));
    let _namesakes = ["Di Young", "Di Old"].map(|name| server.named(name));
    has!(bob.refused("reply hi"), "Nobody has told you");
    has!(bob.ok("tell ada king secret one"), "[You, to Ada King] secret one");
    has!(bob.ok("tell Ada, secret two"), "[You, to Ada] secret two");
    has!(bob.refused("tell di hello"), "Did you mean 'Di Old' or 'Di Young'?");
    has!(bob.refused("tell Ada King"), "Type your words");
    has!(bob.refused("tell Bob hi"), "That is you");
    lacks!(heard(&mut ada) + &ada.ok("history"), "secret one");
    king.play("zork r");
    king.ok("reply thanks");
    bob.hears("[Ada King, to you] thanks");
    drop(king);
    eventually(|| (bob.ask("reply bye")["ok"] == false).then_some(()));
}

#[test]
fn ignoring_stops_every_kind_of_word_and_outlasts_a_restart() {
    let mut server = Server::start();
    let [mut ada, mut bob] = ["Ada", "Bob"].map(|name| server.named(name));
    let codes = [ada.code(), bob.code()];
    ada.ok("ignore bob");
    server.restart();
    let [mut ada, mut bob] = codes.map(|code| server.resumed(&code));
    ["say pest", "emote pest", "shout pest", "tell Ada pest"]
        .iter()
        .for_each(|line| drop(bob.ok(line)));
    lacks!(heard(&mut ada) + &ada.ok("history"), "pest");
    has!(ada.ok("ignore"), "You are ignoring Bob");
    ada.ok("unignore Bob");
    bob.ok("say sorry");
    ada.hears("sorry");
}

#[test]
fn all_talk_obeys_the_host_and_the_limit_and_stays_text() {
    let server = Server::with("[limits]\nchat_per_minute = 1");
    let ([mut ada, mut bob], mut host) =
        (["Ada", "Bob"].map(|name| server.named(name)), server.host());
    host.ok("tell Ada behave");
    ada.hears("[Host, to you] behave");
    let lines = ["say x", "emote x", "shout x", "tell Bob x", "reply x"];
    for (order, undoing, reason) in
        [("mute Ada", "unmute Ada", "muted"), ("chat off", "chat on", "Chat is off")]
    {
        host.ok(order);
        lines.iter().for_each(|line| has!(ada.refused(line), reason));
        host.ok(undoing);
    }
    lines.repeat(2).iter().for_each(|line| drop(ada.ok(&format!("{line}\u{202e}\x1b[2Jy"))));
    lines.iter().for_each(|line| has!(ada.refused(line), "Slow down"));
    has!(heard(&mut bob), "[Ada] xy\n[Ada xy]\n[Ada, shouting] xy\n[Ada, to you] xy");
    host.ok("kick Ada");
    has!(bob.ok("history"), "Nothing has been said");
}

#[test]
fn the_lobby_has_the_hosts_welcome_and_the_race_at_a_glance() {
    let server = Server::with("[server]\nwelcome = \"Pizza at \\u001b[2Jeight!\\nBe kind.\"");
    let mut ada = server.named("Ada");
    ada.ok("race zork");
    let lobby = server.client().send("look");
    has!(lobby, "eight!\r\nBe kind.\r\n", "Zork (classic): 1 racer, led by Ada");
    lacks!(lobby, "\x1b");
}
