//! The rivals: classical solvers, and three published searches. Each returns a path, which
//! [`Walk::along`] checks and prices.

mod fake_walls;
mod fog;
mod path_ga;
mod path_search;
mod players;
mod real_time;
mod route;
mod settings;
mod sight;
mod simple;
mod surroundings;
mod swarm;
mod walker;

pub use settings::SolverSettings;

use self::path_search::PathSearch;
use self::real_time::{Lrta, Rta, Rtaa};
use self::sight::Sight;
use self::walker::Attempted;
use crate::error::Result;
use crate::map::{Algorithm, Case, Cell, Movement, Planner, Rules};
use crate::names::named_enum;
use crate::program::Dial;
use crate::search::{self, Control, History, Scene, Stopped};
use crate::walk::{Outcome, Walk};

named_enum! {
    /// A way to find a path without an evolved program. `docs/solvers.md` describes each.
    pub enum Solver as "solver" {
        /// The optimum, by A*.
        AStar = "astar",
        /// The optimum, by Dijkstra's algorithm.
        Dijkstra = "dijkstra",
        /// The fewest moves, blind to penalties.
        Bfs = "bfs",
        /// Plans over the cells that it has seen, and again after each surprise.
        FogAStar = "fog-astar",
        /// Learning real-time A*.
        Lrta = "lrta",
        /// Depth first, goalward first, walking back out of dead ends.
        Tremaux = "tremaux",
        /// The best of the neighbours with the fewest visits.
        LeastVisited = "least-visited",
        /// Goalward while it can, and along the wall when it cannot.
        Bug = "bug",
        /// Keeps a wall on its left.
        WallFollower = "wall-follower",
        /// Always the best neighbour.
        Greedy = "greedy",
        /// Any open neighbour.
        RandomWalk = "random-walk",
        /// A genetic algorithm whose genome is a path.
        PathGa = "path-ga",
        /// A genetic algorithm whose genome is a set of extra walls for a depth-first search.
        FakeWalls = "fake-walls",
        /// A swarm of agents that trains neural networks to steer.
        Swarm = "swarm",
        /// Real-time A*.
        Rta = "rta",
        /// Learning real-time A* with weighted estimates.
        WeightedLrta = "weighted-lrta",
        /// Real-time adaptive A*, which looks a few cells ahead over what it has seen.
        Rtaa = "rtaa",
        /// The same, made to avoid dead ends that it has learned of.
        DaRtaa = "da-rtaa",
    }
}

/// What a solver found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Its path, checked and priced. A planner that fails has only the start in it.
    pub walk: Walk,
    /// How the search went, for a solver that [searches](Solver::searches).
    pub history: Option<History>,
    /// Why the search stopped.
    pub stopped: Stopped,
    /// The cells that it had stored something about, or had been given, by the end.
    pub(crate) cells_remembered: usize,
    pub(crate) traces: Scene,
}

impl Solver {
    /// The solvers that `all` stands for: every one that does not search.
    pub fn classical() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|solver| !solver.searches())
    }

    /// The solvers of a list that may also say `all` or `none`, each once.
    pub(crate) fn named(names: &[String], is_game: bool) -> Result<Vec<Self>> {
        let mut solvers = Vec::new();
        for name in names.iter().map(|name| name.trim().to_lowercase()).filter(|name| name != "none") {
            // In a game, A* and Dijkstra's algorithm are the same Dijkstra map.
            let all = Self::classical().filter(|&solver| !is_game || solver.plays() && solver != Self::AStar);
            let chosen = if name == "all" { all.collect() } else { vec![name.parse()?] };
            solvers.extend(chosen.into_iter().filter(|solver| !solvers.contains(solver)).collect::<Vec<_>>());
        }
        Ok(solvers)
    }

    /// Whether it is a seeded search that runs anew on each map, with a history and a `method`.
    pub const fn searches(self) -> bool {
        matches!(self, Self::PathGa | Self::FakeWalls | Self::Swarm)
    }

    /// Whether it has a setting that is like this dial of a program's.
    pub(crate) fn has_dial(self, dial: Dial) -> bool {
        matches!(self, Self::Rtaa | Self::DaRtaa) || self == Self::FogAStar && dial != Dial::Lookahead
    }

    /// What it knows of the map, in a few words.
    pub const fn knows(self, movement: Movement) -> &'static str {
        match self {
            Self::AStar | Self::Dijkstra => "the whole map",
            Self::Bfs => "all walls",
            Self::FogAStar | Self::Rtaa | Self::DaRtaa => "cells seen",
            Self::PathGa | Self::FakeWalls | Self::Swarm => "the whole map, searched anew",
            _ if matches!(movement, Movement::Four) => "4 neighbours",
            _ => "8 neighbours",
        }
    }

    /// What it keeps as it goes, in a few words.
    pub const fn memory(self) -> &'static str {
        match self {
            Self::AStar | Self::Dijkstra | Self::Bfs => "a plan",
            Self::FogAStar => "a map, a plan",
            Self::Lrta | Self::Rta | Self::WeightedLrta => "a learned table",
            Self::Rtaa | Self::DaRtaa => "a map, a table",
            Self::Tremaux | Self::LeastVisited => "its trail",
            Self::Bug | Self::WallFollower => "a few bytes",
            Self::Greedy | Self::RandomWalk => "nothing",
            Self::PathGa | Self::FakeWalls => "a population",
            Self::Swarm => "networks",
        }
    }

    /// Solves one case. The three [searches](Self::searches) step four ways, whatever the movement allows.
    ///
    /// ```
    /// use hampton::{Control, Family, Rules, Size, Solver, SolverSettings};
    ///
    /// let (case, rules) = (Family::Traps.generate(Size::DEFAULT, 3), Rules::default());
    /// let found = Solver::Tremaux.solve(&case, rules, &SolverSettings::default(), &mut Control::default())?;
    /// assert!(found.walk.arrived());
    /// # Ok::<(), hampton::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a setting is outside its limits.
    pub fn solve(
        self,
        case: &Case,
        rules: Rules,
        settings: &SolverSettings,
        control: &mut Control<'_>,
    ) -> Result<Solution> {
        settings.check()?;
        let planned = |algorithm| Attempted {
            path: Planner::with(|planner| planner.route(case, rules, algorithm))
                .map_or_else(|| vec![case.start], |found| found.0),
            failure: Outcome::Unreachable,
            cells_remembered: case.map.size().cells(),
        };
        let random = || settings.stream(case, &[]);
        let near = Sight::NEIGHBOURS;
        let unseen = Cell::ground(settings.unseen_penalty);
        let four_way = rules.with_movement(Movement::Four);
        let Attempted { path, failure, cells_remembered } = match self {
            Self::Dijkstra => planned(Algorithm::Dijkstra),
            Self::Bfs => planned(Algorithm::BreadthFirst),
            Self::AStar => planned(Algorithm::AStar),
            Self::FogAStar => walker::walk(
                case,
                rules,
                settings.fog_sight(),
                fog::Fog::new(case, rules.movement(), unseen, settings.memory),
            ),
            Self::Lrta => walker::walk(case, rules, near, Lrta::new()),
            Self::WeightedLrta => walker::walk(case, rules, near, Lrta::weighted(settings.weight)),
            Self::Rta => walker::walk(case, rules, near, Rta::new()),
            Self::Rtaa | Self::DaRtaa => walker::walk(
                case,
                rules,
                settings.view.map_or(near, Sight::Field),
                Rtaa::new(settings, self == Self::DaRtaa),
            ),
            Self::Tremaux => walker::walk(case, rules, near, simple::Tremaux::default()),
            Self::LeastVisited => walker::walk(case, rules, near, simple::LeastVisited::default()),
            Self::Bug => walker::walk(case, rules, near, simple::bug(case, rules)),
            Self::WallFollower => walker::walk(case, rules, near, simple::wall_follower()),
            Self::Greedy => walker::walk(case, rules, near, simple::greedy()),
            Self::RandomWalk => walker::walk(case, rules, near, simple::random_walk(random())),
            Self::PathGa => {
                return run(path_ga::PathGa::new(case, four_way, settings, random())?, case, rules, control);
            }
            Self::FakeWalls => {
                return run(fake_walls::FakeWalls::new(case, four_way, settings, random())?, case, rules, control);
            }
            Self::Swarm => return run(swarm::Swarm::new(case, four_way, settings, random())?, case, rules, control),
        };
        let walk = Walk::along(case, rules, path, failure)?;
        Ok(Solution { walk, history: None, stopped: Stopped::Finished, cells_remembered, traces: Scene::default() })
    }
}

fn run(mut search: impl PathSearch, case: &Case, rules: Rules, control: &mut Control<'_>) -> Result<Solution> {
    let mut history = search.history();
    let stopped = search::run(&mut search, &mut history, control)?;
    let traces = search.scene();
    let (path, failure) = match search.failure() {
        _ if !traces.path.is_empty() => (traces.path.clone(), Outcome::Arrived),
        // That four-way steps find no route proves nothing of steps that cut corners.
        _ if rules.movement().cuts_corners() => (vec![case.start], Outcome::Exhausted),
        failure => (vec![case.start], failure),
    };
    let walk = Walk::along(case, rules, path, failure)?;
    Ok(Solution { walk, history: Some(history), stopped, cells_remembered: case.map.size().cells(), traces })
}
