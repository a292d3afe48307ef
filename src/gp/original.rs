//! Rick Strom's own procedure: one map at a time, corner to corner, with the score as fitness.

use rand::RngExt;
use rayon::prelude::*;

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::front::Front;
use super::{Fitness, Settings, population};
use crate::error::{Error, Result};
use crate::map::{Case, Cell, Position, Rules, efficiency};
use crate::program::{Program, all_as_text};
use crate::search::Figures;
use crate::seed::{self, Purpose, Random, pick};

/// All that one generation hands to the next.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Herd {
    /// Best first, once a generation has been made.
    #[serde(with = "all_as_text")]
    population: Vec<Program>,
    /// Each map's winner is offered to it. It has no say in the breeding.
    pub front: Front,
}

impl Herd {
    pub fn new(Context { settings, words, .. }: &Context, given: &[Program]) -> Self {
        let mut population = population::random(words, settings.population, settings.seed);
        population.iter_mut().zip(given).for_each(|(slot, program)| *slot = program.clone());
        Self { population, front: Front::default() }
    }

    pub fn candidates(&self) -> Vec<Program> {
        vec![self.population[0].simplified()]
    }
}

/// A tree's fitness on the era's case, and its efficiency for the history.
type Marks = (f64, f64);

pub(super) struct Original {
    pub herd: Herd,
    /// The user's cases, which take turns. With none, each era has a new random map.
    cases: Vec<Case>,
    /// The era, its case, and the population's marks on it.
    current: Option<(u64, Case, Vec<Marks>)>,
}

impl Original {
    pub fn new(context: &Context, herd: Herd) -> Result<Self> {
        let (levels, mut cases) = (context.source.training_levels(), Vec::new());
        for level in &levels {
            let given = level.given_cases(context.rules);
            cases.extend(if given.is_empty() { vec![level.case(None, None, context.rules)?] } else { given });
        }
        cases.retain(|case| case.optimum(context.rules).is_some());
        if cases.is_empty() && !levels.is_empty() {
            return Err(
                Error::input("there is no route from corner to corner").with_help("mark a start and a goal on the map")
            );
        }
        Ok(Self { herd, cases, current: None })
    }

    pub fn step(&mut self, context: &Context, generation: u64) -> Figures {
        let Context { settings, words, rules, .. } = context;
        let (era, population) = (generation / settings.era, std::mem::take(&mut self.herd.population));
        let fitness = |program: &Program, case: &Case| {
            let walk = program.walk(case, *rules);
            let efficiency =
                if walk.arrived() { efficiency(case.optimum(*rules).unwrap_or(0), walk.cost) } else { 0.0 };
            match settings.fitness {
                Fitness::Score => (walk.score as f64, efficiency),
                Fitness::Efficiency => (1.0 - efficiency + f64::from(walk.end().distance(case.goal)), efficiency),
            }
        };
        let (_, case, scores) = self.current.take().filter(|current| current.0 == era).unwrap_or_else(|| {
            let case = self.case(settings, *rules, era);
            let scores = population.par_iter().map(|program| fitness(program, &case)).collect();
            (era, case, scores)
        });
        let mut ranked: Vec<(Marks, Program)> = scores.into_iter().zip(population).collect();
        ranked.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));

        let random = &mut seed::stream(settings.seed, Purpose::Breed, &[generation]);
        let mut new = if random.random_bool(settings.reproduction) {
            children(context, [&ranked[0].1, &ranked[1].1], random).to_vec()
        } else {
            Vec::new()
        };
        new.truncate(settings.population - 1);
        ranked.truncate(if settings.steady_state { settings.population - new.len() } else { 1 });
        new.resize_with(settings.population - ranked.len(), || words.program(random));
        let whole_population = if generation.is_multiple_of(settings.era) { settings.population } else { 0 };
        let evaluations = (whole_population + new.len()) as u64;
        ranked.extend(new.into_iter().map(|program| (fitness(&program, &case), program)));
        ranked.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));

        let (scores, programs): (Vec<Marks>, Vec<Program>) = ranked.into_iter().unzip();
        let (mean, best) = (scores.iter().map(|marks| marks.1).sum::<f64>() / scores.len() as f64, scores[0].1);
        (self.herd.population, self.current) = (programs, Some((era, case, scores)));
        if generation == 0 || (generation + 1).is_multiple_of(settings.era) {
            self.herd.front.offer(&self.herd.candidates(), &context.validation);
        }
        Figures { evaluations, mean, best, best_so_far: self.herd.front.efficiency(context.node_price()) }
    }

    fn case(&self, settings: &Settings, rules: Rules, era: u64) -> Case {
        if !self.cases.is_empty() {
            return self.cases[(era % self.cases.len() as u64) as usize].clone();
        }
        let random = &mut seed::stream(settings.seed, Purpose::Train, &[era]);
        let mut map = (*pick(&settings.families, random).generate(settings.size, random.random()).map).clone();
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
                Ok(case) if case.optimum(rules).is_some() => return case,
                _ => reach *= 2,
            }
        }
    }
}

/// Crossover swaps random subtrees. Mutation replaces one with a random tree of the same depth.
fn children(Context { settings, words, .. }: &Context, parents: [&Program; 2], random: &mut Random) -> [Program; 2] {
    let crossed = random.random_bool(settings.crossover).then(|| words.swap_subtrees(parents, random)).flatten();
    crossed.unwrap_or_else(|| parents.map(Program::clone)).map(|child| {
        random.random_bool(settings.mutation).then(|| words.regrow(&child, random)).flatten().unwrap_or(child)
    })
}
