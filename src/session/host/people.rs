//! The host's commands about one player, who may be connected or not.

use std::sync::Arc;

use crate::hub::Closing;
use crate::player::{Identity, Name, ResumeCode};
use crate::session::reply::{Answer, Refusal};
use crate::session::visitor::{Visitor, notice};
use crate::session::watch::Watch;
use crate::session::{Services, naming};
use crate::store::Stored;
use crate::text::{Style, Text, listed, shorten};

/// By generated, chosen or real name.
pub async fn find(services: &Services, typed: &str) -> Result<Identity, Refusal> {
    if typed.is_empty() {
        return Err("Type a player's name after the command. 'roster' lists them.".into());
    }
    match &players_named(services, typed).await?[..] {
        [player] => Ok(player.clone()),
        [] => {
            let advice = naming::did_you_mean(typed, known_names(services).await?);
            let advice = advice.as_deref().unwrap_or("Type the whole name, as 'roster' shows it.");
            Err(format!("Nobody is called '{}'. {advice}", shorten(typed, 24)).into())
        }
        several => {
            let aliases: Vec<_> = several.iter().map(|player| player.id.alias()).collect();
            Err(format!("{} have that name. Use one of these names instead.", listed(&aliases))
                .into())
        }
    }
}

async fn players_named(services: &Services, typed: &str) -> Stored<Vec<Identity>> {
    let key = Name::key_of(typed);
    match services.hub.player_named(&key, !services.is_classroom()) {
        Some(seat) => Ok(vec![seat.identity()]),
        None => services.store.players_named(services.hub.class().id, key).await,
    }
}

/// The public and real names of those here, and of the class's newest players.
async fn known_names(services: &Services) -> Stored<impl Iterator<Item = String>> {
    let (class, most) = (services.hub.class().id, naming::MOST_SEARCHED);
    let stored = services.store.members(class, Vec::new(), most as u32).await?;
    let present = services.hub.players(most).1.into_iter().map(|seat| seat.identity());
    Ok(present.chain(stored.into_iter().map(|member| member.identity)).flat_map(|player| {
        let real_name = player.real_name.as_ref().map(Name::to_string);
        real_name.into_iter().chain([services.public_name(&player)])
    }))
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
    Ok(Watch::new(visitor, &find(&visitor.services, typed).await?, true).into_reply())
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
        let [player] = &players_named(services, old).await?[..] else { continue };
        let new = new.trim();
        let name = Name::new(crate::command::after(new, "to").unwrap_or(new))?;
        naming::rename(services, player.id, name.clone()).await?;
        tell(services, player, &format!("The host has changed your name to {name}."));
        return Ok(format!("{} is now {name}.", full_name(services, player)).into());
    }
    Err("That names no one player. Type a whole name from 'roster', then the new name, as in: \
         rename Amber Heron to Ada"
        .into())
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
