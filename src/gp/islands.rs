//! Islands: whole runs of the standard recipe side by side, which pass their best around a ring.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::context::Context;
use super::pool::Pool;
use super::standard::Island;
use crate::program::{Program, all_as_text};
use crate::search::Figures;

/// Some generations that need no word from other islands: within one era, with no migration after the first.
#[derive(Serialize, Deserialize)]
pub(super) struct Leg {
    pub generations: std::ops::Range<u64>,
    /// A tree for each island of the shore, or none at all.
    #[serde(with = "all_as_text")]
    pub migrants: Vec<Program>,
}

/// What the islands of a shore did on a leg.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Log {
    /// For each island, the figures of each generation.
    pub figures: Vec<Vec<Figures>>,
    #[serde(with = "all_as_text")]
    pub leaders: Vec<Program>,
}

/// The islands that one process holds.
pub(super) struct Shore {
    pub islands: Vec<Island>,
    pool: Option<Pool>,
}

impl Shore {
    pub fn new(islands: Vec<Island>) -> Self {
        Self { islands, pool: None }
    }

    /// The training cases of a generation's era, which all islands share.
    pub fn pool(&mut self, context: &Context, generation: u64) -> &Pool {
        pool_of(&mut self.pool, context, generation)
    }

    pub fn advance(&mut self, context: &Context, leg: &Leg) -> Log {
        let pool = pool_of(&mut self.pool, context, leg.generations.start);
        for (island, migrant) in self.islands.iter_mut().zip(&leg.migrants) {
            island.adopt(std::slice::from_ref(migrant));
        }
        let advance = |island: &mut Island| {
            leg.generations.clone().map(|generation| island.step(context, pool, generation)).collect()
        };
        let figures = self.islands.par_iter_mut().with_max_len(1).map(advance).collect();
        Log { figures, leaders: self.islands.iter().map(Island::leader).collect() }
    }
}

fn pool_of<'a>(pool: &'a mut Option<Pool>, context: &Context, generation: u64) -> &'a Pool {
    let era = generation / context.settings.era;
    pool.take_if(|pool| pool.era != era);
    pool.get_or_insert_with(|| Pool::new(&context.source, &context.settings, context.rules, era))
}
