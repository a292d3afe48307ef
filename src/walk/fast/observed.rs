//! The tests that the kernel makes for all four headings at once, which is far quicker than a circuit's own gates.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::circuit::Gate;
use crate::program::{Condition, senses_of};

/// One of the kernel's bytes of answers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Observation {
    Nearer,
    MostlyNearer,
    NewRecord,
    Visited,
    Freshest,
    CornerVisited,
    CornerStale,
}

impl Observation {
    pub const COUNT: usize = 7;
}

const BYTES: [(Observation, &str); Observation::COUNT] = [
    (Observation::Nearer, "(< 0 (toward 1 0))"),
    (Observation::MostlyNearer, "(and (not (< (toward 1 1) 0)) (not (< (toward 1 -1) 0)))"),
    (Observation::NewRecord, "(and (< (distance 1 0) record) (not (wall 1 0)))"),
    (Observation::Visited, "(< 0 (visits 1 0))"),
    (Observation::Freshest, "(and (not (wall 1 0)) (not (< fewestVisits (visits 1 0))))"),
    (Observation::CornerVisited, "(< 0 (visits 1 1))"),
    (Observation::CornerStale, "(< fewestVisits (visits 1 1))"),
];

/// The gate that makes this test, and the quarter turns clockwise that its answers still need.
pub(super) fn gate(condition: &Condition) -> Option<(Gate, usize)> {
    static BY_SIGNATURE: LazyLock<FxHashMap<u64, (Gate, usize)>> = LazyLock::new(|| {
        let mut gates = FxHashMap::default();
        for quarters in 0..4 {
            let signature = |test: &str| senses_of(&format!("(sense it (turned {quarters} {test}))"))[0].signature();
            gates.extend(BYTES.map(|(byte, test)| (signature(test), (Gate::Observed(byte, quarters), 0))));
            gates.extend((1..4).zip(["0 1", "-1 0", "0 -1"]).map(|(side, cell)| {
                (signature(&format!("(< (visits {cell}) (visits 1 0))")), (Gate::Fresher(side), quarters))
            }));
        }
        gates
    });
    BY_SIGNATURE.get(&condition.signature(&|offset| offset)).copied()
}
