//! The usual way to cross an unknown map: A* of the `pathfinding` crate on what has been seen, run again whenever the
//! route has turned out dearer. It sees the same disc as a navigator, but even through walls, which costs it less time.
//!
//! It prints the microseconds of a walk and the efficiency, for it, `navigator` and `fog-astar`, on the maps that are
//! named or else on 1,200 generated ones.

use hampton::{Case, Cell, Comparison, Generator, Heading, Map, NamedProgram, Outcome, Pathfinder, Position};
use hampton::{Reader, Result, Rules, Solver, SolverSettings, Walk, Walker};

const VIEW: i32 = 5;
/// What `fog-astar` expects too.
const UNSEEN: Cell = Cell::ground(2);

struct Replanning;

/// The cells to come, the next one last.
fn plan(belief: &Map, from: Position, goal: Position) -> Vec<Position> {
    let steps = |at: &Position| {
        let next = Heading::ALL.map(|way| at.step(way));
        next.into_iter().filter_map(|next| Some((next, 1 + u32::from(belief.cell(next).penalty()?))))
    };
    // An estimate that counts on unseen ground makes it several times as quick, and hardly worse.
    let found = pathfinding::prelude::astar(&from, steps, |at| 3 * at.distance(goal), |at| *at == goal);
    found.map_or_else(Vec::new, |(path, _)| path.into_iter().skip(1).rev().collect())
}

impl Pathfinder for Replanning {
    fn walk(&self, case: &Case, rules: Rules) -> Result<Walk> {
        let (map, mut path, mut route) = (case.map(), vec![case.start()], Vec::new());
        let mut belief = Map::new(map.width(), map.height(), UNSEEN)?;
        let square = (-VIEW..=VIEW).flat_map(|dy| (-VIEW..=VIEW).map(move |dx| (dx, dy)));
        let disc: Vec<(i32, i32)> = square.filter(|(dx, dy)| dx * dx + dy * dy <= VIEW * VIEW).collect();
        while let Some(&here) = path.last().filter(|&&here| here != case.goal()) {
            for at in disc.iter().map(|(dx, dy)| Position::new(here.x + dx, here.y + dy)) {
                if belief.cell(at) != map.cell(at) {
                    belief.set(at, map.cell(at));
                    if map.cell(at).penalty().is_none_or(|penalty| Some(penalty) > UNSEEN.penalty())
                        && route.contains(&at)
                    {
                        route.clear();
                    }
                }
            }
            if route.is_empty() {
                route = plan(&belief, here, case.goal());
            }
            let Some(next) = route.pop() else { break };
            path.push(next);
        }
        Walk::along(case, rules, path, Outcome::Unreachable)
    }
}

fn main() -> Result<()> {
    let (files, rules): (Vec<String>, _) = (std::env::args().skip(1).collect(), Rules::default());
    let comparison = if files.is_empty() {
        Comparison::new(Generator::default().cases(1200, 1)?, rules)
    } else {
        Comparison::of_levels(&Reader::default().read_all(&files)?, 100, 1, rules)?
    };
    let mut settings = SolverSettings::default();
    settings.view = Some(VIEW as usize);
    let walkers = [
        Walker::program(&NamedProgram::shipped("navigator")?, false),
        Walker::solver(Solver::FogAStar, &settings),
        Walker::custom("replanning", Replanning),
    ];
    for standing in comparison.run(&walkers)?.standings() {
        println!("{} {:.0} {:.3}", standing.name, 1e6 * standing.seconds_per_case, standing.efficiency);
    }
    Ok(())
}
