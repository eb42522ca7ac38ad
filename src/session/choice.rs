//! From what a player typed after a game's name to a game's setup.

use std::sync::Arc;
use std::time::Duration;

use super::play::{self, OpenGame};
use super::reply::{Answer, Refusal, Reply};
use super::screen::Screen;
use super::services::Effort;
use super::visitor::Visitor;
use crate::command::nearest;
use crate::dungeon::CLASSIC;
use crate::game::zork::Dungeon;
use crate::game::{Kind, Setup};
use crate::library::is_named;
use crate::store::{Submission, Terms};
use crate::text::{Style, Text, shorten};

/// How long a player waits for the folder to be read again, before going by what is known.
const LONGEST_REFRESH: Duration = Duration::from_secs(1);
pub const RANDOM: &str = "random";
pub const MINE: &str = "mine";

/// Continues the game that `typed` means, or starts it.
pub async fn enter_game(visitor: &mut Visitor, kind: &'static Kind, typed: &str) -> Answer {
    let class = visitor.services.hub.class();
    let is_meant = |game: &OpenGame| {
        let is_same_pick = match (typed, kind.has_dungeon()) {
            ("", false) => true,
            ("", true) => game.terms.pick == CLASSIC.name,
            _ => seed(typed).map_or_else(
                || is_named(&game.terms.pick, typed),
                |seed| game.terms.pick == seed.to_string(),
            ),
        };
        game.kind() == kind && is_same_pick && !class.is_racing(game.terms.race)
    };
    let meant =
        play::unfinished(visitor).into_iter().find(|game| is_meant(game)).map(|game| game.id);
    if let Some(game) = visitor.take_game(|game| Some(game.id) == meant) {
        return Ok(play::continued(visitor, game));
    }
    let choice = choose(visitor, kind, typed).await?;
    let (game, text) = play::start(visitor, choice, None).await?;
    Ok(Reply::from(text).and_go_to(Screen::Play(game)))
}

/// A new game of `kind`, as `typed` after its name.
pub async fn choose(
    visitor: &Visitor,
    kind: &'static Kind,
    typed: &str,
) -> Result<(Setup, Terms), Refusal> {
    let mut setup =
        Setup { kind, board_seed: rand::random(), dice_seed: rand::random(), dungeon: None };
    let mut terms = Terms { pick: String::new(), is_ranked: false, race: None };
    let is_random = typed.eq_ignore_ascii_case(RANDOM);
    if let Some(seed) = seed(typed) {
        (setup.board_seed, setup.dice_seed, terms.pick) = (seed, seed, seed.to_string());
    } else if !kind.has_dungeon() && (typed.is_empty() || is_random) {
        terms.is_ranked = true;
    } else if !kind.has_dungeon() || typed.parse::<f64>().is_ok_and(f64::is_finite) {
        let name = kind.name;
        return Err(
            format!("A seed is a whole number from 0 to {}, as in: {name} 42", u64::MAX).into()
        );
    } else if is_random {
        terms.pick = RANDOM.to_owned();
    } else if typed.eq_ignore_ascii_case(MINE) {
        (setup.dungeon, terms.pick) = (Some(own_dungeon(visitor).await?), MINE.to_owned());
    } else {
        let dungeon = dungeon_named(visitor, typed).await?;
        (terms.pick, terms.is_ranked) = (dungeon.name.clone(), true);
        setup.dungeon = Some(dungeon);
    }
    if let Some(generate) = kind.generate_dungeon.filter(|_| setup.dungeon.is_none()) {
        let seed = setup.board_seed;
        let dungeon = visitor.services.search(Effort::Quick, move || generate(seed)).await;
        setup.dungeon = Some(Arc::new(dungeon));
    }
    Ok((setup, terms))
}

/// Another game like `game`: a fresh board, or the same dungeon in its latest version.
pub async fn choose_again(visitor: &Visitor, game: &OpenGame) -> Result<(Setup, Terms), Refusal> {
    let kind = game.kind();
    let pick = if kind.has_dungeon() { &game.terms.pick } else { "" };
    choose(visitor, kind, pick).await.or_else(|_| {
        // The dungeon is no longer on offer, but this player has a copy.
        let setup = Setup { dice_seed: rand::random(), ..game.play.setup().clone() };
        Ok((setup, Terms { pick: pick.to_owned(), is_ranked: false, race: None }))
    })
}

pub async fn dungeon_named(visitor: &Visitor, typed: &str) -> Result<Arc<Dungeon>, Refusal> {
    if typed.is_empty() || typed.eq_ignore_ascii_case(&CLASSIC.name) {
        return Ok(CLASSIC.clone());
    }
    let dungeons = dungeons_on_offer(visitor).await?;
    dungeons.iter().find(|dungeon| is_named(&dungeon.name, typed)).cloned().ok_or_else(|| {
        let names = dungeons.iter().map(|dungeon| &*dungeon.name).chain([RANDOM]);
        let guess = nearest(typed, names)
            .map(|name| format!(" Did you mean '{name}'?"))
            .unwrap_or_default();
        format!(
            "There is no dungeon called '{}'.{guess} Type 'dungeons' for the list.",
            shorten(typed, 32)
        )
        .into()
    })
}

/// What is on offer once the folder has been read again.
pub async fn dungeons_on_offer(visitor: &Visitor) -> Result<Vec<Arc<Dungeon>>, Refusal> {
    refresh_folder(visitor).await;
    Ok(on_offer(visitor, &submissions(visitor).await?))
}

/// The classic dungeon, the host's folder as last read, and the approved submissions.
pub fn on_offer(visitor: &Visitor, submissions: &[Submission]) -> Vec<Arc<Dungeon>> {
    let approved = submissions.iter().filter_map(|submission| submission.approved.clone());
    visitor.services.library.dungeons().into_iter().chain(approved).collect()
}

pub async fn refresh_folder(visitor: &Visitor) {
    let _ = tokio::time::timeout(LONGEST_REFRESH, visitor.services.library.refresh()).await;
}

pub async fn list_dungeons(visitor: &Visitor) -> Result<Text, Refusal> {
    refresh_folder(visitor).await;
    let submissions = submissions(visitor).await?;
    let dungeons = on_offer(visitor, &submissions);
    let entry = |dungeon: &Arc<Dungeon>| {
        [dungeon.name.clone(), format!("par {}", dungeon.par.unwrap_or_default())]
    };
    let mut text = Text::from("Type 'zork' and one of these names:");
    if dungeons.len() <= 16 {
        text.table(Style::Command, &dungeons.iter().map(entry).collect::<Vec<_>>());
    } else {
        let entries: Vec<_> =
            dungeons.iter().map(entry).map(|[name, par]| format!("{name} ({par})")).collect();
        text.say("  ").hang(2).plain(entries.join(", "));
    }
    text.say("Or 'zork random' for a new one, or 'zork' and a number for one to share.");
    if submissions.iter().any(|submission| submission.author.id == visitor.seat.id) {
        text.say("The dungeon that you submitted is 'zork mine'.");
    }
    Ok(text)
}

pub async fn submissions(visitor: &Visitor) -> Result<Vec<Submission>, Refusal> {
    Ok(visitor.services.store.submissions(visitor.services.hub.class().id).await?)
}

async fn own_dungeon(visitor: &Visitor) -> Result<Arc<Dungeon>, Refusal> {
    let own = submissions(visitor)
        .await?
        .into_iter()
        .find(|submission| submission.author.id == visitor.seat.id);
    Ok(own.ok_or("You have no dungeon of your own yet. Type 'submit' to paste one.")?.latest)
}

/// Whether `typed` picks a generated dungeon, or the player's own.
pub fn is_unranked(typed: &str) -> bool {
    seed(typed).is_some() || [RANDOM, MINE].iter().any(|word| typed.eq_ignore_ascii_case(word))
}

pub fn seed(typed: &str) -> Option<u64> {
    typed.parse().ok()
}
