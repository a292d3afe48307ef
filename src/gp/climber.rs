//! Hill-climbing by racing. A child walks the same cases as its parent, in stages that double, and is
//! dropped as soon as it falls clearly behind. Most go after sixteen sprints; a winner has walked all.

use rand::RngExt;
use rayon::prelude::*;

use super::Settings;
use super::exam::{Exam, Mark, Runnable};
use super::grow::Words;
use super::pool::Pool;
use crate::program::Program;
use crate::seed::{self, Purpose, Random, pick};
use crate::walk::fast::Ending;

/// Children raced side by side against one parent.
const HEAT: usize = 128;
/// The evaluator's widest vector: the first stage of a race, and the failures that a child may mend.
const STAGE: usize = 16;
/// A young climber's gains are large, so few journeys can show them. It starts on this many, and gets
/// as many more every `GROWTH` generations.
const FIRST_JOURNEYS: usize = 216;
const GROWTH: u64 = 20;
/// Mates come from this many of the population's best.
const MATES: usize = 5;
/// The first stage of journeys.
const FIRST_STAGE: usize = 48;
/// A child is dropped once it is this many standard errors behind. They are few, because a good child
/// that is lost costs less than a bad one that walks on.
const SPRINT_DOUBTS: f64 = 0.5;
const JOURNEY_DOUBTS: f64 = 0.7;
/// A larger child that has walked this many journeys just as its parent did is dropped.
const ALIKE: usize = 200;
/// The share of children that are screened on their parent's failures: this many times the share of
/// journeys that it fails, up to a limit.
const MENDING: f64 = 10.0;
const MOST_MENDING: f64 = 0.7;

/// A parent, and its marks on the era's cases.
#[derive(Clone, Debug)]
pub(super) struct Baseline {
    pub program: Program,
    era: u64,
    sprints: Vec<Mark>,
    journeys: Vec<Mark>,
    failures: Vec<usize>,
}

impl Baseline {
    pub fn new(program: Program) -> Self {
        Self { program, era: u64::MAX, sprints: Vec::new(), journeys: Vec::new(), failures: Vec::new() }
    }

    /// Fills in the marks that are missing, for a climber of this age.
    fn prepare(&mut self, pool: &Pool, age: u64) {
        if std::mem::replace(&mut self.era, pool.era) != pool.era {
            (self.sprints, self.journeys) = (Vec::new(), Vec::new());
        }
        let wanted = FIRST_JOURNEYS.saturating_mul((age / GROWTH).min(1 << 20) as usize + 1).min(pool.journeys.len());
        self.journeys.extend(pool.journeys.marks(&self.program, self.journeys.len()..wanted));
        if let Some(exam) = &pool.sprints {
            self.sprints.extend(exam.marks(&self.program, self.sprints.len()..exam.len()));
        }
        self.failures = (0..wanted).filter(|&case| self.journeys[case].ending != Ending::Arrived).collect();
    }
}

/// What all the climbers of a generation share.
pub(super) struct Track<'a> {
    pub words: &'a Words,
    pub pool: &'a Pool,
    pub settings: &'a Settings,
    pub mates: &'a [Program],
    pub seed: u64,
    pub age: u64,
}

/// A child that beat its parent.
struct Winner {
    program: Program,
    journeys: Vec<Mark>,
    gain: f64,
}

impl Track<'_> {
    /// One generation of one climber. Returns the number of walks in its races.
    pub fn climb(&self, parent: &mut Baseline) -> u64 {
        let (seed, place) = (self.seed, |child: usize| [child as u64]);
        let (mut walks, mut tried) = (0, rustc_hash::FxHashSet::default());
        for first in (0..self.settings.children).step_by(HEAT) {
            parent.prepare(self.pool, self.age);
            let breed = |child: usize| {
                let mut random = seed::stream(seed, Purpose::Climb, &place(child));
                let mate = pick(&self.mates[..self.mates.len().min(MATES)], &mut random);
                let child = self.words.child(&parent.program, mate, 0.0, &mut random)?;
                Some((child, random))
            };
            let mut heat: Vec<_> =
                (first..self.settings.children.min(first + HEAT)).into_par_iter().filter_map(breed).collect();
            heat.retain(|(child, _)| tried.insert(child.clone()));
            // The whole heat starts on the same cases, which then stay in the processor's cache.
            let start = (seed::mix(seed, Purpose::Sample, &place(first)) >> 33) as usize;
            let run = |(child, mut random): (Program, Random)| {
                let mut race = Race {
                    parent,
                    child: Runnable::new(&child),
                    start,
                    handicap: self.handicap(parent, &child),
                    walks: 0,
                };
                let won = race.run(self.pool, &mut random);
                (race.walks, won.map(|(journeys, gain)| Winner { program: child.clone(), journeys, gain }))
            };
            let results: Vec<(u64, Option<Winner>)> = heat.into_par_iter().with_max_len(4).map(run).collect();
            walks += results.iter().map(|result| result.0).sum::<u64>();
            if let Some(best) =
                results.into_iter().filter_map(|result| result.1).max_by(|a, b| a.gain.total_cmp(&b.gain))
            {
                *parent = Baseline { era: self.pool.era, journeys: best.journeys, ..Baseline::new(best.program) };
            }
        }
        walks
    }

    /// What the child's extra nodes must earn.
    fn handicap(&self, parent: &Baseline, child: &Program) -> f64 {
        (child.size() as f64 - parent.program.size() as f64) * self.settings.parsimony * self.pool.journeys.unit()
    }
}

struct Race<'a> {
    parent: &'a Baseline,
    child: Runnable<'a>,
    start: usize,
    handicap: f64,
    walks: u64,
}

impl Race<'_> {
    /// The child's marks on the journeys and its gain, if it wins.
    fn run(&mut self, pool: &Pool, random: &mut Random) -> Option<(Vec<Mark>, f64)> {
        // A child earns its journeys by sprinting well, or by arriving where its parent fails.
        let failing = self.parent.failures.len() as f64 / self.parent.journeys.len() as f64;
        let qualified = match &pool.sprints {
            _ if random.random_bool((MENDING * failing).min(MOST_MENDING)) => self.mends_a_failure(&pool.journeys),
            Some(sprints) => self.sprints_well(sprints, &pool.journeys),
            None => true,
        };
        qualified.then(|| self.journeys(&pool.journeys))?
    }

    /// The stages of a race over `cases` cases, as their numbers.
    fn stages(&self, first: usize, cases: usize) -> impl Iterator<Item = Vec<usize>> + use<> {
        let start = self.start;
        let ends = std::iter::successors(Some(0..first.min(cases)), move |last| {
            (last.end < cases).then(|| last.end..(2 * last.end).min(cases))
        });
        ends.map(move |stage| stage.map(|step| (start + step) % cases).collect())
    }

    fn mends_a_failure(&mut self, journeys: &Exam) -> bool {
        let failures = &self.parent.failures;
        let cases = (0..failures.len().min(STAGE)).map(|step| (failures[(self.start + step) % failures.len()], 0));
        self.walks += cases.len() as u64;
        journeys.hasty(&self.child, cases).iter().any(|mark| mark.ending == Ending::Arrived)
    }

    fn sprints_well(&mut self, sprints: &Exam, journeys: &Exam) -> bool {
        let mut gap = Gap::default();
        for stage in self.stages(STAGE, sprints.len()) {
            let marks = sprints.hasty(&self.child, stage.iter().map(|&case| (case, 0)));
            self.walks += marks.len() as u64;
            gap = gap.with(marks.iter().zip(stage).map(|(mark, case)| mark.error - self.parent.sprints[case].error));
            if gap.is_nil() {
                // The change is in code that seldom runs. It may still be smaller, or mend a rare failure.
                if gap.count >= 4 * STAGE {
                    return self.handicap < 0.0 || self.mends_a_failure(journeys);
                }
            } else if gap.mean() + self.handicap > SPRINT_DOUBTS * gap.doubt(sprints.len()) {
                return false;
            }
        }
        true
    }

    fn journeys(&mut self, exam: &Exam) -> Option<(Vec<Mark>, f64)> {
        let (parent, handicap) = (&self.parent.journeys, self.handicap);
        let is_behind = |gap: Gap| {
            gap.mean() + handicap > JOURNEY_DOUBTS * gap.doubt(parent.len())
                && !(gap.is_nil() && gap.count < parent.len().min(ALIKE))
        };
        let (mut gap, mut all) = (Gap::default(), parent.clone());
        for stage in self.stages(FIRST_STAGE, parent.len()) {
            // A child that wanders would take most of the time, so long walks are finished only if it could still win.
            let marks = exam.hasty(&self.child, stage.iter().map(|&case| (case, parent[case].moves.saturating_mul(2))));
            self.walks += marks.len() as u64;
            let hoped = |(&mark, &case): (&Mark, &usize)| {
                exam.hope(mark).max(mark.error.min(parent[case].error)) - parent[case].error
            };
            if is_behind(gap.with(marks.iter().zip(&stage).map(hoped))) {
                return None;
            }
            stage.iter().zip(marks).for_each(|(&case, mark)| all[case] = mark);
            let unfinished: Vec<usize> =
                stage.iter().copied().filter(|&case| all[case].ending == Ending::OutOfMoves).collect();
            unfinished
                .iter()
                .zip(exam.thorough(&self.child, unfinished.iter().copied()))
                .for_each(|(&case, mark)| all[case] = mark);
            gap = gap.with(stage.iter().map(|&case| all[case].error - parent[case].error));
            if is_behind(gap) {
                return None;
            }
        }
        Some((all, -gap.mean() - handicap))
    }
}

/// The child's errors minus its parent's.
#[derive(Clone, Copy, Default)]
struct Gap {
    count: usize,
    sum: f64,
    squares: f64,
}

impl Gap {
    fn with(self, differences: impl Iterator<Item = f64>) -> Self {
        differences.fold(self, |gap, d| Self { count: gap.count + 1, sum: gap.sum + d, squares: gap.squares + d * d })
    }

    fn is_nil(self) -> bool {
        self.squares == 0.0
    }

    fn mean(self) -> f64 {
        self.sum / self.count as f64
    }

    /// The standard error of the mean over all `cases`, which falls to 0 as the last are walked.
    fn doubt(self, cases: usize) -> f64 {
        let count = self.count as f64;
        let variance = (self.squares / count - self.mean() * self.mean()).max(0.0);
        (variance / count * (1.0 - count / cases as f64)).sqrt()
    }
}
