//! The host's commands about one player, who may be connected or not.

use std::sync::Arc;

use crate::hub::Closing;
use crate::player::{Identity, Name, ResumeCode};
use crate::session::reply::{Answer, Refusal};
use crate::session::visitor::{Visitor, notice};
use crate::session::watch::Watch;
use crate::session::{Services, naming};
use crate::text::{Style, Text, listed, shorten};

/// By generated, chosen or real name.
pub async fn find(services: &Services, typed: &str) -> Result<Identity, Refusal> {
    if typed.is_empty() {
        return Err("Type a player's name after the command. 'roster' lists them.".into());
    }
    let key = Name::key_of(typed);
    if let Some(seat) = services.hub.player_named(&key, !services.is_classroom()) {
        return Ok(seat.identity());
    }
    let mut found = services.store.players_named(services.hub.class().id, key).await?;
    if found.len() > 1 {
        let aliases: Vec<_> = found.iter().map(|player| player.id.alias()).collect();
        return Err(format!(
            "{} have that name. Use one of these names instead.",
            listed(&aliases)
        )
        .into());
    }
    Ok(found.pop().ok_or_else(|| {
        format!(
            "Nobody is called '{}'. Type the whole name, as 'roster' shows it.",
            shorten(typed, 24)
        )
    })?)
}

/// The public name, with the real one if there is one.
pub fn full_name(services: &Services, player: &Identity) -> String {
    let public = services.public_name(player);
    player.real_name.as_ref().map_or(public.clone(), |real| format!("{public} ({real})"))
}

pub fn tell(services: &Services, player: &Identity, words: &str) {
    if let Some(seat) = services.hub.seat(player.id) {
        seat.deliver(Arc::new(notice(Style::Title, words)));
    }
}

pub async fn watch(visitor: &Visitor, typed: &str) -> Answer {
    Ok(Watch::new(visitor, find(&visitor.services, typed).await?.id, true).into_reply())
}

pub async fn mute(services: &Services, typed: &str, is_silenced: bool) -> Answer {
    let player = find(services, typed).await?;
    services.store.set_silenced(player.id, is_silenced).await?;
    if let Some(seat) = services.hub.seat(player.id) {
        seat.publish(|presence| presence.identity.is_silenced = is_silenced);
    }
    let done = if is_silenced { "muted" } else { "unmuted" };
    tell(services, &player, &format!("The host has {done} you."));
    Ok(format!("{} is {done}.", full_name(services, &player)).into())
}

/// Names have spaces, so the longest start of the line that names a player is the old name.
pub async fn rename(services: &Services, typed: &str) -> Answer {
    let splits = typed.match_indices(' ').take(12).map(|(at, _)| typed.split_at(at));
    for (old, new) in splits.collect::<Vec<_>>().into_iter().rev() {
        let Ok(player) = find(services, old).await else { continue };
        let new = new.trim();
        let name = Name::new(crate::command::after(new, "to").unwrap_or(new))?;
        naming::rename(services, player.id, name.clone()).await?;
        tell(services, &player, &format!("The host has changed your name to {name}."));
        return Ok(format!("{} is now {name}.", full_name(services, &player)).into());
    }
    Err("Name a player from the roster, then the new name, as in: rename Amber Heron to Ada".into())
}

pub async fn kick(services: &Services, typed: &str) -> Answer {
    let player = find(services, typed).await?;
    services.store.set_code(player.id, None).await?;
    if let Some(seat) = services.hub.seat(player.id) {
        seat.close(Closing::Kicked);
    }
    let name = full_name(services, &player);
    Ok(format!(
        "{name} is kicked, and their code no longer works. 'lock' keeps them from joining anew."
    )
    .into())
}

pub async fn recode(services: &Services, typed: &str) -> Answer {
    let player = find(services, typed).await?;
    let (name, code) = (full_name(services, &player), ResumeCode::random());
    if !services.store.set_code(player.id, Some(code.hash())).await? {
        return Err(format!("{name} has not played yet, so there is nothing to resume.").into());
    }
    if let Some(seat) = services.hub.seat(player.id) {
        seat.set_code(code);
    }
    tell(services, &player, "The host has given you a new resume code. Type 'me' to see it.");
    let mut text = Text::from(format!("{name} has a new code, and the old one no longer works."));
    text.say("Resume code: ").add(Style::Strong, code.to_string());
    Ok(text.into())
}
