//! The rivals: classical solvers, and three published searches. Each returns a path, which
//! [`Walk::along`] checks and prices.
//!
//! # Adding a solver
//!
//! 1. Write a file in `solve/`. A walker is a `Stepper`, which picks a way from a `View`, as in `simple.rs`. A search
//!    implements `Search` and `PathSearch`.
//! 2. In `solve/mod.rs`, declare the module, add it to `Solver`, and give it arms in `solve` and `memory`. Add it to
//!    `knows` if it sees beyond its neighbours, and to `searches` if it is a search.
//! 3. In `solve/players.rs`, give it an arm in `players`. If it cannot chase or walk in a crowd, also exclude it in
//!    `plays`.
//! 4. List it in the help in `cli/walk.rs` and in `docs/solvers.md`.
//!
//! From outside the crate, implement `Pathfinder`, as `examples/own_solver.rs` does.

mod crowds;
mod fake_walls;
mod fog;
mod forgetting;
mod path_ga;
mod path_search;
mod players;
mod real_time;
mod replanner;
mod roamers;
mod route;
mod settings;
mod simple;
mod surroundings;
mod swarm;
mod walker;

pub use settings::SolverSettings;

use self::path_search::PathSearch;
use self::real_time::{Lrta, Rta, Rtaa};
use self::walker::Attempted;
use crate::error::{Error, Result};
use crate::map::{Algorithm, Case, Cell, Movement, Planner, Rules, Sight};
use crate::names::named_enum;
use crate::program::Dial;
use crate::search::{self, Control, History, Scene, Stopped};
use crate::task::{BuiltInTask, Game};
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
        /// For fleeing: down a map of the whole level that leads away from the pursuer.
        FleeMap = "flee-map",
        /// For exploring: to the nearest cell that it has not seen.
        NearestUnseen = "nearest-unseen",
        /// For collecting: along a short tour of the food.
        Tour = "tour",
        /// For crowds: down a map of true costs to its goal, or nowhere if every such step is taken.
        FlowField = "flow-field",
        /// For `mapf`: priority inheritance with backtracking, which chooses the steps of all agents together.
        Pibt = "pibt",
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

/// Some settings, and the solvers that read them.
const READERS: [(&[&str], &[Solver]); 8] = [
    (&["sight", "unseen-penalty"], &[Solver::FogAStar]),
    (&["weight"], &[Solver::WeightedLrta]),
    (&["estimate"], &[Solver::Rtaa, Solver::DaRtaa]),
    (&["method", "population", "generations"], &[Solver::PathGa, Solver::FakeWalls, Solver::Swarm]),
    (&["mutation"], &[Solver::PathGa, Solver::FakeWalls]),
    (&["elites"], &[Solver::PathGa, Solver::Swarm]),
    (&["wall-rate"], &[Solver::FakeWalls]),
    (&["networks", "hidden", "batch", "epochs", "held-out", "patience"], &[Solver::Swarm]),
];

impl Solver {
    /// Each setting, other than a dial, that none of some solvers reads, with the reason to give the user.
    pub(crate) fn unread_settings(solvers: &[Self]) -> impl Iterator<Item = (&'static str, String)> {
        let unread = READERS.into_iter().filter(|(_, readers)| !readers.iter().any(|reader| solvers.contains(reader)));
        unread.flat_map(|(settings, readers)| {
            let names: Vec<&str> = readers.iter().map(|reader| reader.name()).collect();
            settings.iter().map(move |&setting| (setting, format!("it is for {}", names.join(", "))))
        })
    }

    /// The solvers that `all` stands for: every one that heads for a goal and does not search.
    pub fn classical() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|solver| solver.seeks() && !solver.searches())
    }

    /// Whether it can walk to a goal alone. The others only play in [other tasks](crate::BuiltInTask).
    pub const fn seeks(self) -> bool {
        !matches!(self, Self::FleeMap | Self::NearestUnseen | Self::Tour | Self::FlowField | Self::Pibt)
    }

    /// Whether it can play a task in turns.
    pub(crate) fn plays(self, task: BuiltInTask) -> bool {
        let follows = self.seeks() && !self.searches();
        let takes_turns = follows && !matches!(self, Self::Bfs | Self::WallFollower | Self::Rtaa | Self::DaRtaa);
        task.rules().rivals().map_or(takes_turns, |rivals| rivals.contains(&self.name()))
    }

    /// The solvers of a list that may also say `all` or `none`, each once.
    pub(crate) fn named(names: &[String], game: Option<Game>) -> Result<Vec<Self>> {
        let mut solvers = Vec::new();
        for name in names.iter().map(|name| name.trim().to_lowercase()).filter(|name| name != "none") {
            // In a game, A* and Dijkstra's algorithm are the same Dijkstra map.
            let takes_part = |solver: &Self| match game {
                Some(game) => solver.plays(game.task) && *solver != Self::AStar,
                None => Self::classical().any(|other| other == *solver),
            };
            let all = Self::ALL.iter().copied().filter(takes_part);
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
            Self::AStar | Self::Dijkstra | Self::FleeMap | Self::Tour | Self::FlowField => "the whole map",
            Self::Pibt => "the whole map, all agents",
            Self::Bfs => "all walls",
            Self::FogAStar | Self::Rtaa | Self::DaRtaa | Self::NearestUnseen => "cells seen",
            Self::PathGa | Self::FakeWalls | Self::Swarm => "the whole map, searched anew",
            _ if matches!(movement, Movement::Four) => "4 neighbours",
            _ => "8 neighbours",
        }
    }

    /// What it keeps as it goes, in a few words.
    pub const fn memory(self) -> &'static str {
        match self {
            Self::AStar | Self::Dijkstra | Self::Bfs | Self::FleeMap | Self::Tour | Self::FlowField | Self::Pibt => {
                "a plan"
            }
            Self::FogAStar | Self::NearestUnseen => "a map, a plan",
            Self::Lrta | Self::Rta | Self::WeightedLrta => "a learned table",
            Self::Rtaa | Self::DaRtaa => "a map, a table",
            Self::Tremaux | Self::LeastVisited => "its trail",
            Self::Bug | Self::WallFollower => "a few bytes",
            Self::Greedy | Self::RandomWalk => "nothing",
            Self::PathGa | Self::FakeWalls => "a population",
            Self::Swarm => "networks",
        }
    }

    /// What a reader of its figures must know, under this movement.
    pub(crate) fn note_on(self, movement: Movement) -> Option<String> {
        let is_held_back = self.searches() && movement.has_diagonals();
        is_held_back.then(|| format!("{self} steps four ways only, and is measured against the {movement} optimum"))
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
    /// If a setting is outside its limits, or the solver does not [head for a goal](Self::seeks).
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
            Self::FleeMap | Self::NearestUnseen | Self::Tour | Self::FlowField | Self::Pibt => {
                let task = BuiltInTask::ALL.iter().find(|&&task| self.plays(task));
                let error = Error::input(format!("{self} does not walk to a goal alone"))
                    .with_help("compare it in its own task");
                return Err(task.into_iter().fold(error, |error, task| error.suggesting("task", task)));
            }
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
