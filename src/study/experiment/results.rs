//! What an experiment found.

use rayon::prelude::*;
use serde::Serialize;

use super::{Experiment, Job, Status};
use crate::error::{Error, Result};
use crate::gp::RunFolder;
use crate::program::NamedProgram;
use crate::search::Sample;
use crate::study::{Standing, Walker, ranks, statistics};

/// The points of a convergence band.
const BAND_POINTS: u32 = 120;

#[derive(Serialize)]
pub(crate) struct Results {
    pub test_cases: usize,
    pub variants: Vec<Summary>,
    pub rivals: Vec<Standing>,
    pub tests: Vec<PairTest>,
    pub runs: Vec<Run>,
    pub missing: Vec<Missing>,
}

/// A finished run, and its champion's figures on the held-out cases.
#[derive(Serialize)]
pub(crate) struct Run {
    pub variant: String,
    pub seed: u64,
    pub efficiency: f64,
    pub arrival: f64,
    pub nodes: usize,
    pub generations: u64,
    pub evaluations: u64,
    pub seconds: f64,
    /// In a chase or a crowd, the mean turns of an arrival.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_turns: Option<f64>,
    #[serde(skip)]
    curve: Vec<Sample>,
}

#[derive(Serialize)]
pub(crate) struct Missing {
    pub variant: String,
    pub seed: u64,
    pub reason: String,
}

/// The medians of a variant that has finished runs.
#[derive(Serialize)]
pub(crate) struct Summary {
    pub name: String,
    pub runs: usize,
    pub efficiency: f64,
    /// 95%, for the median; `None` under six runs.
    pub efficiency_interval: Option<[f64; 2]>,
    pub arrival: f64,
    pub nodes: f64,
    pub evaluations: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_turns: Option<f64>,
    pub successes: usize,
    pub success_interval: [f64; 2],
    /// A place on the axis, then the quartiles of the runs' validation efficiency there.
    #[serde(skip)]
    pub by_generation: Vec<(f64, [f64; 3])>,
    #[serde(skip)]
    pub by_evaluations: Vec<(f64, [f64; 3])>,
}

/// Two variants' efficiencies, compared by rank.
#[derive(Serialize)]
pub(crate) struct PairTest {
    pub first: String,
    pub second: String,
    pub u: f64,
    pub p: f64,
    pub p_holm: f64,
    /// The chance that a run of the first beats a run of the second, ties counting half.
    pub a12: f64,
}

impl Experiment {
    /// Tests the champions that there are, and the rivals, all on the same cases.
    pub fn results(&self) -> Result<Results> {
        let (jobs, mut runs, mut walkers, mut missing) = (self.jobs(), Vec::new(), Vec::new(), Vec::new());
        for (job, loaded) in jobs.iter().zip(jobs.par_iter().map(load).collect::<Vec<_>>()) {
            match loaded {
                Ok((run, champion)) => {
                    runs.push(run);
                    walkers.push(Walker::program(&champion, false));
                }
                Err(reason) => missing.push(Missing { variant: job.variant.name.clone(), seed: job.seed, reason }),
            }
        }
        if runs.is_empty() {
            return Err(Error::input("no run of the experiment has finished")
                .with_help("start it with `hampton experiment run`")
                .in_file(&self.folder));
        }
        let (held_out, mut standings) = (self.test.comparison()?, Vec::new());
        for walkers in [walkers, self.rivals.clone()].concat().chunks(256) {
            let walkers: Vec<Walker> = walkers.iter().map(|walker| self.test.judged(walker)).collect();
            standings.extend(held_out.run(&walkers)?.standings());
        }
        let rivals = standings.split_off(runs.len());
        for (run, standing) in runs.iter_mut().zip(&standings) {
            (run.efficiency, run.arrival) =
                (standing.efficiency, standing.arrived as f64 / standing.cases.max(1) as f64);
            run.game_turns = standing.deadlocked.map(|_| standing.game_turns.unwrap_or(0.0));
        }
        let of_variant = |name: &String| runs.iter().filter(|run| run.variant == *name).collect::<Vec<_>>();
        let groups: Vec<Vec<&Run>> =
            self.variants.iter().map(|variant| of_variant(&variant.name)).filter(|runs| !runs.is_empty()).collect();
        let (variants, tests) = (groups.iter().map(|runs| summary(runs, self.success)).collect(), pair_tests(&groups));
        Ok(Results { test_cases: standings[0].cases, variants, rivals, tests, runs, missing })
    }
}

/// A run that is not tested yet, or why there is none.
fn load(job: &Job<'_>) -> Result<(Run, NamedProgram), String> {
    let read = || -> Result<_> {
        Ok((NamedProgram::load(&job.folder)?, RunFolder::read_history(&job.folder)?, job.finished()?))
    };
    let (champion, history, finished) = match job.status() {
        Status::Finished => read().map_err(|error| error.to_string())?,
        Status::Failed(message) => return Err(format!("failed: {message}")),
        status => return Err(status.name().to_owned()),
    };
    let mut curve = history.samples().to_vec();
    let evaluations = curve.last().map_or(0, |last| last.evaluations);
    curve.dedup_by_key(|sample| sample.best_so_far.to_bits());
    let (variant, seed, nodes) = (job.variant.name.clone(), job.seed, champion.program.size());
    let (generations, seconds) = (history.steps(), finished.seconds);
    Ok((
        Run {
            variant,
            seed,
            efficiency: 0.0,
            arrival: 0.0,
            nodes,
            generations,
            evaluations,
            seconds,
            game_turns: None,
            curve,
        },
        champion,
    ))
}

fn sorted(runs: &[&Run], figure: impl Fn(&Run) -> f64) -> Vec<f64> {
    let mut values: Vec<f64> = runs.iter().map(|run| figure(run)).collect();
    values.sort_by(f64::total_cmp);
    values
}

fn summary(runs: &[&Run], success: f64) -> Summary {
    let median = |figure: fn(&Run) -> f64| ranks::quantile(&sorted(runs, figure), 0.5);
    let successes = runs.iter().filter(|run| run.arrival >= success).count();
    Summary {
        name: runs[0].variant.clone(),
        runs: runs.len(),
        efficiency: median(|run| run.efficiency),
        efficiency_interval: ranks::median_interval(&sorted(runs, |run| run.efficiency)),
        arrival: median(|run| run.arrival),
        nodes: median(|run| run.nodes as f64),
        evaluations: median(|run| run.evaluations as f64),
        game_turns: runs[0].game_turns.map(|_| median(|run| run.game_turns.unwrap_or(0.0))),
        successes,
        success_interval: statistics::share(successes, runs.len()),
        by_generation: band(runs, |sample| sample.step, |run| run.generations),
        by_evaluations: band(runs, |sample| sample.evaluations, |run| run.evaluations),
    }
}

/// Evenly spaced on a logarithmic axis, over the stretch that every run covers.
fn band(runs: &[&Run], axis: fn(&Sample) -> u64, end: fn(&Run) -> u64) -> Vec<(f64, [f64; 3])> {
    let first = runs.iter().filter_map(|run| run.curve.first().map(axis)).max().unwrap_or(1).max(1);
    let last = runs.iter().map(|run| end(run)).min().unwrap_or(1).max(first);
    let place = |point: u32| {
        (first as f64 * libm::pow(last as f64 / first as f64, f64::from(point) / f64::from(BAND_POINTS))).round() as u64
    };
    let mut places: Vec<u64> = (0..=BAND_POINTS).map(place).collect();
    places.dedup();
    let quartiles = |place: u64| {
        let values = sorted(runs, |run| {
            run.curve.iter().rfind(|sample| axis(sample) <= place).map_or(0.0, |sample| sample.best_so_far)
        });
        (place as f64, [0.25, 0.5, 0.75].map(|share| ranks::quantile(&values, share)))
    };
    places.into_iter().map(quartiles).collect()
}

fn pair_tests(groups: &[Vec<&Run>]) -> Vec<PairTest> {
    let test = |first: &[&Run], second: &[&Run]| {
        let (u, p) = ranks::mann_whitney(&sorted(first, |run| run.efficiency), &sorted(second, |run| run.efficiency));
        let a12 = u / (first.len() * second.len()) as f64;
        PairTest { first: first[0].variant.clone(), second: second[0].variant.clone(), u, p, p_holm: p, a12 }
    };
    let pairs = (0..groups.len()).flat_map(|first| (first + 1..groups.len()).map(move |second| (first, second)));
    let mut tests: Vec<PairTest> = pairs.map(|(first, second)| test(&groups[first], &groups[second])).collect();
    let corrected = ranks::holm(&tests.iter().map(|test| test.p).collect::<Vec<_>>());
    tests.iter_mut().zip(corrected).for_each(|(test, p)| test.p_holm = p);
    tests
}
