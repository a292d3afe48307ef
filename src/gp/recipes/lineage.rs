//! A lineage: a population that descends from random trees of its own, and the climber that polishes its best.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::climber::{Baseline, Climber};
use super::population;
use crate::error::Result;
use crate::gp::context::Context;
use crate::gp::evaluation::{Evaluation, TrainingSet};
use crate::gp::{Member, Population, Recipe};
use crate::program::{Program, all_as_text, as_text};
use crate::search::Figures;
use crate::seed::{self, Purpose};

/// The generations between meetings of the climber and the population.
pub(in crate::gp) const MEETING: u64 = 10;
/// At a meeting, this many of the population's best walk this many journeys to challenge the climber.
const FINALISTS: usize = 8;
const FINAL_JOURNEYS: usize = 108;
/// A climber that starts too soon takes over the population before it has learned to arrive. So it
/// waits until the best tree arrives on this share of the journeys, or the lineage is this old.
const READY: f64 = 0.97;
const MATURE: u64 = 100;
/// A chase is short, so even a good hunter misses many.
const READY_TO_CHASE: f64 = 0.6;
/// The share of arrivals that makes a climber reliable.
const RELIABLE: f64 = 0.995;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::gp) struct Lineage {
    /// Every random choice of this lineage derives from this.
    pub seed: u64,
    /// The generations that it has made.
    pub age: u64,
    #[serde(with = "all_as_text")]
    pub population: Vec<Program>,
    /// Its best tree: the population's at first, and the climber once there is one.
    #[serde(with = "as_text")]
    pub best: Program,
    pub climbs: bool,
    /// Whether its new code does without the trail, where the run has that choice.
    #[serde(rename = "forgetful")]
    pub without_trail: bool,
    /// Whether its climber nearly always arrives, so that sprints are enough to judge its population.
    pub reliable: bool,
    /// The validation error of its best at the end of each of its first eras, and of its latest few.
    pub early_errors: Vec<f64>,
    pub late_errors: Vec<f64>,
    /// The climber's result on each training case. It is not stored, because it can be worked out again.
    #[serde(skip)]
    baseline: Option<Baseline>,
}

impl Lineage {
    /// `place` is different for each lineage of a run, and so gives each a seed of its own.
    pub fn new(context: &Context, place: &[u64], without_trail: bool) -> Self {
        let (settings, primitives) = (&context.settings, context.primitives_for(without_trail));
        let seed = seed::mix(settings.seed, Purpose::Grow, place);
        let population = population::random(primitives, settings.population, seed);
        let (best, early_errors, late_errors) = (population[0].clone(), Vec::new(), Vec::new());
        Self {
            seed,
            age: 0,
            population,
            best,
            climbs: false,
            without_trail,
            reliable: false,
            early_errors,
            late_errors,
            baseline: None,
        }
    }

    /// Takes in immigrants, which replace the last trees of the population.
    pub fn adopt<'a>(&mut self, programs: impl IntoIterator<Item = &'a Program>) {
        self.population.iter_mut().rev().zip(programs).for_each(|(slot, program)| *slot = program.clone());
    }

    fn generation_seed(&self) -> u64 {
        seed::mix(self.seed, Purpose::Breed, &[self.age])
    }

    /// The whole population as it stands, on whole journeys.
    pub fn scored(&self, context: &Context, training: &TrainingSet) -> Result<Population> {
        let cases =
            population::cases(&training.journeys, self.generation_seed(), context.settings.cases, &self.best, 0);
        population::score(&self.population, &training.journeys, &cases, true, &context.settings)
    }

    /// One generation. Its figures have nothing of the champion.
    pub fn step(&mut self, context: &Context, training: &TrainingSet) -> Result<Figures> {
        let (settings, primitives, seed) =
            (&context.settings, context.primitives_for(self.without_trail), self.generation_seed());
        let mut baseline = self
            .baseline
            .take()
            .filter(|baseline| baseline.program == self.best)
            .unwrap_or_else(|| Baseline::new(self.best.clone()));
        let climber = Climber { primitives, training, context, mates: &self.population, seed, age: self.age };
        let set = training.sprints.as_ref().filter(|_| self.reliable).unwrap_or(&training.journeys);
        let failures = if self.reliable { 0 } else { (settings.failures * settings.cases as f64) as usize };
        let (raced, bred) = rayon::join(
            || if self.climbs { climber.climb(&mut baseline) } else { Ok(0) },
            || -> Result<_> {
                let cases = population::cases(set, seed, settings.cases, &self.best, failures);
                // In the textbook, a tree with many copies is the likelier parent.
                let scored = population::score(
                    &self.population,
                    set,
                    &cases,
                    settings.recipe == Recipe::Generational,
                    settings,
                )?;
                Ok((
                    population::breed(&scored, primitives, context, seed)?,
                    scored.statistics(&self.population),
                    scored,
                ))
            },
        );
        let (raced, (next, statistics, scored)) = (raced?, bred?);
        let members = scored.members();
        self.best = if self.climbs { baseline.program.clone() } else { members[0].program.clone() };
        (self.population, self.baseline) = (next, Some(baseline));
        self.age += 1;
        if settings.children > 0 && self.age.is_multiple_of(MEETING) {
            self.meet(members, context, training)?;
        }
        Ok(Figures {
            evaluations: raced + (statistics.distinct_trees * settings.cases) as u64,
            mean: scored.mean(|member| member.scores.efficiency),
            best: members[0].scores.efficiency,
            best_so_far: 0.0,
            statistics: Some(statistics),
        })
    }

    /// The population's best may replace the climber, and the climber joins the population.
    fn meet(&mut self, scored: &[Member], context: &Context, training: &TrainingSet) -> Result<()> {
        let best_on = |cases: usize, programs: Vec<&Program>| -> Result<_> {
            let evaluate = |program: &Program| {
                let results = training.journeys.results(program, 0..cases.min(training.journeys.len()))?;
                Ok((program.clone(), Evaluation::of(&results)))
            };
            let charged =
                |(program, evaluation): &(Program, Evaluation)| evaluation.charged(program, context.node_price());
            let evaluated: Vec<(Program, Evaluation)> =
                programs.into_par_iter().map(evaluate).collect::<Result<_>>()?;
            Ok(evaluated
                .into_iter()
                .min_by(|a, b| charged(a).total_cmp(&charged(b)))
                .expect("a population is never empty"))
        };
        let (finalist, _) =
            best_on(FINAL_JOURNEYS, scored.iter().take(FINALISTS).map(|member| &member.program).collect())?;
        let (best, Evaluation { scores, .. }) = best_on(usize::MAX, vec![&self.best, &finalist])?;
        let arrival = scores.arrived as f64 / scores.cases as f64;
        let ready = if training.journeys.is_chase() { READY_TO_CHASE } else { READY };
        if self.climbs || self.age >= MATURE || arrival >= ready {
            self.adopt([&best]);
            (self.best, self.climbs, self.reliable) = (best, true, arrival >= RELIABLE);
        }
        Ok(())
    }
}
