//! Rick Strom's own procedure: one map at a time, corner to corner, with the score as fitness.

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::population;
use crate::error::{Error, Result};
use crate::gp::context::Context;
use crate::gp::evaluation::Evaluation;
use crate::gp::front::Front;
use crate::gp::{Fitness, Member, Population};
use crate::map::{Case, Cell, Position, Routes};
use crate::program::{Program, Scores, all_as_text};
use crate::search::{Figures, Statistics};
use crate::seed::{self, Purpose, Random, pick};

/// All that one generation hands to the next.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::gp) struct OriginalState {
    /// Best first, once a generation has been made.
    #[serde(with = "all_as_text")]
    population: Vec<Program>,
    /// Each map's winner is offered to it. It has no say in the breeding.
    pub front: Front,
}

impl OriginalState {
    pub fn new(Context { settings, primitives, .. }: &Context, given: &[Program]) -> Self {
        let mut population = population::random(primitives, settings.population, settings.seed);
        population.iter_mut().zip(given).for_each(|(slot, program)| *slot = program.clone());
        Self { population, front: Front::default() }
    }

    pub fn candidates(&self, context: &Context) -> Vec<Program> {
        vec![context.primitives.tidied(self.population[0].clone())]
    }
}

/// How a tree did on the era's case.
#[derive(Clone, Copy)]
struct Rating {
    fitness: f64,
    /// Only the history reads the rest.
    score: f64,
    scores: Scores,
}

impl Rating {
    fn of(program: &Program, case: &Case, context: &Context) -> Self {
        let rules = context.judge.rules;
        let walk = program.walk(case, rules);
        let efficiency = if walk.arrived() { walk.efficiency(case.optimum(rules).unwrap_or_default()) } else { 0.0 };
        let fitness = match context.settings.fitness {
            Fitness::Score => walk.score,
            Fitness::Efficiency => 1.0 - efficiency + f64::from(walk.end().distance(case.goal)),
        };
        Self { fitness, score: walk.score, scores: Scores { cases: 1, arrived: walk.arrived().into(), efficiency } }
    }

    fn evaluation(self) -> Evaluation {
        Evaluation { error: self.fitness, scores: self.scores }
    }
}

fn population_of(programs: &[Program], ratings: &[Rating], context: &Context) -> Population {
    let member =
        |(program, rating): (&Program, &Rating)| Member::new(program, vec![rating.fitness], rating.evaluation());
    Population::new(programs.iter().zip(ratings).map(member).collect(), 0.0, 1.0, &context.settings)
}

pub(in crate::gp) struct Original {
    pub state: OriginalState,
    /// The user's cases, which take turns. With none, each era has a new random map.
    cases: Vec<Case>,
    /// The era, its case, and the population's ratings on it.
    current: Option<(u64, Case, Vec<Rating>)>,
}

impl Original {
    pub fn new(context: &Context, state: OriginalState) -> Result<Self> {
        let (levels, mut cases, mut routes) =
            (context.source.training_levels(), Vec::new(), Routes::new(context.settings.movement));
        for level in &levels {
            let given = level.given_cases(context.judge.rules);
            let given = if given.is_empty() { vec![level.case(None, None, context.judge.rules)?] } else { given };
            cases.extend(given.into_iter().filter(|case| routes.has_route(case)));
        }
        if cases.is_empty() && !levels.is_empty() {
            return Err(
                Error::input("there is no route from corner to corner").with_help("mark a start and a goal on the map")
            );
        }
        Ok(Self { state, cases, current: None })
    }

    /// The population as it stands, on the case of a generation.
    pub fn population(&self, context: &Context, generation: u64) -> Population {
        let case = self.case(context, generation / context.settings.era);
        let ratings: Vec<_> = self.state.population.par_iter().map(|tree| Rating::of(tree, &case, context)).collect();
        population_of(&self.state.population, &ratings, context)
    }

    pub fn step(&mut self, context: &Context, generation: u64) -> Result<Figures> {
        let Context { settings, primitives, .. } = context;
        let (era, population) = (generation / settings.era, std::mem::take(&mut self.state.population));
        let rate = |program: &Program, case: &Case| Rating::of(program, case, context);
        let (_, case, ratings) = self.current.take().filter(|current| current.0 == era).unwrap_or_else(|| {
            let case = self.case(context, era);
            let ratings = population.par_iter().map(|program| rate(program, &case)).collect();
            (era, case, ratings)
        });
        let mut ranked: Vec<(Rating, Program)> = ratings.into_iter().zip(population).collect();
        ranked.sort_by(|a, b| a.0.fitness.total_cmp(&b.0.fitness));

        let random = &mut seed::stream(settings.seed, Purpose::Breed, &[generation]);
        let mut new = if random.random_bool(settings.reproduction) {
            children(context, [&ranked[0].1, &ranked[1].1], random).to_vec()
        } else {
            Vec::new()
        };
        new.truncate(settings.population - 1);
        ranked.truncate(if settings.steady_state { settings.population - new.len() } else { 1 });
        new.resize_with(settings.population - ranked.len(), || primitives.program(random));
        let whole_population = if generation.is_multiple_of(settings.era) { settings.population } else { 0 };
        let evaluations = (whole_population + new.len()) as u64;
        ranked.extend(new.into_iter().map(|program| (rate(&program, &case), program)));
        ranked.sort_by(|a, b| a.0.fitness.total_cmp(&b.0.fitness));

        let (ratings, programs): (Vec<Rating>, Vec<Program>) = ranked.into_iter().unzip();
        let population = population_of(&programs, &ratings, context);
        let mut statistics = Statistics {
            mean_score: Some(ratings.iter().map(|rating| rating.score).sum::<f64>() / ratings.len() as f64),
            best_score: ratings.iter().map(|rating| rating.score).min_by(f64::total_cmp),
            ..population.statistics(&programs)
        };
        self.state.population = programs;
        if generation == 0 || (generation + 1).is_multiple_of(settings.era) {
            self.state.front.offer(&self.state.candidates(context), &context.validation)?;
        }
        if let Some(champion) = self.state.front.champion(context.node_price()) {
            statistics = champion.as_champion_in(statistics, rate(&champion.program, &case).evaluation());
        }
        self.current = Some((era, case, ratings));
        Ok(Figures {
            evaluations,
            mean: population.mean(|member| member.scores.efficiency),
            best: population.members()[0].scores.efficiency,
            best_so_far: self.state.front.efficiency(context.node_price()),
            statistics: Some(statistics),
        })
    }

    fn case(&self, Context { settings, judge, .. }: &Context, era: u64) -> Case {
        if !self.cases.is_empty() {
            return self.cases[(era % self.cases.len() as u64) as usize].clone();
        }
        let random = &mut seed::stream(settings.seed, Purpose::Train, &[era]);
        let generated = pick(&settings.families, random).generate(settings.size, random.random());
        let mut map = (*generated.map.priced(&settings.words.terrain)).clone();
        // Clear the diagonal from both corners until they are joined.
        let (start, goal) = (Position::default(), settings.size.last());
        let staircase = (0..=goal.x + goal.y)
            .map(|step| step * goal.x / (goal.x + goal.y))
            .zip(0..)
            .map(|(x, step)| Position::new(x, step - x));
        let staircase: Vec<Position> = staircase.collect();
        let mut reach = 1;
        loop {
            let ends = staircase.iter().take(reach).chain(staircase.iter().rev().take(reach));
            ends.for_each(|&at| map.set(at, if map.is_open(at) { map.cell(at) } else { Cell::OPEN }));
            match Case::new(map.clone(), start, goal) {
                Ok(case) if case.optimum(judge.rules).is_some() => return case,
                _ => reach *= 2,
            }
        }
    }
}

/// Crossover swaps random subtrees. Mutation replaces one with a random tree of the same depth.
fn children(
    Context { settings, primitives, .. }: &Context,
    parents: [&Program; 2],
    random: &mut Random,
) -> [Program; 2] {
    let crossed = random.random_bool(settings.crossover).then(|| primitives.swap_subtrees(parents, random)).flatten();
    crossed.unwrap_or_else(|| parents.map(Program::clone)).map(|child| {
        random.random_bool(settings.mutation).then(|| primitives.regrow(&child, random)).flatten().unwrap_or(child)
    })
}
