//! The rivals in a game, where the target may move and other agents are in the way.

use std::rc::Rc;

use super::crowds::{self, DijkstraMap};
use super::real_time::{Lrta, Rta};
use super::replanner::Replanner;
use super::surroundings::Surroundings;
use super::walker::{Stepper, View};
use super::{Solver, SolverSettings, roamers, simple};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Case, Position, Rules, Sight};
use crate::seed::Random;
use crate::task::{Aim, Board, BuiltInTask, Player, Setup};
use crate::walk::runtime::constants::DRIFT;

type Boxed<'a> = Box<dyn Player + 'a>;

impl Solver {
    pub(crate) fn check_plays(self, task: BuiltInTask) -> Result<()> {
        let players = || Self::ALL.iter().filter(|solver| solver.plays(task)).map(|it| it.name()).collect::<Vec<_>>();
        self.plays(task).then_some(()).ok_or_else(|| {
            let game = task.rules().rivals().map_or("chase or walk in a crowd".to_owned(), |_| format!("play {task}"));
            Error::input(format!("{self} cannot {game}")).with_help(format!("these can: {}", players().join(", ")))
        })
    }

    /// A player for an agent with nowhere to arrive.
    fn roamer(self, setup: &Setup, random: Random) -> Boxed<'_> {
        let (flees, keep) = (setup.task.aim().has_target(), setup.terms.keep);
        match self {
            Self::FleeMap => Box::new(roamers::flee_map(keep)),
            Self::Greedy if flees => Box::new(roamers::greedy_runner(keep)),
            Self::Greedy | Self::NearestUnseen => Box::new(roamers::nearest_unseen(self == Self::Greedy)),
            Self::LeastVisited => Box::new(roamers::least_visited(flees, keep)),
            Self::Tour => Box::new(roamers::tour(&setup.food, setup.turns)),
            _ => Box::new(roamers::random_walk(random)),
        }
    }

    /// A player for each of a game's agents. It must be able to play that task.
    pub(crate) fn players<'a>(self, setup: &'a Setup, settings: &'a SolverSettings) -> Result<Vec<Boxed<'a>>> {
        let rules = setup.rules;
        let latest = Rc::default();
        let has_own_goal = matches!(self, Self::AStar | Self::Dijkstra) && setup.route.is_empty();
        if self == Self::FogAStar || !self.seeks() || has_own_goal {
            let cells = setup.cases.len() * setup.cases[0].map.size().cells();
            limits::check("the cells in the maps of all the agents", cells, 1..=limits::TOTAL_CELLS)
                .map_err(|error| error.with_help(format!("leave {self} out, or use a smaller crowd")))?;
        }
        if self == Self::Pibt {
            return Ok(crowds::pibt(setup, settings.stream(&setup.cases[0], &[]))
                .map(|it| Box::new(it) as _)
                .collect());
        }
        let player = |(case, number): (&'a Case, u64)| -> Boxed<'a> {
            match self {
                _ if setup.task.aim() != Aim::Goal => self.roamer(setup, settings.stream(&setup.cases[0], &[number])),
                Self::AStar | Self::Dijkstra | Self::FlowField => {
                    Box::new(DijkstraMap::new(case, rules, Rc::clone(&latest), self == Self::FlowField))
                }
                Self::FogAStar => Box::new(Replanner::new(case, setup, settings)),
                Self::Bug => Box::new(setup.unit(simple::bug_agent(case, rules))),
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
                _ => unreachable!("{self} does not play"),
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
    fn play(&mut self, board: &Board<'_>, here: Position, target: Position) -> Position {
        let near = Surroundings::new(here, target, self.rules.movement(), board);
        let choose = |stepper: &mut S| {
            stepper.choose(&View::new(near, board.map, Sight::NEIGHBOURS)).ok().filter(|&way| near.is_open(way))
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
