//! A dungeon as the database holds it: name, par or 0, starting room, each floor's symbols, and
//! then its own words. The room is followed by `@` and its floor, unless that is the usual one.

use std::fmt;
use std::str::FromStr;

use super::dungeon::Dungeon;
use super::plan::Room;

impl fmt::Display for Dungeon {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {} {}", self.name, self.par.unwrap_or(0), self.start().room)?;
        if !self.starts_on_usual_floor() {
            write!(out, "@{}", self.start().floor)?;
        }
        for rooms in self.floors() {
            write!(out, " {}", rooms.iter().map(|room| room.symbol()).collect::<String>())?;
        }
        self.words.fmt(out)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a stored dungeon is damaged")]
pub struct NotADungeon;

impl FromStr for Dungeon {
    type Err = NotADungeon;

    fn from_str(stored: &str) -> Result<Self, NotADungeon> {
        read(stored).ok_or(NotADungeon)
    }
}

fn read(stored: &str) -> Option<Dungeon> {
    let (layout, own_words) = stored.split_once('\n').unwrap_or((stored, ""));
    let mut fields = layout.split(' ');
    let (name, par) = (fields.next()?, fields.next()?.parse().ok()?);
    let mut start = fields.next()?.split('@').map(str::parse);
    let (room, floor) = (start.next()?.ok()?, start.next().transpose().ok()?);
    let symbolised = |symbol| Room::ALL.into_iter().find(|room| room.symbol() == symbol);
    let floors = fields.map(|floor| floor.chars().map(symbolised).collect());
    let mut dungeon = Dungeon::starting_on(floors.collect::<Option<_>>()?, floor, room)?;
    (dungeon.name, dungeon.par) = (name.to_owned(), Some(par).filter(|par| *par > 0));
    dungeon.words = own_words.parse().ok()?;
    dungeon.words.fit(&dungeon).then_some(dungeon)
}
