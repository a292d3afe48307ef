//! What a recipe declares, and what is done around its step in every recipe.

use super::island::{Generation, Island};
use crate::error::Result;
use crate::gp::context::Context;
use crate::gp::evaluation::TrainingSet;
use crate::gp::niching::Niching;
use crate::gp::settings::{OperatorWeights, Setting, Settings};
use crate::search::Figures;

pub(crate) trait Procedure: Sync {
    /// The settings of the search that it reads. One that another recipe lists and this one does not gets a note.
    fn reads(&self) -> &'static [Setting];

    /// Makes one generation, and sets the island's best tree. The figures need nothing of the champion.
    fn step(&self, island: &mut Island, generation: Generation<'_>) -> Result<Figures>;

    /// Its defaults, given those of the preset.
    fn defaults(&self, preset: Settings) -> Settings {
        preset
    }

    /// Its weights for the operators to which the settings give none.
    fn operators(&self) -> OperatorWeights {
        OperatorWeights::default()
    }

    /// Refuses settings under which it cannot work.
    fn check(&self, _settings: &Settings) -> Result<()> {
        Ok(())
    }

    /// What earns a tree its place in the run's archive, if it keeps one.
    fn niching(&self, _settings: &Settings) -> Option<Niching> {
        None
    }

    /// The cases of one era.
    fn training(&self, context: &Context, era: u64) -> Result<TrainingSet> {
        TrainingSet::new(&context.source, &context.settings, &context.judge, era)
    }

    /// The generations between checks of the best tree on the validation cases.
    fn check_period(&self, _settings: &Settings) -> u64 {
        10
    }
}

impl dyn Procedure {
    /// Makes one generation, and keeps the front and the champion's figures up to date.
    pub fn advance(&self, island: &mut Island, generation: Generation<'_>) -> Result<Figures> {
        let Generation { context, number, .. } = generation;
        let figures = self.step(island, generation)?;
        if number == 0 || (number + 1).is_multiple_of(self.check_period(&context.settings)) {
            island.front.offer(std::slice::from_ref(&island.best), &context.validation)?;
        }
        island.with_champion(figures, generation)
    }
}
