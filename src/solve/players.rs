//! The rivals in a game, where the target may move and other agents are in the way.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::real_time::{Lrta, Rta};
use super::sight::{self, Sight};
use super::surroundings::Surroundings;
use super::walker::{Stepper, View};
use super::{Solver, SolverSettings, simple};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Algorithm, Case, Cell, Map, NO_ROUTE, Planner, Position, Rules};
use crate::task::{Crowd, Player, Setup};
use crate::walk::runtime::constants::DRIFT;

type Boxed<'a> = Box<dyn Player + 'a>;

impl Solver {
    /// Whether it can chase, and walk in a crowd.
    pub(crate) const fn plays(self) -> bool {
        !self.searches() && !matches!(self, Self::Bfs | Self::WallFollower | Self::Rtaa | Self::DaRtaa)
    }

    pub(crate) fn check_plays(self) -> Result<()> {
        let players = || Self::classical().filter(|solver| solver.plays()).map(Self::name).collect::<Vec<_>>();
        self.plays().then_some(()).ok_or_else(|| {
            Error::input(format!("{self} cannot chase or walk in a crowd"))
                .with_help(format!("these can: {}", players().join(", ")))
        })
    }

    /// A player for each of a game's agents.
    pub(crate) fn players<'a>(self, setup: &'a Setup, settings: &'a SolverSettings) -> Result<Vec<Boxed<'a>>> {
        self.check_plays()?;
        let rules = setup.rules;
        let latest = Rc::default();
        if self == Self::FogAStar || matches!(self, Self::AStar | Self::Dijkstra) && setup.route.is_empty() {
            let cells = setup.cases.len() * setup.cases[0].map.size().cells();
            limits::check("the cells in the maps of all the agents", cells, 1..=limits::TOTAL_CELLS)
                .map_err(|error| error.with_help(format!("leave {self} out, or use a smaller crowd")))?;
        }
        let player = |(case, number): (&'a Case, u64)| -> Boxed<'a> {
            match self {
                Self::AStar | Self::Dijkstra => {
                    Box::new(DijkstraMap { case, rules, own: None, latest: Rc::clone(&latest) })
                }
                Self::FogAStar => Box::new(Replanner::new(case, rules, settings)),
                Self::Bug => Box::new(simple::bug_agent(case, rules)),
                Self::Lrta => forgetful(case, rules, Lrta::new),
                Self::WeightedLrta => forgetful(case, rules, || Lrta::weighted(settings.weight)),
                Self::Rta => forgetful(case, rules, Rta::new),
                Self::Tremaux => forgetful(case, rules, simple::Tremaux::default),
                Self::LeastVisited => forgetful(case, rules, simple::LeastVisited::default),
                Self::Greedy => forgetful(case, rules, simple::greedy),
                Self::RandomWalk => {
                    let mut random = settings.stream(&setup.cases[0], &[number]);
                    forgetful(case, rules, move || simple::random_walk(rand::SeedableRng::from_rng(&mut random)))
                }
                Self::Bfs
                | Self::WallFollower
                | Self::Rtaa
                | Self::DaRtaa
                | Self::PathGa
                | Self::FakeWalls
                | Self::Swarm => {
                    unreachable!("{self} does not play")
                }
            }
        };
        Ok(setup.cases.iter().zip(0..).map(player).collect())
    }
}

/// A walker with no map. It forgets what it has learned when the target has moved far, as a tree does, and when it would give up.
struct Forgetful<S, F> {
    stepper: S,
    afresh: F,
    rules: Rules,
    target: Position,
    drift: u32,
}

fn forgetful<'a, S: Stepper + 'a>(case: &Case, rules: Rules, mut afresh: impl FnMut() -> S + 'a) -> Boxed<'a> {
    Box::new(Forgetful { stepper: afresh(), afresh, rules, target: case.goal, drift: 0 })
}

impl<S: Stepper, F: FnMut() -> S> Player for Forgetful<S, F> {
    fn play(&mut self, crowd: &Crowd<'_>, here: Position, target: Position) -> Position {
        let near = Surroundings::new(here, target, self.rules.movement(), crowd);
        let choose = |stepper: &mut S| {
            stepper.choose(&View::new(near, crowd.map, Sight::NEIGHBOURS)).ok().filter(|&way| near.is_open(way))
        };
        self.drift += std::mem::replace(&mut self.target, target).distance(target);
        let way = if self.drift < DRIFT.cast_unsigned() { choose(&mut self.stepper) } else { None };
        let way = way.or_else(|| {
            (self.stepper, self.drift) = ((self.afresh)(), 0);
            choose(&mut self.stepper)
        });
        way.map_or(here, |way| way.from(here))
    }
}

/// A target, and the cost to it from every cell.
type Field = Option<(Position, Rc<[u32]>)>;

/// It steps to the free neighbour that is cheapest by the whole map. Agents with one target share one table.
struct DijkstraMap<'a> {
    case: &'a Case,
    rules: Rules,
    own: Field,
    latest: Rc<RefCell<Field>>,
}

impl Player for DijkstraMap<'_> {
    fn play(&mut self, crowd: &Crowd<'_>, here: Position, target: Position) -> Position {
        let (movement, is_current) = (self.rules.movement(), |field: &(Position, Rc<[u32]>)| field.0 == target);
        let known = self.own.take().filter(is_current).or_else(|| self.latest.take().filter(is_current));
        let flood = |planner: &mut Planner| planner.costs_to_goal(&self.case.between(here, target), movement);
        let (_, costs) = self.own.insert(known.unwrap_or_else(|| (target, Planner::with(flood).into())));
        self.latest.replace(Some((target, costs.clone())));
        let near = Surroundings::new(here, target, movement, crowd);
        let totals = near.steps().map(|(way, cost)| (way.from(here), cost)).filter_map(|(to, cost)| {
            let rest = Some(costs[crowd.map.index(to)]).filter(|&rest| rest != NO_ROUTE)?;
            Some((u64::from(rest) + (cost.value() * Planner::unit(movement)).round() as u64, to.beeline(target), to))
        });
        totals.min_by_key(|&(total, beeline, _)| (total, beeline)).map_or(here, |(.., to)| to)
    }
}

/// A* under fog. It plans again when the target has moved or a cell has surprised it.
struct Replanner {
    /// What it believes, with ends that it sets before each plan.
    belief: Case,
    rules: Rules,
    sight: Sight,
    unseen: Cell,
    memory: Option<usize>,
    /// The cells that it has seen, if its memory has a limit.
    seen: FxHashSet<Position>,
    /// The cells to come, the next one last.
    plan: Vec<Position>,
}

impl Replanner {
    fn new(case: &Case, rules: Rules, settings: &SolverSettings) -> Self {
        let unseen = Cell::ground(settings.unseen_penalty);
        Self {
            belief: Case { map: Map::of_size(case.map.size(), |_| unseen).into(), ..case.clone() },
            rules,
            sight: settings.fog_sight(),
            unseen,
            memory: settings.memory,
            seen: FxHashSet::default(),
            plan: Vec::new(),
        }
    }
}

impl Player for Replanner {
    fn play(&mut self, crowd: &Crowd<'_>, here: Position, target: Position) -> Position {
        let (movement, belief) = (self.rules.movement(), std::sync::Arc::make_mut(&mut self.belief.map));
        let mut is_stale = self.plan.first() != Some(&target);
        if let Some(memory) = self.memory.filter(|&memory| self.seen.len() > memory) {
            let is_kept = sight::kept(self.seen.clone().into_iter(), here, memory);
            self.seen.extract_if(|at| !is_kept(at)).for_each(|at| belief.set(at, self.unseen));
        }
        self.sight.scan(crowd.map, here, movement, |at, cell| {
            self.seen.extend(self.memory.map(|_| at));
            if belief.contains(at) && belief.cell(at) != cell {
                belief.set(at, cell);
                is_stale = true;
            }
        });
        if is_stale {
            let route = Planner::with(|it| it.route(&self.belief.between(here, target), self.rules, Algorithm::AStar));
            self.plan = route.map_or_else(Vec::new, |(path, _)| path[1..].iter().rev().copied().collect());
        }
        let near = Surroundings::new(here, target, movement, crowd);
        let Some(next) = self.plan.pop() else { return here };
        // With an agent in its way, it steps as near its plan as it can.
        let to = near.open_ways().map(|way| way.from(here)).min_by_key(|to| to.beeline(next)).unwrap_or(here);
        if to != next {
            self.plan.clear();
        }
        to
    }
}
