//! The figures by which a run with an archive judges each walk.

use serde::{Deserialize, Serialize};

use super::results::CaseResult;
use crate::limits;
use crate::program::Program;
use crate::task::{Figure, WalkSummary};
use crate::walk::Look;

/// One figure of an [`Archive`](crate::Archive).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Axis {
    /// The figure's name.
    pub name: String,
    /// The ends of its range, the lower first.
    pub range: [f64; 2],
    /// Whether more of it is better.
    pub maximised: bool,
}

impl Axis {
    /// How far along its range a value lies: 0 at the lower end, and 1 at the other.
    pub(crate) fn share(&self, value: f64) -> f64 {
        (value - self.range[0]) / (self.range[1] - self.range[0])
    }

    /// The same from the better end.
    pub(crate) fn cost(&self, value: f64) -> f64 {
        if self.maximised { 1.0 - self.share(value) } else { self.share(value) }
    }
}

#[derive(Clone)]
pub(crate) struct Gauge {
    pub axis: Axis,
    pub figure: Figure,
    /// Whether a walk that fails has the worse end of the range. A tree could otherwise look calm by dying.
    pub punishes_failure: bool,
}

/// A walk, with what the run's fitness has made of it.
pub(super) struct Judged<'a> {
    pub walk: &'a WalkSummary,
    pub look: &'a Look,
    pub columns: &'a [f64],
}

impl Gauge {
    fn read(&self, program: &Program, Judged { walk, look, columns }: &Judged<'_>) -> f64 {
        if self.punishes_failure && !walk.arrived() {
            return self.axis.range[usize::from(!self.axis.maximised)];
        }
        self.figure.of(program, walk, look, columns)
    }
}

/// How one case went, and the mean over its agents of each of the run's gauges.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub result: CaseResult,
    pub values: [f64; limits::OBJECTIVES],
}

impl Reading {
    pub(super) fn new<'a>(
        result: CaseResult,
        gauges: &[Gauge],
        program: &Program,
        agents: &(impl Iterator<Item = Judged<'a>> + Clone),
    ) -> Self {
        let mut values = [0.0; limits::OBJECTIVES];
        for (value, gauge) in values.iter_mut().zip(gauges) {
            *value = agents.clone().map(|agent| gauge.read(program, &agent)).sum::<f64>() / f64::from(result.agents);
        }
        Self { result, values }
    }

    /// That of an episode of a user's task, which has only the figures that need no path.
    pub(super) fn of_episode(result: CaseResult, gauges: &[Gauge], program: &Program) -> Self {
        let walk = WalkSummary::of_episode(result.all_arrived(), result.efficiency);
        Self::new(
            result,
            gauges,
            program,
            &[&walk].into_iter().map(|walk| Judged {
                walk,
                look: Look::NONE,
                columns: std::slice::from_ref(&result.error),
            }),
        )
    }

    pub fn results(readings: &[Self]) -> Vec<CaseResult> {
        readings.iter().map(|reading| reading.result).collect()
    }
}

impl From<Reading> for CaseResult {
    fn from(reading: Reading) -> Self {
        reading.result
    }
}
