//! The host's switches: pause, lock, list only and chat.

use super::Class;
use super::denied::{Denied, Ruling};
use super::news::{News, Switch};

impl Class {
    pub fn is_paused(&self) -> bool {
        self.switches.read().paused
    }

    pub fn is_locked(&self) -> bool {
        self.switches.read().locked
    }

    pub fn is_list_only(&self) -> bool {
        self.is_classroom && self.switches.read().list_only
    }

    pub fn is_chat_on(&self) -> bool {
        self.switches.read().chat.unwrap_or(!self.is_classroom)
    }

    pub fn require_unpaused(&self) -> Ruling<()> {
        if self.is_paused() { Err(Denied::Paused) } else { Ok(()) }
    }

    /// Players are told only if it changes something for them.
    pub async fn set(&self, switch: Switch) -> Ruling<()> {
        let _turn = self.turn().await?;
        let mut switches = *self.switches.read();
        let is_news = match switch {
            Switch::Pause(is_on) => std::mem::replace(&mut switches.paused, is_on) != is_on,
            Switch::Lock(is_on) => {
                switches.locked = is_on;
                false
            }
            Switch::ListOnly(is_on) => {
                if is_on && self.slips().await?.is_empty() {
                    return Err(Denied::ListIsEmpty);
                }
                switches.list_only = is_on;
                false
            }
            Switch::Chat(is_on) => {
                switches.chat = Some(is_on);
                self.is_chat_on() != is_on
            }
        };
        self.shared.store.set_switches(self.id, switches).await?;
        if self.is_paused() {
            *self.unpaused.lock() = tokio::time::Instant::now();
        }
        *self.switches.write() = switches;
        if is_news {
            self.tell_players(None, News::Switched(switch));
        }
        Ok(())
    }
}
