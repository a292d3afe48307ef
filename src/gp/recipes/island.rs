//! All that one generation hands to the next, under any recipe.

use std::any::Any;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::gp::context::Context;
use crate::gp::evaluation::{Evaluation, TrainingSet};
use crate::gp::front::Front;
use crate::program::{Program, all_as_text, as_text};
use crate::search::{Figures, Statistics};
use crate::seed::{self, Purpose};

/// What a step works with.
#[derive(Clone, Copy)]
pub(crate) struct Generation<'a> {
    pub context: &'a Context,
    pub training: &'a TrainingSet,
    /// From 0.
    pub number: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Island {
    /// Every random choice on this island derives from this.
    seed: u64,
    #[serde(with = "all_as_text")]
    pub population: Vec<Program>,
    /// The tree that it puts forward for champion.
    #[serde(with = "as_text")]
    pub best: Program,
    /// Whether that tree is good enough for a climber to take up.
    pub climbs: bool,
    /// Whether it nearly always arrives, so that sprints are enough to judge the population.
    pub reliable: bool,
    pub front: Front,
    /// The trees of its archive, in a recipe that keeps one.
    #[serde(default, with = "all_as_text", skip_serializing_if = "Vec::is_empty")]
    pub elites: Vec<Program>,
    /// An era, the champion, and how that does on the era's training cases. It can be worked out again.
    #[serde(skip)]
    trained: Option<(u64, Program, Evaluation)>,
    #[serde(skip)]
    memo: Option<Arc<dyn Any + Send + Sync>>,
}

impl Island {
    /// Random trees, and the programs to go on from.
    pub fn new(context: &Context, number: u64, given: &[Program]) -> Result<Self> {
        let Context { settings, primitives, validation, .. } = context;
        let seed = seed::mix(settings.seed, Purpose::Grow, &[number, 0, 0]);
        let grow =
            |slot: usize| primitives.tidied(primitives.program(&mut seed::stream(seed, Purpose::Grow, &[slot as u64])));
        let population: Vec<Program> = (0..settings.population).into_par_iter().map(grow).collect();
        let mut front = Front::default();
        front.offer(given, validation)?;
        let best = front.champion(context.node_price()).map_or(&population[0], |best| &best.program).clone();
        let climbs = !given.is_empty();
        // Nearly any sensible route arrives, and the others would wander for long.
        let reliable = !primitives.route_fans().is_empty();
        let mut island =
            Self { seed, population, best, climbs, reliable, front, elites: Vec::new(), trained: None, memo: None };
        island.adopt(given);
        Ok(island)
    }

    /// Takes in immigrants, which replace the last trees of the population.
    pub fn adopt(&mut self, programs: &[Program]) {
        self.population.iter_mut().rev().zip(programs).for_each(|(slot, program)| *slot = program.clone());
    }

    /// The seed of everything in one generation.
    pub(super) fn seed_of(&self, generation: Generation<'_>) -> u64 {
        seed::mix(self.seed, Purpose::Breed, &[generation.number])
    }

    /// Keeps some work for the next generation. It is not stored, so a step must give the same result without it.
    pub(super) fn remember(&mut self, memo: impl Any + Send + Sync) {
        self.memo = Some(Arc::new(memo));
    }

    pub(super) fn recall<T: Any + Clone + Send + Sync>(&mut self) -> Option<T> {
        self.memo.take()?.downcast().ok().map(Arc::unwrap_or_clone)
    }

    /// The figures of a generation, with those of the champion added.
    pub(super) fn with_champion(&mut self, figures: Figures, generation: Generation<'_>) -> Result<Figures> {
        let Generation { context, training, .. } = generation;
        let Some(champion) = self.front.champion(context.node_price()) else { return Ok(figures) };
        let known =
            self.trained.take().filter(|(era, program, _)| *era == training.era && *program == champion.program);
        let evaluation = known.map_or_else(|| training.journeys.evaluate(&champion.program), |known| Ok(known.2))?;
        self.trained = Some((training.era, champion.program.clone(), evaluation));
        let statistics = Statistics {
            champion_nodes: champion.program.size(),
            champion_training_efficiency: evaluation.scores.efficiency,
            champion_training_error: evaluation.error,
            champion_validation_error: champion.evaluation.error,
            ..figures.statistics.unwrap_or_default()
        };
        Ok(Figures { best_so_far: champion.evaluation.scores.efficiency, statistics: Some(statistics), ..figures })
    }
}
