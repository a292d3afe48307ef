//! The standard recipe: a population finds the idea, and a climber polishes it.

use super::climber::{self, Baseline, MEETING};
use super::island::{Generation, Island};
use super::population::{self, Copies};
use super::procedure::Procedure;
use crate::error::Result;
use crate::gp::Population;
use crate::gp::operators::Chances;
use crate::gp::settings::Setting;
use crate::search::Figures;

/// A climber that starts too soon takes over the population before it has learned to arrive. So it waits until the
/// best tree succeeds as often as the task asks, or for this many generations.
const MATURE: u64 = 100;
/// The share of arrivals that makes a climber reliable. One with a route is, since its failures are only long detours.
const RELIABLE: f64 = 0.995;

pub(super) struct Standard;

impl Procedure for Standard {
    fn reads(&self) -> &'static [Setting] {
        use Setting as S;
        &[
            S::TrainingCases,
            S::Cases,
            S::Failures,
            S::Elites,
            S::Selection,
            S::Tournament,
            S::Lexicase,
            S::Crossover,
            S::Operators,
            S::Children,
            S::WarmUp,
            S::Sprint,
        ]
    }

    fn step(&self, island: &mut Island, generation: Generation<'_>) -> Result<Figures> {
        let Generation { context, training, number } = generation;
        let has_climber = context.settings.children > 0;
        let climbs = has_climber && island.climbs;
        let seed = island.seed_of(generation);
        let set = if island.reliable { &training.sprints } else { &training.alone };
        let set = set.as_ref().unwrap_or(&training.journeys);
        let mut baseline = Baseline::of(island);
        let (raced, bred) = rayon::join(
            || if climbs { climber::climb(&mut baseline, &island.population, generation, seed) } else { Ok(0) },
            || -> Result<_> {
                let scored = island.score(set, Copies::Merged, generation)?;
                let chances = Chances { crossover: context.settings.crossover, ..Chances::USUAL };
                Ok((population::breed(&scored, chances, context, seed)?, scored))
            },
        );
        let (raced, (next, scored)) = (raced?, bred?);
        let figures = population::figures(&scored, &island.population);
        island.best = if climbs { &baseline.program } else { &scored.members()[0].program }.clone();
        island.population = next;
        island.remember(baseline);
        if has_climber && (number + 1).is_multiple_of(MEETING) {
            meet(island, &scored, generation)?;
        }
        Ok(Figures { evaluations: figures.evaluations + raced, ..figures })
    }
}

/// The population's best may replace the climber, and the climber joins the population.
fn meet(island: &mut Island, population: &Population, generation: Generation<'_>) -> Result<()> {
    let (best, scores) = climber::challenge(&island.best, population, generation)?;
    let arrival = scores.arrived as f64 / scores.cases as f64;
    let ready = generation.context.settings.screening().ready;
    if island.climbs || generation.number + 1 >= MATURE || arrival >= ready {
        island.adopt(std::slice::from_ref(&best));
        island.best = best;
        island.climbs |= generation.number + 1 >= generation.context.settings.warm_up;
        island.reliable = arrival >= RELIABLE || island.best.has_routes();
    }
    Ok(())
}
