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
use crate::search::ArchiveScores;
use crate::study::{Grouping, Standing, Walker, statistics};
use crate::task::{BuiltInTask, Ending, OwnTask};

/// What an [`Experiment`] found. With `serde` it has all that the command's report does, such as every run and the
/// tests between variants.
#[derive(Serialize)]
pub struct ExperimentResults {
    /// The held-out cases on which every champion was tested.
    pub test_cases: usize,
    /// Those that have finished runs.
    pub variants: Vec<VariantSummary>,
    /// The rivals, on the same cases.
    pub rivals: Vec<Standing>,
    pub(crate) tests: Vec<PairTest>,
    pub(crate) families: Vec<FamilyResult>,
    pub(crate) factors: Vec<FactorLevel>,
    pub(crate) runs: Vec<Run>,
    pub(crate) missing: Vec<Missing>,
}

#[derive(Serialize)]
pub(crate) struct Missing {
    pub variant: String,
    pub seed: u64,
    pub reason: String,
}

/// The medians of a variant that has finished runs.
#[derive(Serialize)]
pub struct VariantSummary {
    /// Its name in the file.
    pub name: String,
    /// What it was trained with, and for.
    pub(crate) senses: String,
    pub(crate) task: BuiltInTask,
    pub(crate) crowd: usize,
    /// The runs that have finished.
    pub runs: usize,
    /// The figure of its champions on the test.
    pub efficiency: f64,
    /// 95%, for the median; `None` under six runs.
    pub efficiency_interval: Option<[f64; 2]>,
    /// The share of the test cases on which they succeed.
    pub arrival: f64,
    /// Their size.
    pub nodes: f64,
    /// The walks or episodes that training made.
    pub evaluations: f64,
    /// The scores of their archives, if they keep any, each on its own run's test cases.
    #[serde(flatten)]
    pub archive: ArchiveScores,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) game_turns: Option<f64>,
    pub(crate) successes: usize,
    pub(crate) success_interval: [f64; 2],
    pub(crate) training: Option<f64>,
    pub(crate) gap: Option<f64>,
    #[serde(skip)]
    pub(crate) curves: Curves,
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
    ///
    /// # Errors
    ///
    /// If no run has finished, or the test's maps cannot be read.
    pub fn results(&self) -> Result<ExperimentResults> {
        let jobs = self.jobs();
        let mut runs = Vec::new();
        let mut champions = Vec::new();
        let mut missing = Vec::new();
        for (job, loaded) in jobs.iter().zip(jobs.par_iter().map(load).collect::<Vec<_>>()) {
            match loaded {
                Ok((run, champion)) => {
                    runs.push(Run { number: runs.len(), ..run });
                    champions.push(champion);
                }
                Err(reason) => missing.push(Missing { variant: job.variant.name.clone(), seed: job.seed, reason }),
            }
        }
        if runs.is_empty() {
            return Err(Error::input("no run of the experiment has finished")
                .with_help("start it with `hampton experiment run`")
                .in_file(&self.folder));
        }
        let mut by_family = BTreeMap::new();
        let (test_cases, rivals) = match self.parts.task()? {
            Some(task) => (self.test_on_episodes(&task, &champions, &mut runs)?, Vec::new()),
            None => self.test_on_maps(&champions, &mut runs, &mut by_family)?,
        };
        for run in &mut runs {
            run.gap = run.training.map(|training| training - run.efficiency);
        }
        let of_variant = |name: &String| runs.iter().filter(|run| run.variant == *name).collect::<Vec<_>>();
        let groups: Vec<Vec<&Run>> =
            self.variants.iter().map(|variant| of_variant(&variant.name)).filter(|runs| !runs.is_empty()).collect();
        let finished = self.variants.iter().filter(|variant| !of_variant(&variant.name).is_empty());
        let variants =
            finished.zip(&groups).map(|(variant, runs)| summary(&variant.settings, runs, self.success)).collect();
        let tests = pair_tests(&groups);
        let families = family_results(&by_family, &groups, runs.len());
        let factors = factor_levels(&self.variants, &runs);
        Ok(ExperimentResults { test_cases, variants, rivals, tests, families, factors, runs, missing })
    }

    /// Fills in the figures of each run. Returns the number of cases.
    fn test_on_episodes(&self, task: &OwnTask, champions: &[NamedProgram], runs: &mut [Run]) -> Result<usize> {
        let episodes = self.test.count();
        for (run, champion) in runs.iter_mut().zip(champions) {
            let scores = Ending::scores(&task.try_out(&champion.program, episodes, self.test.seed)?);
            run.efficiency = scores.efficiency;
            run.arrival = scores.arrived as f64 / episodes as f64;
        }
        Ok(episodes)
    }

    /// Likewise, and also returns the rivals' standings.
    fn test_on_maps(
        &self,
        champions: &[NamedProgram],
        runs: &mut [Run],
        by_family: &mut BTreeMap<String, Vec<Standing>>,
    ) -> Result<(usize, Vec<Standing>)> {
        let (held_out, mut standings) = (self.test.comparison()?, Vec::new());
        let walkers = champions.iter().map(|champion| Walker::program(champion, false)).chain(self.rivals.clone());
        for walkers in walkers.map(|walker| self.test.judged(&walker)).collect::<Vec<_>>().chunks(256) {
            let report = held_out.run(walkers)?;
            standings.extend(report.standings());
            for (family, standings) in report.by_group(Grouping::Family) {
                by_family.entry(family).or_default().extend(standings);
            }
        }
        let has_turns = self.test.settings.task.is_journey();
        for (run, standing) in runs.iter_mut().zip(&standings) {
            run.efficiency = standing.efficiency;
            run.arrival = standing.arrival();
            run.game_turns = standing.deadlocked.filter(|_| has_turns).map(|_| standing.game_turns.unwrap_or(0.0));
        }
        Ok((standings[0].cases, standings.split_off(runs.len())))
    }
}

/// A run that is not tested yet, or why there is none.
fn load(job: &Job<'_>) -> Result<(Run, NamedProgram), String> {
    let read = || -> Result<_> {
        let archive = RunFolder::read_archive(&job.folder)?.map(|archive| archive.test).unwrap_or_default();
        Ok((NamedProgram::load(&job.folder)?, RunFolder::read_history(&job.folder)?, archive, job.finished()?))
    };
    let (champion, history, archive, finished) = match job.status() {
        Status::Finished => read().map_err(|error| error.to_string())?,
        Status::Failed(message) => return Err(format!("failed: {message}")),
        status => return Err(status.name().to_owned()),
    };
    let (curve, evaluations) = (thinned(history.samples()), history.evaluations());
    let training = champion.origin.as_ref().and_then(|origin| Some(origin.training?.efficiency));
    let variant = job.variant.name.clone();
    let seed = job.seed;
    let nodes = champion.program.size();
    let (generations, seconds) = (history.steps(), finished.seconds);
    let run =
        Run { variant, seed, nodes, generations, evaluations, seconds, training, archive, curve, ..Run::default() };
    Ok((run, champion))
}

fn summary(settings: &Settings, runs: &[&Run], success: f64) -> VariantSummary {
    let of_all = |figure: fn(&Run) -> f64| median(runs, |run| Some(figure(run))).unwrap_or(0.0);
    let successes = runs.iter().filter(|run| run.arrival >= success).count();
    VariantSummary {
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
        archive: ArchiveScores {
            hypervolume: median(runs, |run| run.archive.hypervolume),
            coverage: median(runs, |run| run.archive.coverage),
            qd_score: median(runs, |run| run.archive.qd_score),
        },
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
