//! The tests that the kernel makes for all four headings at once, which is far quicker than a circuit's own gates.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::circuit::{Gate, Observation};
use crate::program::Condition;

/// The gate that makes this test, and the quarter turns clockwise that its answers still need.
pub(super) fn gate(condition: &Condition) -> Option<(Gate, usize)> {
    static BY_SIGNATURE: LazyLock<FxHashMap<u64, (Gate, usize)>> = LazyLock::new(|| {
        let tests = [
            (Observation::Toward, "isGoalAhead"),
            (Observation::MostlyToward, "isGoalMostlyAhead"),
            (Observation::NewRecord, "isRecordAhead"),
            (Observation::Visited, "isVisitedAhead"),
            (Observation::Freshest, "isFreshestAhead"),
            (Observation::CornerVisited, "(< 0 (visits 1 1))"),
            (Observation::CornerStale, "(< fewestVisits (visits 1 1))"),
        ];
        let tests = tests.map(|(seen, test)| (seen, Condition::of(test)));
        let fresher = ["0 1", "-1 0", "0 -1"].map(|cell| Condition::of(&format!("(< (visits {cell}) (visits 1 0))")));
        let mut gates = FxHashMap::default();
        for quarters in 0..4 {
            let signature = |test: &Condition| test.turned(quarters).signature();
            gates.extend(tests.map(|(seen, test)| (signature(test), (Gate::Observed(seen, quarters), 0))));
            gates.extend((1..4).zip(fresher).map(|(side, test)| (signature(test), (Gate::Fresher(side), quarters))));
        }
        gates
    });
    BY_SIGNATURE.get(&condition.signature()).copied()
}
