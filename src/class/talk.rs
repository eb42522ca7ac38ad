//! Who may speak, and who hears what.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::Class;
use super::denied::{Denied, Ruling};
use super::news::News;
use super::presence::Presence;
use super::seat::Seat;
use crate::pace::Rate;
use crate::player::PlayerId;

const TALK_BURST: u32 = 10;
/// In a larger crowd, word of arrivals and wins would drown the lobby.
const MOST_FOR_GOSSIP: usize = 40;

impl Class {
    /// Gives what the players were told.
    pub fn announce(&self, words: String) -> Arc<News> {
        self.tell_players(None, News::Announced(words))
    }

    pub(super) fn tell(&self, player: PlayerId, news: News) {
        let presence = self.seats.lock().get(player);
        deliver(presence, None, news);
    }

    /// On whatever screen.
    pub(super) fn tell_players(&self, except: Option<PlayerId>, news: News) -> Arc<News> {
        let players = self.seats.lock().players(usize::MAX);
        deliver(players, except, news)
    }

    fn tell_lobby(&self, except: PlayerId, news: News) -> Arc<News> {
        let mut lobby = self.seats.lock().lobby();
        lobby.retain(|listener| !listener.status().settings.ignores_chat);
        deliver(lobby, Some(except), news)
    }
}

impl Seat {
    /// Gives what the others heard.
    pub fn say(&self, words: &str) -> Ruling<Arc<News>> {
        if !self.class.is_chat_on() {
            return Err(Denied::ChatIsOff);
        }
        self.take_the_floor()?;
        Ok(self.class.tell_lobby(self.id(), News::Said { name: self.name(), words: words.into() }))
    }

    /// Counts something that everyone will hear against the player's limit.
    pub(super) fn take_the_floor(&self) -> Ruling<()> {
        self.class.require_unpaused()?;
        let per_minute = self.class.shared.config.limits.chat_per_minute;
        let (rate, now) =
            (Rate::new(per_minute, Duration::from_mins(1), TALK_BURST), Instant::now());
        let mut status = self.presence.status();
        if status.identity.is_muted {
            return Err(Denied::Muted);
        }
        if !status.paces.talk.wait(rate, now).is_zero() {
            return Err(Denied::TalkingTooFast);
        }
        status.paces.talk.count(rate, now);
        Ok(())
    }

    /// Tells the lobby something about this player, unless the class is crowded.
    pub(super) fn share_news(&self, about: impl FnOnce(String) -> News) {
        if self.class.player_count() <= MOST_FOR_GOSSIP {
            self.class.tell_lobby(self.id(), about(self.name()));
        }
    }
}

fn deliver(
    listeners: impl IntoIterator<Item = Arc<Presence>>,
    except: Option<PlayerId>,
    news: News,
) -> Arc<News> {
    let news = Arc::new(news);
    for listener in listeners.into_iter().filter(|listener| Some(listener.id) != except) {
        listener.mailbox.deliver(news.clone());
    }
    news
}
