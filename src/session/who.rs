//! `who`: who is playing what, on one screen.

use std::sync::Arc;

use super::screen::Screen;
use super::visitor::Visitor;
use crate::game::Play;
use crate::hub::{Place, Seat};
use crate::text::{Style, Text, count};

/// The rows that are free on a screen of 24, and above a game's board.
const ROWS: usize = 20;
const ROWS_ABOVE_BOARD: usize = 9;

/// A row for each player if they fit, and else two players a row, with only their game.
pub fn who(visitor: &Visitor, screen: &Screen) -> Text {
    let rows = if matches!(screen, Screen::Lobby | Screen::Host) { ROWS } else { ROWS_ABOVE_BOARD };
    let (total, seats) = visitor.services.hub.players(2 * rows);
    let name = |seat: &Seat| {
        let name = visitor.services.public_name(&seat.identity());
        if seat.id == visitor.seat.id { name + " (you)" } else { name }
    };
    let mut text = Text::from(format!("{} here:", count(total, "player")));
    if total <= rows {
        let row = |seat: &Arc<Seat>| [name(seat), activity(seat)];
        text.table(Style::Player, &seats.iter().map(row).collect::<Vec<_>>());
    } else {
        let cells = |seat: &Arc<Seat>| [name(seat), place(seat).to_owned()];
        let row = |pair: &[Arc<Seat>]| {
            let ([a, b], [c, d]) = (cells(&pair[0]), pair.get(1).map(cells).unwrap_or_default());
            [a, b, c, d]
        };
        text.table(Style::Plain, &seats.chunks(2).map(row).collect::<Vec<_>>());
    }
    if total > seats.len() {
        text.say(format_args!("  and {} more.", total - seats.len()));
    }
    text
}

fn activity(seat: &Seat) -> String {
    let presence = seat.presence();
    match (presence.place, &presence.game) {
        (Place::Playing, Some(game)) => {
            let title = game.record.setup.title();
            let play = Play::replay(&game.record).filter(|_| !presence.is_private);
            play.map_or(title.clone(), |play| format!("{title}, {}", play.standing()))
        }
        (Place::Watching, _) => "watching a game".to_owned(),
        _ => "in the lobby".to_owned(),
    }
}

fn place(seat: &Seat) -> &'static str {
    let presence = seat.presence();
    match (presence.place, &presence.game) {
        (Place::Playing, Some(game)) => game.record.setup.kind.name,
        (Place::Watching, _) => "watching",
        _ => "lobby",
    }
}
