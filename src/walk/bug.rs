//! The bug algorithm: it arrives wherever a route exists, with a few bytes of memory. It is both a
//! solver and the guard's way of walking.
//!
//! It steps to the best cell that is nearer the goal than ever, if there is one. Otherwise it follows
//! the wall that blocks its way until there is. A whole lap of that wall proves that there is no route.
//!
//! The proof is the same under every movement. Take a staircase of straight steps from where the lap begins to
//! the goal. The cell after its last one in that wall is nearer the goal than ever, and lies against the wall, so
//! the lap passes it if there is a route. Only what makes one wall differs: cells that touch at a corner are one
//! wall, except under `king`, where the lap goes between them.

use super::surroundings::Surroundings;
use crate::map::{Position, Way};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bug {
    record: u32,
    lap: Option<Lap>,
}

#[derive(Clone, Copy, Debug)]
struct Lap {
    /// The turn that leads away from the wall: `Way::RIGHT` with it on the left.
    away: usize,
    /// The first step. Wall following is reversible, so a lap comes back to exactly this step.
    first: (Position, Way),
    last_way: Way,
}

impl Bug {
    pub fn new(position: Position, goal: Position) -> Self {
        Self { record: position.distance(goal), lap: None }
    }

    /// For an agent that stands in a wall: any step is progress.
    pub fn walled_in(position: Position, goal: Position) -> Self {
        Self { record: position.distance(goal) + 3, lap: None }
    }

    /// The next step, which the caller must take; `None` when there is no route.
    pub fn next(&mut self, view: &Surroundings) -> Option<Way> {
        if let Some(way) = view.best(|way| view.distance_after(way) < self.record) {
            *self = Self::new(way.from(view.position), view.goal);
            return Some(way);
        }
        if let Some(lap) = &mut self.lap {
            let way = view.along_wall(lap.last_way, lap.away)?;
            if (view.position, way) == lap.first {
                return None;
            }
            lap.last_way = way;
            return Some(way);
        }
        let (right, left) = (view.sweep(view.goalward(), Way::RIGHT)?, view.sweep(view.goalward(), Way::LEFT)?);
        let (way, away) = if view.rank(right) <= view.rank(left) { (right, Way::RIGHT) } else { (left, Way::LEFT) };
        self.lap = Some(Lap { away, first: (view.position, way), last_way: way });
        Some(way)
    }
}
