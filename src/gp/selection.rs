//! A scored population, and choosing parents from it.

use rand::RngExt;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{SelectionScheme, Settings};
use crate::error::Result;
use crate::program::{Program, Scores};
use crate::search::Statistics;
use crate::search::select::{Lexicase, tournament};
use crate::seed::Stream;

/// Errors this close count as equal in lexicase selection.
const EPSILON: f64 = 0.1;

/// A tree of a [`Population`], and how it did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// The tree.
    pub program: Program,
    /// Its error on each case. All members walked the same cases.
    pub errors: Vec<f64>,
    /// The mean of those.
    pub error: f64,
    /// Its arrivals and efficiency on them.
    pub scores: Scores,
}

/// Trees with their errors on the cases of one generation.
#[derive(Clone, Debug)]
pub struct Population {
    members: Vec<Member>,
    lexicase: Lexicase,
    tournament: usize,
    lexicase_share: f64,
}

impl Population {
    /// `unit` is the scale of the errors.
    pub(super) fn new(mut members: Vec<Member>, node_price: f64, unit: f64, settings: &Settings) -> Self {
        let charged = |member: &Member| member.error + node_price * member.program.size() as f64;
        members.sort_by(|a, b| charged(a).total_cmp(&charged(b)));
        let rows: Vec<&[f64]> = members.iter().map(|member| member.errors.as_slice()).collect();
        let lexicase = Lexicase::new(&rows, EPSILON * unit);
        Self { members, lexicase, tournament: settings.tournament, lexicase_share: settings.lexicase }
    }

    /// The members, of which there is at least one. The best comes first, by its mean error and the price of its size.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub(super) fn mean(&self, figure: impl Fn(&Member) -> f64) -> f64 {
        self.members.iter().map(figure).sum::<f64>() / self.members.len() as f64
    }

    pub(super) fn distinct_trees(&self) -> usize {
        self.members.iter().map(|member| &member.program).collect::<FxHashSet<_>>().len()
    }

    /// Its statistics, with none of a champion. `trees` are its members' with all of their copies.
    pub(super) fn statistics(&self, trees: &[Program]) -> Statistics {
        let sizes = || trees.iter().map(Program::size);
        Statistics {
            mean_nodes: sizes().sum::<usize>() as f64 / trees.len() as f64,
            largest_nodes: sizes().max().unwrap_or(0),
            distinct_trees: self.distinct_trees(),
            behavioural_diversity: self.lexicase.behaviours() as f64 / trees.len() as f64,
            mean_error: self.mean(|member| member.error),
            best_error: self.members[0].error,
            ..Statistics::default()
        }
    }
}

/// Chooses parents. A closure from `&Population` and `&mut Stream` to `usize` is one too.
pub trait Selection: Send + Sync {
    /// The index of one parent in [`Population::members`].
    ///
    /// # Errors
    ///
    /// Any error stops the run, and leaves it as it was before that generation.
    fn select(&self, population: &Population, stream: &mut Stream) -> Result<usize>;

    /// One parent for each stream. A generation calls this twice: for its children's parents, and for their mates.
    /// Write it yourself for a scheme that chooses them all together.
    ///
    /// # Errors
    ///
    /// As for [`select`](Self::select).
    fn select_all(&self, population: &Population, streams: &mut [Stream]) -> Result<Vec<usize>> {
        streams.par_iter_mut().map(|stream| self.select(population, stream)).collect()
    }
}

impl<F: Fn(&Population, &mut Stream) -> usize + Send + Sync> Selection for F {
    fn select(&self, population: &Population, stream: &mut Stream) -> Result<usize> {
        Ok(self(population, stream))
    }
}

/// With the `tournament` and `lexicase` of the run's settings.
impl Selection for SelectionScheme {
    fn select(&self, population: &Population, Stream(random): &mut Stream) -> Result<usize> {
        let members = population.members.len();
        Ok(match self {
            Self::Mixed if random.random_bool(population.lexicase_share) => population.lexicase.select(random),
            Self::Mixed | Self::Tournament => tournament(members, population.tournament, random),
            Self::Lexicase => population.lexicase.select_any(random),
            Self::Random => random.random_range(0..members),
        })
    }
}
