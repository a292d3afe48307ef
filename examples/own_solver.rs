//! Puts an algorithm of your own in a comparison.
//!
//!     cargo run --release --example own_solver

use std::collections::HashSet;

use hampton::{Case, Comparison, Generator, Heading, NamedProgram, Outcome, Pathfinder, Rules, Walk, Walker};

/// Steps to the new cell that is nearest the goal, and gives up at a dead end.
struct NeverBack;

impl Pathfinder for NeverBack {
    fn walk(&self, case: &Case, rules: Rules) -> hampton::Result<Walk> {
        let mut seen = HashSet::new();
        let path = std::iter::successors(Some(case.start()), |&here| {
            seen.insert(here);
            let neighbours = Heading::ALL.map(|way| here.step(way)).into_iter();
            let new = neighbours.filter(|at| case.map().cell(*at).is_open() && !seen.contains(at));
            new.min_by_key(|at| at.distance(case.goal())).filter(|_| here != case.goal())
        });
        Walk::along(case, rules, path.collect(), Outcome::Exhausted)
    }
}

fn main() -> hampton::Result<()> {
    let walkers = [Walker::custom("never-back", NeverBack), Walker::program(&NamedProgram::shipped("tracker")?, false)];
    let report = Comparison::new(Generator::default().cases(300, 1)?, Rules::default()).run(&walkers)?;
    for standing in report.standings() {
        println!(
            "{:12} arrives on {} of {}, efficiency {:.3}",
            standing.name, standing.arrived, standing.cases, standing.efficiency
        );
    }
    Ok(())
}
