//! A dungeon: a plan that can be played, with its name, its par and its author's words.

use std::sync::Arc;

use super::own_words::OwnWords;
use super::plan::{Plan, Room, Spot};

/// A plan without flaws, on which the rules can rely. It may still be unwinnable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dungeon {
    pub name: String,
    /// The length of a shortest win, kept so that replaying a game needs no search.
    pub par: Option<usize>,
    pub words: OwnWords,
    plan: Arc<Plan>,
}

impl Dungeon {
    /// A dungeon without name or par. `None` if the floors make no plan, or one with flaws.
    pub fn new(floors: Vec<Vec<Room>>, start_room: usize) -> Option<Self> {
        Self::on(Plan::new(floors, start_room)?)
    }

    /// `None` if the plan has flaws.
    pub fn on(plan: Plan) -> Option<Self> {
        plan.flaws().is_empty().then(|| Self::unchecked(plan))
    }

    /// As stored or printed, where the starting floor is given only if it is not the usual one.
    pub(super) fn starting_on(floors: Vec<Vec<Room>>, floor: Option<u8>, room: u8) -> Option<Self> {
        let plan = Plan::new(floors, 0)?;
        let start = Spot { floor: floor.unwrap_or(plan.start().floor), room };
        Self::on(plan.starting_at(start)?)
    }

    /// The dungeon as most students' programs play it. It is only for searching: stairs may
    /// arrive on an enemy, and the stored form does not keep the difference.
    pub fn with_straight_stairs(&self) -> Self {
        Self::unchecked(Plan::clone(&self.plan).with_straight_stairs())
    }

    pub fn plan(&self) -> Arc<Plan> {
        self.plan.clone()
    }

    /// The author's name for what is, or was, at `spot`.
    pub fn own_name(&self, spot: Spot) -> Option<&str> {
        self.words.names.get(&spot).map(String::as_str)
    }

    fn unchecked(plan: Plan) -> Self {
        Self { name: String::new(), par: None, words: OwnWords::default(), plan: Arc::new(plan) }
    }
}

impl std::ops::Deref for Dungeon {
    type Target = Plan;

    fn deref(&self) -> &Plan {
        &self.plan
    }
}
