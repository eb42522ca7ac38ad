//! The `host>` screen. The host's page sends these same commands.

mod classes;
mod dungeons;
mod key;
mod people;
mod roster;

use tracing::{info, warn};

use super::reply::{Answer, Reply};
use super::screen::Screen;
use super::visitor::{Visitor, notice};
use super::{Services, everywhere, race, scores};
use crate::class::Switches;
use crate::command::{Command, parse};
use crate::text::{Style, Text, count};
pub use key::HostKey;

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Roster,
    Watch,
    Announce,
    Pause(bool),
    Lock(bool),
    Chat,
    Mute(bool),
    Rename,
    Kick,
    Recode,
    Race,
    Standings,
    Scores,
    Dungeons,
    Review,
    Approve,
    Reject,
    Classes,
    NewClass,
    Reopen,
    Erase,
}

pub const COMMANDS: &[Command<Action>] = &[
    Command::new(&["roster"], Action::Roster, "Everyone, with game, progress and wins").button(),
    Command::new(&["watch"], Action::Watch, "Follow anyone's game").taking("NAME"),
    Command::new(&["announce"], Action::Announce, "Tell everyone, on every screen").taking("TEXT"),
    Command::new(&["pause"], Action::Pause(true), "Stop all games, and let them go on").button(),
    Command::new(&["unpause"], Action::Pause(false), "").button(),
    Command::new(&["lock"], Action::Lock(true), "Keep newcomers out; resuming always works")
        .button(),
    Command::new(&["unlock"], Action::Lock(false), "").button(),
    Command::new(&["chat"], Action::Chat, "Allow or stop chat").taking("on/off"),
    Command::new(&["mute"], Action::Mute(true), "Stop one player's chat, and allow it again")
        .taking("NAME"),
    Command::new(&["unmute"], Action::Mute(false), "").taking("NAME"),
    Command::new(&["rename"], Action::Rename, "Change a name; in a classroom, the real one")
        .taking("NAME to NEW"),
    Command::new(&["kick"], Action::Kick, "Remove a player and end their resume code")
        .taking("NAME"),
    Command::new(
        &["recode", "code", "newcode"],
        Action::Recode,
        "Make a fresh resume code for a player",
    )
    .taking("NAME"),
    Command::new(&["race"], Action::Race, "Start a race in riders or a dungeon; 'race end'")
        .taking("GAME"),
    Command::new(&["standings"], Action::Standings, "See the race, and the best players").button(),
    Command::new(&["scores"], Action::Scores, "").taking("[GAME]"),
    Command::new(
        &["dungeons", "submissions"],
        Action::Dungeons,
        "List dungeons; look at a submitted one",
    )
    .button(),
    Command::new(&["review"], Action::Review, "").taking("NAME"),
    Command::new(&["approve"], Action::Approve, "Offer a submission to all, or delete it")
        .taking("NAME"),
    Command::new(&["reject"], Action::Reject, "").taking("NAME"),
    Command::new(&["classes"], Action::Classes, "List the classes; go back to an earlier one"),
    Command::new(&["reopen"], Action::Reopen, "").taking("N"),
    Command::new(
        &["newclass", "new class"],
        Action::NewClass,
        "Start afresh, keeping this class's results",
    ),
    Command::new(&["erase"], Action::Erase, "Delete a class for good, after confirming")
        .taking("N"),
];

/// `host KEY`.
pub async fn log_in(visitor: &Visitor, typed: &str) -> Answer {
    let services = &visitor.services;
    let key = services
        .host_key
        .as_ref()
        .ok_or("There is no host here. To be one, run 'questline serve'.")?;
    if !services.allows_host_at(visitor.peer) {
        return Err("The host's screen opens only on the server's own machine, \
                    unless its config allows more."
            .into());
    }
    if typed.is_empty() {
        return Err(
            "Type the key after the word. It is in the file host.key, in the data folder.".into()
        );
    }
    if services
        .guess(visitor.peer.address, async { key.matches(typed).then_some(()) })
        .await
        .is_none()
    {
        warn!("wrong host key");
        return Err(
            "That is not the host key. It is in the file host.key, in the data folder.".into()
        );
    }
    Ok(Reply::default().and_go_to(Screen::Host).and_look())
}

pub async fn answer(visitor: &Visitor, line: &str) -> Option<Answer> {
    let (action, argument) = parse(COMMANDS, line)?;
    let services = &*visitor.services;
    let answer = match action {
        Action::Roster => return Some(roster::roster(visitor).await),
        Action::Standings => return Some(race::standings(services, race::Shown::ToHost).await),
        Action::Race if argument.is_empty() => {
            Err("Say which: 'race riders', 'race zork', 'race zork NAME' or 'race end'.".into())
        }
        Action::Scores => return Some(scores::scores(visitor, argument).await),
        Action::Dungeons => return Some(dungeons::list(visitor).await),
        Action::Review => return Some(dungeons::review(visitor, argument).await),
        Action::Classes => return Some(classes::list(services).await),
        Action::Watch => people::watch(visitor, argument).await,
        Action::Announce => announce(visitor, argument),
        Action::Pause(is_on) => pause(visitor, is_on).await,
        Action::Lock(is_on) => lock(services, is_on).await,
        Action::Chat => chat(visitor, argument).await,
        Action::Mute(is_on) => people::mute(services, argument, is_on).await,
        Action::Rename => people::rename(services, argument).await,
        Action::Kick => people::kick(services, argument).await,
        Action::Recode => people::recode(services, argument).await,
        Action::Race => race::direct(visitor, argument, None).await,
        Action::Approve => dungeons::approve(visitor, argument).await,
        Action::Reject => dungeons::reject(visitor, argument).await,
        Action::NewClass => classes::start_new(services).await,
        Action::Reopen => classes::reopen(services, argument).await,
        Action::Erase => classes::erase(services, argument).await,
    };
    // Without the argument, which may be a student's real name.
    info!(?action, done = answer.is_ok(), "host command");
    Some(answer)
}

pub fn describe(services: &Services, text: &mut Text) {
    let class = services.hub.class();
    text.line(Style::Title, format_args!("Hosting class {}", class.id.0));
    text.plain(format_args!(": {} here.", count(services.hub.players(0).0, "player")));
    if services.is_classroom() {
        text.say("Join code: ").add(Style::Strong, &class.join_code);
    }
    text.say(format_args!(
        "Games are {}, joining is {} and chat is {}.",
        if class.switches.paused { "paused" } else { "running" },
        if class.switches.locked { "locked" } else { "open" },
        if services.is_chat_on() { "on" } else { "off" },
    ));
    if let Some(race) = class.live_race() {
        text.say(format_args!("A race is on, in {}.", race.setup.title()));
    }
    text.line(Style::Dim, "Type 'roster' to see everyone, or 'help' for all you can do.");
}

fn announce(visitor: &Visitor, words: &str) -> Answer {
    if words.is_empty() {
        return Err("Type the words after the command, as in: announce Five minutes left".into());
    }
    let text = notice(Style::Title, format_args!("The host says: {words}"));
    visitor.services.hub.tell_players(visitor.seat.id, text.clone());
    Ok(text.into())
}

async fn pause(visitor: &Visitor, is_paused: bool) -> Answer {
    let news = match is_paused {
        true => "The host has paused everyone. Your game is safe.",
        false => "The pause is over. Play on!",
    };
    if flip(&visitor.services, |switches| switches.paused = is_paused).await? {
        visitor.services.hub.tell_players(visitor.seat.id, notice(Style::Title, news));
    }
    Ok(if is_paused {
        "Everyone is paused. Type 'unpause' to go on."
    } else {
        "Games are running."
    }
    .into())
}

async fn lock(services: &Services, is_locked: bool) -> Answer {
    flip(services, |switches| switches.locked = is_locked).await?;
    Ok(if is_locked {
        "Joining is locked. Players with a resume code still get in."
    } else {
        "Joining is open."
    }
    .into())
}

async fn chat(visitor: &Visitor, argument: &str) -> Answer {
    let is_on = everywhere::on_or_off("chat", if argument.is_empty() { "?" } else { argument })?;
    let news = if is_on { "Chat is on." } else { "Chat is off." };
    if flip(&visitor.services, |switches| switches.chat = Some(is_on)).await? {
        visitor.services.hub.tell_lobby(visitor.seat.id, notice(Style::Dim, news));
    }
    Ok(news.into())
}

/// Stores the switches, then puts them into effect. False if nothing changed.
async fn flip(
    services: &Services,
    change: impl FnOnce(&mut Switches),
) -> crate::store::Stored<bool> {
    let _turn = services.class_change.lock().await;
    let class = services.hub.class();
    let mut switches = class.switches;
    change(&mut switches);
    services.store.set_switches(class.id, switches).await?;
    services.hub.change_class(|class| class.switches = switches);
    Ok(switches != class.switches)
}
