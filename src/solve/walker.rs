//! The loop that every walker with no map runs in.

use super::surroundings::Surroundings;
use crate::map::{Case, Cell, Map, Position, Rules, Sight, Way};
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
        self.sight.scan(|at| self.map.cell(at), self.near.position, self.near.movement, see);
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
    let map = &*case.map;
    let mut position = case.start;
    let mut path = vec![case.start];
    let mut failure = Outcome::Exhausted;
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

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use crate::map::{Family, Movement, Sight, Size};
    use crate::program::Program;
    use crate::walk::Agent;

    #[test]
    fn an_agent_with_routes_sees_just_what_the_rivals_see() {
        let program: Program = "(isRouteAheadA turnLeft turnLeft)".parse().unwrap();
        for (seed, &movement) in (0..90).zip(Movement::ALL.iter().cycle()) {
            let (case, radius) = (Family::STANDARD[seed % 6].generate(Size::DEFAULT, seed as u64), 1 + seed % 11);
            let mut expected = FxHashSet::default();
            Sight::Field(radius).scan(|at| case.map.cell(at), case.start, movement, |at, _| _ = expected.insert(at));
            let mut agent = Agent::new(&program.clone().with_movement(movement), case.start, case.goal);
            agent.set_view(radius);
            agent.step(&*case.map);
            assert_eq!(agent.cells_seen().collect::<FxHashSet<_>>(), expected, "{seed}");
        }
    }
}
