//! MAP-Elites (Mouret and Clune, 2015): a grid of styles with the best tree of each, any of which may breed.

use super::elites::{self, Elites};
use super::island::{Generation, Island};
use super::population;
use super::procedure::Procedure;
use crate::error::Result;
use crate::gp::niching::Niching;
use crate::gp::settings::{Setting, Settings};
use crate::search::Figures;

pub(super) struct MapElites;

impl Procedure for MapElites {
    fn reads(&self) -> &'static [Setting] {
        use Setting as S;
        &[S::TrainingCases, S::Cases, S::Crossover, S::Operators, S::Behaviours, S::Resolution]
    }

    fn defaults(&self, preset: Settings) -> Settings {
        elites::defaults(preset)
    }

    fn niching(&self, settings: &Settings) -> Option<Niching> {
        Some(Niching::Grid { resolution: settings.resolution })
    }

    fn step(&self, island: &mut Island, generation: Generation<'_>) -> Result<Figures> {
        let seed = island.seed_of(generation);
        let mut elites = Elites::of(island, generation)?;
        let scored = elites.offer(&population::distinct(&island.population), generation, seed)?;
        // The elites have counted those walks.
        let figures = Figures { evaluations: 0, ..population::figures(&scored, &island.population) };
        let figures = elites.hand_over(island, figures, generation);
        let parents = &island.elites;
        island.population = population::offspring(|it| &parents[it.below(parents.len())], generation.context, seed)?;
        Ok(figures)
    }
}
