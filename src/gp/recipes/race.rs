//! The race of a climber's children against their parent.
//!
//! A gain of 0.002 takes thousands of cases to show, but most children are far worse than their parent, and
//! a few cases show that. So a child walks the same cases as its parent in stages that double, and is dropped
//! as soon as the paired differences put it behind. Most go after sixteen sprints. A child replaces its
//! parent only when it has walked every case and is still ahead.
//!
//! All the children go through each stage together, so that the fitness gets large batches.

use rand::RngExt;

use crate::error::Result;
use crate::gp::evaluation::{CaseResult, CaseSet, Entry, Runner, TrainingSet};
use crate::seed::Random;

/// The sprints of a race's first stage, and the most failures of its parent that a child tries. They fill the
/// evaluator's widest vector once.
const STAGE: usize = 16;
/// The first stage of journeys.
const FIRST_STAGE: usize = 48;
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
/// No arrival has a greater error of the task's own.
const SLOWEST_ARRIVAL: f64 = 1.0;

/// A parent's results, which its children must beat.
#[derive(Clone, Default)]
pub(super) struct Pace {
    pub sprints: Vec<CaseResult>,
    pub journeys: Vec<CaseResult>,
}

pub(super) struct Child {
    pub runner: Runner,
    /// The price of its extra nodes, which is negative for a smaller child.
    pub size_penalty: f64,
    pub random: Random,
}

/// A child that is in a race, and how it has done so far.
pub(super) struct Racer {
    pub child: usize,
    pub journeys: Vec<CaseResult>,
    differences: Differences,
}

pub(super) struct Race<'a> {
    pub training: &'a TrainingSet,
    pub parent: &'a Pace,
    pub children: &'a [Child],
    /// The case on which each set is begun.
    pub start: usize,
    /// As the task's `Screening` says.
    pub mends: bool,
    pub walks: u64,
}

impl Race<'_> {
    /// The child that gains most, if any beats its parent.
    pub fn run(&mut self) -> Result<Option<Racer>> {
        let mut randoms: Vec<Random> = self.children.iter().map(|child| child.random.clone()).collect();
        let qualified = self.qualify(&mut randoms)?;
        let winners = self.by_stages(&qualified)?;
        Ok(winners.into_iter().max_by(|a, b| self.gain(a).total_cmp(&self.gain(b)).then(a.child.cmp(&b.child))))
    }

    fn gain(&self, racer: &Racer) -> f64 {
        -racer.differences.mean() - self.children[racer.child].size_penalty
    }

    /// Lets some children walk the same cases.
    fn walk(
        &mut self,
        children: impl Iterator<Item = usize>,
        set: &CaseSet,
        cases: &[(usize, u32)],
    ) -> Result<Vec<Vec<CaseResult>>> {
        let entries: Vec<Entry<'_>> = children.map(|child| (&self.children[child].runner, cases)).collect();
        self.walks += (entries.len() * cases.len()) as u64;
        set.score(&entries)
    }

    /// A child earns its journeys by sprinting well, or by arriving where its parent fails.
    fn qualify(&mut self, randoms: &mut [Random]) -> Result<Vec<usize>> {
        let Self { training, parent: Pace { journeys, .. }, .. } = *self;
        let failures: Vec<usize> = (0..journeys.len()).filter(|&case| !journeys[case].all_arrived()).collect();
        let failing = if self.mends && training.journeys.scorer.is_tasks_own { failures.len() as f64 } else { 0.0 };
        let share = (MENDING * (failing / journeys.len() as f64)).min(MOST_MENDING);
        let (mut menders, mut qualified): (Vec<_>, Vec<_>) =
            (0..self.children.len()).partition(|&child| randoms[child].random_bool(share));
        if let Some(sprints) = &training.sprints {
            qualified = self.sprint(&qualified, sprints, &mut menders)?;
        }
        let cases: Vec<_> = (0..failures.len().min(training.journeys.cases_for(STAGE)))
            .map(|step| (failures[(self.start + step) % failures.len()], 0))
            .collect();
        let results = self.walk(menders.iter().copied(), &training.journeys, &cases)?;
        let mended = menders.iter().zip(results).filter(|(_, results)| results.iter().any(|it| it.all_arrived()));
        qualified.extend(mended.map(|(&child, _)| child));
        Ok(qualified)
    }

    /// The children that sprint well. Those of which sprints tell nothing are added to `menders`.
    fn sprint(&mut self, children: &[usize], set: &CaseSet, menders: &mut Vec<usize>) -> Result<Vec<usize>> {
        let mut racing: Vec<_> = children.iter().map(|&child| (child, Differences::default())).collect();
        let mut passed = Vec::new();
        for stage in stages(self.start, set.cases_for(STAGE), set.len()) {
            let cases: Vec<_> = stage.iter().map(|&case| (case, 0)).collect();
            let results = self.walk(racing.iter().map(|racer| racer.0), set, &cases)?;
            for ((child, differences), results) in std::mem::take(&mut racing).into_iter().zip(results) {
                let differences = differences.with(&results, &stage, &self.parent.sprints, |result, _| result.error);
                let size_penalty = self.children[child].size_penalty;
                if differences.are_all_zero() && differences.count >= set.cases_for(4 * STAGE) {
                    // The change is in code that seldom runs. It may still be smaller, or mend a rare failure.
                    if size_penalty < 0.0 { &mut passed } else { &mut *menders }.push(child);
                } else if differences.are_all_zero() || !differences.trails(size_penalty, SPRINT_MARGIN, set.len()) {
                    racing.push((child, differences));
                }
            }
        }
        passed.extend(racing.iter().map(|racer| racer.0));
        Ok(passed)
    }

    /// The children that are ahead after every journey.
    fn by_stages(&mut self, children: &[usize]) -> Result<Vec<Racer>> {
        let (set, parent) = (&self.training.journeys, &self.parent.journeys[..]);
        let (first, alike) = (set.cases_for(FIRST_STAGE), set.cases_for(ALIKE));
        let all = self.children;
        let is_behind = |child: usize, differences: Differences| {
            differences.trails(all[child].size_penalty, JOURNEY_MARGIN, parent.len())
                && !(differences.are_all_zero() && differences.count < parent.len().min(alike))
        };
        // A walk that was cut short is taken to arrive in the end, by a very slow route.
        let optimistic = |result: CaseResult, before: f64| {
            let may_arrive = result.is_cut_short && set.scorer.is_tasks_own;
            if may_arrive { result.error.min(before.max(SLOWEST_ARRIVAL)) } else { result.error }
        };
        let enter = |&child: &usize| Racer { child, journeys: Vec::new(), differences: Differences::default() };
        let mut racing: Vec<Racer> = children.iter().map(enter).collect();
        for stage in stages(self.start, first, parent.len()) {
            // A child that wanders would take most of the time, so long walks are finished only if it could still win.
            let cases: Vec<_> = stage.iter().map(|&case| (case, parent[case].moves.saturating_mul(2))).collect();
            let results = self.walk(racing.iter().map(|racer| racer.child), set, &cases)?;
            let mut hopeful: Vec<_> = std::mem::take(&mut racing).into_iter().zip(results).collect();
            hopeful.retain(|(racer, results)| {
                !is_behind(racer.child, racer.differences.with(results, &stage, parent, optimistic))
            });
            self.finish(&mut hopeful, set, &stage)?;
            for (mut racer, results) in hopeful {
                racer.differences = racer.differences.with(&results, &stage, parent, |result, _| result.error);
                racer.journeys.extend(results);
                racing.extend((!is_behind(racer.child, racer.differences)).then_some(racer));
            }
        }
        for winner in &mut racing {
            winner.journeys.rotate_right(self.start % parent.len());
        }
        Ok(racing)
    }

    /// Makes the walks of a stage that were cut short again, to their ends.
    fn finish(&self, racers: &mut [(Racer, Vec<CaseResult>)], set: &CaseSet, stage: &[usize]) -> Result<()> {
        let unfinished = |(_, results): &(Racer, Vec<CaseResult>)| -> Vec<_> {
            stage.iter().zip(results).filter(|(_, it)| it.is_cut_short).map(|(&case, _)| (case, u32::MAX)).collect()
        };
        let cases: Vec<_> = racers.iter().map(unfinished).collect();
        let runners = racers.iter().map(|(racer, _)| &self.children[racer.child].runner);
        let whole = set.score(&runners.zip(cases.iter().map(Vec::as_slice)).collect::<Vec<_>>())?;
        let cut_short = racers.iter_mut().flat_map(|(_, results)| results).filter(|result| result.is_cut_short);
        cut_short.zip(whole.concat()).for_each(|(result, whole)| *result = whole);
        Ok(())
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
    /// With the results of one more stage. `error` is given each result, and the parent's error on its case.
    fn with(
        self,
        results: &[CaseResult],
        stage: &[usize],
        parent: &[CaseResult],
        error: impl Fn(CaseResult, f64) -> f64,
    ) -> Self {
        let more =
            results.iter().zip(stage).map(|(&result, &case)| error(result, parent[case].error) - parent[case].error);
        more.fold(self, |all, d| Self { count: all.count + 1, sum: all.sum + d, squares: all.squares + d * d })
    }

    /// Whether the child is more than `margin` standard errors behind, in a race of `cases`.
    fn trails(self, size_penalty: f64, margin: f64, cases: usize) -> bool {
        self.mean() + size_penalty > margin * self.standard_error(cases)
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
    use crate::seed::Stream;

    const JOURNEYS: usize = 216;

    /// The walks that the race took, and the child's gain if it won.
    fn race(parent: &str, child: &str, size_penalty: f64) -> (u64, Option<f64>) {
        let senses = "scout,trail".parse().unwrap();
        let settings = Settings { training_cases: JOURNEYS, validation_cases: 1, senses, ..Settings::default() };
        let context = settings.context(&[], Parts::default(), &mut Vec::new()).unwrap();
        let training = &TrainingSet::new(&context.source, &context.settings, &context.judge, 0).unwrap();
        let set = &training.journeys;
        let [parent, child] = [parent, child].map(|name| NamedProgram::shipped(name).unwrap().program);
        let pace = Pace { journeys: set.results(&parent, 0..JOURNEYS).unwrap(), ..Pace::default() };
        let children = &[Child { runner: set.compile(child.clone()), size_penalty, random: Stream::new(1).0 }];
        let mut race = Race { training, parent: &pace, children, start: 5, mends: true, walks: 0 };
        let winners = race.by_stages(&[0]).unwrap();
        let gain = winners.first().map(|winner| race.gain(winner));
        let [before, after] = [parent, child].map(|program| set.evaluate(&program).unwrap().error);
        assert!(gain.is_none_or(|gain| (gain - (before - after - size_penalty)).abs() < 1e-9));
        (race.walks, gain)
    }

    #[test]
    fn a_worse_child_is_dropped_after_one_stage_and_a_winner_walks_every_case() {
        assert_eq!(race("hand-least-visited", "hand-greedy", 0.0), (FIRST_STAGE as u64, None));
        let (walks, gain) = race("hand-greedy", "hand-least-visited", 0.0);
        assert!(walks == JOURNEYS as u64 && gain > Some(1.0), "{walks} {gain:?}");
    }

    #[test]
    fn of_two_trees_that_walk_alike_the_smaller_wins() {
        assert_eq!(race("hand-bug", "hand-bug", 0.001).1, None);
        assert_eq!(race("hand-bug", "hand-bug", -0.001).1, Some(0.001));
    }
}
