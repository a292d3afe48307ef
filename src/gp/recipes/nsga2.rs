//! NSGA-II (Deb and others, 2002): parents and children are sorted into Pareto fronts, and the better half breeds.
//!
//! The population is the parents and then their children. All walk new cases in each generation, so no luck lasts.

use super::elites::{self, Elites};
use super::island::{Generation, Island};
use super::population;
use super::procedure::Procedure;
use crate::error::Result;
use crate::gp::niching::{Niching, Point};
use crate::gp::settings::{Setting, Settings};
use crate::program::Program;
use crate::search::select::tournament;
use crate::search::{Figures, pareto};

pub(super) struct Nsga2;

impl Procedure for Nsga2 {
    fn reads(&self) -> &'static [Setting] {
        use Setting as S;
        &[S::TrainingCases, S::Cases, S::Crossover, S::Operators, S::Objectives]
    }

    fn defaults(&self, preset: Settings) -> Settings {
        elites::defaults(preset)
    }

    fn niching(&self, _: &Settings) -> Option<Niching> {
        Some(Niching::Pareto)
    }

    fn step(&self, island: &mut Island, generation: Generation<'_>) -> Result<Figures> {
        let context = generation.context;
        let set = &generation.training.journeys;
        let seed = island.seed_of(generation);
        let mut elites = Elites::of(island, generation)?;
        let pool = population::distinct(&island.population);
        let readings = set.read_all(&pool, &island.cases(set, generation)?)?;
        let figures = population::figures(&population::of_readings(&pool, &readings, context), &island.population);

        let costs = |(tree, readings): (&&Program, &Vec<_>)| context.niches().costs(&Point::of(tree, readings));
        let costs: Vec<Vec<f64>> = pool.iter().zip(&readings).map(costs).collect();
        let fronts = pareto::fronts(&costs);
        elites.offer(&fronts[0].iter().map(|&tree| pool[tree]).collect::<Vec<_>>(), generation, seed)?;

        let survivors = pareto::best_first(&costs, &fronts).into_iter().take(context.settings.population);
        let parents: Vec<Program> = survivors.map(|tree| pool[tree].clone()).collect();
        let children = population::offspring(|it| &parents[tournament(parents.len(), 2, &mut it.0)], context, seed)?;
        island.population = [parents, children].concat();
        Ok(elites.hand_over(island, figures, generation))
    }
}
