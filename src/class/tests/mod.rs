//! A class's rules, with no socket. The clock is paused, and moves only when a test moves it.

mod joining;
mod limits;
mod names;
mod parties;
mod races;
mod submissions;

use std::net::Ipv4Addr;
use std::time::Duration;

use tokio::time::advance;

use super::*;
use crate::game::{Kind, Move, Pick};
use crate::player::Name;

const PEER: Peer =
    Peer { address: std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), is_this_machine: true };
const CLASSIC_WIN: &str = "rgrrglulflgrrrrglulflfl";

fn zork() -> &'static Kind {
    Kind::named("zork").unwrap()
}

fn riders() -> &'static Kind {
    Kind::named("riders").unwrap()
}

async fn school_with(change: impl FnOnce(&mut Config)) -> Arc<School> {
    let mut config = Config::default();
    change(&mut config);
    School::in_memory(config, Library::default(), None).await.unwrap()
}

async fn lan() -> Arc<School> {
    school_with(|_| {}).await
}

async fn classroom() -> Arc<School> {
    school_with(|config| config.server.classroom = true).await
}

fn name(words: &str) -> Name {
    Name::new(words, false).unwrap()
}

/// In the lobby, and stored.
async fn player(school: &School, called: &str) -> Seat {
    let mut seat = school.seat_newcomer(PEER);
    seat.register().await.unwrap();
    seat.begin(Activity::InLobby);
    seat.choose_name(name(called)).await.unwrap();
    seat
}

fn host(school: &School) -> Seat {
    let seat = school.seat_newcomer(PEER);
    seat.begin(Activity::Hosting);
    seat
}

async fn resumed(school: &School, code: crate::player::ResumeCode) -> Ruling<Seat> {
    let mut seat = school.seat_newcomer(PEER);
    school.resume(&mut seat, PEER, code, Taking::Any).await?;
    seat.begin(Activity::InLobby);
    Ok(seat)
}

fn on_screen(seat: &Seat, entered: Entered) -> SoloGame {
    let (Entered::Continued(game) | Entered::Started(Started { game, .. })) = entered;
    seat.show(&game);
    game
}

async fn enter(seat: &mut Seat, kind: &'static Kind, pick: &str) -> Ruling<SoloGame> {
    let entered = seat.enter(kind, Pick::read(pick)).await?;
    Ok(on_screen(seat, entered))
}

/// With `None` it joins whatever race is on.
async fn race(seat: &mut Seat, kind: Option<&'static Kind>) -> Ruling<SoloGame> {
    let raced = match kind {
        Some(kind) => seat.race(kind, Pick::Usual).await?,
        None => seat.join_race().await?,
    };
    let Raced::Entered(entered) = raced else { panic!("no game was entered") };
    Ok(on_screen(seat, entered))
}

/// Gives the place that the last move won.
async fn play(seat: &Seat, game: &mut SoloGame, letters: &str) -> Option<usize> {
    let mut place = None;
    for letter in letters.chars() {
        place = seat.make_move(game, Move(letter)).await.unwrap();
    }
    place
}

fn has_heard(seat: &Seat, news: &News) -> bool {
    seat.take_news().iter().any(|heard| **heard == *news)
}

/// Closes the open class and opens it again, so that all it has comes from the store.
async fn reloaded(school: &School) -> Arc<Class> {
    let class = school.first_class().id;
    school.new_class(class, None).await.unwrap();
    school.reopen(school.first_class().id, class).await.unwrap();
    school.first_class()
}
