//! The islands that one process holds.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::gp::context::Context;
use crate::gp::evaluation::TrainingSet;
use crate::gp::recipes::{Generation, Island};
use crate::program::{Program, all_as_text};
use crate::search::Figures;

/// Some generations within one era, with no migration after the first.
#[derive(Serialize, Deserialize)]
pub(super) struct Epoch {
    pub generations: std::ops::Range<u64>,
    /// A tree for each of the process's islands, or none at all.
    #[serde(with = "all_as_text")]
    pub migrants: Vec<Program>,
}

/// What some islands did in an epoch.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct EpochReport {
    /// For each island, the figures of each generation.
    pub figures: Vec<Vec<Figures>>,
    #[serde(with = "all_as_text")]
    pub leaders: Vec<Program>,
}

pub(crate) struct LocalIslands {
    pub islands: Vec<Island>,
    training: Option<TrainingSet>,
}

impl LocalIslands {
    pub fn new(islands: Vec<Island>) -> Self {
        Self { islands, training: None }
    }

    /// The training cases of a generation's era, which all islands share.
    pub fn training(&mut self, context: &Context, generation: u64) -> Result<&TrainingSet> {
        training_for(&mut self.training, context, generation)
    }

    pub(super) fn advance(&mut self, context: &Context, epoch: &Epoch) -> Result<EpochReport> {
        let training = training_for(&mut self.training, context, epoch.generations.start)?;
        for (island, migrant) in self.islands.iter_mut().zip(&epoch.migrants) {
            island.adopt(std::slice::from_ref(migrant));
        }
        let advance = |island: &mut Island| {
            let procedure = context.settings.recipe.procedure();
            epoch
                .generations
                .clone()
                .map(|number| procedure.advance(island, Generation { context, training, number }))
                .collect()
        };
        let figures = self.islands.par_iter_mut().with_max_len(1).map(advance).collect::<Result<_>>()?;
        Ok(EpochReport { figures, leaders: self.islands.iter().map(|island| island.best.clone()).collect() })
    }
}

fn training_for<'a>(kept: &'a mut Option<TrainingSet>, context: &Context, generation: u64) -> Result<&'a TrainingSet> {
    let era = generation / context.settings.era;
    let draw = || context.settings.recipe.procedure().training(context, era);
    let training = kept.take().filter(|training| training.era == era).map_or_else(draw, Ok)?;
    Ok(kept.insert(training))
}
