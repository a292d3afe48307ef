//! How a walk ended, and the one place where paths are checked and priced.

use serde::Serialize;

use crate::error::{Error, Result};
use crate::map::{Case, Heading, Position, Rules};
use crate::names::named_enum;

named_enum! {
    /// How a walk ended.
    pub enum Outcome as "outcome" {
        /// It entered the goal.
        Arrived = "arrived",
        /// It moved into a wall.
        Died = "died",
        /// It ran out of moves, or a solver gave up without proof that there is no route.
        Exhausted = "exhausted",
        /// It was proved to be in a loop.
        Stuck = "stuck",
        /// The walker proved that there is no route.
        Unreachable = "unreachable",
    }
}

/// A finished walk, of a program or a solver.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Walk {
    /// How it ended.
    pub outcome: Outcome,
    /// Cells entered.
    pub moves: u64,
    /// Quarter turns. A solver's are the fewest that its path needs.
    pub turns: u64,
    /// Moves, penalties and priced turns, as far as the walk went.
    pub cost: u64,
    /// Hampton's fitness: the cost, plus on failure the death penalty and the distance left.
    pub score: u64,
    /// How often the guard took over from the program.
    pub takeovers: u64,
    /// Every cell stood on, the start first.
    pub path: Vec<Position>,
}

impl Walk {
    /// Checks and prices a solver's path. If it stops short of the goal, the outcome is `failure`.
    ///
    /// # Errors
    ///
    /// If the path does not begin at the start, jumps, enters a wall or goes on past the goal.
    pub fn along(case: &Case, rules: Rules, path: Vec<Position>, failure: Outcome) -> Result<Self> {
        if path.first() != Some(&case.start) {
            return Err(Error::input(format!("the path does not begin at the start, {}", case.start)));
        }
        let (mut heading, mut tally) = (Heading::East, Tally::default());
        for pair in path.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let step = from.heading_to(to).zip(case.map.cell(to).penalty()).filter(|_| from != case.goal);
            let (way, penalty) =
                step.ok_or_else(|| Error::input(format!("the step from {from} to {to} is not legal")))?;
            tally.moves += 1;
            tally.penalties += u64::from(penalty);
            tally.turns += u64::from(heading.turns_to(way));
            heading = way;
        }
        let outcome = match failure {
            _ if path.last() == Some(&case.goal) => Outcome::Arrived,
            Outcome::Arrived => return Err(Error::input("the path stops short of the goal")),
            failure => failure,
        };
        Ok(Self::new(case, rules, outcome, tally, path))
    }

    pub(super) fn new(case: &Case, rules: Rules, outcome: Outcome, tally: Tally, path: Vec<Position>) -> Self {
        let cost = tally.cost(rules);
        let left = path.last().map_or(0, |end| end.distance(case.goal));
        let score =
            if outcome == Outcome::Arrived { cost } else { cost + rules.death_penalty(&case.map) + u64::from(left) };
        Self { outcome, moves: tally.moves, turns: tally.turns, cost, score, takeovers: tally.takeovers, path }
    }

    /// Whether the walk reached its goal.
    pub fn arrived(&self) -> bool {
        self.outcome == Outcome::Arrived
    }

    /// The cell where the walk ended.
    pub fn end(&self) -> Position {
        self.path.last().copied().unwrap_or_default()
    }
}

/// The running totals of a walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub moves: u64,
    pub penalties: u64,
    pub turns: u64,
    pub takeovers: u64,
}

impl Tally {
    pub fn cost(self, rules: Rules) -> u64 {
        rules.cost(self.moves, self.penalties, self.turns)
    }
}
