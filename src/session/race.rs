//! Races: one hidden board for everyone, and dice of their own.

use serde::Serialize;
use tracing::info;

use super::reply::{Answer, Refusal, Reply};
use super::screen::Screen;
use super::visitor::{Visitor, notice};
use super::{Services, choice, lobby, play};
use crate::class::Race;
use crate::game::{KINDS, Outcome, Play, Progress, Setup};
use crate::player::PlayerId;
use crate::store::{Racer, Stored, Terms};
use crate::text::{Style, Text, count, ordinal};

const MOST_RACERS_READ: u32 = 200;
const NO_RACE: &str = "There is no race on.";

/// Where the standings are shown, which decides how many fit and by what names.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    AboveBoard,
    InPublic,
    ToHost,
}

/// A line of the standings. It tells where a racer is, and nothing of what they found there.
#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub place: Option<usize>,
    pub attempts: usize,
    pub moves: usize,
    /// `None` once finished, or it would show where the prize is.
    pub progress: Option<Progress>,
    /// Lost the latest attempt, and has not started another.
    pub fallen: bool,
}

/// `race` in the lobby or in a game.
pub async fn as_player(visitor: &mut Visitor, typed: &str, shown: Shown) -> Answer {
    if typed.is_empty() {
        return join(visitor, shown).await;
    }
    if visitor.services.is_classroom() {
        return Err(
            "In a classroom only the host starts and ends races. Type 'race' to join one.".into()
        );
    }
    visitor.require_unpaused()?;
    visitor.take_the_floor()?;
    let reply = direct(visitor, typed, Some(visitor.seat.id)).await?;
    if visitor.services.hub.class().live_race().is_some() {
        join(visitor, shown).await
    } else {
        Ok(reply)
    }
}

/// Starts a race, or ends one, for a player or with `None` for the host.
pub async fn direct(visitor: &Visitor, typed: &str, director: Option<PlayerId>) -> Answer {
    let (services, is_end) = (
        &visitor.services,
        typed.eq_ignore_ascii_case("end") || typed.eq_ignore_ascii_case("stop"),
    );
    let setup = if is_end { None } else { Some(setup_for(visitor, typed, director).await?) };
    let _turn = services.class_change.lock().await;
    let class = services.hub.class();
    if let (Some(live), Some(player)) = (class.live_race(), director)
        && live.starter != Some(player)
        && (live.starter.is_none() || is_still_run(services, live).await?)
    {
        return Err(
            "A race is on, and only whoever started it can end it. Type 'race' to join.".into()
        );
    }
    let (race, news) = match setup {
        Some(setup) => {
            let news = format!("A race has started, in {}! Type 'race' to join.", setup.title());
            (services.store.start_race(class.id, setup, director).await?, news)
        }
        None => {
            let live = class.live_race().ok_or(NO_RACE)?;
            services.store.end_race(live.id).await?;
            (
                Some(Race { is_ended: true, ..live.clone() }),
                "The race is over. Type 'standings' for the results.".to_owned(),
            )
        }
    };
    services.hub.change_class(|class| class.race = race);
    info!(by_host = director.is_none(), "race {}", if is_end { "ended" } else { "started" });
    match director {
        None => services.hub.tell_players(visitor.seat.id, notice(Style::Good, &news)),
        Some(player) => services.hub.tell_lobby(player, notice(Style::Good, &news)),
    }
    Ok(if is_end { news.into() } else { "The race has started. Players join with 'race'.".into() })
}

async fn setup_for(
    visitor: &Visitor,
    typed: &str,
    director: Option<PlayerId>,
) -> Result<Setup, Refusal> {
    // A word that is no game is taken for a dungeon.
    let in_dungeon = || KINDS.iter().find(|kind| kind.has_dungeon()).map(|kind| (*kind, typed));
    let (kind, pick) = lobby::game_in(typed).or_else(in_dungeon).ok_or("There is no such game.")?;
    if director.is_some()
        && (choice::seed(pick).is_some() || pick.eq_ignore_ascii_case(choice::MINE))
    {
        return Err("Only the host can race on a board that its chooser may know. \
                    Try 'race riders' or 'race zork random'."
            .into());
    }
    Ok(choice::choose(visitor, kind, pick).await?.0)
}

/// Whether anyone who is here has yet to finish.
async fn is_still_run(services: &Services, race: &Race) -> Stored<bool> {
    let racers = services.store.racers(race.id, MOST_RACERS_READ).await?;
    let is_running =
        |racer: &Racer| racer.place.is_none() && services.hub.seat(racer.identity.id).is_some();
    Ok(racers.is_empty() || racers.iter().any(is_running))
}

async fn join(visitor: &mut Visitor, shown: Shown) -> Answer {
    let class = visitor.services.hub.class();
    let Some(race) = class.live_race() else {
        return Err(match visitor.services.is_classroom() {
            true => format!("{NO_RACE} The host will start one."),
            false => format!("{NO_RACE} Start one with 'race riders' or 'race zork'."),
        }
        .into());
    };
    if let Some(game) = visitor.take_game(|game| game.terms.race == Some(race.id)) {
        return Ok(play::continued(visitor, game));
    }
    if visitor.services.store.has_finished(race.id, visitor.seat.id).await? {
        return standings(&visitor.services, shown).await;
    }
    let (game, opening) = play::start(visitor, attempt(race), None).await?;
    let mut text = Text::styled(
        Style::Good,
        "You are in the race! All share this board, and if you lose you can try again.",
    );
    text.append(&opening);
    Ok(Reply::from(text).and_go_to(Screen::Play(game)))
}

/// Races are not ranked: a racer comes to know the board.
pub fn attempt(race: &Race) -> (Setup, Terms) {
    let pick = race.setup.dungeon.as_ref().map(|dungeon| dungeon.name.clone()).unwrap_or_default();
    (
        Setup { dice_seed: rand::random(), ..race.setup.clone() },
        Terms { pick, is_ranked: false, race: Some(race.id) },
    )
}

/// Finishers in order, then the others in the order that they first connected.
pub async fn read_standings(
    services: &Services,
    race: &Race,
    shown: Shown,
) -> Stored<Vec<Standing>> {
    let racers = services.store.racers(race.id, MOST_RACERS_READ).await?;
    let standing = |racer: Racer| {
        let play = Play::replay(&racer.record)?;
        Some(Standing {
            name: match &racer.identity.real_name {
                Some(real_name) if shown == Shown::ToHost => real_name.to_string(),
                _ => services.public_name(&racer.identity),
            },
            place: racer.place,
            attempts: racer.attempts,
            moves: racer.moves,
            progress: racer.place.is_none().then(|| play.game().progress()),
            fallen: play.outcome() == Some(Outcome::Lost),
        })
    };
    Ok(racers.into_iter().filter_map(standing).collect())
}

pub async fn standings(services: &Services, shown: Shown) -> Answer {
    let most = if shown == Shown::AboveBoard { 9 } else { usize::MAX };
    let class = services.hub.class();
    let race = class.race.as_ref().ok_or("There has been no race yet.")?;
    let standings = read_standings(services, race, shown).await?;
    let row = |racer: &Standing| {
        [
            racer.place.map_or("-".to_owned(), ordinal),
            racer.name.clone(),
            count(racer.attempts, "attempt"),
            count(racer.moves, "move"),
            match &racer.progress {
                None => String::new(),
                Some(_) if racer.fallen => "fallen".to_owned(),
                Some(progress) => progress.label.clone(),
            },
        ]
    };
    let mut text = Text::styled(Style::Title, format_args!("Race in {}", race.setup.title()));
    let phase = if class.live_race().is_some() { "under way" } else { "over" };
    text.plain(format_args!(": {phase}, {}", count(standings.len(), "racer")));
    text.table(Style::Good, &standings.iter().take(most).map(row).collect::<Vec<_>>());
    Ok(Reply::from(text))
}
