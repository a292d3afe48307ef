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

use super::World;
use super::surroundings::Surroundings;
use crate::map::{Position, Way};

/// The most steps that it tries in its head, from each way out of a wall.
pub(crate) const REHEARSAL: usize = 1024;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bug {
    pub(super) record: u32,
    pub(super) lap: Option<Lap>,
    /// Present if the wall may have changed during the lap, which then proves nothing.
    pub(super) doubt: Option<Doubt>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lap {
    /// The turn that leads away from the wall: `Way::RIGHT` with it on the left.
    pub away: usize,
    /// A step of the lap. Wall following is reversible, so a lap comes back to exactly this step.
    pub mark: (Position, Way),
    pub last_way: Way,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Doubt {
    /// Whether the wall may be made of units.
    pub met_unit: bool,
    /// The steps since the doubt began, and how many there were when the lap was last marked.
    pub steps: u32,
    pub marked_at: u32,
}

impl Bug {
    pub fn new(position: Position, goal: Position) -> Self {
        Self { record: position.distance(goal), ..Self::default() }
    }

    /// The next step, which the caller must take; `None` when it is boxed in or has made a whole lap.
    pub fn next(&mut self, view: &Surroundings) -> Option<Way> {
        if let Some(way) = view.best(|way| view.distance_after(way) < self.record) {
            *self = Self::new(way.from(view.position), view.goal);
            return Some(way);
        }
        if let Some(lap) = &mut self.lap {
            let way = view.along_wall(lap.last_way, lap.away)?;
            if (view.position, way) == lap.mark {
                return None;
            }
            lap.last_way = way;
            // On a wall that has changed it may never be back at the mark, so the mark follows it.
            if let Some(doubt) = &mut self.doubt {
                doubt.steps += 1;
                if doubt.steps > 2 * doubt.marked_at {
                    (doubt.marked_at, lap.mark) = (doubt.steps, (view.position, way));
                }
            }
            return Some(way);
        }
        let (right, left) = (view.sweep(view.goalward(), Way::RIGHT)?, view.sweep(view.goalward(), Way::LEFT)?);
        let (way, away) = if view.rank(right) <= view.rank(left) { (right, Way::RIGHT) } else { (left, Way::LEFT) };
        self.lap = Some(Lap { away, mark: (view.position, way), last_way: way });
        Some(way)
    }

    /// The step out of a wall. There is no coming back, so it shuns a way out that has no route.
    pub(super) fn leave_wall(&mut self, view: &Surroundings, world: &impl World) -> Option<Way> {
        let has_no_route = |way: Way| {
            let mut position = way.from(view.position);
            let mut bug = Self::new(position, view.goal);
            for _ in 1..REHEARSAL {
                if position == view.goal {
                    break;
                }
                let Some(way) = bug.next(&Surroundings::new(position, view.goal, view.movement, world)) else {
                    return true;
                };
                position = way.from(position);
            }
            false
        };
        let way = view.open_ways().min_by_key(|&way| (has_no_route(way), view.rank(way)))?;
        *self = Self::new(way.from(view.position), view.goal);
        Some(way)
    }
}
