//! A game of any task, played to its end for the page to show.

use serde::Deserialize;
use serde_json::{Value, json};

use super::course::Course;
use super::walks::Task;
use crate::error::Result;
use crate::map::Position;
use crate::seed::DEFAULT_SEED;
use crate::study::{Record, Walker};
use crate::task::{BuiltInTask, Game, Setup, Terms};

/// The most cells of all paths together that the page is sent.
const MOST_STEPS: usize = 1 << 20;

#[derive(Deserialize)]
pub(super) struct Replay {
    #[serde(flatten)]
    task: Task,
    game: (BuiltInTask, Terms),
}

pub(super) fn game(&Replay { ref task, game: (kind, terms) }: &Replay) -> Result<Value> {
    let Course { programs, case, rules, .. } = task.course()?;
    kind.check_words(&programs[0].name, &programs[0].program)?;
    let game = Game::of_terms(kind, terms, DEFAULT_SEED)?;
    let mut setup = Setup::new(game, &case, rules);
    setup.turns = setup.turns.min((MOST_STEPS / setup.cases.len()) as u32);
    let Record { paths, route, turns, verdict, .. } =
        Record::of(&Walker::program(&programs[0], task.guard), game, &setup)?;
    let has_goals = kind.is_journey() && route.is_empty();
    let goals: Vec<Position> = setup.cases.iter().filter(|_| has_goals).map(|case| case.goal).collect();
    Ok(
        json!({ "paths": paths, "route": route, "goals": goals, "food": *setup.food, "turns": turns, "verdict": verdict }),
    )
}
