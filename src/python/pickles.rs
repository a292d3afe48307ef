//! Maps and walks as JSON, for `pickle`. It is for passing them between processes, and is no stored format.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::map::{Case, Level, Position, Rules, StoredLevel};
use crate::program::{NamedProgram, Words};
use crate::task::{BuiltInTask, Seat, Setup, Terms, WalkSummary, Walks};
use crate::walk::Look;

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub(super) fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|cause| Error::input(format!("the pickle is from another version: {cause}")))
}

/// A level, with the definitions of its kinds.
#[derive(Serialize, Deserialize)]
pub(super) struct PickledLevel(StoredLevel, String);

impl PickledLevel {
    pub fn of(level: Level) -> Self {
        let kinds = level.map.terrain().defined().iter().map(ToString::to_string).collect();
        Self(StoredLevel(level), kinds)
    }

    pub fn level(self) -> Result<Level> {
        Ok(self.0.0.priced(&self.1.parse::<Words>()?.terrain))
    }
}

#[derive(Serialize, Deserialize)]
struct PickledGame {
    agents: usize,
    terms: Terms,
    turns: u32,
    route: Vec<Position>,
    food: Vec<Position>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PickledWalks {
    programs: Vec<NamedProgram>,
    maps: Vec<PickledLevel>,
    /// Each with the index of its map.
    cases: Vec<(usize, Position, Position)>,
    task: BuiltInTask,
    rules: Rules,
    games: Vec<PickledGame>,
    summaries: Vec<WalkSummary>,
    looks: Option<Vec<Look>>,
}

impl PickledWalks {
    pub fn of(walks: &Walks, programs: Vec<NamedProgram>) -> Self {
        let (mut maps, mut places) = (Vec::new(), FxHashMap::default());
        let mut place = |case: &Case| {
            *places.entry(Arc::as_ptr(&case.map)).or_insert_with(|| {
                maps.push(PickledLevel::of(case.clone().into()));
                maps.len() - 1
            })
        };
        let cases = walks.cases.iter().map(|case| (place(case), case.start, case.goal)).collect();
        let game = |Seat { game, .. }: &Seat| PickledGame {
            agents: game.cases.len(),
            terms: game.terms,
            turns: game.turns,
            route: game.route.to_vec(),
            food: game.food.to_vec(),
        };
        let games =
            walks.seats.iter().flat_map(|seats| seats.iter()).filter(|seat| seat.agent == 0).map(game).collect();
        let (summaries, looks) = (walks.summaries.clone(), walks.looks.get().cloned());
        Self { programs, maps, cases, task: walks.task, rules: walks.rules, games, summaries, looks }
    }

    /// The walks, and the names of their programs.
    pub fn walks(self) -> Result<(Walks, Vec<String>)> {
        let Self { programs, maps, cases, task, rules, games, summaries, looks } = self;
        let maps: Vec<Level> = maps.into_iter().map(PickledLevel::level).collect::<Result<_>>()?;
        let cases: Arc<[Case]> = cases.into_iter().map(|(map, start, goal)| maps[map].between(start, goal)).collect();
        let mut agents = cases.iter().cloned();
        let setup = |PickledGame { agents: count, terms, turns, route, food }| {
            let cases = agents.by_ref().take(count).collect();
            Arc::new(Setup { task: task.rules(), cases, rules, terms, turns, route: route.into(), food: food.into() })
        };
        let games: Vec<Arc<Setup>> = games.into_iter().map(setup).collect();
        let seats = (!games.is_empty()).then(|| Seat::all(&games));
        let (names, programs) = programs.into_iter().map(|named| (named.name, named.program)).unzip();
        let looks = Arc::new(looks.map(Into::into).unwrap_or_default());
        Ok((Walks { programs, cases, task, seats, rules, summaries, looks, onlooker: None }, names))
    }
}
