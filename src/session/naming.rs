//! Giving a player a name, by their own wish or the host's.

use std::collections::BTreeSet;

use super::Services;
use super::reply::{Answer, Refusal};
use super::visitor::Visitor;
use crate::command::nearest;
use crate::player::{Name, PlayerId};

/// How many players' names are searched for a suggestion, and how many are given.
pub const MOST_SEARCHED: usize = 200;
const MOST_SUGGESTED: usize = 3;

/// Words that mean something else where a name can stand.
const RESERVED: [&str; 3] = ["host", "on", "off"];

pub async fn name_self(visitor: &Visitor, typed: &str) -> Answer {
    let services = &visitor.services;
    if typed.is_empty() {
        return Err(format!(
            "You are {}. To change that, type a name after the word: name Ada",
            visitor.name()
        )
        .into());
    }
    if visitor.seat.presence().identity.is_silenced {
        return Err("The host has muted you, so your name stays as it is.".into());
    }
    let name = Name::new(typed)?;
    rename(services, visitor.seat.id, name.clone()).await?;
    visitor.register_if_page().await;
    Ok(match services.is_classroom() {
        true => format!(
            "Thank you, {name}. Only the host sees that: to the class you are {}.",
            visitor.name()
        ),
        false => format!("You are now {}.", visitor.name()),
    }
    .into())
}

/// Sets the real name in a classroom, and the public one elsewhere, connected or not.
pub async fn rename(services: &Services, player: PlayerId, name: Name) -> Result<(), Refusal> {
    let (hub, store) = (&services.hub, &services.store);
    if services.is_classroom() {
        store.set_real_name(player, name.clone()).await?;
        if let Some(seat) = hub.seat(player) {
            seat.publish(|presence| presence.identity.real_name = Some(name));
        }
        return Ok(());
    }
    let key = name.key();
    let chosen = match PlayerId::from_alias(&key) {
        Some(owner) if owner == player => None,
        Some(_) => {
            return Err(
                format!("The name {name} is taken: it is one that the server hands out.").into()
            );
        }
        None if RESERVED.contains(&&*key) => {
            return Err(format!("The name {name} is reserved. Pick another.").into());
        }
        None if hub.reserve_name(player, &name) => Some(name.clone()),
        None => {
            return Err(format!("The name {name} is taken by someone here. Pick another.").into());
        }
    };
    let stored = async {
        if store.name_holder(hub.class().id, key).await?.is_some_and(|holder| holder != player) {
            return Err(Refusal::from(format!(
                "The name {name} is taken by a player with saved games. If that is you, \
                 type 'resume' and your code. If not, pick another."
            )));
        }
        let seat = hub.seat(player);
        if seat.as_ref().is_none_or(|seat| seat.code().is_some()) {
            store.set_chosen_name(player, chosen.clone()).await?;
        }
        Ok(seat.and_then(|seat| {
            seat.publish(|presence| std::mem::replace(&mut presence.identity.chosen_name, chosen))
        }))
    };
    let stored = stored.await;
    // The hub keeps whichever of the two the player now goes by.
    hub.release_name(player, &name);
    if let Some(old) = stored? {
        hub.release_name(player, &old);
    }
    Ok(())
}

/// The question to ask about a name that nobody has: part of one of `names`, or a slip for one.
pub fn did_you_mean(typed: &str, names: impl Iterator<Item = String>) -> Option<String> {
    let typed = Name::key_of(typed);
    let is_near = |name: &String| {
        let key = Name::key_of(name);
        key.split(' ').any(|word| word == typed) || nearest(&typed, [&*key]).is_some()
    };
    let near: BTreeSet<_> = names.filter(is_near).collect();
    let quoted: Vec<_> = near.iter().take(MOST_SUGGESTED).map(|name| format!("'{name}'")).collect();
    (!quoted.is_empty()).then(|| format!("Did you mean {}?", quoted.join(" or ")))
}
