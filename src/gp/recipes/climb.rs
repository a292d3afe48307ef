//! The climber alone, which shows what the population adds to the standard recipe.

use super::climber::{self, Baseline};
use super::island::{Generation, Island};
use super::population::{self, Copies};
use super::procedure::Procedure;
use crate::error::{Error, Result};
use crate::gp::settings::{Setting, Settings};
use crate::search::Figures;

pub(super) struct Climb;

impl Procedure for Climb {
    fn reads(&self) -> &'static [Setting] {
        &[Setting::TrainingCases, Setting::Cases, Setting::Operators, Setting::Children, Setting::Sprint]
    }

    fn check(&self, settings: &Settings) -> Result<()> {
        if settings.children > 0 {
            return Ok(());
        }
        Err(Error::input("the climb recipe is the climber alone, so it needs children")
            .with_help("leave out children, or choose another recipe"))
    }

    fn step(&self, island: &mut Island, generation: Generation<'_>) -> Result<Figures> {
        let training = generation.training;
        let seed = island.seed_of(generation);
        let scored = island.score(&training.journeys, Copies::Merged, generation)?;
        let figures = population::figures(&scored, &island.population);
        // The population is the climber's tree, except at first and after a migration.
        if island.population != std::slice::from_ref(&island.best) {
            (island.best, _) = climber::challenge(&island.best, &scored, generation)?;
        }
        let mut baseline = Baseline::of(island);
        let raced = climber::climb(&mut baseline, std::slice::from_ref(&island.best), generation, seed)?;
        island.best = baseline.program.clone();
        island.population = vec![island.best.clone()];
        island.remember(baseline);
        Ok(Figures { evaluations: figures.evaluations + raced, ..figures })
    }
}
