//! How a program does from every start, on its way to one goal.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::walks::Task;
use crate::error::Result;
use crate::map::{Cost, NO_ROUTE, Planner, Position, Rules, efficiency};
use crate::program::NamedProgram;
use crate::walk::fast::{Compiled, Course, Layout};
use crate::walk::{Outcome, Trace};

/// Starts × open cells stay under this, which is a second or two. A larger map gets a lattice of starts.
const MOST_WORK: usize = 200_000_000;
const BATCH: usize = 128;

/// Each start that has a route, with its efficiency, or null if the walk fails.
pub(super) fn map(task: &Task) -> Result<Value> {
    let ((NamedProgram { program, .. }, case), rules) = (task.read()?, Rules::default());
    let (map, optima) = (&case.map, Planner::with(|planner| planner.costs_to_goal(&case, rules.movement())));
    let spacing = (map.open_cells().pow(2).div_ceil(MOST_WORK) - 1).isqrt() as i32 + 1;
    let is_start = |at: &Position| optima[map.index(*at)] < NO_ROUTE && *at != case.goal;
    // One start in each square of the lattice.
    let corners = map.positions().filter(|at| at.x % spacing == 0 && at.y % spacing == 0);
    let square = |corner: Position| {
        (0..spacing * spacing).map(move |cell| Position::new(corner.x + cell % spacing, corner.y + cell / spacing))
    };
    let starts: Vec<Position> =
        corners.filter_map(|corner| square(corner).filter(|&at| map.contains(at)).find(is_start)).collect();

    let layout = Layout::of([&program], std::slice::from_ref(&case), rules.movement());
    layout.check(map.padded().len())?;
    let (compiled, course) =
        (Compiled::new(&program, &layout), Course::new(std::slice::from_ref(&case), rules, &layout));
    let costs = |starts: &[Position]| -> Vec<Option<Cost>> {
        if task.guard {
            let walk = |&start| Trace::new(&program, &case.between(start, case.goal), rules).guarded().totals();
            return starts
                .iter()
                .map(walk)
                .map(|(outcome, tally)| (outcome == Outcome::Arrived).then(|| tally.cost(rules)))
                .collect();
        }
        let mut attempts: Vec<_> = starts.iter().map(|&start| course.attempt(0).between(start, case.goal)).collect();
        compiled.walk(&course, &mut attempts);
        attempts.iter().map(|attempt| attempt.arrival().map(|tally| tally.cost(rules))).collect()
    };
    let costs: Vec<Option<Cost>> = starts.par_chunks(BATCH).flat_map_iter(costs).collect();
    let results: Vec<(Position, Option<f64>)> = starts
        .into_iter()
        .zip(costs)
        .map(|(at, cost)| (at, cost.map(|cost| efficiency(optima[map.index(at)].into(), cost))))
        .collect();
    let arrivals = || results.iter().filter_map(|result| result.1);
    let mean = arrivals().fold(0.0, |sum, efficiency| sum + efficiency) / results.len().max(1) as f64;
    Ok(json!({ "spacing": spacing, "arrived": arrivals().count(), "efficiency": mean, "starts": results }))
}
