//! The tests that the kernel makes for all four headings at once, which is far quicker than a circuit's own gates.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::circuit::Gate;
use super::groups::{test, turned_signature};
use crate::program::{Condition, Question};

/// A test whose answers follow from what the kernel has observed already.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Observation {
    Toward,
    MostlyToward,
    NewRecord,
    Visited,
    Freshest,
    CornerVisited,
    CornerStale,
}

/// The gate that makes this test, and the quarter turns clockwise that its answers still need.
pub(super) fn gate(condition: &Condition) -> Option<(Gate, usize)> {
    static BY_SIGNATURE: LazyLock<FxHashMap<u64, (Gate, usize)>> = LazyLock::new(|| {
        let tests = [
            (Observation::Toward, Question::GoalAhead.sense()),
            (Observation::MostlyToward, Question::GoalMostlyAhead.sense()),
            (Observation::NewRecord, Question::RecordAhead.sense()),
            (Observation::Visited, Question::VisitedAhead.sense()),
            (Observation::Freshest, Question::FreshestAhead.sense()),
            (Observation::CornerVisited, test("(< 0 (visits 1 1))")),
            (Observation::CornerStale, test("(< fewestVisits (visits 1 1))")),
        ];
        let fresher = ["0 1", "-1 0", "0 -1"].map(|cell| test(&format!("(< (visits {cell}) (visits 1 0))")));
        let mut gates = FxHashMap::default();
        for quarters in 0..4 {
            let signature = |test| turned_signature(test, quarters);
            gates.extend(tests.map(|(seen, test)| (signature(test), (Gate::Observed(seen, quarters), 0))));
            gates.extend((1..4).zip(fresher).map(|(side, test)| (signature(test), (Gate::Fresher(side), quarters))));
        }
        gates
    });
    BY_SIGNATURE.get(&condition.signature(&|offset| offset)).copied()
}
