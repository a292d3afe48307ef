//! The population: ordinary generational GP, on a few fresh cases each generation.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::island::{Generation, Island};
use crate::error::{Error, Result};
use crate::gp::context::Context;
use crate::gp::evaluation::{CaseSet, Evaluation};
use crate::gp::operators::Chances;
use crate::gp::{Member, Population};
use crate::program::Program;
use crate::search::Figures;
use crate::seed::{self, Purpose, Stream};

/// A node costs the population this share of its full price, so that new code has time to prove useful.
const NODE_DISCOUNT: f64 = 0.15;

/// Whether a tree that appears twice is a member twice. Either way it walks once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copies {
    Kept,
    Merged,
}

impl Island {
    /// The whole population as it stands, on whole journeys.
    pub fn scored(&self, generation: Generation<'_>) -> Result<Population> {
        let seed = self.seed_of(generation);
        score(&self.population, &generation.training.journeys, Copies::Kept, generation.context, seed)
    }
}

/// Scores the trees on a stretch of a set's cases, from a place that the seed decides.
pub(super) fn score(
    trees: &[Program],
    set: &CaseSet,
    copies: Copies,
    context: &Context,
    seed: u64,
) -> Result<Population> {
    let (mut distinct, mut counts) = (Vec::new(), FxHashMap::default());
    for tree in trees {
        *counts.entry(tree).or_insert_with(|| {
            distinct.push(tree);
            0
        }) += 1;
    }
    let first = (seed % set.len() as u64) as usize;
    let cases: Vec<usize> =
        (first..).take(context.settings.cases.min(set.len())).map(|case| case % set.len()).collect();
    let results = set.score_all(&distinct, &cases)?;
    let members = distinct.into_iter().zip(results).flat_map(|(tree, results)| {
        let member = Member::new(tree, results.iter().map(|result| result.error).collect(), Evaluation::of(&results));
        std::iter::repeat_n(member, if copies == Copies::Kept { counts[tree] } else { 1 })
    });
    Ok(Population::new(members.collect(), NODE_DISCOUNT * context.node_price(), set.scorer.unit, &context.settings))
}

/// The figures of a generation in which these trees were scored.
pub(super) fn figures(scored: &Population, trees: &[Program]) -> Figures {
    let (statistics, best) = (scored.statistics(trees), &scored.members()[0]);
    Figures {
        evaluations: (statistics.distinct_trees * best.errors.len()) as u64,
        mean: scored.mean(|member| member.scores.efficiency),
        best: best.scores.efficiency,
        best_so_far: 0.0,
        statistics: Some(statistics),
    }
}

/// The trees that pass to the next generation unchanged, and a stream for each other place in it.
pub(super) fn elites_and_streams(scored: &Population, context: &Context, seed: u64) -> (Vec<Program>, Vec<Stream>) {
    let settings = &context.settings;
    let elites = scored.members().iter().take(settings.elites.min(settings.population / 2));
    let stream = |slot: usize| Stream(seed::stream(seed, Purpose::Breed, &[slot as u64]));
    let streams = (elites.len()..settings.population).map(stream).collect();
    (elites.map(|member| member.program.clone()).collect(), streams)
}

/// The next generation: the elites, then children.
pub(super) fn breed(scored: &Population, chances: Chances, context: &Context, seed: u64) -> Result<Vec<Program>> {
    let (mut next, mut streams) = elites_and_streams(scored, context, seed);
    let parents = select(scored, context, &mut streams)?;
    let mates = select(scored, context, &mut streams)?;
    let child = |(stream, parent, mate): (&mut Stream, &Program, &Program)| {
        let child = context.breeder.child([parent, mate], &context.primitives, chances, stream)?;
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
