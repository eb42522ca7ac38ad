//! The road as a page draws it.

use super::rules::{Cell, Enemy, Event, LAST_SPACE, Riders};
use crate::game::{Sprite, Stage, Tile};

/// The road with what is `known` of it, and the rider with their weapon.
pub fn road(game: &Riders, known: impl Fn(u8) -> Option<Cell>) -> Stage {
    let tile = |space| {
        let (thing, note) = match (space, known(space)) {
            (1, _) => (Sprite::Home.named("home"), String::new()),
            (LAST_SPACE, _) => (Sprite::Dragon.named(Enemy::Dragon.name()), String::new()),
            (_, None) => return Tile::default(),
            (_, Some(Cell::Empty)) => (Sprite::Camp.named("a place to train"), String::new()),
            (_, Some(Cell::Weapon(weapon))) => {
                (Sprite::Sword.named(weapon.name()), format!("+{}", weapon.bonus()))
            }
            (_, Some(Cell::Monster { species, hp })) => {
                (Sprite::Monster.named(Enemy::Monster { species }.name()), format!("{hp} HP"))
            }
        };
        Tile { thing: Some(thing), note, command: None }
    };
    let weapon = game.found.weapon();
    Stage {
        rows: vec![(1..=LAST_SPACE).map(tile).collect()],
        is_road: true,
        pieces: vec![Sprite::Rider.at(0u8, game.space - 1)],
        carried: vec![Some(Sprite::Sword.named(format_args!(
            "{} +{}",
            weapon.name(),
            weapon.bonus()
        )))],
        dice: match game.last {
            Event::Travelled { roll } => vec![roll],
            Event::Fought(fight) => vec![fight.roll],
            _ => Vec::new(),
        },
        facts: vec![format!("Space {}", game.space), format!("XP {}", game.found.xp())],
        ..Stage::default()
    }
}

pub fn solo(game: &Riders) -> Stage {
    let mut stage =
        road(game, |space| game.cell(space).filter(|_| space == game.space && game.explored_here));
    if let Some(next) = stage.rows[0].get_mut(usize::from(game.space)) {
        next.command = Some("travel");
    }
    stage.arrows.insert("right", "travel");
    stage
}
