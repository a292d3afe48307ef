//! The kinds of fitness case.
//!
//! A *journey* is a whole walk. A *sprint* is the first few moves of one, judged by how much of the true cost to the
//! goal it removed for what it spent. Sprints all end together, which keeps the vector evaluator's lanes full, so they
//! cost a tenth as much. A *match* is a game, with a walk for each of its agents.

use std::sync::Arc;

use crate::map::{Algorithm, Case, Map, Planner, Position, Rules, efficiency};
use crate::program::{Action, Node, Program};
use crate::task::{Effort, Setup, WalkSummary, still_to_go};
use crate::walk::fast::{Attempt, Ending, Evaluator, Layout};
use crate::walk::{Look, Outcome};

const FAILED_SPRINT: f64 = 1.6;
/// A capped walk may make this many times the moves of the cheapest route, and a hundred more.
const DETOUR: u32 = 16;
/// One straggler keeps a whole game going, so the larger a crowd, the fewer times those of its longest route it has.
const LEAST_DETOUR: u32 = 3;

pub(super) trait Trial: Send + Sync {
    /// The moves or turns after which it is cut short, unless more are asked for.
    fn cap(&self) -> u32;

    /// The most that it can have.
    fn length(&self) -> u32;

    fn agents(&self) -> usize {
        1
    }

    /// Whether the vector evaluator should first walk its first agent alone.
    fn needs_attempt(&self, _runner: &Runner) -> bool {
        true
    }

    /// Adds the figures of its agents, in order. The attempt has the limit on moves, and is a failure unless it was walked.
    fn summarise(&self, runner: &Runner, attempt: &Attempt, found: &mut Found);
}

/// The figures of some walks, and how they looked if that is needed. The runner is then exact, and there are no sprints.
pub(super) struct Found {
    pub walks: Vec<WalkSummary>,
    pub looks: Vec<Look>,
    pub needs_looks: bool,
}

/// A program, made ready for every case of a run.
pub(crate) struct Runner {
    pub program: Program,
    pub(super) evaluator: Evaluator,
    pub(super) may_wait_alone: bool,
    pub(super) patience: Patience,
}

/// How far past a case's cap a walk may go. One that wanders with a trail is never proved to be in a loop.
#[derive(Clone, Copy)]
pub(crate) enum Patience {
    /// As `Cheap`, up to a length that does not grow with the map.
    Little,
    /// To its end if the vector evaluator makes it. A route or a crowd is slow, and stops at the cap.
    Cheap,
    /// As `Cheap`, where a slow walk has at least twice its cap.
    Great,
}

impl Runner {
    pub(super) fn new(program: Program, layout: &Layout, is_exact: bool) -> Self {
        let evaluator = if is_exact { Evaluator::exact(&program, layout) } else { Evaluator::quick(&program, layout) };
        Self { may_wait_alone: may_wait_alone(&program), program, evaluator, patience: Patience::Little }
    }

    /// For cases that only the reference plays.
    pub(super) fn uncompiled(program: Program) -> Self {
        Self {
            evaluator: Evaluator::Reference(program.clone()),
            program,
            may_wait_alone: false,
            patience: Patience::Little,
        }
    }

    pub(super) fn with(self, patience: Patience) -> Self {
        Self { patience, ..self }
    }

    fn is_exact(&self) -> bool {
        !matches!(self.evaluator, Evaluator::Quick(_))
    }
}

pub(super) struct Journey {
    case: Case,
    rules: Rules,
    optimum: f64,
    cap: u32,
}

impl Journey {
    pub fn new(case: &Case, rules: Rules) -> Self {
        let (optimum, moves) = plan(case, rules);
        Self { case: case.clone(), rules, optimum, cap: capped(moves, DETOUR) }
    }
}

impl Trial for Journey {
    fn cap(&self) -> u32 {
        self.cap
    }

    fn length(&self) -> u32 {
        self.rules.max_moves(&self.case.map) as u32
    }

    fn summarise(&self, runner: &Runner, attempt: &Attempt, Found { walks, .. }: &mut Found) {
        walks.push(if runner.is_exact() {
            WalkSummary::of_exact(attempt, &runner.program, &self.case, self.optimum, self.rules)
        } else {
            WalkSummary::of_attempt(attempt, &self.case, self.optimum, self.rules)
        });
    }
}

/// The cost to one goal from each padded cell, in the planner's units.
pub(super) type Field = Arc<[u32]>;

pub(super) struct Sprint {
    case: Case,
    rules: Rules,
    field: Field,
    optimum: f64,
    moves: u32,
}

impl Sprint {
    pub fn new(case: Case, field: Field, moves: u32, rules: Rules) -> Self {
        let moves = moves.min(rules.max_moves(&case.map) as u32);
        let sprint = Self { case, rules, field, optimum: 0.0, moves };
        Self { optimum: sprint.cost_from(sprint.case.start), ..sprint }
    }

    fn judged(&self, walk: WalkSummary) -> WalkSummary {
        match walk.outcome {
            Outcome::Arrived => walk,
            Outcome::Exhausted => {
                let efficiency = efficiency((self.optimum - self.cost_from(walk.end)).max(0.0), walk.cost);
                WalkSummary { efficiency, error: 1.0 - efficiency, ..walk }
            }
            _ => WalkSummary { error: FAILED_SPRINT + 0.2 * still_to_go(&self.case, walk.nearest), ..walk },
        }
    }

    fn cost_from(&self, at: Position) -> f64 {
        f64::from(self.field[self.case.map.index(at)]) / Planner::unit(self.rules.movement())
    }
}

impl Trial for Sprint {
    fn cap(&self) -> u32 {
        self.moves
    }

    fn length(&self) -> u32 {
        self.moves
    }

    fn summarise(&self, _: &Runner, attempt: &Attempt, Found { walks, .. }: &mut Found) {
        walks.push(self.judged(WalkSummary::of_attempt(attempt, &self.case, self.optimum, self.rules)));
    }
}

pub(super) struct CrowdSprint {
    pub setup: Arc<Setup>,
    sprints: Vec<Sprint>,
}

impl CrowdSprint {
    /// The agents have the goals of the fields in turn.
    pub fn new(setup: Setup, fields: &[Field]) -> Self {
        let sprint =
            |(case, field): (&Case, &Field)| Sprint::new(case.clone(), field.clone(), setup.turns, setup.rules);
        Self { sprints: setup.cases.iter().zip(fields.iter().cycle()).map(sprint).collect(), setup: setup.into() }
    }
}

impl Trial for CrowdSprint {
    fn cap(&self) -> u32 {
        self.setup.turns
    }

    fn length(&self) -> u32 {
        self.setup.turns
    }

    fn agents(&self) -> usize {
        self.sprints.len()
    }

    fn needs_attempt(&self, _: &Runner) -> bool {
        false
    }

    fn summarise(&self, runner: &Runner, _: &Attempt, Found { walks, .. }: &mut Found) {
        for (finish, sprint) in self.setup.finishes(&runner.program, false).iter().zip(&self.sprints) {
            walks.push(sprint.judged(WalkSummary::of_finish(finish, &sprint.case, sprint.optimum, sprint.rules)));
        }
    }
}

pub(super) struct Match {
    pub setup: Arc<Setup>,
    /// Each agent's cheapest cost to where its goal or target is at first.
    optima: Vec<f64>,
    cap: u32,
    length: u32,
    /// About what an agent spends if it moves in every turn.
    budget: f64,
    is_accelerated: bool,
}

impl Match {
    pub fn new(setup: Setup, is_accelerated: bool) -> Self {
        let (optima, moves): (Vec<f64>, Vec<u32>) = setup.cases.iter().map(|case| plan(case, setup.rules)).unzip();
        let longest = moves.into_iter().max().filter(|_| setup.task.screening().cuts_detours);
        let limit = |detour| longest.map_or(setup.turns, |moves| capped(moves, detour).min(setup.turns));
        let cap = limit((DETOUR / (optima.len() as u32).isqrt()).max(LEAST_DETOUR));
        let length = limit(DETOUR);
        let budget = f64::from(setup.turns) * mean_price(&setup.cases[0].map);
        Self { setup: Arc::new(setup), optima, cap, length, budget, is_accelerated }
    }

    fn judged(&self, walk: WalkSummary, case: &Case) -> WalkSummary {
        let (spent, left) = (walk.cost / self.budget, still_to_go(case, walk.end.distance(case.goal)));
        let effort = Effort { succeeded: walk.arrived(), efficiency: walk.efficiency, spent, left };
        WalkSummary { error: self.setup.task.error(effort), ..walk }
    }
}

impl Trial for Match {
    fn cap(&self) -> u32 {
        self.cap
    }

    fn length(&self) -> u32 {
        self.length
    }

    fn agents(&self) -> usize {
        self.optima.len()
    }

    /// A game is slow to play, so one whose first agent fails even alone is not played.
    fn needs_attempt(&self, runner: &Runner) -> bool {
        self.is_accelerated && !runner.is_exact()
    }

    fn summarise(&self, runner: &Runner, attempt: &Attempt, Found { walks, looks, needs_looks }: &mut Found) {
        let Setup { cases, rules, .. } = &*self.setup;
        let alone = || WalkSummary::of_attempt(attempt, &cases[0], self.optima[0], *rules);
        if self.needs_attempt(runner) && attempt.ending == Ending::Failed {
            walks.extend(std::iter::repeat_n(alone(), self.agents()));
        } else if self.needs_attempt(runner) && self.agents() == 1 && !runner.may_wait_alone {
            walks.push(self.judged(alone(), &cases[0]));
        } else {
            let units = &mut self.setup.units(&runner.program, false);
            let (finishes, seen) = self.setup.play_and_look(units, attempt.max_moves, *needs_looks);
            looks.extend(seen);
            for ((finish, case), &optimum) in finishes.iter().zip(cases).zip(&self.optima) {
                let walk = WalkSummary::of_finish(finish, case, optimum, *rules);
                walks.push(if finish.merit.is_some() { walk } else { self.judged(walk, case) });
            }
        }
    }
}

/// A case's optimum, and the moves of its cheapest route.
fn plan(case: &Case, rules: Rules) -> (f64, u32) {
    Planner::with(|planner| planner.route(case, rules, Algorithm::AStar))
        .map_or((0.0, 0), |(path, cost)| (cost.value(), path.len() as u32 - 1))
}

fn capped(moves: u32, detour: u32) -> u32 {
    detour * moves + 100
}

/// Whether it has a `wait` that it can reach with no unit ahead.
fn may_wait_alone(program: &Program) -> bool {
    let nodes = program.nodes();
    let needs_a_unit = |node: usize| {
        let mut asks = (0..node).filter(|&above| Some(nodes[above]) == Node::built_in("isOccupiedAhead"));
        asks.any(|above| program.subtree(program.subtree(above + 1).end).contains(&node))
    };
    (0..nodes.len()).any(|node| nodes[node] == Node::Act(Action::Wait) && !needs_a_unit(node))
}

fn mean_price(map: &Map) -> f64 {
    let total: u64 = map.padded().iter().filter_map(|cell| cell.price()).map(u64::from).sum();
    total as f64 / map.open_cells() as f64
}
