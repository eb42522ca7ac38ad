//! The exact chance of winning under best play.
//!
//! Only [`Found`] goes in, never the board. To the player every unexplored space is equally
//! likely to hold anything not yet found, so what was found and where he stands are all that count.

use std::sync::LazyLock;

use super::rules::{
    DRAGON_HP, EMPTY_SPACES, Found, LAST_SPACE, MONSTER_HP, MONSTERS, Weapon, XP_FOR_DRAGON,
};

const WEAPON_SETS: u8 = 1 << Weapon::ON_BOARD.len();

/// Built by the first question, so it costs nothing at start-up.
static TABLE: LazyLock<Table> = LazyLock::new(Table::build);

pub struct Odds {
    pub winning: f64,
    /// The chance of living through an exploration of this space, if one is allowed.
    pub surviving: Option<f64>,
}

impl Odds {
    pub fn at(space: u8, found: Found, may_explore: bool) -> Self {
        if !may_explore {
            return Self { winning: TABLE.riding_on(space, found), surviving: None };
        }
        let surviving = if space == LAST_SPACE { dragon(found) } else { explore(found, |_| 1.0) };
        Self { winning: TABLE.arriving(space, found), surviving: Some(surviving) }
    }
}

/// How many of the die's faces beat `hp`.
pub fn winning_faces(bonus: u8, hp: u8) -> u8 {
    (1..=6).map(|roll| u8::from(roll + bonus >= hp)).sum()
}

fn dragon(found: Found) -> f64 {
    if found.xp() < XP_FOR_DRAGON {
        return 0.0;
    }
    f64::from(winning_faces(found.weapon().bonus(), DRAGON_HP)) / 6.0
}

/// The mean of `value` over all that a hidden space may hold, with death worth nothing.
fn explore(found: Found, value: impl Fn(Found) -> f64) -> f64 {
    let faces: u8 = MONSTER_HP.map(|hp| winning_faces(found.weapon().bonus(), hp)).sum();
    let kill = f64::from(faces) / (6 * MONSTER_HP.len()) as f64;
    let others = [
        (MONSTERS - found.kills, kill, Found { kills: found.kills + 1, ..found }),
        (EMPTY_SPACES - found.empties, 1.0, Found { empties: found.empties + 1, ..found }),
    ];
    let weapons = Weapon::ON_BOARD.map(|arm| (u8::from(!found.has(arm)), 1.0, found.with(arm)));
    let (mut spaces, mut total) = (0, 0.0);
    for (left, survival, after) in others.into_iter().chain(weapons).filter(|(left, ..)| *left > 0)
    {
        spaces += left;
        total += f64::from(left) * survival * value(after);
    }
    total / f64::from(spaces.max(1))
}

/// The chance of winning for a player about to travel, by space and by what was found.
struct Table(Vec<f64>);

impl Table {
    fn build() -> Self {
        let mut table = Self(vec![0.0; Self::index(LAST_SPACE + 1, Found::default())]);
        for space in (1..LAST_SPACE).rev() {
            for found in Self::every_find() {
                let landing = |roll| table.arriving(LAST_SPACE.min(space + roll), found);
                table.0[Self::index(space, found)] = (1..=6).map(landing).sum::<f64>() / 6.0;
            }
        }
        table
    }

    fn riding_on(&self, space: u8, found: Found) -> f64 {
        self.0[Self::index(space, found)]
    }

    fn arriving(&self, space: u8, found: Found) -> f64 {
        if space == LAST_SPACE {
            return dragon(found);
        }
        explore(found, |after| self.riding_on(space, after)).max(self.riding_on(space, found))
    }

    fn every_find() -> impl Iterator<Item = Found> {
        let counts = (0..=MONSTERS).flat_map(|kills| (0..=EMPTY_SPACES).map(move |e| (kills, e)));
        counts.flat_map(|(kills, empties)| {
            (0..WEAPON_SETS).map(move |weapons| Found { kills, empties, weapons })
        })
    }

    fn index(space: u8, found: Found) -> usize {
        let digits = [
            (found.kills, MONSTERS + 1),
            (found.empties, EMPTY_SPACES + 1),
            (found.weapons, WEAPON_SETS),
        ];
        let push = |index, (digit, base)| index * usize::from(base) + usize::from(digit);
        digits.into_iter().fold(space.into(), push)
    }
}
