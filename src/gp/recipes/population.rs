//! The population: ordinary generational GP, on a few fresh cases each generation.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::gp::context::Context;
use crate::gp::evaluation::{CaseSet, Evaluation};
use crate::gp::operators::Chances;
use crate::gp::{Member, Population, PrimitiveSet, Recipe, Settings};
use crate::program::Program;
use crate::seed::{self, Purpose, Stream};
use crate::walk::fast::Ending;

/// A node costs the population this share of its full price, so that new code has time to prove useful.
const NODE_DISCOUNT: f64 = 0.15;
/// The best tree walks this many times a generation's cases, to find some that it fails.
const SEARCHED_FOR_FAILURES: usize = 6;

pub(super) fn random(primitives: &PrimitiveSet, count: usize, seed: u64) -> Vec<Program> {
    let grow =
        |slot: usize| primitives.tidied(primitives.program(&mut seed::stream(seed, Purpose::Grow, &[slot as u64])));
    (0..count).into_par_iter().map(grow).collect()
}

/// Scores the trees on some cases. A tree that appears twice walks once, and is a member once unless `keeps_copies`.
pub(super) fn score(
    trees: &[Program],
    set: &CaseSet,
    cases: &[usize],
    keeps_copies: bool,
    settings: &Settings,
) -> Result<Population> {
    let (mut distinct, mut copies) = (Vec::new(), FxHashMap::default());
    for tree in trees {
        *copies.entry(tree).or_insert_with(|| {
            distinct.push(tree);
            0
        }) += 1;
    }
    let results = set.score_all(&distinct, &cases.iter().map(|&case| (case, 0)).collect::<Vec<_>>())?;
    let members = distinct.into_iter().zip(results).flat_map(|(tree, results)| {
        let member = Member::new(tree, results.iter().map(|result| result.error).collect(), Evaluation::of(&results));
        std::iter::repeat_n(member, if keeps_copies { copies[tree] } else { 1 })
    });
    Ok(Population::new(members.collect(), NODE_DISCOUNT * set.unit() * settings.parsimony, set.unit(), settings))
}

/// `count` cases in a row, from a place that the seed decides. Up to `failures` of them are instead cases that `best`
/// fails.
pub(super) fn cases(set: &CaseSet, seed: u64, count: usize, best: &Program, failures: usize) -> Vec<usize> {
    let first = (seed % set.len() as u64) as usize;
    let stretch = |skip: usize| (first + skip..).map(|case| case % set.len());
    let further = stretch(count).take(if failures > 0 { SEARCHED_FOR_FAILURES * count } else { 0 });
    let results = set.walk_capped(&set.compile(best), further.clone().map(|case| (case, 0)));
    let failed = further.zip(results).filter(|(_, result)| result.ending != Ending::Arrived).map(|(case, _)| case);
    failed.take(failures).chain(stretch(0)).take(count).collect()
}

/// The next generation: the elites, then children.
pub(super) fn breed(
    population: &Population,
    primitives: &PrimitiveSet,
    context: &Context,
    seed: u64,
) -> Result<Vec<Program>> {
    let (settings, members) = (&context.settings, population.members());
    let elites = settings.elites.min(members.len()).min(settings.population / 2);
    let mut next: Vec<Program> = members[..elites].iter().map(|member| member.program.clone()).collect();
    let mut streams: Vec<Stream> =
        (elites..settings.population).map(|slot| Stream(seed::stream(seed, Purpose::Breed, &[slot as u64]))).collect();
    if settings.recipe == Recipe::Random {
        next.par_extend(streams.par_iter_mut().map(|stream| primitives.tidied(primitives.program(&mut stream.0))));
        return Ok(next);
    }
    let (parents, mates) = (select(population, context, &mut streams)?, select(population, context, &mut streams)?);
    let twice = if settings.recipe == Recipe::Generational { 0.0 } else { Chances::USUAL.twice };
    let chances = Chances { crossover: settings.crossover, twice };
    let child = |(stream, parent, mate): (&mut Stream, &Program, &Program)| {
        let child = context.breeder.child([parent, mate], primitives, chances, stream)?;
        Ok(child.unwrap_or_else(|| parent.clone()))
    };
    next.extend((&mut streams, parents, mates).into_par_iter().map(child).collect::<Result<Vec<_>>>()?);
    Ok(next)
}

fn select<'a>(population: &'a Population, context: &Context, streams: &mut [Stream]) -> Result<Vec<&'a Program>> {
    let ((name, selection), members) = (&context.selection, population.members());
    let chosen = selection.select_all(population, streams)?;
    let problem = if chosen.len() != streams.len() {
        format!("chose {} parents, where {} are wanted", chosen.len(), streams.len())
    } else if let Some(index) = chosen.iter().find(|&&index| index >= members.len()) {
        format!("chose the index {index}, and the last member's is {}", members.len() - 1)
    } else {
        return Ok(chosen.into_iter().map(|index| &members[index].program).collect());
    };
    Err(Error::input(format!("the selection `{name}` {problem}"))
        .with_help("return the index of a member for each parent"))
}
