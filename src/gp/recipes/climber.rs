//! Hill climbing by racing.
//!
//! A gain of 0.002 takes thousands of cases to show, but most children are far worse than their parent, and
//! a few cases show that. So a child walks the same cases as its parent in stages that double, and is dropped
//! as soon as the paired differences put it behind. Most go after sixteen sprints. A child replaces its
//! parent only when it has walked every case and is still ahead.
//!
//! A crowd is too slow for that, so children race alone. Now and then, a few that do just as their parent does when
//! alone race in crowds, since their new code may be about other agents.

use rand::RngExt;
use rayon::prelude::*;

use super::lineage::MEETING;
use crate::error::Result;
use crate::gp::PrimitiveSet;
use crate::gp::context::Context;
use crate::gp::evaluation::{CaseResult, CaseSet, Runnable, TrainingSet};
use crate::gp::operators::Chances;
use crate::program::Program;
use crate::seed::{self, Purpose, Random, Stream, pick};
use crate::walk::fast::Ending;

/// Children raced side by side against one parent.
const BATCH: usize = 128;
/// The sprints of a race's first stage, and the most failures of its parent that a child tries. They fill the
/// evaluator's widest vector once.
const STAGE: usize = 16;
/// A young climber's gains are large, so few journeys can show them. It starts on this many, and gets
/// as many more every `GROWTH` generations.
const FIRST_JOURNEYS: usize = 216;
const GROWTH: u64 = 20;
/// Mates come from this many of the population's best.
const MATES: usize = 5;
/// The first stage of journeys.
const FIRST_STAGE: usize = 48;
/// The fewest games in the first stage of crowds.
const FIRST_CROWDS: usize = 4;
/// In a crowd of more agents than this, only a share of the children may race in it.
const CROWD_TRIES: usize = 4;
/// A child is dropped once it is this many standard errors behind. The margins are narrow, because losing a
/// good child costs less than letting a bad one walk on.
const SPRINT_MARGIN: f64 = 0.5;
const JOURNEY_MARGIN: f64 = 0.7;
/// A larger child that has walked this many journeys just as its parent did is dropped.
const ALIKE: usize = 200;
/// The share of children that are screened on their parent's failures: this many times the share of
/// journeys that it fails, up to a limit.
const MENDING: f64 = 10.0;
const MOST_MENDING: f64 = 0.7;

/// A parent, and its results on the era's cases.
#[derive(Clone, Debug)]
pub(in crate::gp) struct Baseline {
    pub program: Program,
    era: u64,
    sprints: Vec<CaseResult>,
    journeys: Vec<CaseResult>,
    /// Empty in a generation with no races in crowds.
    crowds: Vec<CaseResult>,
    failures: Vec<usize>,
}

impl Baseline {
    pub fn new(program: Program) -> Self {
        Self {
            program,
            era: u64::MAX,
            sprints: Vec::new(),
            journeys: Vec::new(),
            crowds: Vec::new(),
            failures: Vec::new(),
        }
    }

    /// Fills in the results that are missing, for a climber of this age.
    fn prepare(&mut self, training: &TrainingSet, age: u64) -> Result<()> {
        if std::mem::replace(&mut self.era, training.era) != training.era {
            (self.sprints, self.journeys, self.crowds) = (Vec::new(), Vec::new(), Vec::new());
        }
        let wanted =
            FIRST_JOURNEYS.saturating_mul((age / GROWTH).min(1 << 20) as usize + 1).min(training.journeys.len());
        self.journeys.extend(training.journeys.results(&self.program, self.journeys.len()..wanted)?);
        if let Some(set) = &training.sprints {
            self.sprints.extend(set.results(&self.program, self.sprints.len()..set.len())?);
        }
        match training.crowds.as_ref().filter(|_| age.is_multiple_of(MEETING)) {
            Some(set) => self.crowds.extend(set.results(&self.program, self.crowds.len()..set.len())?),
            None => self.crowds.clear(),
        }
        self.failures = (0..wanted).filter(|&case| self.journeys[case].ending != Ending::Arrived).collect();
        Ok(())
    }
}

/// What one generation of climbing works with.
pub(in crate::gp) struct Climber<'a> {
    pub primitives: &'a PrimitiveSet,
    pub training: &'a TrainingSet,
    pub context: &'a Context,
    pub mates: &'a [Program],
    pub seed: u64,
    pub age: u64,
}

/// A child that beat its parent.
struct Winner {
    program: Program,
    journeys: Vec<CaseResult>,
    gain: f64,
}

impl Climber<'_> {
    /// One generation of one climber. Returns the number of walks in its races.
    pub fn climb(&self, parent: &mut Baseline) -> Result<u64> {
        let (seed, children) = (self.seed, self.context.settings.children);
        let (mut walks, mut tried) = (0, rustc_hash::FxHashSet::default());
        for first in (0..children).step_by(BATCH) {
            parent.prepare(self.training, self.age)?;
            let breed = |child: usize| {
                let mut stream = Stream(seed::stream(seed, Purpose::Climb, &[child as u64]));
                let mate = pick(&self.mates[..self.mates.len().min(MATES)], &mut stream.0);
                let child =
                    self.context.breeder.child([&parent.program, mate], self.primitives, Chances::USUAL, &mut stream);
                child.map(|child| Some((child?, stream.0))).transpose()
            };
            let mut batch: Vec<_> =
                (first..children.min(first + BATCH)).into_par_iter().filter_map(breed).collect::<Result<_>>()?;
            batch.retain(|(child, _)| tried.insert(child.clone()));
            // The whole batch starts on the same cases, which then stay in the processor's cache.
            let start = (seed::mix(seed, Purpose::Sample, &[first as u64]) >> 33) as usize;
            let run = |(child, mut random): (Program, Random)| {
                let mut race = Race {
                    parent,
                    child: self.training.journeys.compile(&child),
                    start,
                    size_penalty: self.size_penalty(parent, &child),
                    walks: 0,
                };
                let won = race.run(self.training, &mut random);
                (race.walks, won.map(|(journeys, gain)| Winner { program: child.clone(), journeys, gain }))
            };
            let results: Vec<(u64, Option<Winner>)> = if self.training.journeys.has_own_fitness() {
                vec![self.race_together(parent, batch.iter().map(|(child, _)| child), start)?]
            } else {
                batch.into_par_iter().with_max_len(4).map(run).collect()
            };
            walks += results.iter().map(|result| result.0).sum::<u64>();
            if let Some(best) =
                results.into_iter().filter_map(|result| result.1).max_by(|a, b| a.gain.total_cmp(&b.gain))
            {
                *parent = Baseline { era: self.training.era, journeys: best.journeys, ..Baseline::new(best.program) };
            }
        }
        Ok(walks)
    }

    /// Races all the children through each stage at once, so that a user's fitness gets large batches. It assumes
    /// nothing of the errors: no child is screened, and a walk that is cut short stays so. Returns the number of
    /// walks, and the winner.
    fn race_together<'a>(
        &self,
        parent: &Baseline,
        children: impl Iterator<Item = &'a Program>,
        start: usize,
    ) -> Result<(u64, Option<Winner>)> {
        let (set, before, mut walks) = (&self.training.journeys, &parent.journeys, 0);
        let mut racing: Vec<_> = children.map(|child| (child, Differences::default(), Vec::new())).collect();
        for stage in stages(start, FIRST_STAGE, before.len()) {
            let cases: Vec<_> = stage.iter().map(|&case| (case, before[case].moves.saturating_mul(2))).collect();
            let results = set.score_all(&racing.iter().map(|racer| racer.0).collect::<Vec<_>>(), &cases)?;
            walks += (racing.len() * stage.len()) as u64;
            for ((_, differences, so_far), results) in racing.iter_mut().zip(results) {
                *differences = differences
                    .with(results.iter().zip(&stage).map(|(result, &case)| result.error - before[case].error));
                so_far.extend(results);
            }
            racing.retain(|(child, differences, _)| {
                !differences.is_behind(self.size_penalty(parent, child), before.len(), ALIKE)
            });
        }
        let winners = racing.into_iter().map(|(child, differences, mut journeys)| {
            journeys.rotate_right(start % before.len());
            Winner { program: child.clone(), journeys, gain: -differences.mean() - self.size_penalty(parent, child) }
        });
        Ok((walks, winners.max_by(|a, b| a.gain.total_cmp(&b.gain))))
    }

    /// The price of the child's extra nodes, which is negative for a smaller child.
    fn size_penalty(&self, parent: &Baseline, child: &Program) -> f64 {
        (child.size() as f64 - parent.program.size() as f64)
            * self.context.settings.parsimony
            * self.training.journeys.unit()
    }
}

struct Race<'a> {
    parent: &'a Baseline,
    child: Runnable<'a>,
    start: usize,
    size_penalty: f64,
    walks: u64,
}

impl Race<'_> {
    /// The child's results on the journeys and its gain, if it wins.
    fn run(&mut self, training: &TrainingSet, random: &mut Random) -> Option<(Vec<CaseResult>, f64)> {
        let (won, parent) = (self.run_alone(training, random), self.parent);
        let (None, Some(crowds), Some(game)) = (&won, &training.crowds, parent.crowds.first()) else { return won };
        // Many children are alike when alone, so the larger the crowd, the fewer of them get a try.
        let agents = usize::from(game.agents);
        let gets_a_try = random.random_range(0..agents) < CROWD_TRIES && self.is_alike_alone(&training.journeys);
        let first = (ALIKE / agents).max(FIRST_CROWDS);
        gets_a_try.then(|| self.by_stages(crowds, &parent.crowds, first, first))?.map(|(_, gain)| (Vec::new(), gain))
    }

    fn is_alike_alone(&mut self, set: &CaseSet) -> bool {
        let parent = &self.parent.journeys;
        stages(self.start, STAGE, parent.len()).take(3).all(|stage| {
            self.walks += stage.len() as u64;
            let results = set.walk_capped(&self.child, stage.iter().map(|&case| (case, parent[case].moves)));
            results.iter().zip(stage).all(|(result, case)| result.error.to_bits() == parent[case].error.to_bits())
        })
    }

    fn run_alone(&mut self, training: &TrainingSet, random: &mut Random) -> Option<(Vec<CaseResult>, f64)> {
        // A child earns its journeys by sprinting well, or by arriving where its parent fails.
        let failing = self.parent.failures.len() as f64 / self.parent.journeys.len() as f64;
        let qualified = match &training.sprints {
            _ if random.random_bool((MENDING * failing).min(MOST_MENDING)) => self.mends_a_failure(&training.journeys),
            Some(sprints) => self.sprints_well(sprints, &training.journeys),
            None => true,
        };
        qualified.then(|| self.journeys(&training.journeys))?
    }

    fn mends_a_failure(&mut self, journeys: &CaseSet) -> bool {
        let failures = &self.parent.failures;
        let cases = (0..failures.len().min(STAGE)).map(|step| (failures[(self.start + step) % failures.len()], 0));
        self.walks += cases.len() as u64;
        journeys.walk_capped(&self.child, cases).iter().any(|result| result.ending == Ending::Arrived)
    }

    fn sprints_well(&mut self, sprints: &CaseSet, journeys: &CaseSet) -> bool {
        let mut differences = Differences::default();
        for stage in stages(self.start, STAGE, sprints.len()) {
            let results = sprints.walk_capped(&self.child, stage.iter().map(|&case| (case, 0)));
            self.walks += results.len() as u64;
            differences = differences
                .with(results.iter().zip(stage).map(|(result, case)| result.error - self.parent.sprints[case].error));
            if differences.are_all_zero() {
                // The change is in code that seldom runs. It may still be smaller, or mend a rare failure.
                if differences.count >= 4 * STAGE {
                    return self.size_penalty < 0.0 || self.mends_a_failure(journeys);
                }
            } else if differences.mean() + self.size_penalty > SPRINT_MARGIN * differences.standard_error(sprints.len())
            {
                return false;
            }
        }
        true
    }

    fn journeys(&mut self, set: &CaseSet) -> Option<(Vec<CaseResult>, f64)> {
        self.by_stages(set, &self.parent.journeys, FIRST_STAGE, ALIKE)
    }

    /// The first stage has `first` cases.
    fn by_stages(
        &mut self,
        set: &CaseSet,
        parent: &[CaseResult],
        first: usize,
        alike: usize,
    ) -> Option<(Vec<CaseResult>, f64)> {
        let size_penalty = self.size_penalty;
        let is_behind = |differences: Differences| differences.is_behind(size_penalty, parent.len(), alike);
        let (mut differences, mut all) = (Differences::default(), parent.to_vec());
        for stage in stages(self.start, first, parent.len()) {
            // A child that wanders would take most of the time, so long walks are finished only if it could still win.
            let results =
                set.walk_capped(&self.child, stage.iter().map(|&case| (case, parent[case].moves.saturating_mul(2))));
            self.walks += results.len() as u64;
            let optimistic = |(&result, &case): (&CaseResult, &usize)| {
                set.optimistic_error(result).max(result.error.min(parent[case].error)) - parent[case].error
            };
            if is_behind(differences.with(results.iter().zip(&stage).map(optimistic))) {
                return None;
            }
            stage.iter().zip(results).for_each(|(&case, result)| all[case] = result);
            let unfinished: Vec<usize> = stage.iter().copied().filter(|&case| set.is_cut_short(all[case])).collect();
            unfinished
                .iter()
                .zip(set.walk_fully(&self.child, unfinished.iter().copied()))
                .for_each(|(&case, result)| all[case] = result);
            differences = differences.with(stage.iter().map(|&case| all[case].error - parent[case].error));
            if is_behind(differences) {
                return None;
            }
        }
        Some((all, -differences.mean() - size_penalty))
    }
}

/// The case numbers of each stage, from `start` on. The first has `first` of them, and each later one doubles the total.
fn stages(start: usize, first: usize, cases: usize) -> impl Iterator<Item = Vec<usize>> {
    let ends = std::iter::successors(Some(0..first.min(cases)), move |last| {
        (last.end < cases).then(|| last.end..(2 * last.end).min(cases))
    });
    ends.map(move |stage| stage.map(|step| (start + step) % cases).collect())
}

/// The child's errors minus its parent's.
#[derive(Clone, Copy, Default)]
struct Differences {
    count: usize,
    sum: f64,
    squares: f64,
}

impl Differences {
    fn with(self, more: impl Iterator<Item = f64>) -> Self {
        more.fold(self, |all, d| Self { count: all.count + 1, sum: all.sum + d, squares: all.squares + d * d })
    }

    /// Whether to drop the child from a race of `cases`. A larger one that does just as its parent did goes after `alike`.
    fn is_behind(self, size_penalty: f64, cases: usize, alike: usize) -> bool {
        self.mean() + size_penalty > JOURNEY_MARGIN * self.standard_error(cases)
            && !(self.are_all_zero() && self.count < cases.min(alike))
    }

    fn are_all_zero(self) -> bool {
        self.squares == 0.0
    }

    fn mean(self) -> f64 {
        self.sum / self.count as f64
    }

    /// The standard error of the mean over all `cases`, which falls to 0 as the last are walked.
    fn standard_error(self, cases: usize) -> f64 {
        let count = self.count as f64;
        let variance = (self.squares / count - self.mean() * self.mean()).max(0.0);
        (variance / count * (1.0 - count / cases as f64)).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gp::{Parts, Settings};
    use crate::program::NamedProgram;

    /// The walks that the race took, and the child's gain if it won.
    fn race(parent: &str, child: &str, size_penalty: f64) -> (u64, Option<f64>) {
        let settings = Settings {
            training_cases: FIRST_JOURNEYS,
            validation_cases: 1,
            sprint: 0,
            senses: "scout,trail".parse().unwrap(),
            ..Settings::default()
        };
        let training =
            Context::new(settings, Vec::new(), Parts::default(), &mut Vec::new()).unwrap().training(0).unwrap();
        let [parent, child] = [parent, child].map(|name| NamedProgram::shipped(name).unwrap().program);
        let mut baseline = Baseline::new(parent.clone());
        baseline.prepare(&training, 0).unwrap();
        let mut race =
            Race { parent: &baseline, child: training.journeys.compile(&child), start: 5, size_penalty, walks: 0 };
        let gain = race.journeys(&training.journeys).map(|(_, gain)| gain);
        let [before, after] =
            [parent, child.clone()].map(|program| training.journeys.evaluate(&program).unwrap().error);
        assert!(gain.is_none_or(|gain| (gain - (before - after - size_penalty)).abs() < 1e-9));
        (race.walks, gain)
    }

    #[test]
    fn a_worse_child_is_dropped_after_one_stage_and_a_winner_walks_every_case() {
        assert_eq!(race("hand-least-visited", "hand-greedy", 0.0), (FIRST_STAGE as u64, None));
        let (walks, gain) = race("hand-greedy", "hand-least-visited", 0.0);
        assert!(walks == FIRST_JOURNEYS as u64 && gain > Some(1.0), "{walks} {gain:?}");
    }

    #[test]
    fn of_two_trees_that_walk_alike_the_smaller_wins() {
        assert_eq!(race("hand-bug", "hand-bug", 0.001).1, None);
        assert_eq!(race("hand-bug", "hand-bug", -0.001).1, Some(0.001));
    }
}
