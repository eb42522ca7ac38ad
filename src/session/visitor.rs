//! What a visitor carries from screen to screen.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Services;
use super::play::OpenGame;
use super::reply::Refusal;
use crate::hub::{Occupant, Place};
use crate::pace::{Pace, Rate};
use crate::player::{ResumeCode, Settings};
use crate::store::{Profile, Stored, Whereabouts};
use crate::text::{Style, Text};

const CHAT_BURST: u32 = 10;

/// Where a connection comes from. Never stored.
#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    pub is_this_machine: bool,
}

pub struct Visitor {
    pub services: Arc<Services>,
    pub seat: Occupant,
    pub peer: Peer,
    pub settings: Settings,
    /// Unfinished games that are not on screen, the longest untouched first.
    pub shelf: Vec<OpenGame>,
    pub wants_json: bool,
    /// Whether the player has been shown their code with a first game.
    pub has_played: bool,
    /// What the store has, so that a change of screen is written only if it is one.
    pub whereabouts: Whereabouts,
    /// A page resumes by itself, so anything that its player sets is worth storing at once.
    is_page: bool,
    chat: Pace,
}

impl Visitor {
    pub fn new(services: Arc<Services>, peer: Peer, is_page: bool) -> Self {
        Self {
            seat: services.hub.enter(None),
            services,
            peer,
            settings: Settings::default(),
            shelf: Vec::new(),
            wants_json: false,
            has_played: false,
            whereabouts: Whereabouts::Lobby,
            is_page,
            chat: Pace::default(),
        }
    }

    pub fn name(&self) -> String {
        self.services.public_name(&self.seat.presence().identity)
    }

    pub fn take_game(&mut self, is_wanted: impl Fn(&OpenGame) -> bool) -> Option<OpenGame> {
        self.shelf.extract_if(.., |game| is_wanted(game)).next()
    }

    /// Stores the player if they are not stored yet.
    pub async fn register(&self) -> Stored<ResumeCode> {
        if let Some(code) = self.seat.code() {
            return Ok(code);
        }
        let code = ResumeCode::random();
        let profile = Profile {
            identity: self.seat.identity(),
            class: self.services.hub.class().id,
            settings: self.settings,
            whereabouts: self.whereabouts,
        };
        self.services.store.add_player(&self.seat.lease, profile, code.hash()).await?;
        self.seat.set_code(code);
        Ok(code)
    }

    /// Lets a page keep what its player has just set across a reload.
    pub async fn register_if_page(&self) {
        // Never at the gate: a resume code is a way past it.
        if self.is_page && !matches!(self.seat.presence().place, Place::Gate | Place::Hosting) {
            // The setting holds for this visit anyway, and the first game tries again.
            let _ = self.register().await;
        }
    }

    pub fn show_code(&self, code: ResumeCode, text: &mut Text) {
        if self.services.is_durable() {
            text.gap().say("Resume code: ").add(Style::Strong, code.to_string());
            text.line(
                Style::Dim,
                "Note it down. With 'resume CODE' you can carry on later, from anywhere.",
            );
        }
    }

    pub fn apply_settings(&mut self, settings: Settings) {
        self.settings = settings;
        self.seat.publish(|presence| {
            (presence.is_muted, presence.is_private) = (settings.muted, settings.private)
        });
    }

    /// Settings take effect even when they cannot be stored: a full disk must not keep anyone
    /// from turning on what they need to read the screen.
    pub async fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.settings;
        change(&mut settings);
        self.apply_settings(settings);
        if self.seat.code().is_some() {
            let _ =
                self.services.store.set_settings(&self.seat.lease, self.seat.id, settings).await;
        }
        self.register_if_page().await;
    }

    /// If this cannot be stored, resuming lands on the screen before, and nothing is lost.
    pub async fn save_whereabouts(&mut self, now: Whereabouts) {
        if std::mem::replace(&mut self.whereabouts, now) != now && self.seat.code().is_some() {
            let _ = self.services.store.set_whereabouts(&self.seat.lease, self.seat.id, now).await;
        }
    }

    pub fn require_unpaused(&self) -> Result<(), Refusal> {
        match self.services.hub.class().switches.paused {
            true => {
                Err("The host has paused everyone. Your game is safe: wait for the word.".into())
            }
            false => Ok(()),
        }
    }

    /// Counts one message to the whole lobby against the chat limit.
    pub fn take_the_floor(&mut self) -> Result<(), Refusal> {
        if self.seat.presence().identity.is_silenced {
            return Err("The host has muted you.".into());
        }
        let per_minute = self.services.config.limits.chat_per_minute;
        let (rate, now) =
            (Rate::new(per_minute, Duration::from_mins(1), CHAT_BURST), Instant::now());
        if !self.chat.wait(rate, now).is_zero() {
            return Err("Slow down a little, and give the others a turn. That was not sent.".into());
        }
        self.chat.count(rate, now);
        Ok(())
    }

    /// Tells the lobby something about this player.
    pub fn share_news(&self, news: impl FnOnce(String) -> String) {
        self.services.hub.share_news(self.seat.id, || notice(Style::Dim, news(self.name())));
    }
}

/// A line from the server that nobody asked for. The dashes set it apart from replies and chat.
pub fn notice(style: Style, words: impl std::fmt::Display) -> Text {
    let mut text = Text::styled(style, format_args!("-- {words}"));
    text.hang(3);
    text
}
