//! The training cases of one era.
//!
//! A crowd teaches nothing to a tree that cannot find its way, so a population with no routes walks alone until its
//! best tree nearly always arrives. The sprints of a chase have a goal that stays where it is, and those of a rally
//! have one agent.

use rayon::prelude::*;

use super::case_set::CaseSet;
use super::map_cases::{Judge, MapCases};
use super::own_cases::Set;
use super::own_maps::of_any_length;
use super::source::Source;
use super::trials::{CrowdSprint, Field};
use crate::error::Result;
use crate::gp::Settings;
use crate::map::{Case, NO_ROUTE, Planner, Position, Rules};
use crate::program::{Reads, reads_of};
use crate::seed::{self, Purpose, Random, pick};
use crate::task::{Game, Setup};

/// Sprints share a goal, and so its field of true costs, this many at least.
const SPRINTS_PER_GOAL: usize = 8;
/// The agents of a crowd's sprint share this many goals.
const GOALS_OF_A_CROWD: usize = 12;
/// The cells of all the fields, at four bytes each; on large maps there are fewer goals.
const FIELD_CELLS: usize = 1 << 22;
/// Goals that take turns before the next few, so that their maps stay in the processor's cache.
const GOALS_AT_ONCE: usize = 18;
/// A sprint starts at least this far from its goal, where the map allows.
const SHORTEST_SPRINT: u32 = 8;

pub(crate) struct TrainingSet {
    pub era: u64,
    /// The cases that trees are bred on.
    pub journeys: CaseSet,
    /// In a crowd of trees with no routes, some cases for one agent. The vector evaluator walks those a hundred times as
    /// fast, and a crowd teaches nothing to a tree that cannot yet find its way alone.
    pub alone: Option<CaseSet>,
    /// `None` in a run with no sprints.
    pub sprints: Option<CaseSet>,
}

impl TrainingSet {
    pub fn new(source: &Source, settings: &Settings, judge: &Judge, era: u64) -> Result<Self> {
        let drawn = source.draw(Set::Training, settings.training_cases, era)?;
        let moves = settings.sprint * settings.screening().sprint;
        // A squad's first few turns show only how it gets clear of itself.
        let crowd = judge.game.filter(|game| game.terms.crowd > 1 && !game.task.rules().shares_memory());
        let sprints = (moves > 0).then(|| -> Result<_> {
            let Some(game) = crowd else {
                let lone = judge.game.is_some_and(|game| game.terms.crowd > 1);
                let lone = lone.then(|| source.draw_for(1, Set::Training, settings.training_cases, era)).transpose()?;
                let sprints = sprints(&lone.as_ref().unwrap_or(&drawn).cases, source, settings, era);
                return Ok(MapCases::of_sprints(sprints, moves, &Judge { game: None, ..judge.clone() }));
            };
            Ok(MapCases::of_crowd_sprints(crowd_sprints(&drawn.cases, game, judge.rules, moves), judge))
        });
        let sprints = sprints.transpose()?.map(|set| CaseSet::on_maps(set, judge));
        // Nothing says what a lone agent's walk is worth to a fitness of the user's.
        let stands_in = judge.game.is_some_and(|game| game.terms.crowd > 1 && game.is_accelerated())
            && judge.scorer.is_tasks_own
            && judge.gauges.is_empty()
            && !reads_of(&settings.senses.nodes(&settings.words)).any_of(Reads::ROUTES);
        let alone = stands_in.then(|| source.draw_for(1, Set::Training, settings.training_cases, era)).transpose()?;
        let alone = alone.map(|drawn| CaseSet::on_maps(MapCases::without_crowd(&drawn.cases, judge), judge));
        Ok(Self { era, journeys: CaseSet::new(&drawn, judge), alone, sprints })
    }
}

/// The first turns of crowds on the maps of some of the journeys, in which each agent walks to one of a few goals.
fn crowd_sprints(journeys: &[Case], game: Game, rules: Rules, moves: u32) -> Vec<CrowdSprint> {
    let games = (FIELD_CELLS / (GOALS_OF_A_CROWD * mean_cells(journeys))).max(2);
    let sprint = |journey: &Case| {
        let mut setup = Setup::new(game.walking(), journey, rules);
        let field = |case| Field::from(Planner::with(|planner| planner.costs_to_goal(case, rules.movement())));
        let fields: Vec<Field> = setup.cases.iter().take(GOALS_OF_A_CROWD).map(field).collect();
        for agent in fields.len()..setup.cases.len() {
            setup.cases[agent].goal = setup.cases[agent % fields.len()].goal;
        }
        setup.turns = setup.turns.min(moves);
        CrowdSprint::new(setup, &fields)
    };
    journeys.par_iter().take(games).map(sprint).collect()
}

fn mean_cells(cases: &[Case]) -> usize {
    cases.iter().map(|case| case.map.padded().len()).sum::<usize>() / cases.len()
}

/// Sprints from random cells toward the goals of some of the journeys.
fn sprints(journeys: &[Case], source: &Source, settings: &Settings, era: u64) -> Vec<(Case, Field)> {
    let cells = mean_cells(journeys);
    let goals = (settings.training_cases / SPRINTS_PER_GOAL).min(FIELD_CELLS / cells).max(2).min(journeys.len());
    let each = settings.training_cases.div_ceil(goals);
    let toward = |number: usize| {
        let journey = &journeys[number * (journeys.len() / goals) + number % (journeys.len() / goals)];
        let field = Field::from(Planner::with(|planner| planner.costs_to_goal(journey, settings.movement)));
        let map = &journey.map;
        let is_start = |at: &Position| field[map.index(*at)] < NO_ROUTE && at.distance(journey.goal) >= SHORTEST_SPRINT;
        let starts: Vec<Position> = map.positions().filter(is_start).chain([journey.start]).collect();
        let random = &mut seed::stream(settings.seed, Purpose::Pool, &[era, number as u64]);
        let anywhere = |random: &mut Random| *pick(&starts, random);
        let mut start = || {
            if source.is_own() { of_any_length(anywhere, |at| field[map.index(at)], random) } else { anywhere(random) }
        };
        let drawn = (0..8 * each).map(|_| journey.between(start(), journey.goal));
        let allowed = drawn.filter(|case| source.may_train_on(case)).chain(std::iter::repeat(journey.clone()));
        allowed.take(each).map(|case| (case, field.clone())).collect::<Vec<_>>()
    };
    let by_goal: Vec<Vec<(Case, Field)>> = (0..goals).into_par_iter().map(toward).collect();
    let in_turn = |few: &[Vec<(Case, Field)>]| {
        (0..each).flat_map(|turn| few.iter().map(move |all| all[turn].clone())).collect::<Vec<_>>()
    };
    by_goal.chunks(GOALS_AT_ONCE).flat_map(in_turn).collect()
}
