//! The loop that every walker with no map runs in.

use super::sight::Sight;
use super::surroundings::Surroundings;
use crate::map::{Case, Cell, Map, Position, Rules, Way};
use crate::walk::Outcome;

/// An open way to step, or the reason to stop.
pub(super) type Choice = Result<Way, Outcome>;

/// All that a walker can learn of the map. It holds the map privately, so that none can peek.
pub(super) struct View<'a> {
    pub near: Surroundings,
    map: &'a Map,
    sight: Sight,
}

impl<'a> View<'a> {
    pub fn new(near: Surroundings, map: &'a Map, sight: Sight) -> Self {
        Self { near, map, sight }
    }

    /// Shows every cell in sight, some of them more than once.
    pub fn look(&self, see: impl FnMut(Position, Cell)) {
        self.sight.scan(self.map, self.near.position, self.near.movement, see);
    }
}

/// A walker that picks one step at a time.
pub(super) trait Stepper {
    fn choose(&mut self, view: &View<'_>) -> Choice;

    /// How many cells it has stored something about.
    fn cells_remembered(&self) -> usize {
        0
    }
}

/// A closure stands for a walker that remembers no cells.
impl<F: FnMut(&View<'_>) -> Choice> Stepper for F {
    fn choose(&mut self, view: &View<'_>) -> Choice {
        self(view)
    }
}

/// A path that is not checked yet.
pub(super) struct Attempted {
    pub path: Vec<Position>,
    /// The outcome, if the path does not end at the goal.
    pub failure: Outcome,
    pub cells_remembered: usize,
}

/// Walks for as many moves as a program may make.
pub(super) fn walk(case: &Case, rules: Rules, sight: Sight, mut stepper: impl Stepper) -> Attempted {
    let (map, mut position, mut path, mut failure) = (&*case.map, case.start, vec![case.start], Outcome::Exhausted);
    while position != case.goal && path.len() as u64 <= rules.max_moves(map) {
        match stepper.choose(&View::new(Surroundings::new(position, case.goal, rules.movement(), map), map, sight)) {
            Ok(way) => position = way.from(position),
            Err(outcome) => {
                failure = outcome;
                break;
            }
        }
        path.push(position);
    }
    Attempted { path, failure, cells_remembered: stepper.cells_remembered() }
}
