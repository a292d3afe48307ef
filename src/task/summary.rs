//! The figures of one agent's walk, from whichever evaluator made it.

use serde::{Deserialize, Serialize};

use super::finish::Finish;
use super::rules::failure_error;
use crate::map::{Case, Position, Rules, efficiency};
use crate::program::{Program, Reads};
use crate::walk::fast::{Attempt, Ending};
use crate::walk::{Outcome, Tally, Trace};

/// The figures of one walk, which equal those of [`Program::walk`] whether or not it arrived. In a game, each agent
/// has one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WalkSummary {
    /// The index of its program in [`Walks::programs`](crate::Walks::programs).
    pub program: usize,
    /// The index of its case in [`Walks::cases`](crate::Walks::cases).
    pub case: usize,
    /// How it ended.
    pub outcome: Outcome,
    /// Cells entered.
    pub moves: u64,
    /// Quarter turns. In a game, they are the fewest that its path needs.
    pub turns: u64,
    /// Its moves, and in a game its waits too.
    pub game_turns: u64,
    /// Moves, penalties, waits and priced turns, as far as the walk went.
    pub cost: f64,
    /// The cheapest cost of its case; infinite if there is no route.
    #[serde(deserialize_with = "infinite_if_null")]
    pub optimum: f64,
    /// The optimum over the cost; 0 if it did not arrive. A task with nowhere to arrive has its own figure here.
    pub efficiency: f64,
    /// What the task makes of it: from 0 to 1 on success, and far more on failure.
    pub error: f64,
    /// The nearest that it came to the goal or the target, in columns plus rows.
    pub nearest: u32,
    /// The cell where it ended.
    pub end: Position,
    /// In a game, the turns after which that ended. A replay needs them, since an agent may have been at rest for some.
    pub(crate) played: u32,
}

/// JSON has no infinity.
fn infinite_if_null<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or(f64::INFINITY))
}

impl WalkSummary {
    /// Whether the walk reached its goal, or caught its target.
    pub fn arrived(&self) -> bool {
        self.outcome == Outcome::Arrived
    }

    /// A walk of the vector evaluator's, whose figures may be off if it was in a loop.
    pub(crate) fn of_attempt(attempt: &Attempt, case: &Case, optimum: f64, rules: Rules) -> Self {
        let outcome = match attempt.ending {
            Ending::Arrived => Outcome::Arrived,
            Ending::OutOfMoves => Outcome::Exhausted,
            Ending::Failed if attempt.died => Outcome::Died,
            Ending::Failed => Outcome::Stuck,
        };
        let end = Position::new(case.goal.x - attempt.short_by.0, case.goal.y - attempt.short_by.1);
        Self::new((outcome, attempt.tally, end, attempt.record), case, optimum, rules)
    }

    /// A walk that `Exact` has made. The reference makes the few that it leaves unsettled: those with no route, and
    /// those with a trail that turn on the spot.
    pub(crate) fn of_exact(attempt: &Attempt, program: &Program, case: &Case, optimum: f64, rules: Rules) -> Self {
        let may_spin = attempt.ending == Ending::Failed
            && !attempt.died
            && attempt.cells.is_some()
            && !program.reads().any_of(Reads::BEYOND_KERNEL);
        if optimum.is_finite() && !may_spin {
            return Self::of_attempt(attempt, case, optimum, rules);
        }
        let capped = Rules { max_moves: Some(attempt.max_moves.into()), ..rules };
        Self::new(Trace::new(program, case, capped).ending(), case, optimum, rules)
    }

    /// An agent that has played a game. Unless it has a merit, its error is yet that of a plain walk.
    pub(crate) fn of_finish(finish: &Finish, case: &Case, optimum: f64, rules: Rules) -> Self {
        let ending = (finish.outcome(), finish.tally_with_waits(), finish.position, finish.nearest);
        let walk =
            Self { game_turns: finish.turns.into(), played: finish.played, ..Self::new(ending, case, optimum, rules) };
        finish.merit.map_or(walk, |merit| Self { efficiency: merit.share(), error: merit.error, ..walk })
    }

    /// An episode of a user's task, which has no other figures.
    pub(crate) fn of_episode(succeeded: bool, efficiency: f64) -> Self {
        Self {
            program: 0,
            case: 0,
            outcome: if succeeded { Outcome::Arrived } else { Outcome::Exhausted },
            moves: 0,
            turns: 0,
            game_turns: 0,
            cost: 0.0,
            optimum: 0.0,
            efficiency,
            error: 1.0 - efficiency,
            nearest: 0,
            end: Position::default(),
            played: 0,
        }
    }

    /// Its program and its case have the number 0.
    pub(super) fn new(ending: (Outcome, Tally, Position, u32), case: &Case, optimum: f64, rules: Rules) -> Self {
        let (outcome, tally, end, nearest) = ending;
        let Tally { moves, turns, .. } = tally;
        let cost = tally.cost(rules).value();
        let (efficiency, error) = if outcome == Outcome::Arrived {
            // A target may come to meet its hunter.
            let efficiency = efficiency(optimum, cost).min(1.0);
            (efficiency, 1.0 - efficiency)
        } else {
            (0.0, failure_error(case, nearest))
        };
        let game_turns = moves;
        Self {
            program: 0,
            case: 0,
            outcome,
            moves,
            turns,
            game_turns,
            cost,
            optimum,
            efficiency,
            error,
            nearest,
            end,
            played: 0,
        }
    }
}
