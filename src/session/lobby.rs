//! The lobby: the menu of games, and chat.

use super::reply::{Answer, Refusal};
use super::visitor::Visitor;
use super::{choice, everywhere, host, naming, play, race, resume, scores, submit, watch};
use crate::command::{self, Argument, Command, Entry, parse};
use crate::game::{KINDS, Kind};
use crate::text::{Picture, Style, Text, count};

#[derive(Clone, Copy)]
enum Action {
    Dungeons,
    Submit,
    Name,
    Say,
    Mute,
    Unmute,
    Scores,
    Watch,
    Race,
    Standings,
    Resume,
    Host,
}

const COMMANDS: &[Command<Action>] = &[
    Command::new(&["dungeons"], Action::Dungeons, "List the dungeons").button(),
    Command::new(&["submit"], Action::Submit, "Paste a dungeon of your own, and play it")
        .taking("[LISTS]")
        .button(),
    Command::new(&["name", "nick"], Action::Name, "Choose your name").taking("NAME"),
    Command::new(&["say"], Action::Say, "Talk to the lobby").taking("TEXT"),
    Command::new(&["mute"], Action::Mute, "Stop hearing the lobby, or start again")
        .taking("[on/off]"),
    Command::new(&["unmute"], Action::Unmute, ""),
    Command::new(&["scores", "score"], Action::Scores, "See the best players")
        .taking("[GAME]")
        .button(),
    Command::new(&["watch"], Action::Watch, "Follow a game; 'watch off' keeps yours private")
        .taking("NAME"),
    Command::new(&["race"], Action::Race, "Join the race, start one, or 'race end'")
        .taking("[GAME]")
        .button(),
    Command::new(&["standings"], Action::Standings, "See how the race stands").button(),
    Command::new(&["resume"], Action::Resume, "Get back your name and games").taking("CODE"),
    Command::new(&["host"], Action::Host, "Open the host's screen").taking("KEY"),
];

/// The games, then the other commands.
pub fn entries() -> Vec<Entry> {
    let game = |kind: &&'static Kind| Entry {
        forms: std::slice::from_ref(&kind.name),
        argument: Argument::Shown(if kind.has_dungeon() { "[NAME|random|SEED]" } else { "[SEED]" }),
        help: kind.blurb.trim_end_matches('.'),
        has_button: true,
    };
    KINDS.iter().map(game).chain(COMMANDS.iter().map(Command::entry)).collect()
}

/// The game that `line` begins with, by name, title or number, and the rest of the line.
pub fn game_in(line: &str) -> Option<(&'static Kind, &str)> {
    KINDS.iter().zip(1..).find_map(|(kind, number): (_, u8)| {
        let forms = [kind.title, kind.name, &number.to_string()];
        Some((*kind, forms.into_iter().find_map(|form| command::after(line, form))?))
    })
}

pub async fn answer(visitor: &mut Visitor, line: &str) -> Option<Answer> {
    if let Some((kind, pick)) = game_in(line) {
        return Some(choice::enter_game(visitor, kind, pick).await);
    }
    let (action, argument) = parse(COMMANDS, line)?;
    Some(match action {
        Action::Dungeons => choice::list_dungeons(visitor).await.map(Into::into),
        Action::Submit => submit::begin(visitor, argument).await,
        Action::Name => naming::name_self(visitor, argument).await,
        Action::Say => say(visitor, argument),
        Action::Mute => mute(visitor, argument).await,
        Action::Unmute => mute(visitor, "off").await,
        Action::Scores => scores::scores(visitor, argument).await,
        Action::Watch => watch::begin(visitor, argument).await,
        Action::Race => race::as_player(visitor, argument, race::Shown::InPublic).await,
        Action::Standings => race::standings(&visitor.services, race::Shown::InPublic).await,
        Action::Resume => resume::resume(visitor, argument).await,
        Action::Host => host::log_in(visitor, argument).await,
    })
}

pub fn describe(visitor: &Visitor, text: &mut Text) {
    let services = &visitor.services;
    let others = services.hub.players(0).0.saturating_sub(1);
    text.say("Welcome, ").add(Style::Player, visitor.name()).plain(".");
    if others > 0 {
        text.plain(format_args!(
            " {} {} here.",
            count(others, "other player"),
            if others == 1 { "is" } else { "are" }
        ));
    }
    text.gap();
    for (kind, number) in KINDS.iter().zip(1..) {
        text.line(Style::Command, format_args!("{number}) ")).add(Style::Title, kind.title);
        text.say("   ").plain(kind.blurb).hang(3);
    }
    text.gap();
    let mut games = play::unfinished(visitor);
    games.truncate(3);
    for game in &games {
        text.say("Type ").add(Style::Command, format_args!("'{}'", game.command(visitor)));
        text.plain(format_args!(" to continue your game at {}.", game.play.standing()));
    }
    let class = services.hub.class();
    if let Some(race) = class.live_race()
        && !games.iter().any(|game| game.terms.race == Some(race.id))
    {
        text.line(
            Style::Good,
            format_args!("A race is on, in {}. Type 'race' to join.", race.setup.title()),
        );
    }
    if class.switches.paused {
        text.line(Style::Strong, "The host has paused everyone for now.");
    }
    text.line(
        Style::Dim,
        match (services.is_classroom(), visitor.seat.presence().identity.real_name.is_some()) {
            (true, false) => "Type 'name' and your real name. Only your teacher will see it.",
            (true, true) => "Try also: who, scores, dungeons, submit, help.",
            (false, _) => "Try also: name NAME, say TEXT, who, scores, resume CODE, help.",
        },
    );
    text.gap().say("Which game will it be? Type its number.");
}

fn say(visitor: &mut Visitor, words: &str) -> Answer {
    if !visitor.services.is_chat_on() {
        return Err("Chat is off here. Only the host can turn it on.".into());
    }
    visitor.require_unpaused()?;
    if words.is_empty() {
        return Err(Refusal::from("Say what? Type it after the word, as in: say hello"));
    }
    visitor.take_the_floor()?;
    // The bracket and the indent mean that nobody's words ever begin a line, where a script
    // could take them for a prompt or a status.
    let mut text = Text::styled(Style::Player, format_args!("[{}] ", visitor.name()));
    text.plain(words).hang(2);
    visitor.services.hub.tell_lobby(visitor.seat.id, text.clone());
    Ok(text.into())
}

async fn mute(visitor: &mut Visitor, argument: &str) -> Answer {
    let is_muted = match argument {
        "" => !visitor.settings.muted,
        _ => everywhere::on_or_off("mute", argument)?,
    };
    visitor.change_settings(|settings| settings.muted = is_muted).await;
    Ok(if is_muted {
        "The lobby is muted. Type 'mute' again to hear it."
    } else {
        "You hear the lobby again."
    }
    .into())
}

pub struct Banner;

impl Picture for Banner {
    fn draw(&self, columns: usize) -> Option<Text> {
        const HILT: &str = "O====[]";
        const BLADE: &str = "==========================>";
        let mut text = Text::styled(Style::Item, "      /");
        text.add(Style::Title, "    Q U E S T L I N E");
        text.line(Style::Item, HILT).add(Style::Strong, BLADE).line(Style::Item, "      \\");
        (HILT.len() + BLADE.len() <= columns).then_some(text)
    }

    fn speak(&self) -> String {
        "Questline".to_owned()
    }
}
