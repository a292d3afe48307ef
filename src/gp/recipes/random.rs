//! Random search, as a baseline: the best few trees stay, and the rest are drawn afresh.

use rayon::prelude::*;

use super::island::{Generation, Island};
use super::population::{self, Copies};
use super::procedure::Procedure;
use crate::error::Result;
use crate::gp::settings::Setting;
use crate::search::Figures;

pub(super) struct Random;

impl Procedure for Random {
    fn reads(&self) -> &'static [Setting] {
        &[Setting::TrainingCases, Setting::Cases, Setting::Elites]
    }

    fn step(&self, island: &mut Island, generation: Generation<'_>) -> Result<Figures> {
        let Generation { context, training, .. } = generation;
        let seed = island.seed_of(generation);
        let scored = island.score(&training.journeys, Copies::Merged, generation)?;
        let figures = population::figures(&scored, &island.population);
        let (elites, streams) = population::elites_and_streams(&scored, context, seed);
        let primitives = &context.primitives;
        let grown = streams.into_par_iter().map(|mut stream| primitives.tidied(primitives.program(&mut stream.0)));
        island.population = elites.into_par_iter().chain(grown).collect();
        island.best = scored.members()[0].program.clone();
        Ok(figures)
    }
}
