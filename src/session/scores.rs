//! `scores` and `me`.

use std::sync::Arc;

use super::reply::{Answer, Refusal};
use super::visitor::Visitor;
use super::{choice, lobby, play};
use crate::game::zork::Dungeon;
use crate::game::{KINDS, Kind, Ranking};
use crate::text::{Style, Text, count};

/// Places shown for each game when all share the screen, and when one has it alone.
const FEW: u32 = 5;
const MANY: u32 = 15;
/// Further dungeons whose best result is shown.
const OTHER_DUNGEONS: usize = 4;

pub async fn scores(visitor: &Visitor, typed: &str) -> Answer {
    let (kinds, dungeon, most) = match lobby::game_in(typed) {
        _ if typed.is_empty() => (KINDS.to_vec(), "", FEW),
        Some((kind, dungeon)) => {
            (vec![kind], dungeon, if kind.has_dungeon() && dungeon.is_empty() { FEW } else { MANY })
        }
        None => (KINDS.iter().copied().filter(|kind| kind.has_dungeon()).collect(), typed, MANY),
    };
    let mut text = Text::default();
    for kind in kinds {
        match kind.ranking {
            Ranking::MostWins => most_wins(visitor, kind, most, text.gap()).await?,
            Ranking::FewestMoves => {
                let dungeons = match dungeon {
                    "" => choice::dungeons_on_offer(visitor).await?,
                    name if choice::is_unranked(name) => {
                        return Err("Only the dungeons that 'dungeons' lists are ranked.".into());
                    }
                    name => vec![choice::dungeon_named(visitor, name).await?],
                };
                fewest_moves(visitor, kind, dungeons, most, text.gap()).await?;
            }
        }
    }
    Ok(text.into())
}

async fn most_wins(
    visitor: &Visitor,
    kind: &'static Kind,
    most: u32,
    text: &mut Text,
) -> Result<(), Refusal> {
    let services = &visitor.services;
    let best = services.store.most_wins(services.hub.class().id, kind, most).await?;
    text.line(Style::Title, kind.title).plain(": most wins");
    let result = |(player, tally): &(_, crate::store::WinCount)| {
        (
            services.public_name(player),
            format!("{} in {}", count(tally.wins, "win"), count(tally.played, "game")),
        )
    };
    ranking(best.iter().map(result), text);
    Ok(())
}

/// A table for the first dungeon, and the leader of each of the others.
async fn fewest_moves(
    visitor: &Visitor,
    kind: &Kind,
    dungeons: Vec<Arc<Dungeon>>,
    most: u32,
    text: &mut Text,
) -> Result<(), Refusal> {
    let services = &visitor.services;
    let tables =
        services.store.fewest_moves(services.hub.class().id, dungeons.clone(), most).await?;
    let result =
        |(player, moves): &(_, usize)| (services.public_name(player), count(*moves, "move"));
    let mut tables = dungeons.iter().zip(&tables);
    if let Some((dungeon, best)) = tables.next() {
        text.line(Style::Title, format_args!("{} ({})", kind.title, dungeon.name));
        text.plain(format_args!(": fewest moves, par {}", dungeon.par.unwrap_or_default()));
        ranking(best.iter().map(result), text);
    }
    let leader = |(dungeon, best): (&Arc<Dungeon>, &Vec<_>)| {
        best.first().map(result).map(|(name, moves)| [dungeon.name.clone(), name, moves])
    };
    let leaders: Vec<_> = tables.filter_map(leader).collect();
    if !leaders.is_empty() {
        text.gap()
            .line(Style::Title, "Other dungeons")
            .plain(": type 'scores' and a name for any dungeon's table");
        text.table(Style::Command, &leaders[..leaders.len().min(OTHER_DUNGEONS)]);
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
    text.table(Style::Dim, &rows);
}

pub async fn me(visitor: &Visitor) -> Answer {
    let code = visitor.register().await?;
    let results = visitor.services.store.results(visitor.seat.id).await?;
    let mut text = Text::from("You are ");
    text.add(Style::Player, visitor.name());
    if let Some(real_name) = visitor.seat.identity().real_name {
        text.plain(format_args!(" ({real_name} to the host)"));
    }
    text.plain(format_args!(
        ", with {} in {}.",
        count(results.total.wins, "win"),
        count(results.total.played, "game")
    ));
    let ranked = results.ranked.iter().filter_map(|(kind, tally)| {
        let result =
            format!("{} in {}", count(tally.wins, "win"), count(tally.played, "ranked game"));
        Some([Kind::named(kind)?.title.to_owned(), result])
    });
    let shortest = results.shortest_wins.iter().map(|(dungeon, moves)| {
        [format!("Dungeon {}", dungeon.name), format!("best win in {}", count(*moves, "move"))]
    });
    text.table(Style::Plain, &ranked.chain(shortest).collect::<Vec<_>>());
    if !visitor.shelf.is_empty() {
        let commands: Vec<_> =
            play::unfinished(visitor).iter().map(|game| game.command(visitor)).collect();
        text.say("Unfinished, to continue from the lobby: ")
            .add(Style::Command, commands.join(", "));
    }
    visitor.show_code(code, &mut text);
    Ok(text.into())
}
