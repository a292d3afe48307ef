//! The population: ordinary generational GP, on a few fresh cases each generation.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::island::{Generation, Island};
use crate::error::{Error, Result};
use crate::gp::context::Context;
use crate::gp::evaluation::{CaseResult, CaseSet, Evaluation, Reading};
use crate::gp::operators::Chances;
use crate::gp::{Member, Population, Settings};
use crate::program::Program;
use crate::search::Figures;
use crate::seed::{self, Purpose, Stream};

/// A node costs the population this share of its full price, so that new code has time to prove useful. A new
/// term of a formula tells at once, and needs none.
const NODE_DISCOUNT: f64 = 0.15;
/// The best tree walks this many times a generation's cases, to find some that it fails.
const SEARCHED_FOR_FAILURES: usize = 6;

/// Whether a tree that appears twice is a member twice. Either way it walks once.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Copies {
    Kept,
    Merged,
}

impl Island {
    /// Scores the population on a generation's cases from a set.
    pub fn score(&self, set: &CaseSet, copies: Copies, generation: Generation<'_>) -> Result<Population> {
        let (mut distinct, mut counts) = (Vec::new(), FxHashMap::default());
        for tree in &self.population {
            *counts.entry(tree).or_insert_with(|| {
                distinct.push(tree);
                0
            }) += 1;
        }
        let results = set.score_all(&distinct, &self.cases(set, generation)?)?;
        let members = distinct.into_iter().zip(results).flat_map(|(tree, results)| {
            std::iter::repeat_n(member(tree, &results), if copies == Copies::Kept { counts[tree] } else { 1 })
        });
        Ok(ranked(members.collect(), generation.context))
    }

    /// Cases in a row, from a place that the seed decides. A share of them are instead ones that the best tree fails.
    pub(super) fn cases(&self, set: &CaseSet, generation: Generation<'_>) -> Result<Vec<usize>> {
        let Settings { cases: count, failures, .. } = generation.context.settings;
        let count = set.cases_for(count);
        let first = (self.seed_of(generation) % set.len() as u64) as usize;
        let stretch = |skip: usize| (first + skip..).map(|case| case % set.len());
        let wanted = if self.reliable { 0 } else { (failures * count as f64) as usize };
        let mut failed = Vec::new();
        if wanted > 0 {
            let further: Vec<usize> = stretch(count).take(SEARCHED_FOR_FAILURES * count).collect();
            let results = set.score_all(&[&self.best], &further)?.concat();
            failed.extend(further.iter().zip(results).filter(|(_, it)| !it.all_arrived()).map(|(&case, _)| case));
        }
        Ok(failed.into_iter().take(wanted).chain(stretch(0)).take(count).collect())
    }
}

fn member(tree: &Program, results: &[CaseResult]) -> Member {
    let Evaluation { error, scores } = Evaluation::of(results);
    Member { program: tree.clone(), errors: results.iter().map(|result| result.error).collect(), error, scores }
}

fn ranked(members: Vec<Member>, context: &Context) -> Population {
    let discount = if context.primitives.has_free_routes() { 1.0 } else { NODE_DISCOUNT };
    Population::new(members, discount * context.node_price(), context.judge.scorer.unit, &context.settings)
}

/// Each tree once, in order.
pub(super) fn distinct(trees: &[Program]) -> Vec<&Program> {
    let mut seen = FxHashSet::default();
    trees.iter().filter(|&tree| seen.insert(tree)).collect()
}

/// Some trees that have walked the same cases.
pub(super) fn of_readings(trees: &[&Program], readings: &[Vec<Reading>], context: &Context) -> Population {
    let members = trees.iter().zip(readings).map(|(tree, readings)| member(tree, &Reading::results(readings)));
    ranked(members.collect(), context)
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

/// A generation of children. `choose` draws each parent and each mate.
pub(super) fn offspring<'a>(
    choose: impl Fn(&mut Stream) -> &'a Program + Sync,
    context: &Context,
    seed: u64,
) -> Result<Vec<Program>> {
    let chances = Chances { crossover: context.settings.crossover, ..Chances::USUAL };
    let child = |slot: usize| {
        let stream = &mut Stream(seed::stream(seed, Purpose::Breed, &[slot as u64]));
        let parents = [choose(stream), choose(stream)];
        Ok(context.breeder.child(parents, &context.primitives, chances, stream)?.unwrap_or_else(|| parents[0].clone()))
    };
    (0..context.settings.population).into_par_iter().map(child).collect()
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
