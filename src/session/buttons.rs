//! The buttons that the web page shows, taken from the screen's command table.

use serde::Serialize;

use super::screen::Screen;
use super::visitor::Visitor;
use crate::command::Entry;
use crate::game::KINDS;

#[derive(Serialize)]
pub struct Button {
    /// The line to send, which is also the label.
    command: &'static str,
    help: &'static str,
    /// One of the screen's actions, as opposed to a way to ask or leave.
    primary: bool,
    enabled: bool,
}

/// Refused moves keep their buttons, disabled, so that the others stay where they were.
pub fn buttons(screen: &Screen, visitor: &Visitor) -> Vec<Button> {
    let (mut own, others) = screen.commands();
    let is_over = matches!(screen, Screen::Play(game) if game.play.outcome().is_some());
    let (primary, enabled): (Vec<_>, _) = match screen {
        Screen::Play(_) if is_over => {
            own.clear();
            (vec!["again"], vec!["again"])
        }
        Screen::Play(game) => {
            (game.kind().moves().map(|(_, name)| name).collect(), screen.actions(visitor))
        }
        _ => (KINDS.iter().map(|kind| kind.name).collect(), screen.actions(visitor)),
    };
    let is_of_use = |entry: &&Entry| match entry.forms[0] {
        "race" | "standings" => visitor.services.hub.class().live_race().is_some(),
        // A slip of the thumb must not give a game up.
        "again" | "record" => is_over,
        "lobby" => !matches!(screen, Screen::Lobby),
        command => entry.has_button || primary.contains(&command),
    };
    let button = |entry: &Entry| {
        let command = entry.forms[0];
        let primary = primary.contains(&command);
        Button {
            command,
            help: entry.help,
            primary,
            enabled: !primary || enabled.contains(&command),
        }
    };
    own.iter().chain(&others).filter(is_of_use).map(button).collect()
}
