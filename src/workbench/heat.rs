//! How a program does from every start, on its way to one goal.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use super::course::Course;
use super::walks::Task;
use crate::error::Result;
use crate::map::{Cost, Map, NO_ROUTE, Planner, Position, efficiency};
use crate::threads::thread_pool;
use crate::walk::fast::{self, Evaluator, Layout};
use crate::walk::{Outcome, Trace};

/// Starts × open cells stay under this, which is a second or two without the guard. A larger map gets a lattice of starts.
const MOST_WORK: usize = 200_000_000;
/// The same for a first look with the guard, whose walks are made one by one.
const MOST_ROUGH_WORK: usize = 4_000_000;
const BATCH: usize = 128;

#[derive(Deserialize)]
pub(super) struct Heat {
    #[serde(flatten)]
    task: Task,
    /// Whether a wider lattice will do, where the usual one would be slow.
    #[serde(default)]
    rough: bool,
}

fn spacing_for(map: &Map, work: usize) -> i32 {
    (map.open_cells().pow(2).div_ceil(work) - 1).isqrt() as i32 + 1
}

/// One start in each square of the lattice that has any.
fn lattice(map: &Map, spacing: i32, is_start: impl Fn(&Position) -> bool) -> Vec<Position> {
    let corners = map.positions().filter(|at| at.x % spacing == 0 && at.y % spacing == 0);
    let square = |corner: Position| {
        (0..spacing * spacing).map(move |cell| Position::new(corner.x + cell % spacing, corner.y + cell / spacing))
    };
    corners.filter_map(|corner| square(corner).filter(|&at| map.contains(at)).find(&is_start)).collect()
}

/// Each start that has a route, with its efficiency, or null if the walk fails. It ends early if nobody waits for it.
pub(super) fn map(Heat { task, rough }: &Heat, threads: usize, is_dropped: &AtomicBool) -> Result<Value> {
    let Course { programs, case, rules, .. } = task.course()?;
    let program = &programs[0].program;
    let map = &case.map;
    let movement = rules.movement();
    let optima = Planner::with(|planner| planner.costs_to_goal(&case, movement));
    let usual = spacing_for(map, MOST_WORK);
    let spacing = if *rough && task.guard { spacing_for(map, MOST_ROUGH_WORK) } else { usual };
    let starts = lattice(map, spacing, |at| optima[map.index(*at)] < NO_ROUTE && *at != case.goal);
    let is_wanted = || !is_dropped.load(Ordering::Relaxed);

    // With threads of its own, a long job takes no turn from another tab's.
    let pool = thread_pool(threads)?;
    let costs: Vec<Option<Cost>> = if task.guard {
        let walk = |&start| {
            let case = case.between(start, case.goal);
            let mut trace = Trace::new(program, &case, rules).guarded();
            while is_wanted() && trace.next().is_some() {}
            (trace.outcome() == Some(Outcome::Arrived)).then(|| trace.totals().1.cost(rules))
        };
        pool.install(|| starts.par_iter().map(walk).collect())
    } else {
        let cases = std::slice::from_ref(&case);
        let layout = Layout::of([program], cases, movement);
        layout.check(map.padded().len())?;
        let (compiled, course) = (Evaluator::quick(program, &layout), fast::Course::new(cases, rules, &layout));
        let walk = |starts: &[Position]| {
            let mut attempts: Vec<_> =
                starts.iter().map(|&start| course.attempt(0).between(start, case.goal)).collect();
            compiled.walk(&course, &mut attempts);
            attempts.into_iter().map(|attempt| attempt.arrival().map(|tally| tally.cost(rules)))
        };
        pool.install(|| starts.par_chunks(BATCH).filter(|_| is_wanted()).flat_map_iter(walk).collect())
    };
    // Under octile movement, an optimum from this table is rounded.
    let figure = |at, cost| efficiency(f64::from(optima[map.index(at)]) / Planner::unit(movement), cost).min(1.0);
    let results: Vec<(Position, Option<f64>)> =
        starts.into_iter().zip(costs).map(|(at, cost)| (at, cost.map(|cost| figure(at, cost.value())))).collect();
    let arrivals = || results.iter().filter_map(|result| result.1);
    let mean = arrivals().fold(0.0, |sum, efficiency| sum + efficiency) / results.len().max(1) as f64;
    Ok(json!({
        "spacing": spacing, "is_rough": spacing > usual, "arrived": arrivals().count(), "efficiency": mean, "starts": results,
    }))
}
