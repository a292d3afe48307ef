//! Hill climbing: many small changes to one tree, of which the best that wins its race takes the tree's place.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::island::{Generation, Island};
use super::race::{Child, Pace, Race};
use crate::error::Result;
use crate::gp::Population;
use crate::gp::evaluation::{CaseResult, CaseSet, Evaluation};
use crate::gp::operators::Chances;
use crate::program::{Program, Scores};
use crate::seed::{self, Purpose, Stream, pick};

/// The generations between the climber's meetings with a population.
pub(super) const MEETING: u64 = 10;
/// Children raced side by side against one parent.
const BATCH: usize = 128;
/// A young climber's gains are large, so few journeys can show them. It starts on this many, and gets
/// as many more every `GROWTH` generations.
const FIRST_JOURNEYS: usize = 216;
const GROWTH: u64 = 20;
/// Mates come from this many of the population's best.
const MATES: usize = 5;
/// This many of a population's best walk this many journeys, to choose the climber's challenger.
const FINALISTS: usize = 8;
const FINAL_JOURNEYS: usize = 108;

/// The climber's tree, and its results on the era's cases.
#[derive(Clone)]
pub(super) struct Baseline {
    pub program: Program,
    era: u64,
    pace: Pace,
}

impl Baseline {
    /// That of the island's best tree.
    pub fn of(island: &mut Island) -> Self {
        let kept = island.recall::<Self>().filter(|baseline| baseline.program == island.best);
        kept.unwrap_or_else(|| Self { program: island.best.clone(), era: 0, pace: Pace::default() })
    }

    /// Fills in the results that are missing.
    fn prepare(&mut self, Generation { training, number, .. }: Generation<'_>) -> Result<()> {
        if std::mem::replace(&mut self.era, training.era) != training.era {
            self.pace = Pace::default();
        }
        let fill = |results: &mut Vec<CaseResult>, set: Option<&CaseSet>, most: usize| -> Result<()> {
            match set {
                Some(set) => results.extend(set.results(&self.program, results.len()..set.cases_for(most))?),
                None => results.clear(),
            }
            Ok(())
        };
        let journeys = FIRST_JOURNEYS * ((number / GROWTH).min(1 << 20) as usize + 1);
        fill(&mut self.pace.journeys, Some(&training.journeys), journeys)?;
        fill(&mut self.pace.sprints, training.sprints.as_ref(), usize::MAX)
    }
}

/// One generation of climbing. Returns the number of walks in its races.
pub(super) fn climb(parent: &mut Baseline, mates: &[Program], generation: Generation<'_>, seed: u64) -> Result<u64> {
    let Generation { context, training, .. } = generation;
    let children = context.settings.children;
    let mut tried = FxHashSet::default();
    let mut walks = 0;
    for first in (0..children).step_by(BATCH) {
        parent.prepare(generation)?;
        let breed = |child: usize| {
            let mut stream = Stream(seed::stream(seed, Purpose::Climb, &[child as u64]));
            let mate = pick(&mates[..mates.len().min(MATES)], &mut stream.0);
            let child =
                context.breeder.child([&parent.program, mate], &context.primitives, Chances::USUAL, &mut stream);
            child.map(|child| Some((child?, stream))).transpose()
        };
        let mut offspring: Vec<_> =
            (first..children.min(first + BATCH)).into_par_iter().filter_map(breed).collect::<Result<_>>()?;
        offspring.retain(|(child, _)| tried.insert(child.clone()));
        let enter = |(child, Stream(random)): (Program, Stream)| {
            let size_penalty = (child.size() as f64 - parent.program.size() as f64) * context.node_price();
            Child { runner: training.journeys.compile(child), size_penalty, random }
        };
        let batch: Vec<Child> = offspring.into_par_iter().map(enter).collect();
        // The whole batch starts on the same cases, which then stay in the processor's cache.
        let start = (seed::mix(seed, Purpose::Sample, &[first as u64]) >> 33) as usize;
        let mends = context.settings.screening().mends;
        let mut race = Race { training, parent: &parent.pace, children: &batch, start, mends, walks: 0 };
        let winner = race.run()?;
        walks += race.walks;
        if let Some(winner) = winner {
            parent.program = batch[winner.child].runner.program.clone();
            parent.pace = Pace { journeys: winner.journeys, ..Pace::default() };
        }
    }
    Ok(walks)
}

/// The better of a tree and a population's best, with its scores on all the journeys.
pub(super) fn challenge(tree: &Program, scored: &Population, generation: Generation<'_>) -> Result<(Program, Scores)> {
    let (set, price) = (&generation.training.journeys, generation.context.node_price());
    let best_on = |cases: usize, programs: Vec<&Program>| -> Result<_> {
        let evaluate =
            |program: &Program| Ok((program.clone(), Evaluation::of(&set.results(program, 0..set.cases_for(cases))?)));
        let evaluated: Vec<(Program, Evaluation)> = programs.into_par_iter().map(evaluate).collect::<Result<_>>()?;
        let best = evaluated.into_iter().min_by(|a, b| a.1.charged(&a.0, price).total_cmp(&b.1.charged(&b.0, price)));
        Ok(best.expect("a population is never empty"))
    };
    let finalists = scored.members().iter().take(FINALISTS).map(|member| &member.program).collect();
    let (finalist, _) = best_on(FINAL_JOURNEYS, finalists)?;
    let mut rivals = vec![tree, &finalist];
    rivals.dedup();
    best_on(usize::MAX, rivals).map(|(best, evaluation)| (best, evaluation.scores))
}
