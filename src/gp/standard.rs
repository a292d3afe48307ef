//! One generation of the standard recipe.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::climbers::{Baseline, Track};
use super::evolution::{Context, State};
use super::exam::Grade;
use super::nursery::{self, Scored};
use super::pool::Pool;
use crate::program::{Program, as_text};
use crate::search::Figures;
use crate::lab::K;

/// The generations between offers to the front.
const VALIDATE_EVERY: u64 = 10;
/// At the end of an era, this many of the population's best walk this many journeys to become a climber.
const FINALISTS: usize = 12;
const FINAL_JOURNEYS: usize = 108;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Climber {
    #[serde(with = "as_text")]
    pub program: Program,
    /// The generation in which it began to climb.
    pub born: u64,
}

/// What can be worked out again from the state, and so stays out of checkpoints.
#[derive(Default)]
pub(super) struct Standard {
    pool: Option<Pool>,
    baselines: Vec<Baseline>,
    /// Programs that were offered to the front last time.
    offered: Vec<Program>,
}

impl Standard {
    /// The training cases of a generation's era.
    pub fn pool(&mut self, context: &Context, generation: u64) -> &Pool {
        let era = generation / context.settings.era;
        self.pool.take_if(|pool| pool.era != era);
        self.pool.get_or_insert_with(|| Pool::new(&context.source, &context.settings, context.rules, era))
    }

    pub fn step(&mut self, context: &Context, state: &mut State, generation: u64) -> Figures {
        let Context { settings, words, .. } = context;
        let mut known = std::mem::take(&mut self.baselines);
        let mut baseline_of = |program: &Program| match known.iter().position(|baseline| baseline.program == *program) {
            Some(place) => known.swap_remove(place),
            None => Baseline::new(program.clone()),
        };
        let mut baselines: Vec<Baseline> = state.climbers.iter().map(|climber| baseline_of(&climber.program)).collect();
        let pool = self.pool(context, generation);

        let climbers = state.climbers.iter().map(|climber| climber.program.clone());
        let mates: Vec<Program> = climbers.chain(state.population.iter().take(2).cloned()).collect();
        let track = Track { words, pool, settings, mates: &mates, generation };
        let climb = |(slot, (baseline, climber)): (usize, (&mut Baseline, &Climber))| track.climb(baseline, slot, generation.saturating_sub(climber.born));
        let (walks, (scored, next)) = rayon::join(
            || baselines.par_iter_mut().zip(&state.climbers).enumerate().with_max_len(1).map(climb).sum::<u64>(),
            || {
                let scored = nursery::score(&state.population, pool, settings, generation);
                let next = nursery::breed(&scored, words, pool, settings, generation);
                (scored, next)
            },
        );
        state.climbers.iter_mut().zip(&baselines).for_each(|(climber, baseline)| climber.program = baseline.program.clone());
        state.population = next;
        state.latest = vec![scored[0].program.clone()];

        if (generation + 1).is_multiple_of(settings.era) && settings.climbers > 0 {
            promote(&scored, pool, context, &mut state.climbers, generation + 1);
            state.population = nursery::random(words, settings, generation + 1);
        }
        if generation == 0 || (generation + 1).is_multiple_of(VALIDATE_EVERY) {
            let candidates = state.candidates();
            let new: Vec<Program> = candidates.iter().filter(|program| !self.offered.contains(program)).cloned().collect();
            state.front.offer(&new, &context.validation);
            self.offered = candidates;
        }
        self.baselines = baselines;

        let mean = scored.iter().map(|member| member.efficiency).sum::<f64>() / scored.len() as f64;
        let best_so_far = state.front.champion(context.node_price()).map_or(0.0, |champion| champion.grade.scores.efficiency);
        Figures { evaluations: walks + (scored.len() * settings.cases) as u64, mean, best: scored[0].efficiency, best_so_far }
    }
}

/// Makes the population's best a climber, in the place of the worst one if there is no room.
fn promote(scored: &[Scored], pool: &Pool, context: &Context, climbers: &mut Vec<Climber>, born: u64) {
    let error = |program: &Program, cases: usize| {
        let marks = pool.journeys.marks(program, 0..cases.min(pool.journeys.len()));
        Grade::of(&marks).error + context.node_price() * program.size() as f64
    };
    let finalists = scored.par_iter().take(FINALISTS).map(|member| (error(&member.program, FINAL_JOURNEYS), &member.program));
    let newcomer = finalists.collect::<Vec<_>>().into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    let mut ranked: Vec<(f64, Climber)> = climbers.par_drain(..).map(|climber| (error(&climber.program, usize::MAX), climber)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    if K.verbose > 0.0 { eprintln!("g{born} {:?}", ranked.iter().map(|(e, c)| { let s = pool.journeys.grade(&c.program).scores; format!("{e:.3} {:.3}/{:.3} n{} b{}", s.arrived as f64 / s.cases as f64, s.efficiency, c.program.size(), c.born)}).collect::<Vec<_>>()); }
    // A lone climber must not be thrown away for a newcomer, so it only ever has company.
    climbers.extend(ranked.into_iter().take((context.settings.climbers - 1).max(1)).map(|(_, climber)| climber));
    if climbers.len() < context.settings.climbers {
        climbers.extend(newcomer.map(|(_, program)| Climber { program: program.clone(), born }));
    }
}
