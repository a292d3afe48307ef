//! The training cases of one era.

use rayon::prelude::*;

use super::case_set::{CaseSet, Evaluation, Judge};
use super::own_cases::Set;
use super::source::{Source, of_any_length};
use super::trials::Field;
use crate::error::Result;
use crate::gp::Settings;
use crate::map::{Case, NO_ROUTE, Planner, Position};
use crate::program::Program;
use crate::seed::{self, Purpose, pick};
use crate::task::Game;

/// Sprints share a goal, and so its field of true costs, this many at least.
const SPRINTS_PER_GOAL: usize = 8;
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
    /// Where lone agents stand in for a crowd in those, some of the same cases with the crowd.
    pub crowds: Option<CaseSet>,
    /// `None` in a run with no sprints.
    pub sprints: Option<CaseSet>,
}

impl TrainingSet {
    pub fn new(source: &Source, settings: &Settings, judge: &Judge, era: u64) -> Result<Self> {
        let cases = source.draw(Set::Training, settings.training_cases, era)?;
        let moves = settings.sprint * settings.task.rules().screening().sprint;
        let sprints = (moves > 0).then(|| CaseSet::of_sprints(sprints(&cases, source, settings, era), moves, judge));
        let whole = CaseSet::new(&cases[..cases_for(judge.game, cases.len())], judge);
        // A crowd is slow to play, but nothing says what a lone agent's walk is worth to a fitness of the user's.
        Ok(if settings.crowd > 1 && judge.scorer.is_tasks_own {
            Self { era, journeys: CaseSet::without_crowd(&cases, judge), crowds: Some(whole), sprints }
        } else {
            Self { era, journeys: whole, crowds: None, sprints }
        })
    }

    /// A program's figures on whole cases, of the same kind as the validation cases.
    pub fn evaluate(&self, program: &Program) -> Result<Evaluation> {
        self.crowds.as_ref().unwrap_or(&self.journeys).evaluate(program)
    }
}

/// The games of a set that would have so many lone walks. Each agent of a crowd tells something, and is slow to play.
pub(crate) fn cases_for(game: Option<Game>, walks: usize) -> usize {
    game.map_or(walks, |game| (4 * walks / game.crowd).clamp(walks.min(12), walks))
}

/// Sprints from random cells toward the goals of some of the journeys.
fn sprints(journeys: &[Case], source: &Source, settings: &Settings, era: u64) -> Vec<(Case, Field)> {
    let cells = journeys.iter().map(|case| case.map.padded().len()).sum::<usize>() / journeys.len();
    let goals = (settings.training_cases / SPRINTS_PER_GOAL).min(FIELD_CELLS / cells).max(2).min(journeys.len());
    let each = settings.training_cases.div_ceil(goals);
    let toward = |number: usize| {
        let journey = &journeys[number * (journeys.len() / goals) + number % (journeys.len() / goals)];
        let (field, map) =
            (Field::from(Planner::with(|planner| planner.costs_to_goal(journey, settings.movement))), &journey.map);
        let is_start = |at: &Position| field[map.index(*at)] < NO_ROUTE && at.distance(journey.goal) >= SHORTEST_SPRINT;
        let starts = map.positions().filter(is_start).chain([journey.start]);
        let starts: Vec<(Position, u32)> = starts.map(|at| (at, field[map.index(at)])).collect();
        let random = &mut seed::stream(settings.seed, Purpose::Pool, &[era, number as u64]);
        let mut start = || if source.is_own() { of_any_length(&starts, random) } else { pick(&starts, random).0 };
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
