//! A dungeon as a page draws it.

use super::map::Map;
use super::plan::{Room, Spot};
use super::rules::{Action, POCKET_SIZE, State};
use crate::game::{Sprite, Stage, Thing, Tile};

impl Room {
    fn thing(self) -> Thing {
        let sprite = match self {
            Self::Nothing => Sprite::Nothing,
            Self::Sword => Sprite::Sword,
            Self::Stones => Sprite::Stones,
            Self::Monster => Sprite::Monster,
            Self::Boss => Sprite::Boss,
            Self::StairsUp => Sprite::Up,
            Self::StairsDown => Sprite::Down,
            Self::Prize => Sprite::Prize,
        };
        sprite.named(self.name())
    }
}

impl Map {
    /// The rooms and the player, with nothing to do.
    pub fn stage(&self) -> Stage {
        let mut rows: Vec<Vec<Tile>> = self.plan.floors().iter().map(|_| Vec::new()).collect();
        for spot in self.plan.spots() {
            let tile = Tile { thing: self.known(spot).map(Room::thing), ..Tile::default() };
            rows[usize::from(spot.floor)].push(tile);
        }
        let pieces = vec![Sprite::Hero.at(self.player.floor, self.player.room)];
        Stage { rows, pieces, ..Stage::default() }
    }

    /// The same for someone who is playing, in whose room there is `here`.
    pub(super) fn stage_for(&self, hero: State, here: Room) -> Stage {
        let (mut stage, Spot { floor, room }) = (self.stage(), hero.at);
        let (floor, room) = (usize::from(floor), usize::from(room));
        // Stairs are tapped straight above or below, since where they arrive may be hidden.
        let (own, beyond) = match here {
            Room::StairsUp => (Some(Action::Up), floor.checked_add(1)),
            Room::StairsDown => (Some(Action::Down), floor.checked_sub(1)),
            _ => (here.is_item().then_some(Action::Grab), None),
        };
        let beyond =
            beyond.and_then(|floor| Some((floor, room.min(stage.rows.get(floor)?.len() - 1))));
        for (place, action) in [
            (room.checked_sub(1).map(|left| (floor, left)), Some(Action::Left)),
            (Some((floor, room + 1)), Some(Action::Right)),
            (Some((floor, room)), own),
            (beyond, own),
        ] {
            if let Some(tile) = place.and_then(|(floor, room)| stage.rows[floor].get_mut(room)) {
                tile.command = action.map(Action::name);
            }
        }
        let mut pocket = hero.pocket().map(Room::thing);
        stage.carried = (0..POCKET_SIZE).map(|_| pocket.next()).collect();
        stage.facts = vec![format!("Floor {}, room {}", floor + 1, room + 1)];
        let ways = [Action::Left, Action::Right, Action::Up, Action::Down];
        stage.arrows = ways.map(|way| (way.name(), way.name())).into();
        stage
    }
}
