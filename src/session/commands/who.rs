//! `who`: who is playing what, on one screen.

use crate::class::{Glimpse, Occupation, Seat};
use crate::text::{Style, Text, count};

/// A row for each player if they fit, and else two players a row, with only their game.
pub fn who(seat: &Seat, rows: usize) -> Text {
    let (players, total) = (seat.class().who(2 * rows), seat.class().player_count());
    let is_roomy = players.len() <= rows;
    let cells = players.iter().map(|(id, name, occupation)| {
        let name = if *id == seat.id() { format!("{name} (you)") } else { name.clone() };
        [name, if is_roomy { in_full(occupation) } else { in_a_word(occupation).to_owned() }]
    });
    let cells: Vec<_> = cells.collect();
    let mut text = Text::from(format!("{} here:", count(total, "player")));
    if is_roomy {
        text.headed_table(Style::Player, &["Player", "Doing"], &cells);
    } else {
        let row = |pair: &[[String; 2]]| {
            let ([a, b], [c, d]) = (pair[0].clone(), pair.get(1).cloned().unwrap_or_default());
            [a, b, c, d]
        };
        text.table(Style::Plain, &cells.chunks(2).map(row).collect::<Vec<_>>());
    }
    if total > players.len() {
        text.say(format_args!("  and {} more.", total - players.len()));
    }
    text
}

fn in_full(occupation: &Occupation) -> String {
    match occupation {
        Occupation::Playing(Glimpse { setup, standing: Some((standing, _)) }) => {
            format!("{}, {standing}", setup.title())
        }
        Occupation::Playing(Glimpse { setup, standing: None }) => setup.title(),
        Occupation::InParty(scene) => format!("{}, in a party of {}", scene.title(), scene.size()),
        Occupation::Watching => "watching a game".to_owned(),
        Occupation::Lobby => "in the lobby".to_owned(),
    }
}

fn in_a_word(occupation: &Occupation) -> &'static str {
    match occupation {
        Occupation::Playing(game) => game.setup.kind.name,
        Occupation::InParty(_) => "party",
        Occupation::Watching => "watching",
        Occupation::Lobby => "lobby",
    }
}
