//! The screens, and what each of them accepts and shows. This file alone knows them all.

mod game;
mod gate;
mod host;
mod lobby;
mod paste;
mod watch;

use serde::Serialize;
use serde_json::{Value, json};

use super::buttons::Button;
use super::commands::everywhere::{self, Context};
use super::commands::race;
use super::reply::{Answer, Next};
use super::visitor::Visitor;
use crate::class::Activity;
use crate::command::{Command, Entry, entries};
use crate::game::{KINDS, Outcome, Play};
use crate::text::Text;

pub enum Screen {
    Gate,
    Lobby,
    /// The lobby, taking lines as a dungeon.
    Paste(paste::Paste),
    Game(game::Game),
    Watch(Box<watch::Watch>),
    Host,
}

/// A screen as programs see it.
#[derive(Serialize)]
pub struct Status {
    screen: &'static str,
    actions: Vec<&'static str>,
    pub state: Value,
    outcome: Option<Outcome>,
}

/// The commands that a screen accepts.
pub struct Menu {
    /// Those that help spells out.
    pub own: Vec<Entry>,
    /// Those that it only names.
    pub others: Vec<Entry>,
}

/// A screen other than the present one, where a command would have worked.
pub enum Elsewhere {
    Lobby,
    Host,
    Game,
}

impl From<Next> for Screen {
    fn from(next: Next) -> Self {
        match next {
            Next::Lobby => Self::Lobby,
            Next::Paste(first_line) => Self::Paste(paste::Paste::new(first_line)),
            Next::Game(game) => Self::Game(game::Game(game)),
            Next::Watch(feed) => Self::Watch(Box::new(watch::Watch::new(feed))),
            Next::Host => Self::Host,
        }
    }
}

impl Screen {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Gate => "code",
            Self::Lobby | Self::Paste(_) => "lobby",
            Self::Game(game) => game.0.kind().name,
            Self::Watch(_) => "watch",
            Self::Host => "host",
        }
    }

    pub fn activity(&self) -> Activity {
        match self {
            Self::Gate => Activity::AtGate,
            Self::Lobby | Self::Paste(_) => Activity::InLobby,
            Self::Game(game) => game.0.activity(),
            Self::Watch(watch) => watch.activity(),
            Self::Host => Activity::Hosting,
        }
    }

    pub fn context(&self) -> Context {
        match self {
            Self::Gate => Context::Gate,
            Self::Lobby | Self::Paste(_) => Context::Lobby,
            Self::Game(_) | Self::Watch(_) => Context::AboveBoard,
            Self::Host => Context::Host,
        }
    }

    /// `None` if the line is none of the screen's own commands.
    pub async fn answer(&mut self, visitor: &mut Visitor, typed: &str) -> Option<Answer> {
        let line = typed.trim();
        match self {
            Self::Gate => gate::answer(visitor, line).await,
            Self::Lobby => lobby::answer(visitor, line).await,
            Self::Paste(paste) => paste.answer(visitor, typed).await,
            Self::Game(game) => game.answer(visitor, line).await,
            Self::Watch(watch) => match watch.answer(line) {
                None if watch.activity() == Activity::Hosting => host::answer(visitor, line).await,
                answer => answer,
            },
            Self::Host => host::answer(visitor, line).await,
        }
    }

    pub fn greet(&self, visitor: &Visitor) -> Text {
        let mut text = Text::default();
        self.describe(visitor, text.picture(lobby::Banner).gap());
        text
    }

    /// What `look` says, above what [`Self::show`] adds.
    pub fn describe(&self, visitor: &Visitor, text: &mut Text) {
        match self {
            Self::Gate => gate::describe(visitor.class(), text),
            Self::Lobby => lobby::describe(visitor, text),
            Self::Paste(_) => paste::describe(text),
            Self::Game(game) => game.describe(visitor, text),
            Self::Watch(watch) => watch.describe(visitor, text),
            Self::Host => host::describe(visitor.class(), text),
        }
    }

    /// Adds the board, which ends every reply on a screen that has one.
    pub fn show(&self, text: &mut Text) {
        if let Some(play) = self.play() {
            play.game().show(text.gap());
        }
    }

    pub fn menu(&self) -> Menu {
        let (own, mut others) = match self {
            Self::Gate => (entries(gate::COMMANDS), Vec::new()),
            Self::Lobby => (lobby::menu(), Vec::new()),
            Self::Paste(_) => return Menu { own: entries(paste::COMMANDS), others: Vec::new() },
            Self::Game(game) => (
                entries(game.0.kind().commands),
                [entries(game::COMMANDS), entries(race::COMMANDS)].concat(),
            ),
            Self::Watch(watch) if watch.activity() == Activity::Hosting => {
                (entries(watch::COMMANDS), entries(host::COMMANDS))
            }
            Self::Watch(_) => (entries(watch::COMMANDS), Vec::new()),
            Self::Host => (entries(host::COMMANDS), Vec::new()),
        };
        let general = everywhere::COMMANDS.iter().filter(|it| it.action.suits(self.context()));
        others.extend(general.map(Command::entry));
        Menu { own, others }
    }

    pub fn buttons(&self, visitor: &Visitor) -> Vec<Button> {
        let mut buttons = match self {
            Self::Gate => Vec::new(),
            Self::Lobby => lobby::buttons(visitor),
            Self::Paste(_) => return Button::others(paste::COMMANDS, |_| true).collect(),
            Self::Game(game) => game.buttons(visitor),
            Self::Watch(_) => Button::others(watch::COMMANDS, |_| true).collect(),
            Self::Host => Vec::new(),
        };
        if self.activity() == Activity::Hosting {
            buttons.extend(Button::others(host::COMMANDS, |_| true));
        }
        buttons.extend(Button::others(everywhere::COMMANDS, |it| it.is_of_use(self.context())));
        buttons
    }

    pub fn status(&self, visitor: &Visitor) -> Status {
        let state = match self {
            Self::Lobby | Self::Paste(_) => json!({ "name": visitor.seat.name() }),
            _ => self.play().map_or(json!({}), |play| play.game().state()),
        };
        let actions = match self {
            Self::Lobby if !visitor.class().is_paused() => {
                KINDS.iter().map(|kind| kind.name).collect()
            }
            Self::Game(game) => game.actions(visitor),
            _ => Vec::new(),
        };
        let outcome = self.play().and_then(|play| play.outcome());
        Status { screen: self.name(), actions, state, outcome }
    }

    fn play(&self) -> Option<&Play> {
        match self {
            Self::Game(game) => Some(game.0.play()),
            Self::Watch(watch) => watch.play(),
            _ => None,
        }
    }
}

impl Elsewhere {
    pub fn accepts(&self, line: &str) -> bool {
        let table = match self {
            Self::Lobby => lobby::menu(),
            Self::Host => entries(host::COMMANDS),
            Self::Game => {
                let moves = KINDS.iter().flat_map(|kind| entries(kind.commands));
                moves.chain(entries(game::COMMANDS)).collect()
            }
        };
        table.iter().any(|entry| entry.begins(line))
    }
}
