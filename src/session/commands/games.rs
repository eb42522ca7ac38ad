//! Picking a game, and the words that open it.

use crate::class::{Entered, MOST_UNFINISHED, Seat, SoloGame, Started};
use crate::command::after;
use crate::game::{KINDS, Kind, Pick};
use crate::session::reply::{Next, Reply};
use crate::session::visitor::Visitor;
use crate::text::{Style, Text};

/// The game that `line` begins with, by name, title or number, and the rest of the line.
pub fn game_in(line: &str) -> Option<(&'static Kind, Pick)> {
    KINDS.iter().zip(1..).find_map(|(kind, number): (_, u8)| {
        let forms = [kind.title, kind.name, &number.to_string()];
        Some((*kind, Pick::read(forms.into_iter().find_map(|form| after(line, form))?)))
    })
}

/// As [`game_in`], but words that are no game are taken for the name of a dungeon.
pub fn game_or_dungeon_in(line: &str) -> (&'static Kind, Pick) {
    game_in(line).unwrap_or_else(|| (crate::dungeon::GAME, Pick::read(line)))
}

/// What to type in the lobby to continue `game`.
pub fn command_for(seat: &Seat, game: &SoloGame) -> String {
    match game.pick() {
        _ if seat.is_racing(game) => "race".to_owned(),
        Pick::Usual => game.kind().name.to_owned(),
        pick => format!("{} {pick}", game.kind().name),
    }
}

pub fn enter(visitor: &Visitor, entered: Entered) -> Reply {
    match entered {
        Entered::Started(started) => {
            Reply::from(opening(visitor, &started)).and_go_to(Next::Game(started.game))
        }
        Entered::Continued(game) => {
            let title = game.play().setup().title();
            let words = format!("You continue your game of {title}.");
            Reply::from(words).and_go_to(Next::Game(game)).and_look()
        }
    }
}

pub fn opening(visitor: &Visitor, started: &Started) -> Text {
    let mut text = Text::screen();
    if let Some(oldest) = &started.given_up {
        let oldest = command_for(&visitor.seat, oldest);
        text.line(
            Style::Dim,
            format_args!(
                "You can keep {MOST_UNFINISHED} games, so the oldest, '{oldest}', is given up."
            ),
        );
    }
    started.game.play().tell(&mut text);
    if started.game.is_daily() {
        text.line(Style::Dim, match started.game.is_ranked() {
            true => "Everyone has this dungeon today. Only this first attempt is ranked: see 'scores daily'.",
            false => "Only a first attempt at the daily dungeon is ranked, so this one is practice.",
        });
    }
    note_race_beside(&visitor.seat, &started.game, &mut text);
    if let Some(code) = started.code {
        visitor.show_code(code, &mut text);
    }
    text
}

pub fn note_race_beside(seat: &Seat, game: &SoloGame, text: &mut Text) {
    if seat.is_beside_race(game) {
        text.line(
            Style::Strong,
            "A race is on here, but this game is not in the race. Type 'race' to join it.",
        );
    }
}

pub fn printout(lines: Vec<String>) -> Text {
    let mut text =
        Text::from("Save these lines in a file, and 'questline replay FILE' plays them back:");
    for line in lines {
        text.line(Style::Strong, line);
    }
    text
}
