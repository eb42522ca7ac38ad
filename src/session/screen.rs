//! The screens, and what each of them accepts and shows.

use serde::Serialize;
use serde_json::{Value, json};

use super::play::OpenGame;
use super::reply::{Answer, Reply};
use super::submit::Paste;
use super::visitor::Visitor;
use super::watch::Watch;
use super::{everywhere, gate, help, host, lobby, play, submit, watch};
use crate::command::{Command, Entry, parse};
use crate::game::{KINDS, Outcome, Play};
use crate::hub::Place;
use crate::store::Whereabouts;
use crate::text::Text;

pub enum Screen {
    Gate,
    Lobby,
    /// The lobby, taking lines as a dungeon.
    Paste(Paste),
    Play(OpenGame),
    Watch(Box<Watch>),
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

impl Screen {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Gate => "code",
            Self::Lobby | Self::Paste(_) => "lobby",
            Self::Play(game) => game.kind().name,
            Self::Watch(_) => "watch",
            Self::Host => "host",
        }
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Gate => Place::Gate,
            Self::Lobby | Self::Paste(_) => Place::Lobby,
            Self::Play(_) => Place::Playing,
            Self::Watch(watch) if !watch.is_host => Place::Watching,
            Self::Watch(_) | Self::Host => Place::Hosting,
        }
    }

    pub fn whereabouts(&self) -> Whereabouts {
        match self {
            Self::Play(game) => Whereabouts::Game(game.id),
            Self::Watch(watch) if !watch.is_host => Whereabouts::Watching(watch.player),
            _ => Whereabouts::Lobby,
        }
    }

    /// Answers any line but a game's own moves and questions.
    pub async fn answer(&mut self, visitor: &mut Visitor, typed: &str) -> Answer {
        let line = typed.trim();
        let own = match self {
            Self::Paste(_) if typed.trim_end().eq_ignore_ascii_case("quit") => None,
            Self::Paste(paste) => return submit::take_line(visitor, paste, typed).await,
            Self::Gate => gate::answer(visitor, line).await,
            Self::Lobby => lobby::answer(visitor, line).await,
            Self::Play(game) => play::answer(visitor, game, line).await,
            Self::Watch(watch) => match watch::answer(visitor, watch, line) {
                None if watch.is_host => host::answer(visitor, line).await,
                answer => answer,
            },
            Self::Host => host::answer(visitor, line).await,
        };
        match (own, parse(everywhere::COMMANDS, line)) {
            (Some(answer), _) => answer,
            (None, Some((action, argument))) => {
                everywhere::answer(visitor, self, action, argument).await
            }
            (None, None) if line.is_empty() => Ok(Reply::default().and_look()),
            (None, None) => Err(help::unknown(self, line)),
        }
    }

    /// What `look` says, above what [`Self::show`] adds.
    pub fn describe(&self, visitor: &Visitor, text: &mut Text) {
        match self {
            Self::Gate => gate::describe(visitor, text),
            Self::Lobby => lobby::describe(visitor, text),
            Self::Paste(_) => submit::describe(text),
            Self::Play(game) => play::describe(visitor, game, text),
            Self::Watch(watch) => watch.describe(text),
            Self::Host => host::describe(&visitor.services, text),
        }
    }

    /// Adds the board, which ends every reply on a screen that has one.
    pub fn show(&self, text: &mut Text) {
        if let Some(play) = self.play() {
            play.game().show(text.gap());
        }
    }

    /// The screen's own commands: those that help spells out, and those that it only names.
    pub fn commands(&self) -> (Vec<Entry>, Vec<Entry>) {
        let (own, mut others) = match self {
            Self::Gate => (entries(gate::COMMANDS), Vec::new()),
            Self::Lobby => (lobby::entries(), Vec::new()),
            Self::Paste(_) => return (entries(submit::COMMANDS), Vec::new()),
            Self::Play(game) => (entries(game.kind().commands), entries(play::COMMANDS)),
            Self::Watch(watch) if watch.is_host => {
                (entries(watch::COMMANDS), entries(host::COMMANDS))
            }
            Self::Watch(_) => (entries(watch::COMMANDS), Vec::new()),
            Self::Host => (entries(host::COMMANDS), Vec::new()),
        };
        others.extend(
            everywhere::COMMANDS.iter().filter(|c| c.action.suits(self)).map(Command::entry),
        );
        (own, others)
    }

    pub fn status(&self, visitor: &Visitor) -> Status {
        let state = match self {
            Self::Lobby | Self::Paste(_) => json!({ "name": visitor.name() }),
            _ => self.play().map_or(json!({}), |play| play.game().state()),
        };
        let outcome = self.play().and_then(|play| play.outcome());
        Status { screen: self.name(), actions: self.actions(visitor), state, outcome }
    }

    /// The moves, or in the lobby the games, that would not be refused.
    pub fn actions(&self, visitor: &Visitor) -> Vec<&'static str> {
        match self {
            Self::Lobby if visitor.require_unpaused().is_ok() => {
                KINDS.iter().map(|kind| kind.name).collect()
            }
            Self::Play(game) if game.require_playable(visitor).is_ok() => game.play.actions(),
            _ => Vec::new(),
        }
    }

    fn play(&self) -> Option<&Play> {
        match self {
            Self::Play(game) => Some(&game.play),
            Self::Watch(watch) => watch.play(),
            _ => None,
        }
    }
}

pub fn entries<A>(table: &[Command<A>]) -> Vec<Entry> {
    table.iter().map(Command::entry).collect()
}
