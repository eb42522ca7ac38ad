//! The `watch>` screen. A watcher replays a copy of the player's record, at their own pace.

use crate::class::{Activity, Feed, GameId, Hidden, LiveGame};
use crate::command::{Command, parse};
use crate::game::{Move, Play};
use crate::session::notices::{nothing_to_see, notice};
use crate::session::reply::{Answer, Next, Reply};
use crate::session::visitor::{Entrance, Visitor};
use crate::text::{Style, Text};

/// A watcher who has fallen further behind skips to the latest moves.
const MOST_MOVES_TOLD: usize = 8;

pub const COMMANDS: &[Command<()>] =
    &[Command::new(&["back", "stop"], (), "Stop watching").button()];

pub struct Watch {
    feed: Feed,
    view: Result<(GameId, Play), Hidden>,
    /// News of a move that a typed line overtook. It is still told, ahead of the reply.
    untold: Option<Text>,
}

impl Watch {
    pub fn new(feed: Feed) -> Self {
        let mut watch = Self { feed, view: Err(Hidden::Gone), untold: None };
        watch.catch_up();
        watch
    }

    pub fn activity(&self) -> Activity {
        self.feed.activity()
    }

    pub fn play(&self) -> Option<&Play> {
        self.view.as_ref().ok().map(|(_, play)| play)
    }

    pub fn answer(&mut self, line: &str) -> Option<Answer> {
        self.untold = self.news();
        parse(COMMANDS, line)?;
        let back = if self.activity() == Activity::Hosting { Next::Host } else { Next::Lobby };
        Some(Ok(Reply::default().and_go_to(back).and_look()))
    }

    pub fn take_untold(&mut self) -> Option<Text> {
        self.untold.take()
    }

    pub fn describe(&self, visitor: &Visitor, text: &mut Text) {
        // The host's page has a heading and a button of its own.
        if visitor.entrance != Entrance::HostPage {
            text.line(Style::Dim, "You are watching ").add(Style::Player, self.feed.name());
            text.add(Style::Dim, ". Type 'back' to stop.").gap();
        }
        match &self.view {
            Ok((_, play)) => play.tell(text),
            Err(hidden) => drop(text.say(nothing_to_see(self.feed.name(), *hidden))),
        }
    }

    /// Waits until there is something new to see. Safe to cancel.
    pub async fn next(&mut self) -> Text {
        loop {
            // Looks first, since a race's start or end changes the view without any move.
            if let Some(news) = self.news() {
                return news;
            }
            self.feed.changed().await;
        }
    }

    fn news(&mut self) -> Option<Text> {
        let mut text = Some(self.catch_up()).filter(|text| !text.is_empty())?;
        if let Some(play) = self.play() {
            play.game().show(text.gap());
        }
        Some(text)
    }

    /// Brings the view up to date, and tells what has changed.
    fn catch_up(&mut self) -> Text {
        let mut text = Text::default();
        match (self.feed.look(), &mut self.view) {
            (Err(hidden), Err(told)) if hidden == *told => {}
            (Err(hidden), view) => {
                text = notice(Style::Dim, nothing_to_see(self.feed.name(), hidden));
                *view = Err(hidden);
            }
            (Ok(LiveGame { id, record }), Ok((shown, play)))
                if id == *shown && play.moves() <= record.moves.len() =>
            {
                for letter in record.moves.chars().skip(play.moves()) {
                    if play.make(Move(letter)).is_ok()
                        && record.moves.len() - play.moves() < MOST_MOVES_TOLD
                    {
                        play.tell(text.gap());
                    }
                }
            }
            (Ok(LiveGame { id, record }), view) => {
                let Some(play) = Play::replay(&record) else { return text };
                let (name, title) = (self.feed.name(), record.setup.title());
                text = notice(Style::Dim, format_args!("{name} is playing {title}."));
                play.tell(text.gap());
                *view = Ok((id, play));
            }
        }
        text
    }
}
