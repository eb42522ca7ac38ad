//! One visitor: lines in, replies and notices out. One file a screen.
//!
//! Nothing here knows the transport, any SQL, or either game's rules.

mod board;
mod buttons;
mod choice;
mod everywhere;
mod gate;
mod help;
mod host;
mod lobby;
mod naming;
mod play;
mod race;
mod reply;
mod resume;
mod scores;
mod screen;
mod services;
mod submit;
mod visitor;
mod watch;
mod who;

use std::sync::Arc;
use std::time::Instant;

use crate::command::parse;
use crate::hub::{Closing, Mail};
use crate::player::{ResumeCode, Settings};
use crate::text::Text;
pub use board::board;
pub use buttons::Button;
pub use everywhere::WIDTHS;
pub use host::HostKey;
pub use lobby::game_in;
use reply::Answer;
pub use reply::Reply;
use screen::Screen;
pub use screen::Status;
pub use services::Services;
pub use visitor::Peer;
use visitor::Visitor;

pub enum Input {
    /// Clean text, without its line ending.
    Line(String),
    TooLong,
}

/// Something that the visitor did not ask for.
pub enum Event {
    Notices(Vec<Arc<Text>>),
    Goodbye(Closing, Text),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    Terminal,
    /// The web page, which keeps the resume code on the player's behalf.
    Page,
    /// The web page about to resume, whose passing visit is no arrival.
    ReturningPage,
    /// The host's page, whose key the transport has checked.
    HostPage,
}

pub struct Session {
    visitor: Visitor,
    screen: Screen,
}

impl Session {
    /// Seats a visitor, and gives their first screen. Nothing is stored.
    pub fn open(services: Arc<Services>, peer: Peer, entrance: Entrance) -> (Self, Reply) {
        let visitor = Visitor::new(services, peer, entrance != Entrance::Terminal);
        let screen = match entrance {
            Entrance::HostPage => Screen::Host,
            Entrance::ReturningPage => Screen::Gate,
            _ if gate::is_shut(&visitor) => Screen::Gate,
            _ => Screen::Lobby,
        };
        let mut session = Self { visitor, screen: Screen::Gate };
        session.switch_to(screen);
        let mut text = Text::default();
        session.screen.describe(&session.visitor, text.picture(lobby::Banner).gap());
        (session, text.into())
    }

    /// The one reply to a line. Whatever the line changed is stored by the time this returns.
    pub async fn handle(&mut self, input: Input, now: Instant) -> Reply {
        self.visitor.seat.presence().last_typed = now;
        let answer = match &input {
            Input::Line(line) => self.answer(line).await,
            Input::TooLong => self.refuse_long_line(),
        };
        let mut reply = answer.unwrap_or_else(Reply::from);
        if let Some(next) = reply.next.take() {
            self.switch_to(*next);
            Box::pin(self.visitor.save_whereabouts(self.screen.whereabouts())).await;
        }
        if reply.describes_screen {
            self.screen.describe(&self.visitor, reply.text.gap());
        }
        if reply.closing.is_none() {
            self.screen.show(&mut reply.text);
        }
        reply
    }

    /// Waits for something to tell the visitor. Safe to cancel.
    pub async fn event(&mut self) -> Event {
        let Self { visitor, screen } = self;
        let mail = match screen {
            Screen::Watch(watch) => tokio::select! {
                mail = visitor.seat.mail() => mail,
                text = Box::pin(watch.next(visitor)) => return Event::Notices(vec![Arc::new(text)]),
            },
            _ => visitor.seat.mail().await,
        };
        match mail {
            Mail::Closed(reason) => Event::Goodbye(reason, everywhere::goodbye(visitor, reason)),
            Mail::Notices(texts) => Event::Notices(texts),
        }
    }

    /// The notices that are waiting right now.
    pub fn take_notices(&self) -> Vec<Arc<Text>> {
        self.visitor.seat.take_notices()
    }

    /// Whether a goodbye is waiting, after which no more lines count.
    pub fn is_closed(&self) -> bool {
        self.visitor.seat.is_closed()
    }

    pub async fn closed(&self) {
        self.visitor.seat.closed().await;
    }

    /// The prompt, without its `> `.
    pub fn screen_name(&self) -> &'static str {
        self.screen.name()
    }

    pub fn status(&self) -> Status {
        self.screen.status(&self.visitor)
    }

    pub fn buttons(&self) -> Vec<Button> {
        buttons::buttons(&self.screen, &self.visitor)
    }

    pub fn settings(&self) -> Settings {
        self.visitor.settings
    }

    pub fn wants_json(&self) -> bool {
        self.visitor.wants_json
    }

    pub fn name(&self) -> String {
        self.visitor.name()
    }

    pub fn resume_code(&self) -> Option<ResumeCode> {
        self.visitor.seat.code()
    }

    async fn answer(&mut self, line: &str) -> Answer {
        if let Screen::Play(game) = &mut self.screen
            && let Some((verb, noun)) = parse(game.kind().commands, line.trim())
        {
            return play::act(&mut self.visitor, game, verb, noun).await;
        }
        // Boxed, so that ten thousand connections do not each hold room for the rarest command.
        Box::pin(self.screen.answer(&mut self.visitor, line)).await
    }

    fn refuse_long_line(&mut self) -> Answer {
        if let Screen::Paste(paste) = &mut self.screen {
            paste.note_lost_line();
        }
        let most = self.visitor.services.config.limits.line_bytes;
        Err(format!("That line is too long, and was ignored. The limit is {most} bytes.").into())
    }

    fn switch_to(&mut self, next: Screen) {
        match std::mem::replace(&mut self.screen, next) {
            Screen::Play(game) if game.play.outcome().is_none() => self.visitor.shelf.push(game),
            Screen::Gate if !matches!(self.screen, Screen::Gate | Screen::Host) => {
                self.visitor.share_news(|name| format!("{name} arrives."));
            }
            _ => {}
        }
        if let Screen::Play(game) = &self.screen {
            game.publish(&self.visitor);
        }
        self.visitor.seat.move_to(self.screen.place());
    }
}
