//! Ways through a dungeon for someone with all the swords they need. They explain a verdict in
//! terms that a student can check by counting.

use std::collections::VecDeque;

use crate::game::zork::{Plan, Room, Spot, Spots};

pub struct Route {
    pub prize: Spot,
    /// The costly rooms on the way, in order.
    pub tolls: Vec<Spot>,
}

impl Route {
    /// The route to a prize through the fewest costly rooms.
    pub fn cheapest(plan: &Plan, is_costly: impl Fn(Room) -> bool) -> Option<Self> {
        let mut reached = Spots::default();
        let mut pending = VecDeque::from([(plan.start(), Vec::new())]);
        while let Some((spot, tolls)) = pending.pop_front() {
            if plan.room(spot) == Room::Prize {
                return Some(Self { prize: spot, tolls });
            }
            if reached.has(spot) {
                continue;
            }
            reached = reached.with(spot);
            for next in neighbours(plan, spot) {
                if is_costly(plan.room(next)) {
                    pending.push_back((next, [&tolls[..], &[next]].concat()));
                } else {
                    pending.push_front((next, tolls.clone()));
                }
            }
        }
        None
    }
}

/// The enemies that every win has to beat, such as one that guards the only stones.
pub fn unavoidable_fights(plan: &Plan) -> Vec<Spot> {
    if !can_win_avoiding(plan, None) {
        return Vec::new();
    }
    let enemies = plan.spots().filter(|spot| plan.room(*spot).is_enemy());
    enemies.filter(|enemy| !can_win_avoiding(plan, Some(*enemy))).collect()
}

fn can_win_avoiding(plan: &Plan, avoided: Option<Spot>) -> bool {
    let reaches = |wanted: Room, passes_bosses: bool| {
        let (mut reached, mut pending) = (Spots::default(), vec![plan.start()]);
        while let Some(spot) = pending.pop() {
            let is_wall =
                Some(spot) == avoided || (plan.room(spot) == Room::Boss && !passes_bosses);
            if !is_wall && !reached.has(spot) {
                reached = reached.with(spot);
                pending.extend(neighbours(plan, spot));
            }
        }
        plan.spots_with(wanted).any(|spot| reached.has(spot))
    };
    reaches(Room::Prize, reaches(Room::Stones, false))
}

fn neighbours(plan: &Plan, spot: Spot) -> impl Iterator<Item = Spot> {
    [plan.beside(spot, -1), plan.beside(spot, 1), plan.arrival(spot)].into_iter().flatten()
}
