//! How a walk ended, and the one place where paths are checked and priced.

use serde::Serialize;

use crate::error::{Error, Result};
use crate::map::{Case, Cost, Heading, Position, Printed, Rules, Way};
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
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Walk {
    /// How it ended.
    pub outcome: Outcome,
    /// Cells entered.
    pub moves: u64,
    /// Quarter turns. A solver's are the fewest that its path needs.
    pub turns: u64,
    /// Moves, penalties and priced turns, as far as the walk went.
    #[serde(serialize_with = "Printed::field")]
    pub cost: f64,
    /// Hampton's fitness: the cost, plus on failure the death penalty and the distance left.
    #[serde(serialize_with = "Printed::field")]
    pub score: f64,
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
    /// If the path does not begin at the start, takes a step that the movement does not allow, or goes on
    /// past the goal.
    pub fn along(case: &Case, rules: Rules, path: Vec<Position>, failure: Outcome) -> Result<Self> {
        if path.first() != Some(&case.start) {
            return Err(Error::input(format!("the path does not begin at the start, {}", case.start)));
        }
        let movement = rules.movement();
        let mut heading = Heading::East;
        let mut tally = Tally::default();
        for pair in path.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            let is_legal =
                |&way: &Way| from != case.goal && movement.allows(way, |way| case.map.is_open(way.from(from)));
            let step = Way::between(from, to).filter(is_legal).zip(case.map.cell(to).penalty());
            let (way, penalty) =
                step.ok_or_else(|| Error::input(format!("the step from {from} to {to} is not legal")))?;
            tally.step(way, penalty);
            tally.turns += u64::from(heading.turns_to(way.faced_from(heading)));
            heading = way.faced_from(heading);
        }
        let outcome = match failure {
            _ if path.last() == Some(&case.goal) => Outcome::Arrived,
            Outcome::Arrived => return Err(Error::input("the path stops short of the goal")),
            failure => failure,
        };
        Ok(Self::new(case, rules, outcome, tally, path))
    }

    pub(crate) fn new(case: &Case, rules: Rules, outcome: Outcome, tally: Tally, path: Vec<Position>) -> Self {
        let cost = tally.cost(rules);
        let end = path.last().copied().unwrap_or(case.goal);
        let penalty = if outcome == Outcome::Arrived { 0 } else { rules.failure_penalty(case, end) };
        let score = cost + Cost::whole(penalty);
        let Tally { moves, turns, takeovers, .. } = tally;
        Self { outcome, moves, turns, cost: cost.value(), score: score.value(), takeovers, path }
    }

    /// The optimum over its cost; 0 if it did not arrive.
    pub(crate) fn efficiency(&self, optimum: f64) -> f64 {
        if self.arrived() { crate::map::efficiency(optimum, self.cost) } else { 0.0 }
    }

    /// Whether the walk reached its goal.
    pub fn arrived(&self) -> bool {
        self.outcome == Outcome::Arrived
    }

    /// The moves into a cell that it had stood on before.
    pub fn revisits(&self) -> u64 {
        (self.path.len() - self.path.iter().collect::<rustc_hash::FxHashSet<_>>().len()) as u64
    }

    /// The moves straight back into the cell that it had just left.
    pub fn reversals(&self) -> u64 {
        self.path.windows(3).filter(|cells| cells[0] == cells[2]).count() as u64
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
    /// The part of the moves and penalties that diagonal steps made.
    pub diagonal: u64,
    pub turns: u64,
    pub takeovers: u64,
}

impl Tally {
    pub fn step(&mut self, way: Way, penalty: u8) {
        self.moves += 1;
        self.penalties += u64::from(penalty);
        self.diagonal += if way.is_diagonal() { 1 + u64::from(penalty) } else { 0 };
    }

    pub fn cost(self, rules: Rules) -> Cost {
        let straight = rules.cost(self.moves, self.penalties, self.turns) - self.diagonal;
        Cost::whole(straight) + rules.movement().diagonal_cost() * self.diagonal
    }
}
