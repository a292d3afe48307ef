//! The population: ordinary generational GP, on a few fresh cases each generation.

use rand::RngExt;
use rayon::prelude::*;

use crate::gp::evaluation::{CaseSet, Evaluation, TrainingSet};
use crate::gp::operators::PrimitiveSet;
use crate::gp::{Recipe, Settings};
use crate::program::Program;
use crate::search::select::{Lexicase, tournament};
use crate::seed::{self, Purpose, Random};
use crate::walk::fast::Ending;

/// Errors this close count as equal in lexicase selection.
const EPSILON: f64 = 0.1;
/// A node costs the population this share of its full price, so that new code has time to prove useful.
const NODE_DISCOUNT: f64 = 0.15;
/// The best tree walks this many times a generation's cases, to find some that it fails.
const SEARCHED_FOR_FAILURES: usize = 6;

pub(in crate::gp) struct Scored {
    pub program: Program,
    pub efficiency: f64,
    errors: Vec<f64>,
    /// The mean error, and the price of its size.
    fitness: f64,
}

impl Scored {
    pub fn walks(&self) -> u64 {
        self.errors.len() as u64
    }
}

pub(in crate::gp) fn random(primitives: &PrimitiveSet, count: usize, seed: u64) -> Vec<Program> {
    let grow = |slot: usize| primitives.program(&mut seed::stream(seed, Purpose::Grow, &[slot as u64])).simplified();
    (0..count).into_par_iter().map(grow).collect()
}

/// Scores the distinct programs on this generation's cases, and sorts them best first.
pub(in crate::gp) fn score(
    population: &[Program],
    training: &TrainingSet,
    settings: &Settings,
    best: &Program,
    by_sprints: bool,
    seed: u64,
) -> Vec<Scored> {
    let set = training.sprints.as_ref().filter(|_| by_sprints).unwrap_or(&training.journeys);
    let node_price = NODE_DISCOUNT * set.unit() * settings.parsimony;
    let failures = if by_sprints { 0 } else { (settings.failures * settings.cases as f64) as usize };
    let cases = cases(set, (seed % set.len() as u64) as usize, settings.cases, best, failures);
    let judge = |program: &Program| {
        let results = set.walk_capped(&set.compile(program), cases.iter().map(|&case| (case, 0)));
        let Evaluation { error, scores } = Evaluation::of(&results);
        let (errors, fitness) =
            (results.iter().map(|result| result.error).collect(), error + node_price * program.size() as f64);
        Scored { program: program.clone(), efficiency: scores.efficiency, errors, fitness }
    };
    let mut known = rustc_hash::FxHashSet::default();
    let distinct: Vec<&Program> = population.iter().filter(|&program| known.insert(program)).collect();
    let mut ranked: Vec<Scored> = distinct.into_par_iter().map(judge).collect();
    ranked.sort_by(|a, b| a.fitness.total_cmp(&b.fitness));
    ranked
}

/// `count` cases in a row from `first` on. Up to `failures` of them are instead cases that `best` fails.
fn cases(set: &CaseSet, first: usize, count: usize, best: &Program, failures: usize) -> Vec<usize> {
    let stretch = |skip: usize| (first + skip..).map(|case| case % set.len());
    let further = stretch(count).take(if failures > 0 { SEARCHED_FOR_FAILURES * count } else { 0 });
    let results = set.walk_capped(&set.compile(best), further.clone().map(|case| (case, 0)));
    let failed = further.zip(results).filter(|(_, result)| result.ending != Ending::Arrived).map(|(case, _)| case);
    failed.take(failures).chain(stretch(0)).take(count).collect()
}

/// The next generation: the elites, then children.
pub(in crate::gp) fn breed(
    parents: &[Scored],
    primitives: &PrimitiveSet,
    training: &TrainingSet,
    settings: &Settings,
    seed: u64,
) -> Vec<Program> {
    let rows: Vec<&[f64]> = parents.iter().map(|parent| parent.errors.as_slice()).collect();
    let lexicase = Lexicase::new(&rows, EPSILON * training.journeys.unit());
    let select = |random: &mut Random| {
        let by_lexicase = random.random_bool(settings.lexicase);
        &parents
            [if by_lexicase { lexicase.select(random) } else { tournament(parents.len(), settings.tournament, random) }]
        .program
    };
    let elites = settings.elites.min(parents.len()).min(settings.population / 2);
    let member = |slot: usize| {
        if slot < elites {
            return parents[slot].program.clone();
        }
        let random = &mut seed::stream(seed, Purpose::Breed, &[slot as u64]);
        if settings.recipe == Recipe::Random {
            return primitives.program(random).simplified();
        }
        let (parent, mate) = (select(random), select(random));
        primitives.child(parent, mate, settings.crossover, random).unwrap_or_else(|| parent.clone())
    };
    (0..settings.population).into_par_iter().map(member).collect()
}
