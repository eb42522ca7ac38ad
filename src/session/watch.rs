//! The `watch>` screen. A watcher replays a copy of the player's record, at their own pace.

use std::sync::Arc;
use std::time::Duration;

use super::naming;
use super::reply::{Answer, Reply};
use super::screen::Screen;
use super::visitor::Visitor;
use crate::command::{Command, parse};
use crate::game::{Move, Play};
use crate::hub::{Feed, LiveGame, Place, Seat};
use crate::player::{Identity, Name, PlayerId};
use crate::text::{Style, Text, shorten};

/// A watcher who has fallen further behind skips to the latest moves.
const MOST_MOVES_TOLD: usize = 8;
/// How often to look for a player who has left, as by reloading their page.
const RETURN_CHECK: Duration = Duration::from_secs(1);

pub const COMMANDS: &[Command<()>] =
    &[Command::new(&["back", "stop"], (), "Stop watching").button()];

pub struct Watch {
    pub player: PlayerId,
    /// The host sees every game, and goes back to the host's screen.
    pub is_host: bool,
    name: String,
    /// `None` while the player is away.
    followed: Option<(Arc<Seat>, Feed)>,
    view: View,
}

enum View {
    Game {
        number: i64,
        play: Play,
    },
    /// Why there is nothing to see, as the end of a sentence about the player.
    Nothing(&'static str),
}

pub async fn begin(visitor: &mut Visitor, typed: &str) -> Answer {
    let key = Name::key_of(typed);
    if let "on" | "off" = &*key {
        visitor.change_settings(|settings| settings.private = key == "off").await;
        return Ok(if key == "off" {
            "Other players can no longer watch you."
        } else {
            "Other players can watch you."
        }
        .into());
    }
    if visitor.services.is_classroom() {
        return Err("Watching is off in a classroom.".into());
    }
    if typed.is_empty() {
        return Err("Watch whom? Type 'who' to see who is playing, then 'watch' and a name.".into());
    }
    let services = &visitor.services;
    let seat = services.hub.player_named(&key, true).ok_or_else(|| {
        let (_, seats) = services.hub.players(naming::MOST_SEARCHED);
        let names = seats.iter().map(|seat| services.public_name(&seat.identity()));
        let advice = naming::did_you_mean(typed, names);
        let advice = advice.as_deref().unwrap_or("Type 'who' to see who is.");
        format!("Nobody here is called '{}'. {advice}", shorten(typed, 24))
    })?;
    if seat.id == visitor.seat.id {
        return Err("That is you. Pick a game, and you will have the best seat.".into());
    }
    let watch = Watch::new(visitor, &seat.identity(), false);
    match watch.view {
        View::Nothing(reason @ (PRIVATE | RACING)) => {
            Err(format!("{} {reason}", watch.name).into())
        }
        _ => Ok(watch.into_reply()),
    }
}

pub fn answer(visitor: &Visitor, watch: &mut Watch, line: &str) -> Option<Answer> {
    // A line can overtake news of a move. That move is still told, ahead of the reply.
    if let Some(news) = watch.news(visitor) {
        visitor.seat.deliver(Arc::new(news));
    }
    parse(COMMANDS, line)?;
    Some(Ok(Reply::default()
        .and_go_to(if watch.is_host { Screen::Host } else { Screen::Lobby })
        .and_look()))
}

const GONE: &str = "has left. You will see them if they come back.";
const IDLE: &str = "is not playing yet. You will see their game when it starts.";
const PRIVATE: &str = "has turned watching off.";
const RACING: &str = "is on the board of a live race, which cannot be watched until it ends.";

impl Watch {
    pub fn new(visitor: &Visitor, player: &Identity, is_host: bool) -> Self {
        let mut watch = Self {
            player: player.id,
            is_host,
            name: visitor.services.public_name(player),
            followed: None,
            view: View::Nothing(GONE),
        };
        watch.catch_up(visitor);
        watch
    }

    pub fn into_reply(self) -> Reply {
        Reply::default().and_go_to(Screen::Watch(Box::new(self))).and_look()
    }

    pub fn play(&self) -> Option<&Play> {
        if let View::Game { play, .. } = &self.view { Some(play) } else { None }
    }

    pub fn describe(&self, text: &mut Text) {
        text.line(Style::Dim, "You are watching ").add(Style::Player, &self.name);
        text.add(Style::Dim, ". Type 'back' to stop.").gap();
        match &self.view {
            View::Game { play, .. } => play.tell(text),
            View::Nothing(reason) => {
                text.say(format_args!("{} {reason}", self.name));
            }
        }
    }

    /// Waits until there is something new to see. Safe to cancel.
    pub async fn next(&mut self, visitor: &Visitor) -> Text {
        loop {
            match &mut self.followed {
                Some((_, feed)) => drop(feed.changed().await),
                None => tokio::time::sleep(RETURN_CHECK).await,
            }
            if let Some(news) = self.news(visitor) {
                return news;
            }
        }
    }

    fn news(&mut self, visitor: &Visitor) -> Option<Text> {
        let mut text = Some(self.catch_up(visitor)).filter(|text| !text.is_empty())?;
        if let Some(play) = self.play() {
            play.game().show(text.gap());
        }
        Some(text)
    }

    /// Brings the view up to date, and tells what has changed.
    fn catch_up(&mut self, visitor: &Visitor) -> Text {
        let mut text = Text::default();
        let LiveGame { number, record } = match self.visible_game(visitor) {
            Ok(game) => game,
            Err(reason) => {
                if !matches!(self.view, View::Nothing(told) if told == reason) {
                    text.line(Style::Dim, format_args!("-- {} {reason}", self.name));
                }
                self.view = View::Nothing(reason);
                return text;
            }
        };
        match &mut self.view {
            View::Game { number: shown, play }
                if *shown == number && play.moves() <= record.moves.len() =>
            {
                for letter in record.moves.chars().skip(play.moves()) {
                    if play.make(Move(letter)).is_ok()
                        && record.moves.len() - play.moves() < MOST_MOVES_TOLD
                    {
                        play.tell(text.gap());
                    }
                }
            }
            view => {
                let Some(play) = Play::replay(&record) else { return text };
                text.line(
                    Style::Dim,
                    format_args!("-- {} is playing {}.", self.name, record.setup.title()),
                );
                play.tell(text.gap());
                *view = View::Game { number, play };
            }
        }
        text
    }

    fn visible_game(&mut self, visitor: &Visitor) -> Result<LiveGame, &'static str> {
        let services = &visitor.services;
        // A seat that was left is read one last time, so that the move just before is seen.
        self.followed
            .take_if(|(_, feed)| feed.has_changed().is_err() && !feed.borrow().has_changed());
        if self.followed.is_none() {
            self.followed = services.hub.follow(self.player);
        }
        let (seat, feed) = self.followed.as_mut().ok_or(GONE)?;
        feed.mark_unchanged();
        let presence = seat.presence();
        self.name = services.public_name(&presence.identity);
        // They are in the middle of resuming.
        if presence.place == Place::Gate {
            return Err(GONE);
        }
        if presence.is_private && !self.is_host {
            return Err(PRIVATE);
        }
        let game = presence.game.clone().ok_or(IDLE)?;
        drop(presence);
        if !self.is_host && services.hub.class().would_spoil_race(&game.record.setup) {
            return Err(RACING);
        }
        Ok(game)
    }
}
