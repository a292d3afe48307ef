//! Textbook genetic programming, as a control: one population, and whole walks.

use super::island::{Generation, Island};
use super::population::{self, Copies};
use super::procedure::Procedure;
use crate::error::Result;
use crate::gp::operators::Chances;
use crate::gp::settings::{OperatorWeights, SelectionScheme, Setting, Settings};
use crate::search::Figures;

pub(super) struct Generational;

impl Procedure for Generational {
    fn reads(&self) -> &'static [Setting] {
        use Setting as S;
        &[S::TrainingCases, S::Cases, S::Elites, S::Selection, S::Tournament, S::Lexicase, S::Crossover, S::Operators]
    }

    fn defaults(&self, preset: Settings) -> Settings {
        Settings {
            selection: SelectionScheme::Tournament,
            elites: 1,
            crossover: 0.9,
            operators: OperatorWeights::default(),
            simplify: false,
            parsimony: 0.0,
            ..preset
        }
    }

    fn operators(&self) -> OperatorWeights {
        "subtree=100,others=0".parse().expect("these are operators")
    }

    fn step(&self, island: &mut Island, generation: Generation<'_>) -> Result<Figures> {
        let Generation { context, training, .. } = generation;
        let seed = island.seed_of(generation);
        // In the textbook, a tree with many copies is the likelier parent.
        let scored = island.score(&training.journeys, Copies::Kept, generation)?;
        let figures = population::figures(&scored, &island.population);
        let chances = Chances { crossover: context.settings.crossover, twice: 0.0 };
        island.population = population::breed(&scored, chances, context, seed)?;
        island.best = scored.members()[0].program.clone();
        Ok(figures)
    }
}
