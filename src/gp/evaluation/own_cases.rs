//! A source of cases of a user's own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Case, Generator, Movement, Routes, Terrain};
use crate::names::named_enum;
use crate::seed::Stream;

/// Cases drawn on each generated map.
pub(super) const CASES_PER_MAP: usize = 6;

named_enum! {
    /// One of the three sets of cases of an evolution.
    pub enum Set as "set" {
        /// The cases that trees are bred on.
        Training = "training",
        /// The cases that pick the champion.
        Validation = "validation",
        /// The cases that it is reported on.
        Test = "test",
    }
}

/// The cases that an evolution asks a [`CaseSource`] for.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Draw {
    /// What they are for. No case should be in two sets.
    pub set: Set,
    /// For training, the number of the era, from 0. Each era asks anew. For the other sets it is 0.
    pub era: u64,
    /// How many are wanted. Fewer will do, and any more are left out.
    pub count: usize,
}

/// Gives an evolution its cases. A closure from `Draw` and `&mut Stream` to `Vec<Case>` is one too.
pub trait CaseSource: Send + Sync {
    /// The same draw and stream must give the same cases. Each set and era has another stream. Cases with no route
    /// are left out.
    ///
    /// # Errors
    ///
    /// Any error stops the run, and leaves it as it was before that generation.
    fn cases(&self, draw: Draw, stream: &mut Stream) -> Result<Vec<Case>>;
}

impl<F: Fn(Draw, &mut Stream) -> Vec<Case> + Send + Sync> CaseSource for F {
    fn cases(&self, draw: Draw, stream: &mut Stream) -> Result<Vec<Case>> {
        Ok(self(draw, stream))
    }
}

impl CaseSource for Generator {
    fn cases(&self, draw: Draw, stream: &mut Stream) -> Result<Vec<Case>> {
        Ok(self.draw(draw.count, CASES_PER_MAP, stream.bits()))
    }
}

pub(super) struct OwnSource {
    pub name: String,
    pub source: Arc<dyn CaseSource>,
    pub terrain: Terrain,
    pub movement: Movement,
}

impl OwnSource {
    /// The cases that can be walked, under the run's prices.
    pub fn draw(&self, draw: Draw, stream: &mut Stream) -> Result<Vec<Case>> {
        let mut cases = self.source.cases(draw, stream)?;
        cases.truncate(draw.count);
        let maps: FxHashMap<_, _> =
            cases.iter().map(|case| (Arc::as_ptr(&case.map), case.map.size().cells())).collect();
        limits::check("the cells of one set of maps", maps.values().sum(), 0..=limits::TOTAL_CELLS)?;
        let (mut cases, mut routes) = (Case::all_priced(&cases, &self.terrain), Routes::new(self.movement));
        cases.retain(|case| case.start != case.goal && case.map.is_open(case.start) && routes.has_route(case));
        if cases.is_empty() {
            return Err(Error::input(format!("the source `{}` gave no {} case with a route", self.name, draw.set))
                .with_help("give each case a start and a goal that differ, and are joined by open cells"));
        }
        Ok(cases)
    }
}
