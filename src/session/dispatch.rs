//! A session: the way of a line to the screen that answers it.

use std::sync::Arc;

use tokio::time::Instant;

use super::buttons::Button;
use super::commands::everywhere::{self, Context};
use super::commands::talk;
use super::inbox::{self, Notice};
use super::reply::{Answer, Next, Reply};
use super::screens::{Screen, Status};
use super::visitor::{Entrance, Visitor};
use super::{help, notices};
use crate::class::{Closing, Mail, News, Peer, School};
use crate::command::parse;
use crate::player::{ResumeCode, Settings};
use crate::text::Text;

pub enum Input {
    /// Clean text, without its line ending.
    Line(String),
    TooLong,
}

/// Something that the visitor did not ask for.
pub enum Event {
    Notices(Vec<Notice>),
    Goodbye(Closing, Text),
}

pub struct Session {
    visitor: Visitor,
    screen: Screen,
    /// News that was taken from the mailbox, but has to follow a reply.
    held: Vec<Arc<News>>,
}

impl Session {
    /// Seats a visitor, and gives their first screen. Nothing is stored.
    pub fn open(school: Arc<School>, peer: Peer, entrance: Entrance) -> (Self, Reply) {
        let seat = school.seat_newcomer();
        let visitor = Visitor { school, seat, peer, entrance, wants_json: false };
        let mut session = Self { visitor, screen: Screen::Gate, held: Vec::new() };
        match entrance {
            Entrance::HostPage => session.switch_to(Next::Host),
            Entrance::ReturningPage => {}
            _ if session.visitor.class().is_gate_shut() => {}
            _ => session.switch_to(Next::Lobby),
        }
        let greeting = session.screen.greet(&session.visitor);
        (session, greeting.into())
    }

    /// The one reply to a line. Whatever the line changed is stored by the time this returns.
    pub async fn handle(&mut self, input: Input) -> Reply {
        self.follow_open_class();
        self.visitor.seat.note_line();
        let answer = match &input {
            Input::Line(line) => self.answer(line).await,
            Input::TooLong => self.refuse_long_line(),
        };
        // The line itself may have opened another class.
        self.follow_open_class();
        let mut reply = answer.unwrap_or_else(Reply::from);
        if let Some(next) = reply.next.take() {
            self.switch_to(*next);
            Box::pin(self.visitor.seat.save_bookmark()).await;
        }
        if reply.describes_screen {
            self.screen.describe(&self.visitor, reply.text.gap());
        }
        if reply.closing.is_none() {
            self.screen.show(&self.visitor, &mut reply.text);
        }
        reply
    }

    /// Waits for something to tell the visitor. Safe to cancel.
    pub async fn event(&mut self) -> Event {
        let Self { visitor, screen, held } = self;
        let mail = match screen {
            _ if !held.is_empty() => Mail::News(std::mem::take(held)),
            Screen::Watch(watch) => tokio::select! {
                biased;
                mail = visitor.seat.mail() => mail,
                text = Box::pin(watch.next()) => {
                    visitor.seat.note_attention();
                    return Event::Notices(vec![text.into()]);
                }
            },
            _ => visitor.seat.mail().await,
        };
        match mail {
            Mail::Closed(reason) => Event::Goodbye(reason, notices::goodbye(visitor, reason)),
            Mail::News(news) => Event::Notices(self.receive(&news)),
        }
    }

    /// The notices that belong ahead of the reply that has just been made.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        let mut news = std::mem::take(&mut self.held);
        news.extend(self.visitor.seat.take_news());
        if let Some(first) = news.iter().position(|news| inbox::is_ahead(news, &self.screen)) {
            self.held = news.split_off(first);
        }
        let mut notices = self.receive(&news);
        if let Screen::Watch(watch) = &mut self.screen {
            notices.extend(watch.take_untold().map(Notice::from));
        }
        notices
    }

    /// When the next line may be read, unless that is at once.
    pub fn next_line_due(&self) -> Option<Instant> {
        self.visitor.seat.next_line_due()
    }

    /// Whether a goodbye is waiting, after which no more lines count.
    pub fn is_closed(&self) -> bool {
        self.visitor.seat.closing().is_some()
    }

    pub async fn closed(&self) {
        self.visitor.seat.closed().await;
    }

    /// The prompt, without its `> `.
    pub fn screen_name(&self) -> &'static str {
        self.screen.name(&self.visitor)
    }

    pub fn status(&self) -> Status {
        self.screen.status(&self.visitor)
    }

    pub fn buttons(&self) -> Vec<Button> {
        self.screen.buttons(&self.visitor)
    }

    pub fn settings(&self) -> Settings {
        self.visitor.seat.settings()
    }

    pub fn wants_json(&self) -> bool {
        self.visitor.wants_json
    }

    pub fn name(&self) -> String {
        self.visitor.seat.name()
    }

    pub fn resume_code(&self) -> Option<ResumeCode> {
        self.visitor.seat.code()
    }

    async fn answer(&mut self, line: &str) -> Answer {
        if let Screen::Game(game) = &mut self.screen
            && let Some(answer) = game.play(&mut self.visitor, line.trim()).await
        {
            return answer;
        }
        // Boxed, so that ten thousand connections do not each hold room for the rarest command.
        Box::pin(self.answer_command(line)).await
    }

    async fn answer_command(&mut self, typed: &str) -> Answer {
        let Self { visitor, screen, .. } = self;
        if let Some(answer) = screen.answer(visitor, typed).await {
            return answer;
        }
        let (line, context) = (typed.trim(), screen.context());
        if context != Context::Gate
            && let Some(answer) = talk::answer(visitor, line, context.free_rows()).await
        {
            return answer;
        }
        match parse(everywhere::COMMANDS, line) {
            Some((everywhere::Action::Help, topic)) => help::help(&screen.menu(), topic),
            Some((action, argument)) => {
                everywhere::answer(visitor, context, action, argument).await
            }
            None if line.is_empty() => Ok(Reply::default().and_look()),
            None => Err(help::unknown(&screen.menu(), line)),
        }
    }

    fn refuse_long_line(&mut self) -> Answer {
        if let Screen::Paste(paste) = &mut self.screen {
            paste.note_lost_line();
        }
        let most = self.visitor.school.config().limits.line_bytes;
        Err(format!("That line is too long, and was ignored. The limit is {most} bytes.").into())
    }

    fn follow_open_class(&mut self) {
        self.visitor.school.follow_open_class(&mut self.visitor.seat);
    }

    fn receive(&mut self, news: &[Arc<News>]) -> Vec<Notice> {
        news.iter()
            .filter_map(|news| inbox::receive(news, &mut self.visitor, &mut self.screen))
            .collect()
    }

    fn switch_to(&mut self, next: Next) {
        self.screen.switch_to(next, &mut self.visitor);
    }
}
