//! Rick Strom's own procedure: one map at a time, corner to corner, with the score as fitness.

use rand::RngExt;
use rayon::prelude::*;

use super::island::{Generation, Island};
use super::population;
use super::procedure::Procedure;
use crate::error::{Error, Result};
use crate::gp::context::Context;
use crate::gp::evaluation::{CaseSet, Drawn, Evaluation, Set, TrainingSet};
use crate::gp::settings::{Fitness, PartKind, Setting, Settings};
use crate::gp::{Member, Population};
use crate::map::{Case, Cell, Family, Position, Routes};
use crate::program::{Program, Scores};
use crate::search::{Figures, Statistics};
use crate::seed::{self, Purpose, Random, pick};

pub(super) struct Original;

impl Procedure for Original {
    fn reads(&self) -> &'static [Setting] {
        &[Setting::Reproduction, Setting::Crossover, Setting::Mutation, Setting::SteadyState]
    }

    /// Strom's last settings.
    fn defaults(&self, preset: Settings) -> Settings {
        Settings {
            senses: "hampton".parse().expect("hampton is a preset"),
            generations: Some(20_000),
            patience: None,
            population: 50,
            fitness: Fitness::Score,
            max_moves: Some(1000),
            families: vec![Family::Scatter],
            era: 100,
            crossover: 0.95,
            ..preset
        }
    }

    fn check(&self, settings: &Settings) -> Result<()> {
        let (problem, fix) = if settings.game(0)?.is_some() {
            (
                "is for one agent that walks to a goal",
                "for any other built-in task, or a crowd, use the standard recipe",
            )
        } else if settings.has_part(PartKind::Fitness) {
            ("is Strom's own, and takes no parts of yours", "use the generational or standard recipe")
        } else if settings.islands > 1 {
            ("has no islands", "leave out one or the other")
        } else {
            return Ok(());
        };
        Err(Error::input(format!("the original recipe {problem}")).with_help(fix))
    }

    /// The user's cases take turns. With none, each era has a new random map.
    fn training(&self, context: &Context, era: u64) -> Result<TrainingSet> {
        let mut drawn = Drawn::default();
        if context.judge.task.is_some() {
            drawn = context.source.draw(Set::Training, 1, era)?;
        } else {
            let own = own_cases(context)?;
            drawn
                .cases
                .push(own.get(era as usize % own.len().max(1)).cloned().unwrap_or_else(|| random_case(context, era)));
        }
        Ok(TrainingSet { era, journeys: CaseSet::new(&drawn, &context.judge), alone: None, sprints: None })
    }

    /// Each map's winner is offered to the front, which has no say in the breeding.
    fn check_period(&self, settings: &Settings) -> u64 {
        settings.era
    }

    fn step(&self, island: &mut Island, generation: Generation<'_>) -> Result<Figures> {
        let Generation { context, training, number } = generation;
        let Context { settings, primitives, .. } = context;
        let rate = |program: Program| Rated::new(program, &training.journeys, context);
        let is_new_era = number.is_multiple_of(settings.era);
        let kept = island.recall::<Vec<Rated>>().filter(|_| !is_new_era);
        let mut ranked = kept.map_or_else(|| island.population.par_iter().cloned().map(rate).collect(), Ok)?;
        ranked.sort_by(|a, b| a.member.error.total_cmp(&b.member.error));

        let random = &mut seed::stream(island.seed_of(generation), Purpose::Breed, &[]);
        let mut new = if random.random_bool(settings.reproduction) {
            children(context, [&ranked[0].member.program, &ranked[1].member.program], random).to_vec()
        } else {
            Vec::new()
        };
        new.truncate(settings.population - 1);
        ranked.truncate(if settings.steady_state { settings.population - new.len() } else { 1 });
        new.resize_with(settings.population - ranked.len(), || primitives.program(random));
        let evaluations = (new.len() + if is_new_era { settings.population } else { 0 }) as u64;
        ranked.extend(new.into_iter().map(rate).collect::<Result<Vec<_>>>()?);
        ranked.sort_by(|a, b| a.member.error.total_cmp(&b.member.error));

        island.population = ranked.iter().map(|rated| rated.member.program.clone()).collect();
        island.best = primitives.tidied(island.population[0].clone());
        let scored = Population::new(ranked.iter().map(|rated| rated.member.clone()).collect(), 0.0, 1.0, settings);
        let figures = population::figures(&scored, &island.population);
        let statistics = figures.statistics.map(|statistics| Statistics {
            mean_score: Some(ranked.iter().map(|rated| rated.score).sum::<f64>() / ranked.len() as f64),
            best_score: ranked.iter().map(|rated| rated.score).min_by(f64::total_cmp),
            ..statistics
        });
        island.remember(ranked);
        Ok(Figures { evaluations, statistics, ..figures })
    }
}

/// How a tree did on the era's case.
#[derive(Clone)]
struct Rated {
    member: Member,
    score: f64,
}

impl Rated {
    /// Most of these trees die in a few moves, so the reference is quicker than compiling them would be.
    fn new(program: Program, set: &CaseSet, context: &Context) -> Result<Self> {
        let Some(case) = set.cases().first() else {
            let Evaluation { error, scores } = set.evaluate(&program)?;
            return Ok(Self { member: Member { program, errors: vec![error], error, scores }, score: error });
        };
        let rules = context.judge.rules;
        let walk = program.walk(case, rules);
        let efficiency = if walk.arrived() { walk.efficiency(case.optimum(rules).unwrap_or_default()) } else { 0.0 };
        let error = match context.settings.fitness {
            Fitness::Score => walk.score,
            Fitness::Efficiency => 1.0 - efficiency + f64::from(walk.end().distance(case.goal)),
        };
        let scores = Scores { cases: 1, arrived: walk.arrived().into(), efficiency };
        Ok(Self { member: Member { program, errors: vec![error], error, scores }, score: walk.score })
    }
}

fn own_cases(Context { source, judge, .. }: &Context) -> Result<Vec<Case>> {
    let levels = source.training_levels();
    let mut routes = Routes::new(judge.rules.movement());
    let mut cases = Vec::new();
    for level in &levels {
        let given = level.given_cases(judge.rules);
        let given = if given.is_empty() { vec![level.case(None, None, judge.rules)?] } else { given };
        cases.extend(given.into_iter().filter(|case| routes.has_route(case)));
    }
    if cases.is_empty() && !levels.is_empty() {
        return Err(
            Error::input("there is no route from corner to corner").with_help("mark a start and a goal on the map")
        );
    }
    Ok(cases)
}

fn random_case(Context { settings, judge, .. }: &Context, era: u64) -> Case {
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
