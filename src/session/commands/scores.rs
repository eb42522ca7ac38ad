//! `scores` and `me`.

use super::games;
use crate::class::{Class, Ruling, Seat, WinCount};
use crate::game::{KINDS, Kind, Pick, Ranking};
use crate::session::reply::Answer;
use crate::session::visitor::Visitor;
use crate::text::{Style, Text, count};

/// Places shown for each game when all share the screen, and when one has it alone.
const FEW: u32 = 5;
const MANY: u32 = 15;
const FEWER: u32 = 3;
const MOST_SCORERS: u32 = 4;
/// Further dungeons whose best result is shown.
const OTHER_DUNGEONS: usize = 3;

pub async fn scores(seat: &Seat, typed: &str) -> Answer {
    let (class, _turn) = (seat.class(), seat.turn_to_report().await);
    if typed.eq_ignore_ascii_case("points") {
        let mut text = Text::default();
        let scorers = most_points(class, MANY, &mut text).await?;
        return Ok(if scorers > 0 {
            text.into()
        } else {
            "No points yet. Races and Riders parties give them, by place.".into()
        });
    }
    let (kinds, pick, most) = match games::game_or_dungeon_in(typed) {
        _ if typed.is_empty() => (KINDS.to_vec(), Pick::Usual, FEW),
        (kind, Pick::Usual) if kind.has_levels() => (vec![kind], Pick::Usual, FEW),
        (kind, pick) => (vec![kind], pick, MANY),
    };
    let mut text = Text::default();
    let points =
        if typed.is_empty() { most_points(class, MOST_SCORERS, &mut text).await? } else { 0 };
    // The points take their rows from the games' tables.
    let most = if points > 0 { FEWER } else { most };
    for kind in kinds {
        match kind.ranking {
            Ranking::MostWins => most_wins(class, kind, most, text.gap()).await?,
            Ranking::FewestMoves => fewest_moves(class, kind, &pick, most, text.gap()).await?,
        }
    }
    Ok(text.into())
}

/// Adds nothing until someone has points. Equal points share a place. Gives how many rows it added.
async fn most_points(class: &Class, most: u32, text: &mut Text) -> Ruling<usize> {
    let best = class.most_points(most).await?;
    if !best.is_empty() {
        text.line(Style::Title, "Points").plain(": from races and Riders parties");
        let row = |(name, points): &(String, _)| {
            let place = 1 + best.iter().filter(|(_, more)| more > points).count();
            [format!("{place}."), name.clone(), count(*points, "point")]
        };
        text.headed_table(
            Style::Dim,
            &["Place", "Player", "Points"],
            &best.iter().map(row).collect::<Vec<_>>(),
        );
    }
    Ok(best.len())
}

async fn most_wins(class: &Class, kind: &'static Kind, most: u32, text: &mut Text) -> Ruling<()> {
    let best = class.most_wins(kind, most).await?;
    text.line(Style::Title, kind.title).plain(": most wins");
    ranking(best.into_iter().map(|(name, record)| (name, wins_in(record, "game"))), text);
    Ok(())
}

/// A table for the first dungeon, and the leader of each of the others.
async fn fewest_moves(
    class: &Class,
    kind: &'static Kind,
    pick: &Pick,
    most: u32,
    text: &mut Text,
) -> Ruling<()> {
    let mut tables = class.fewest_moves(kind, pick, most).await?.into_iter();
    if let Some((level, best)) = tables.next() {
        text.line(Style::Title, format_args!("{} ({})", kind.title, level.name()));
        text.plain(format_args!(": fewest moves, par {}", level.par().unwrap_or_default()));
        ranking(best.into_iter().map(|(name, moves)| (name, count(moves, "move"))), text);
    }
    let leaders = tables.filter_map(|(level, best)| {
        let (name, moves) = best.into_iter().next()?;
        Some([level.name().to_owned(), name, count(moves, "move")])
    });
    let leaders: Vec<_> = leaders.take(OTHER_DUNGEONS).collect();
    if !leaders.is_empty() {
        text.gap()
            .line(Style::Title, "Other dungeons")
            .plain(": type 'scores' and a name for any dungeon's table");
        text.headed_table(Style::Command, &["Dungeon", "Leader", "Result"], &leaders);
    }
    Ok(())
}

fn ranking(results: impl Iterator<Item = (String, String)>, text: &mut Text) {
    let rows: Vec<_> = results
        .zip(1..)
        .map(|((name, result), place)| [format!("{place}."), name, result])
        .collect();
    if rows.is_empty() {
        text.line(Style::Dim, "  Nobody yet. Games with a chosen seed or a hint are not ranked.");
    }
    text.headed_table(Style::Dim, &["Place", "Player", "Result"], &rows);
}

fn wins_in(record: WinCount, games: &str) -> String {
    format!("{} in {}", count(record.wins, "win"), count(record.played, games))
}

pub async fn me(visitor: &mut Visitor) -> Answer {
    let code = visitor.seat.register().await?;
    let seat = &visitor.seat;
    let _turn = seat.turn_to_report().await;
    let (person, results) = (seat.person(), seat.results().await?);
    let mut text = Text::from("You are ");
    text.add(Style::Player, person.name);
    if let Some(real_name) = person.real_name {
        text.plain(format_args!(" ({real_name} to the host)"));
    }
    text.plain(format_args!(", with {}.", wins_in(results.total, "game")));
    let ranked = results.ranked.iter();
    let ranked =
        ranked.map(|(kind, record)| [kind.title.to_owned(), wins_in(*record, "ranked game")]);
    let shortest = results.shortest_wins.iter().map(|(dungeon, moves)| {
        [format!("Dungeon {dungeon}"), format!("best win in {}", count(*moves, "move"))]
    });
    text.table(Style::Plain, &ranked.chain(shortest).collect::<Vec<_>>());
    let commands: Vec<_> =
        seat.unfinished().iter().map(|game| games::command_for(seat, game)).collect();
    if !commands.is_empty() {
        text.say("Unfinished, to continue from the lobby: ")
            .add(Style::Command, commands.join(", "));
    }
    visitor.show_code(code, &mut text);
    Ok(text.into())
}
