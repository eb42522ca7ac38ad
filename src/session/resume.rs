//! `resume CODE`: becoming a stored player again, from any connection.

use super::play::OpenGame;
use super::reply::{Answer, Refusal, Reply};
use super::screen::Screen;
use super::visitor::Visitor;
use super::watch::Watch;
use crate::command::after_label;
use crate::hub::Closing;
use crate::player::{Identity, ResumeCode};
use crate::store::Whereabouts;
use crate::text::{Style, Text};

pub async fn resume(visitor: &mut Visitor, typed: &str) -> Answer {
    let services = visitor.services.clone();
    let code = ResumeCode::parse(after_label(typed))
        .ok_or("A resume code is ten letters and digits, as in: resume K7M2Q-X94TB")?;
    let look_up = async { services.store.profile_with_code(code.hash()).await.transpose() };
    let Some(found) = services.guess(visitor.peer.address, look_up).await else {
        let refusal = Refusal::from(
            "No player has that resume code. Check it, or ask the host for a new one.",
        );
        return Ok(Reply::from(refusal).with_state(serde_json::json!({ "unknown_code": true })));
    };
    let profile = found?;
    if profile.class != services.hub.class().id {
        let class = profile.class.0;
        return Err(format!(
            "That code belongs to class {class}, which is closed. The host can reopen it."
        )
        .into());
    }

    // Taking the seat revokes the old connection's lease. Only then is it safe to read the games:
    // its last move is either committed ahead of this read, or refused.
    visitor.seat = services.hub.enter(Some(profile.identity));
    let Ok(Some((profile, saved))) = services.store.player_with_code(code.hash()).await else {
        let refusal =
            Refusal::from("Your games could not be read just now. Connect again in a moment.");
        return Ok(Reply { closing: Some(Closing::Shutdown), ..refusal.into() });
    };
    if profile.class != services.hub.class().id {
        visitor.seat.close(Closing::Dismissed);
    }
    visitor.seat.set_code(code);
    visitor.apply_settings(profile.settings);
    visitor.whereabouts = profile.whereabouts;
    visitor.has_played = !saved.is_empty();
    visitor.shelf = saved.into_iter().filter_map(OpenGame::restore).collect();

    let screen = match profile.whereabouts {
        Whereabouts::Game(id) => visitor.take_game(|game| game.id == id).map(Screen::Play),
        Whereabouts::Watching(player) if !services.is_classroom() => {
            let stored = services.store.identity(profile.class, player).await;
            let watched = stored.unwrap_or_default().unwrap_or(Identity::new(player));
            Some(Screen::Watch(Box::new(Watch::new(visitor, &watched, false))))
        }
        _ => None,
    };
    let mut text = Text::styled(Style::Good, "Welcome back");
    match &screen {
        Some(_) => text.add(Style::Good, format_args!(", {}.", visitor.name())),
        // The lobby is about to say the name.
        None => text.add(Style::Good, "."),
    };
    Ok(Reply::from(text).and_go_to(screen.unwrap_or(Screen::Lobby)).and_look())
}
