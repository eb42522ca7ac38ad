//! The shape of a dungeon: its rooms, and where its stairs lead.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub const MOST_FLOORS: usize = 9;
pub const MOST_ROOMS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Nothing,
    Sword,
    Stones,
    Monster,
    Boss,
    StairsUp,
    StairsDown,
    Prize,
}

/// A room's place, counted from 0, bottom floor first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub floor: u8,
    pub room: u8,
}

/// A set of spots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spots(u128);

/// Floors within the size limits. They may still have flaws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    floors: Vec<Vec<Room>>,
    start: Spot,
    /// Whether stairs keep the room number, and do not seek the stairs that lead back.
    has_straight_stairs: bool,
}

/// A plan without flaws, on which the rules can rely. It may still be unwinnable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub name: String,
    /// The length of a shortest win, kept so that replaying a game needs no search.
    pub par: Option<usize>,
    plan: Arc<Plan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoPrize,
    StairsLeadOut(Spot),
    /// An enemy or the prize is in the starting room.
    BadStart,
    EnemyAtArrival {
        stairs: Spot,
        arrival: Spot,
    },
}

impl Room {
    pub const ALL: [Self; 8] = [
        Self::Nothing,
        Self::Sword,
        Self::Stones,
        Self::Monster,
        Self::Boss,
        Self::StairsUp,
        Self::StairsDown,
        Self::Prize,
    ];

    /// The word after `Here:`.
    pub fn name(self) -> &'static str {
        self.spellings().0
    }

    /// One word, for maps and printed records.
    pub fn short_name(self) -> &'static str {
        self.spellings().1
    }

    /// One character, for narrow maps and the database.
    pub fn symbol(self) -> char {
        self.spellings().2
    }

    pub fn is_item(self) -> bool {
        matches!(self, Self::Sword | Self::Stones)
    }

    pub fn is_enemy(self) -> bool {
        matches!(self, Self::Monster | Self::Boss)
    }

    fn spellings(self) -> (&'static str, &'static str, char) {
        match self {
            Self::Nothing => ("nothing", "nothing", '.'),
            Self::Sword => ("sword", "sword", '!'),
            Self::Stones => ("magic stones", "stones", '*'),
            Self::Monster => ("monster", "monster", 'M'),
            Self::Boss => ("boss monster", "boss", 'B'),
            Self::StairsUp => ("stairs up", "up", '^'),
            Self::StairsDown => ("stairs down", "down", 'v'),
            Self::Prize => ("prize", "prize", '$'),
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "floor {}, room {}", self.floor + 1, self.room + 1)
    }
}

impl Spots {
    pub const ALL: Self = Self(u128::MAX);

    pub fn with(self, spot: Spot) -> Self {
        const { assert!(MOST_FLOORS * MOST_ROOMS <= u128::BITS as usize) };
        Self(self.0 | 1 << (usize::from(spot.floor) * MOST_ROOMS + usize::from(spot.room)))
    }

    pub fn has(self, spot: Spot) -> bool {
        self.with(spot) == self
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Plan {
    /// `None` past the size limits, or if the starting floor has no such room.
    pub fn new(floors: Vec<Vec<Room>>, start_room: usize) -> Option<Self> {
        let fits = |rooms: &Vec<Room>| (1..=MOST_ROOMS).contains(&rooms.len());
        if !(1..=MOST_FLOORS).contains(&floors.len()) || !floors.iter().all(fits) {
            return None;
        }
        let floor = if floors[0].contains(&Room::Prize) { floors.len() - 1 } else { 0 };
        let start = Spot { floor: floor as u8, room: start_room as u8 };
        (start_room < floors[floor].len()).then_some(Self {
            floors,
            start,
            has_straight_stairs: false,
        })
    }

    /// Bottom first.
    pub fn floors(&self) -> &[Vec<Room>] {
        &self.floors
    }

    pub fn start(&self) -> Spot {
        self.start
    }

    pub fn room(&self, spot: Spot) -> Room {
        self.floors[usize::from(spot.floor)][usize::from(spot.room)]
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let floors = self.floors.iter().zip(0..);
        floors
            .flat_map(|(rooms, floor)| (0..rooms.len() as u8).map(move |room| Spot { floor, room }))
    }

    pub fn spots_with(&self, room: Room) -> impl Iterator<Item = Spot> {
        self.spots().filter(move |spot| self.room(*spot) == room)
    }

    /// The room `offset` places to the right, if the floor is that long.
    pub fn beside(&self, spot: Spot, offset: i8) -> Option<Spot> {
        let room = spot.room.checked_add_signed(offset)?;
        (usize::from(room) < self.floors[usize::from(spot.floor)].len())
            .then_some(Spot { room, ..spot })
    }

    /// Where the stairs at `spot` arrive. `None` without stairs, or if they lead out.
    pub fn arrival(&self, spot: Spot) -> Option<Spot> {
        let (floor, opposite) = match self.room(spot) {
            Room::StairsUp => (spot.floor + 1, Room::StairsDown),
            Room::StairsDown => (spot.floor.checked_sub(1)?, Room::StairsUp),
            _ => return None,
        };
        let rooms = self.floors.get(usize::from(floor))?;
        let last = rooms.len() as u8 - 1;
        // On a tie `min_by_key` keeps the first, which is the left one.
        let nearest = (0..=last)
            .filter(|room| !self.has_straight_stairs && rooms[usize::from(*room)] == opposite)
            .min_by_key(|room| room.abs_diff(spot.room));
        Some(Spot { floor, room: nearest.unwrap_or(spot.room.min(last)) })
    }

    /// A search's size depends on how many rooms can be cleared, each of which can double it.
    pub fn is_quick_to_search(&self) -> bool {
        let can_be_cleared =
            |room| matches!(room, Room::Sword | Room::Stones | Room::Monster | Room::Boss);
        self.spots().filter(|spot| can_be_cleared(self.room(*spot))).count() <= 12
    }

    pub fn flaws(&self) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        if self.spots_with(Room::Prize).next().is_none() {
            flaws.push(Flaw::NoPrize);
        }
        if matches!(self.room(self.start), Room::Monster | Room::Boss | Room::Prize) {
            flaws.push(Flaw::BadStart);
        }
        for stairs in self.spots_with(Room::StairsUp).chain(self.spots_with(Room::StairsDown)) {
            match self.arrival(stairs) {
                None => flaws.push(Flaw::StairsLeadOut(stairs)),
                Some(arrival) if self.room(arrival).is_enemy() => {
                    flaws.push(Flaw::EnemyAtArrival { stairs, arrival });
                }
                Some(_) => {}
            }
        }
        flaws
    }
}

impl Dungeon {
    /// A dungeon without name or par. `None` if the floors make no plan, or one with flaws.
    pub fn new(floors: Vec<Vec<Room>>, start_room: usize) -> Option<Self> {
        let plan = Plan::new(floors, start_room).filter(|plan| plan.flaws().is_empty())?;
        Some(Self { name: String::new(), par: None, plan: Arc::new(plan) })
    }

    /// The dungeon as most students' programs play it. It is only for searching: stairs may
    /// arrive on an enemy, and the stored form does not keep the difference.
    pub fn with_straight_stairs(&self) -> Self {
        let plan = Plan { has_straight_stairs: true, ..Plan::clone(&self.plan) };
        Self { name: String::new(), par: None, plan: Arc::new(plan) }
    }

    pub fn plan(&self) -> Arc<Plan> {
        self.plan.clone()
    }
}

impl std::ops::Deref for Dungeon {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}

/// The stored form: name, par or 0, starting room, then each floor's symbols.
impl fmt::Display for Dungeon {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {} {}", self.name, self.par.unwrap_or(0), self.start.room)?;
        self.floors.iter().try_for_each(|rooms| {
            write!(out, " {}", rooms.iter().map(|room| room.symbol()).collect::<String>())
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a stored dungeon is damaged")]
pub struct NotADungeon;

impl FromStr for Dungeon {
    type Err = NotADungeon;

    fn from_str(stored: &str) -> Result<Self, NotADungeon> {
        let read = || {
            let mut words = stored.split(' ');
            let name = words.next()?.to_owned();
            let par = Some(words.next()?.parse().ok()?).filter(|par| *par > 0);
            let start_room = words.next()?.parse().ok()?;
            let room = |symbol| Room::ALL.into_iter().find(|room| room.symbol() == symbol);
            let floors =
                words.map(|floor| floor.chars().map(room).collect()).collect::<Option<_>>()?;
            Some(Self { name, par, ..Self::new(floors, start_room)? })
        };
        read().ok_or(NotADungeon)
    }
}
