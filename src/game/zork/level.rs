//! A dungeon as the rest of the program sees it: as a level.

use std::any::Any;
use std::sync::Arc;

use super::dungeon::{Dungeon, Plan, Room};
use super::generate::generate;
use super::map::Map;
use super::rules::State;
use super::{Zork, solver};
use crate::game::entries::{Damage, Entries};
use crate::game::level::MovesToWin;
use crate::game::{Level, Levels, Setup, Stage};
use crate::text::Text;

pub const LEVELS: Levels = Levels {
    generate: |seed| Arc::new(generate(seed)),
    from_stored: |stored| Some(Arc::new(stored.parse::<Dungeon>().ok()?)),
    from_entries,
};

pub fn dungeon_of(setup: &Setup) -> Option<Arc<Dungeon>> {
    (setup.level.clone()? as Arc<dyn Any + Send + Sync>).downcast().ok()
}

impl Level for Dungeon {
    fn name(&self) -> &str {
        &self.name
    }

    fn par(&self) -> Option<usize> {
        self.par
    }

    fn has_layout_of(&self, other: &dyn Level) -> bool {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        other.is_some_and(|other| other.floors() == self.floors())
    }

    fn is_quick_to_search(&self) -> bool {
        Plan::is_quick_to_search(self)
    }

    fn reveal(&self, text: &mut Text) {
        text.picture(Map::revealed(self.plan()));
    }

    fn stage(&self) -> Stage {
        Map::revealed(self.plan()).stage()
    }

    fn moves_to_win(self: Arc<Self>) -> Box<MovesToWin> {
        let distances = solver::distances(&self);
        Box::new(move |game| {
            let state = (game as &dyn Any).downcast_ref::<Zork>()?.state;
            // The search never walks into a fight, which can still be won or run from.
            distances.get(&State { fighting: false, ..state }).copied()
        })
    }

    fn entries(&self) -> Vec<String> {
        let heading = [
            format!("dungeon {}", self.name),
            format!("start {} par {}", self.start().room + 1, self.par.unwrap_or(0)),
        ];
        let floor = |rooms: &Vec<Room>| {
            let words: Vec<_> = rooms.iter().map(|room| room.short_name()).collect();
            format!("floor {}", words.join(" "))
        };
        heading.into_iter().chain(self.floors().iter().map(floor)).collect()
    }
}

fn from_entries(entries: &mut Entries) -> Result<Arc<dyn Level>, Damage> {
    let (title, start) = (entries.next("dungeon")?, entries.next("start")?);
    let mut floors = Vec::new();
    while let Ok(floor) = entries.next("floor") {
        let room = |word: &String| Room::ALL.into_iter().find(|room| room.short_name() == word);
        let rooms: Option<_> = floor.words[1..].iter().map(room).collect();
        floors.push(rooms.ok_or_else(|| floor.damage("this floor has an unknown room"))?);
    }
    let dungeon = Dungeon::new(floors, start.number::<usize>(1)?.wrapping_sub(1));
    let mut dungeon = dungeon.ok_or_else(|| title.damage("this dungeon cannot be played"))?;
    dungeon.name = title.words[1..].concat();
    dungeon.par = Some(start.number(3)?).filter(|par| *par > 0);
    Ok(Arc::new(dungeon))
}
