//! Fitness cases ready for scoring.

use std::ops::Range;

use rayon::prelude::*;

use super::fitness::Scorer;
use super::gauge::{Gauge, Reading};
use super::map_cases::{BATCH, Entry, Judge, MapCases};
use super::results::{CaseResult, Evaluation};
use super::source::Drawn;
use super::trials::{Patience, Runner};
use crate::error::Result;
use crate::map::Case;
use crate::program::Program;
use crate::task::{Ending, OwnTask};

pub(crate) struct CaseSet {
    cases: Cases,
    pub scorer: Scorer,
}

enum Cases {
    OnMaps(Box<MapCases>),
    /// Those of a user's task, by their seeds.
    Episodes {
        task: Box<OwnTask>,
        seeds: Vec<u64>,
        gauges: Vec<Gauge>,
    },
}

impl CaseSet {
    pub fn new(Drawn { cases, seeds }: &Drawn, judge: &Judge) -> Self {
        match judge.task.clone() {
            Some(task) => {
                let cases = Cases::Episodes { task: task.into(), seeds: seeds.clone(), gauges: judge.gauges.clone() };
                Self { cases, scorer: judge.scorer.clone() }
            }
            None => Self::on_maps(MapCases::new(cases, judge), judge),
        }
    }

    pub fn on_maps(cases: MapCases, judge: &Judge) -> Self {
        Self { cases: Cases::OnMaps(cases.into()), scorer: judge.scorer.clone() }
    }

    pub fn len(&self) -> usize {
        match &self.cases {
            Cases::OnMaps(cases) => cases.len(),
            Cases::Episodes { seeds, .. } => seeds.len(),
        }
    }

    /// How many of its cases make about so many walks, where each agent of a crowd makes one. That is at most all.
    pub fn cases_for(&self, walks: usize) -> usize {
        self.len().min(if let Cases::OnMaps(cases) = &self.cases { cases.cases_for(walks) } else { walks })
    }

    /// The case of every agent; none for a user's task.
    pub fn cases(&self) -> &[Case] {
        if let Cases::OnMaps(cases) = &self.cases { cases.cases() } else { &[] }
    }

    /// Makes a program ready for this set, and for every other of the same run.
    pub fn compile(&self, program: Program) -> Runner {
        if let Cases::OnMaps(cases) = &self.cases { cases.compile(program) } else { Runner::uncompiled(program) }
    }

    pub fn evaluate(&self, program: &Program) -> Result<Evaluation> {
        Ok(Evaluation::of(&self.results(program, 0..self.len())?))
    }

    pub fn evaluate_with(&self, patience: Patience, program: &Program) -> Result<Evaluation> {
        Ok(Evaluation::of(&self.results_of(&self.compile(program.clone()).with(patience), 0..self.len())?))
    }

    /// The results of the cases in a range, each walked to its end.
    pub fn results(&self, program: &Program, cases: Range<usize>) -> Result<Vec<CaseResult>> {
        if cases.is_empty() { Ok(Vec::new()) } else { self.results_of(&self.compile(program.clone()), cases) }
    }

    fn results_of(&self, runner: &Runner, cases: Range<usize>) -> Result<Vec<CaseResult>> {
        Ok(self.score(&[(runner, &cases.map(|case| (case, u32::MAX)).collect::<Vec<_>>())])?.concat())
    }

    /// Every program's results on the same capped walks.
    pub fn score_all(&self, programs: &[&Program], cases: &[usize]) -> Result<Vec<Vec<CaseResult>>> {
        self.judge_all(programs, &cases.iter().map(|&case| (case, 0)).collect::<Vec<_>>())
    }

    /// As `score_all`, with the figures of the run's archive.
    pub fn read_all(&self, programs: &[&Program], cases: &[usize]) -> Result<Vec<Vec<Reading>>> {
        self.judge_all(programs, &cases.iter().map(|&case| (case, 0)).collect::<Vec<_>>())
    }

    /// The same on every case, each walked to its end.
    pub fn read_whole(&self, programs: &[&Program]) -> Result<Vec<Vec<Reading>>> {
        self.judge_all(programs, &(0..self.len()).map(|case| (case, u32::MAX)).collect::<Vec<_>>())
    }

    /// The results of each entry, on all cores.
    pub fn score(&self, entries: &[Entry<'_>]) -> Result<Vec<Vec<CaseResult>>> {
        self.judge(entries)
    }

    fn judge_all<T: From<Reading>>(&self, programs: &[&Program], cases: &[(usize, u32)]) -> Result<Vec<Vec<T>>> {
        let mut all = Vec::with_capacity(programs.len());
        // A compiled program is large, so only those of one batch are kept.
        for programs in programs.chunks(BATCH.div_ceil(cases.len().max(16))) {
            let runners: Vec<Runner> = programs.par_iter().map(|&program| self.compile(program.clone())).collect();
            all.extend(self.judge(&runners.iter().map(|runner| (runner, cases)).collect::<Vec<_>>())?);
        }
        Ok(all)
    }

    fn judge<T: From<Reading>>(&self, entries: &[Entry<'_>]) -> Result<Vec<Vec<T>>> {
        let (task, seeds, gauges) = match &self.cases {
            Cases::OnMaps(cases) => return cases.score(entries),
            Cases::Episodes { task, seeds, gauges } => (task, seeds, gauges),
        };
        let episodes =
            entries.iter().flat_map(|(runner, cases)| cases.iter().map(|case| (&runner.program, seeds[case.0])));
        let episodes: Vec<_> = episodes.collect();
        let read = |(ending, (program, _)): (Ending, &(&Program, u64))| {
            Reading::of_episode(CaseResult::of_episode(&ending), gauges, program).into()
        };
        let mut results = task.play(&episodes)?.into_iter().zip(&episodes).map(read);
        Ok(entries.iter().map(|(_, cases)| results.by_ref().take(cases.len()).collect()).collect())
    }
}
