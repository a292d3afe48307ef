//! What an experiment found.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use super::contrasts::{FactorLevel, PairTest, factor_levels, pair_tests};
use super::curves::{Curves, thinned};
use super::file::Experiment;
use super::jobs::{Job, Status};
use super::ranks;
use super::runs::{Run, median, sorted};
use crate::error::{Error, Result};
use crate::gp::Settings;
use crate::program::NamedProgram;
use crate::run::RunFolder;
use crate::study::{Grouping, Standing, Walker, statistics};
use crate::task::Task;

#[derive(Serialize)]
pub(crate) struct Results {
    pub test_cases: usize,
    pub variants: Vec<Summary>,
    pub rivals: Vec<Standing>,
    pub tests: Vec<PairTest>,
    pub families: Vec<FamilyResult>,
    pub factors: Vec<FactorLevel>,
    pub runs: Vec<Run>,
    pub missing: Vec<Missing>,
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
    /// What it was trained with, and for.
    pub senses: String,
    pub task: Task,
    pub crowd: usize,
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
    pub training: Option<f64>,
    pub gap: Option<f64>,
    #[serde(skip)]
    pub curves: Curves,
}

/// A variant's or a rival's figures on one family of the test's maps. A variant's are medians over its runs.
#[derive(Serialize)]
pub(crate) struct FamilyResult {
    pub name: String,
    pub family: String,
    pub efficiency: f64,
    pub arrival: f64,
}

impl Experiment {
    /// Tests the champions that there are, and the rivals, all on the same cases.
    pub fn results(&self) -> Result<Results> {
        let (jobs, mut runs, mut walkers, mut missing) = (self.jobs(), Vec::new(), Vec::new(), Vec::new());
        for (job, loaded) in jobs.iter().zip(jobs.par_iter().map(load).collect::<Vec<_>>()) {
            match loaded {
                Ok((run, champion)) => {
                    runs.push(Run { number: runs.len(), ..run });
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
        let mut by_family = BTreeMap::<String, Vec<Standing>>::new();
        for walkers in [walkers, self.rivals.clone()].concat().chunks(256) {
            let walkers: Vec<Walker> = walkers.iter().map(|walker| self.test.judged(walker)).collect();
            let report = held_out.run(&walkers)?;
            standings.extend(report.standings());
            for (family, standings) in report.by_group(Grouping::Family) {
                by_family.entry(family).or_default().extend(standings);
            }
        }
        let rivals = standings.split_off(runs.len());
        for (run, standing) in runs.iter_mut().zip(&standings) {
            (run.efficiency, run.arrival) = (standing.efficiency, standing.arrival());
            run.gap = run.training.map(|training| training - run.efficiency);
            run.game_turns = standing.deadlocked.map(|_| standing.game_turns.unwrap_or(0.0));
        }
        let of_variant = |name: &String| runs.iter().filter(|run| run.variant == *name).collect::<Vec<_>>();
        let groups: Vec<Vec<&Run>> =
            self.variants.iter().map(|variant| of_variant(&variant.name)).filter(|runs| !runs.is_empty()).collect();
        let finished = self.variants.iter().filter(|variant| !of_variant(&variant.name).is_empty());
        let variants =
            finished.zip(&groups).map(|(variant, runs)| summary(&variant.settings, runs, self.success)).collect();
        let tests = pair_tests(&groups);
        let (families, factors) =
            (family_results(&by_family, &groups, runs.len()), factor_levels(&self.variants, &runs));
        Ok(Results { test_cases: standings[0].cases, variants, rivals, tests, families, factors, runs, missing })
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
    let (curve, evaluations) = (thinned(history.samples()), history.evaluations());
    let training = champion.origin.as_ref().and_then(|origin| Some(origin.training?.efficiency));
    let (variant, seed, nodes) = (job.variant.name.clone(), job.seed, champion.program.size());
    let (generations, seconds) = (history.steps(), finished.seconds);
    let run = Run { variant, seed, nodes, generations, evaluations, seconds, training, curve, ..Run::default() };
    Ok((run, champion))
}

fn summary(settings: &Settings, runs: &[&Run], success: f64) -> Summary {
    let of_all = |figure: fn(&Run) -> f64| median(runs, |run| Some(figure(run))).unwrap_or(0.0);
    let successes = runs.iter().filter(|run| run.arrival >= success).count();
    Summary {
        name: runs[0].variant.clone(),
        senses: settings.senses.to_string(),
        task: settings.task,
        crowd: settings.crowd,
        runs: runs.len(),
        efficiency: of_all(|run| run.efficiency),
        efficiency_interval: ranks::median_interval(&sorted(runs, |run| Some(run.efficiency))),
        arrival: of_all(|run| run.arrival),
        nodes: of_all(|run| run.nodes as f64),
        evaluations: of_all(|run| run.evaluations as f64),
        game_turns: median(runs, |run| run.game_turns),
        successes,
        success_interval: statistics::share_of_samples(successes, runs.len(), runs.len()),
        training: median(runs, |run| run.training),
        gap: median(runs, |run| run.gap),
        curves: Curves::of(runs),
    }
}

/// `by_family` has each family with the standings of the runs, and then of the rivals.
fn family_results(by_family: &BTreeMap<String, Vec<Standing>>, groups: &[Vec<&Run>], runs: usize) -> Vec<FamilyResult> {
    let mut results = Vec::new();
    for (family, standings) in by_family {
        let result = |name: &String, [efficiency, arrival]: [f64; 2]| FamilyResult {
            name: name.clone(),
            family: family.clone(),
            efficiency,
            arrival,
        };
        let figures: [fn(&Standing) -> f64; 2] = [|standing| standing.efficiency, Standing::arrival];
        for own in groups {
            let medians = figures.map(|figure| median(own, |run| Some(figure(&standings[run.number]))).unwrap_or(0.0));
            results.push(result(&own[0].variant, medians));
        }
        results.extend(standings[runs..].iter().map(|rival| result(&rival.name, figures.map(|figure| figure(rival)))));
    }
    results
}
