//! Walking some pairs of one level, and summing up how they went.

use crate::map::{Cost, Level, Position, Rules, efficiency};
use crate::program::Program;
use crate::seed::{self, Purpose};
use crate::walk::fast::{Course, Evaluator, Layout};
use crate::walk::{Outcome, Tally, Trace};

/// A start, a goal, and the cheapest cost between them.
pub(super) type Pair = (Position, Position, Cost);

/// How pairs are walked.
pub(super) struct Walks<'a> {
    pub program: &'a Program,
    pub rules: Rules,
    pub guarded: bool,
    pub seed: u64,
}

impl Walks<'_> {
    /// A function that walks pairs of this level, and gives for each whether it arrived, and its totals.
    pub fn on(&self, level: &Level) -> impl Fn(&[Pair]) -> Vec<(bool, Tally)> + Sync {
        // The fast evaluator has no guard. Its case only stands for the map, since each walk has ends of its own.
        let any_case = [level.between(Position::default(), Position::default())];
        let layout = Layout::of([self.program], &any_case, self.rules.movement());
        let fast = (!self.guarded)
            .then(|| (Evaluator::quick(self.program, &layout), Course::new(&any_case, self.rules, &layout)));
        move |pairs| {
            let Some((compiled, course)) = &fast else {
                let walk = |&(start, goal, _): &Pair| {
                    Trace::new(self.program, &level.between(start, goal), self.rules).guarded().totals()
                };
                return pairs.iter().map(walk).map(|(outcome, tally)| (outcome == Outcome::Arrived, tally)).collect();
            };
            let mut attempts: Vec<_> =
                pairs.iter().map(|&(start, goal, _)| course.attempt(0).between(start, goal)).collect();
            compiled.walk(course, &mut attempts);
            attempts.iter().map(|attempt| (attempt.arrival().is_some(), attempt.tally)).collect()
        }
    }

    /// Adds a walk to the totals of its start. `place` tells it from every other walk.
    pub fn count(
        &self,
        from: &mut FromStart,
        (_, goal, optimum): Pair,
        (arrived, tally): (bool, Tally),
        place: [u64; 3],
    ) {
        from.cases += 1;
        from.guarded_cases += u64::from(tally.takeovers > 0);
        let (kept, rank) = if arrived {
            let cost = tally.cost(self.rules);
            from.arrived += 1;
            from.efficiency_sum += efficiency(optimum.value(), cost.value());
            (&mut from.detour, u64::MAX - cost.fixed().saturating_sub(optimum.fixed()))
        } else {
            // Failures are ranked at random.
            (&mut from.failure, seed::mix(self.seed, Purpose::Verify, &place))
        };
        if rank < kept.map_or(u64::MAX, |(rank, _)| rank) {
            *kept = Some((rank, goal));
        }
    }
}

/// The totals of the walks from one start, or from many.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FromStart {
    pub start: Position,
    pub cases: u64,
    pub arrived: u64,
    pub efficiency_sum: f64,
    pub(super) unreachable: u64,
    pub(super) guarded_cases: u64,
    /// One failure and the worst detour, each as its rank (lowest first) and its goal.
    pub(super) failure: Option<(u64, Position)>,
    pub(super) detour: Option<(u64, Position)>,
}

impl FromStart {
    pub(super) fn plus(self, other: &Self) -> Self {
        Self {
            cases: self.cases + other.cases,
            arrived: self.arrived + other.arrived,
            efficiency_sum: self.efficiency_sum + other.efficiency_sum,
            unreachable: self.unreachable + other.unreachable,
            guarded_cases: self.guarded_cases + other.guarded_cases,
            ..self
        }
    }
}
