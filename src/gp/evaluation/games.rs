//! Training in a chase or a crowd.
//!
//! A lone chase runs on the fast evaluator. A crowd, or a tree that may wait when alone, is played out by the library's agents,
//! once the fast evaluator has shown that the first of them does not fail even when it is alone.

use rayon::prelude::*;

use super::case_set::{CaseResult, Runnable, plan};
use super::fitness::{FAILED_JOURNEY, failure_error};
use crate::map::{Case, Cost, Map, Rules, efficiency};
use crate::program::{Action, Node, Program};
use crate::task::{Game, Setup};
use crate::walk::fast::{Attempt, Ending};

/// The error of a hunter that runs out of time. That of one that catches its target is at most 1.
const ESCAPE: f64 = 2.5;

/// The games of a set that would have so many lone walks. Each agent of a crowd tells something, and is slow to play.
pub(in crate::gp) fn cases_for(game: Option<Game>, walks: usize) -> usize {
    game.map_or(walks, |game| (4 * walks / game.crowd).clamp(walks.min(12), walks))
}

pub(super) struct TrainingGame {
    pub setup: Setup,
    /// Each agent's cheapest cost to where its goal or target is at first.
    optima: Vec<f64>,
    /// The turns after which a capped game is cut short.
    pub cap: u32,
    /// About what a hunter spends if it moves in every turn.
    budget: f64,
}

impl TrainingGame {
    pub fn all(game: Game, cases: &[Case], rules: Rules) -> Vec<Self> {
        let prepare = |case| {
            let setup = Setup::new(game, case, rules);
            let (optima, caps): (Vec<f64>, Vec<u32>) = setup.cases.iter().map(|case| plan(case, rules)).unzip();
            let cap = if game.is_chase() { setup.turns } else { caps.into_iter().max().unwrap_or(0) };
            Self { optima, cap, budget: f64::from(setup.turns) * mean_price(&case.map), setup }
        };
        cases.par_iter().map(prepare).collect()
    }

    pub fn is_chase(&self) -> bool {
        !self.setup.route.is_empty()
    }

    /// `alone` is the first agent's walk on the fast evaluator, and has the limit on turns.
    pub fn result(&self, program: &Runnable<'_>, alone: &Attempt) -> CaseResult {
        let (agents, rules) = (self.optima.len() as u16, self.setup.rules);
        let mut result =
            CaseResult { error: 0.0, efficiency: 0.0, moves: 0, ending: Ending::Arrived, agents, arrived: 0 };
        if alone.ending == Ending::Failed {
            return CaseResult {
                error: failure_error(&self.setup.cases[0], alone.record),
                ending: Ending::Failed,
                ..result
            };
        }
        let mut add = |optimum: f64, cost: Option<Cost>, turns: u32| {
            let efficiency = cost.map_or(0.0, |cost| efficiency(optimum, cost).min(1.0));
            result.error += self.error(cost, efficiency) / f64::from(agents);
            result.efficiency += efficiency / f64::from(agents);
            (result.moves, result.arrived) = (result.moves.max(turns), result.arrived + u16::from(cost.is_some()));
        };
        if agents == 1 && !program.may_wait {
            add(self.optima[0], alone.arrival().map(|tally| tally.cost(rules)), alone.tally.moves as u32);
        } else {
            let finishes = self.setup.play(&mut self.setup.agents(program.program, false), alone.max_moves, |_| {});
            for (finish, &optimum) in finishes.iter().zip(&self.optima) {
                add(optimum, finish.arrived.then(|| finish.cost(rules)), finish.turns);
            }
        }
        CaseResult { ending: if result.arrived == agents { Ending::Arrived } else { Ending::OutOfMoves }, ..result }
    }

    /// A hunter's error is in proportion to its cost, since a slow catch matters as much as a quick one.
    fn error(&self, cost: Option<Cost>, efficiency: f64) -> f64 {
        match cost {
            Some(cost) if self.is_chase() => (cost.value() / self.budget).min(1.0),
            None if self.is_chase() => ESCAPE,
            Some(_) => 1.0 - efficiency,
            None => FAILED_JOURNEY,
        }
    }
}

/// Whether it has a `wait` that it can reach with no unit ahead.
pub(super) fn may_wait_alone(program: &Program) -> bool {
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
