//! Who may speak, and who hears it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::denied::{Denied, Ruling};
use super::line::{Audience, Line, Manner};
use super::news::News;
use super::presence::Status;
use super::seat::Seat;
use crate::pace::Rate;
use crate::player::PlayerId;

const TALK_BURST: u32 = 10;
/// Lines that a class remembers, of all its parties and tells together.
const MOST_REMEMBERED: usize = 500;
pub const MOST_IGNORED: usize = 50;

/// Kept in memory only.
pub type History = VecDeque<Arc<Line>>;

impl Seat {
    /// To the player's party, or else to all who are in none. Where chat is off, only the party's
    /// fixed calls can be said.
    pub fn say(&self, words: &str, manner: Manner) -> Ruling<Arc<Line>> {
        let Some(party) = self.party() else {
            return self.speak(words, manner, Audience::Unattached);
        };
        let audience = Audience::Only(party.mates().map(|(_, mate)| mate.id).collect());
        let calls = party.calls();
        let is_meant = |call: &&&str| call.eq_ignore_ascii_case(words.trim_end_matches(['.', '!']));
        match calls.iter().find(is_meant) {
            _ if self.class.is_chat_on() => self.speak(words, manner, audience),
            Some(call) if manner == Manner::Say => self.send(call, manner, audience),
            _ => Err(Denied::OnlyCalls),
        }
    }

    pub fn shout(&self, words: &str) -> Ruling<Arc<Line>> {
        self.speak(words, Manner::Shout, Audience::Everyone)
    }

    /// The speaker is not told if the listener ignores them.
    pub fn tell(&self, player: PlayerId, words: &str) -> Ruling<Arc<Line>> {
        if player == self.id() {
            return Err(Denied::ThatIsYou);
        }
        let listener = self.class.seats.lock().get(player).ok_or(Denied::ListenerIsGone)?;
        let name = self.class.speaking_name(&listener.status());
        self.speak(words, Manner::Tell(name), Audience::Only(vec![self.id(), player]))
    }

    /// To whoever last told this player something.
    pub fn reply(&self, words: &str) -> Ruling<Arc<Line>> {
        if !self.class.is_chat_on() {
            return Err(Denied::ChatIsOff);
        }
        let is_tell =
            |line: &&Arc<Line>| matches!(line.manner, Manner::Tell(_)) && line.speaker != self.id();
        let teller = self.history(MOST_REMEMBERED).iter().rfind(is_tell).map(|line| line.speaker);
        self.tell(teller.ok_or(Denied::NobodyToReplyTo)?, words)
    }

    /// The last `most` lines that are open to this player, the oldest first.
    pub fn history(&self, most: usize) -> Vec<Arc<Line>> {
        let (is_in_party, ignored) = (self.party().is_some(), self.ignored());
        let is_open = |line: &&Arc<Line>| match &line.audience {
            _ if ignored.contains(&line.speaker) => false,
            Audience::Everyone => true,
            Audience::Unattached => !is_in_party || line.speaker == self.id(),
            Audience::Only(players) => players.contains(&self.id()),
        };
        let mut lines: Vec<_> =
            self.class.history.lock().iter().rev().filter(is_open).take(most).cloned().collect();
        lines.reverse();
        lines
    }

    pub fn ignored(&self) -> Vec<PlayerId> {
        self.presence.status().ignored.to_vec()
    }

    /// Like a setting, it takes effect even if it cannot be stored.
    pub async fn ignore(&self, player: PlayerId, is_on: bool) -> Ruling<()> {
        let mut ignored = self.ignored();
        ignored.retain(|other| *other != player);
        if player == self.id() {
            return Err(Denied::ThatIsYou);
        }
        if is_on && ignored.len() >= MOST_IGNORED {
            return Err(Denied::IgnoringTooMany);
        }
        ignored.extend(is_on.then_some(player));
        self.presence.status().ignored = ignored.as_slice().into();
        if self.code().is_some() {
            let _ = self.store().set_ignored(&self.presence.lease, self.id(), ignored).await;
        }
        Ok(())
    }

    /// For words, and for whatever else makes everyone listen.
    pub(super) fn take_the_floor(&self) -> Ruling<()> {
        self.class.require_unpaused()?;
        if self.presence.status().identity.is_muted {
            return Err(Denied::Muted);
        }
        self.count_against_talk_limit()
    }

    pub(super) fn count_against_talk_limit(&self) -> Ruling<()> {
        let per_minute = self.class.shared.config.limits.chat_per_minute;
        let (rate, now) =
            (Rate::new(per_minute, Duration::from_mins(1), TALK_BURST), Instant::now());
        let is_allowed = self.presence.status().paces.talk.admit(rate, now);
        if is_allowed { Ok(()) } else { Err(Denied::TalkingTooFast) }
    }

    fn speak(&self, words: &str, manner: Manner, audience: Audience) -> Ruling<Arc<Line>> {
        if self.class.is_chat_on() {
            self.send(words, manner, audience)
        } else {
            Err(Denied::ChatIsOff)
        }
    }

    fn send(&self, words: &str, manner: Manner, audience: Audience) -> Ruling<Arc<Line>> {
        self.take_the_floor()?;
        let (class, speaker) = (&self.class, self.id());
        let name = class.speaking_name(&self.presence.status());
        let line = Arc::new(Line { speaker, name, manner, words: words.into(), audience });
        let mut listeners = match &line.audience {
            Audience::Only(players) => {
                let seats = class.seats.lock();
                players.iter().filter_map(|player| seats.get(*player)).collect()
            }
            _ => class.seats.lock().players(usize::MAX),
        };
        if line.audience == Audience::Unattached {
            let parties = class.parties.lock();
            listeners.retain(|listener| !parties.has(listener.id));
        }
        let news = Arc::new(News::Said(line.clone()));
        for listener in listeners.iter().filter(|listener| listener.id != speaker) {
            if hears(&listener.status(), &line) {
                listener.mailbox.deliver(news.clone());
            }
        }
        let mut history = class.history.lock();
        if history.len() == MOST_REMEMBERED {
            history.pop_front();
        }
        history.push_back(line.clone());
        Ok(line)
    }
}

/// `mute` keeps out the room's chatter, but not one's party or a tell.
fn hears(listener: &Status, line: &Line) -> bool {
    let is_personal = matches!(line.audience, Audience::Only(_));
    !listener.ignored.contains(&line.speaker) && (is_personal || !listener.settings.ignores_chat)
}
