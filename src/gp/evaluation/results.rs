//! How a program did on one case, and on many.

use crate::program::{Program, Scores};
use crate::task::{Ending, WalkSummary};
use crate::walk::Outcome;

/// How one case went.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseResult {
    pub error: f64,
    /// 0 for a failure; for a sprint, its progress over its cost.
    pub efficiency: f64,
    pub moves: u32,
    /// Whether it may yet arrive if it is given more moves.
    pub is_cut_short: bool,
    /// How many agents there were, and how many of them arrived.
    pub agents: u16,
    pub arrived: u16,
}

impl CaseResult {
    pub fn all_arrived(self) -> bool {
        self.arrived == self.agents
    }

    pub(super) fn of_episode(&Ending { error, succeeded, .. }: &Ending) -> Self {
        Self { error, efficiency: 1.0 - error, moves: 0, is_cut_short: false, agents: 1, arrived: succeeded.into() }
    }

    pub(super) fn of(walks: &[WalkSummary], errors: impl Iterator<Item = f64>, was_capped: bool) -> Self {
        let agents = walks.len() as f64;
        Self {
            error: errors.map(|error| error / agents).sum(),
            efficiency: walks.iter().map(|walk| walk.efficiency / agents).sum(),
            moves: walks.iter().map(|walk| walk.game_turns as u32).max().unwrap_or(0),
            is_cut_short: was_capped && walks.iter().any(|walk| walk.outcome == Outcome::Exhausted),
            agents: walks.len() as u16,
            arrived: walks.iter().filter(|walk| walk.arrived()).count() as u16,
        }
    }
}

/// A program's mean error and its scores.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Evaluation {
    pub error: f64,
    pub scores: Scores,
}

impl Evaluation {
    pub fn of(results: &[CaseResult]) -> Self {
        let mean = |figure: fn(&CaseResult) -> f64| results.iter().map(figure).sum::<f64>() / results.len() as f64;
        let total = |count: fn(&CaseResult) -> u16| results.iter().map(|result| usize::from(count(result))).sum();
        let (cases, arrived) = (total(|result| result.agents), total(|result| result.arrived));
        Self {
            error: mean(|result| result.error),
            scores: Scores { cases, arrived, efficiency: mean(|result| result.efficiency) },
        }
    }

    /// The error, once each node of the program has been charged `price`.
    pub fn charged(&self, program: &Program, price: f64) -> f64 {
        self.error + price * program.size() as f64
    }
}
