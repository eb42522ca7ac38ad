//! Between the host and the room: announcements, messages, raised hands, and signs of trouble.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::Class;
use super::denied::{Denied, Ruling};
use super::news::News;
use super::people::Person;
use super::seat::Seat;
use crate::player::PlayerId;

/// Past this, the hands of those who have left are lowered.
const MOST_HANDS: usize = 500;

/// Since when each has been up. Kept by the class, so that a reload lowers none.
pub type Hands = BTreeMap<PlayerId, Instant>;

impl Class {
    pub fn announcement(&self) -> Option<String> {
        self.announcement.lock().clone()
    }

    /// It stays until the next one, or until [`Self::clear_announcement`]. Gives what the players were told.
    pub async fn announce(&self, words: String) -> Ruling<Arc<News>> {
        let _turn = self.turn().await?;
        self.keep_announcement(Some(words.clone())).await;
        Ok(self.tell_players(None, News::Announced(words)))
    }

    pub async fn clear_announcement(&self) -> Ruling<()> {
        let _turn = self.turn().await?;
        self.keep_announcement(None).await;
        Ok(())
    }

    /// Reaches the player even where chat is off. It is not kept, so they have to be connected.
    pub async fn message(&self, player: PlayerId, words: String) -> Ruling<Person> {
        let person = self.person(player).await?;
        self.seats.lock().player(player).ok_or(Denied::ListenerIsGone)?;
        self.tell(player, News::Messaged(words));
        Ok(person)
    }

    /// For how long the player's hand has been up.
    pub fn hand(&self, player: PlayerId) -> Option<Duration> {
        self.hands.lock().get(&player).map(Instant::elapsed)
    }

    pub async fn lower_hand(&self, player: PlayerId) -> Ruling<Person> {
        let person = self.person(player).await?;
        if self.hands.lock().remove(&player).is_some() {
            self.tell(player, News::HandLowered);
        }
        Ok(person)
    }

    /// It is shown even if it cannot be stored: a full disk is when the host most needs to be heard.
    async fn keep_announcement(&self, words: Option<String>) {
        let _ = self.shared.store.set_announcement(self.id, words.clone()).await;
        *self.announcement.lock() = words;
    }
}

impl Seat {
    /// A hand that is up already keeps its place in the queue.
    pub fn set_hand(&self, is_up: bool) -> Ruling<()> {
        let class = &self.class;
        if !is_up {
            class.hands.lock().remove(&self.id());
        } else if class.hand(self.id()).is_none() {
            self.count_against_talk_limit()?;
            let (everyone, mut hands) = (class.seats.lock().everyone(), class.hands.lock());
            if hands.len() >= MOST_HANDS {
                hands.retain(|player, _| everyone.iter().any(|present| present.id == *player));
            }
            hands.insert(self.id(), Instant::now());
            drop(hands);
            let Person { name, real_name, .. } = self.person();
            class.tell_hosts(News::HandRaised(real_name.unwrap_or(name)));
        }
        Ok(())
    }

    /// How many of the player's latest lines were refused, for the host to see who is stuck.
    pub fn note_refusals(&self, in_a_row: u8) {
        self.presence.status().refusals = in_a_row;
    }
}
