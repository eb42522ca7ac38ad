//! Sending the class's own news to those whom it concerns.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::Class;
use super::news::News;
use super::presence::{Activity, Presence};
use super::seat::Seat;
use crate::pace::Rate;
use crate::player::PlayerId;

/// In a larger crowd, word of arrivals and wins would drown the lobby.
const MOST_FOR_GOSSIP: usize = 40;
const GOSSIP_BURST: u32 = 3;
/// Of the whole class, since a script can come as ever new players.
const CLASS_GOSSIP_BURST: u32 = 60;

impl Class {
    pub(super) fn tell(&self, player: PlayerId, news: News) {
        let presence = self.seats.lock().get(player);
        deliver(presence, None, news);
    }

    /// On whatever screen.
    pub(super) fn tell_players(&self, except: Option<PlayerId>, news: News) -> Arc<News> {
        let players = self.seats.lock().players(usize::MAX);
        deliver(players, except, news)
    }

    pub(super) fn tell_hosts(&self, news: News) {
        let mut hosts = self.seats.lock().everyone();
        hosts.retain(|visitor| visitor.status().activity == Activity::Hosting);
        deliver(hosts, None, news);
    }

    /// Tells the lobby, and the players `also` on whatever screen.
    pub(super) fn tell_lobby(&self, except: PlayerId, also: &[PlayerId], news: News) {
        let seats = self.seats.lock();
        let mut listeners = seats.lobby();
        listeners.retain(|it| !it.status().settings.ignores_chat && !also.contains(&it.id));
        listeners.extend(also.iter().filter_map(|player| seats.player(*player)));
        drop(seats);
        deliver(listeners, Some(except), news);
    }
}

impl Seat {
    /// Tells the lobby something about this player, unless it is crowded or has heard enough of them.
    pub(super) fn gossip(&self, about: impl FnOnce(String) -> News) {
        let own = Rate::new(1, Duration::from_mins(2), GOSSIP_BURST);
        let shared = Rate::new(1, Duration::from_secs(5), CLASS_GOSSIP_BURST);
        let (class, now) = (&self.class, Instant::now());
        if class.player_count() <= MOST_FOR_GOSSIP
            && self.presence.status().paces.gossip.admit(own, now)
            && (!class.shared.has_limits() || class.gossip.lock().admit(shared, now))
        {
            self.class.tell_lobby(self.id(), &[], about(self.name()));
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
