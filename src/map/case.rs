//! A task for a walker, and the rules that price it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ends::End;
use super::{Cell, Map, Movement, Position, Terrain};
use crate::error::Result;
use crate::limits;

/// A map, with a start and a goal on open cells. Cases share their map, so cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(crate) group: Arc<str>,
    pub(crate) map: Arc<Map>,
    pub(crate) start: Position,
    pub(crate) goal: Position,
    /// All the rows of its scenario, if it is one of several.
    pub(crate) rows: Option<Arc<[(Position, Position)]>>,
}

impl Case {
    /// The task of crossing `map` from `start` to `goal`. There need be no route.
    ///
    /// # Errors
    ///
    /// If either end is on a wall or off the map.
    pub fn new(map: impl Into<Arc<Map>>, start: Position, goal: Position) -> Result<Self> {
        let map = map.into();
        End::Start.check(&map, start)?;
        End::Goal.check(&map, goal)?;
        Ok(Self { group: "map".into(), map, start, goal, rows: None })
    }

    /// Names the family or file that comparisons list this case under.
    #[must_use]
    pub fn in_group(mut self, group: impl Into<Arc<str>>) -> Self {
        self.group = group.into();
        self
    }

    /// The same map with other ends, which must be open.
    pub(crate) fn between(&self, start: Position, goal: Position) -> Self {
        Self { start, goal, rows: None, ..self.clone() }
    }

    /// The case under other prices. An end may then be on a wall, and so have no route.
    pub(crate) fn priced(&self, terrain: &Terrain) -> Self {
        Self { map: self.map.priced(terrain), ..self.clone() }
    }

    /// Some cases under other prices. Those that shared a map still do.
    pub(crate) fn all_priced(cases: &[Self], terrain: &Terrain) -> Vec<Self> {
        let mut maps = rustc_hash::FxHashMap::default();
        let priced = |case: &Self| Self {
            map: maps.entry(Arc::as_ptr(&case.map)).or_insert_with(|| case.map.priced(terrain)).clone(),
            ..case.clone()
        };
        cases.iter().map(priced).collect()
    }

    /// The family or file that the case comes from.
    pub fn group(&self) -> &str {
        &self.group
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Where a walk starts, facing east.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Where it should end.
    pub fn goal(&self) -> Position {
        self.goal
    }

    /// The case with plain ground under its ends, so that its text is just its rows.
    pub(crate) fn with_plain_ends(self) -> Self {
        let mut map = (*self.map).clone();
        for end in [self.start, self.goal] {
            map.set(end, Cell::OPEN);
        }
        Self { map: map.into(), ..self }
    }
}

/// The rules that a user can change: how long a walk may be, what a turn costs, and the movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub(crate) max_moves: Option<u64>,
    pub(crate) turn_cost: u32,
    /// `None` leaves it to the program that walks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) movement: Option<Movement>,
    /// For walkers that have the guard; `None` for its usual patience.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) guard_patience: Option<u32>,
}

impl Rules {
    /// Ends a walk as exhausted on this move. The default is 8 × the map's open cells.
    ///
    /// # Errors
    ///
    /// If `moves` is 0 or over [`limits::MAX_MOVES`].
    pub fn with_max_moves(self, moves: u64) -> Result<Self> {
        Self::new(Some(moves), 0).map(|_| Self { max_moves: Some(moves), ..self })
    }

    /// Prices each quarter turn, for every walker and the optimum alike. The default is 0.
    ///
    /// # Errors
    ///
    /// If `cost` is over [`limits::TURN_COST`].
    pub fn with_turn_cost(self, cost: u32) -> Result<Self> {
        Self::new(None, cost).map(|_| Self { turn_cost: cost, ..self })
    }

    /// Sets the movement, for every walker and the optimum alike. Without this, a program has the movement that it
    /// records, and anything else moves four ways.
    #[must_use]
    pub fn with_movement(self, movement: Movement) -> Self {
        Self { movement: Some(movement), ..self }
    }

    /// Sets how long the guard of a guarded walker waits, as [`Agent::guarded_after`](crate::Agent::guarded_after) does.
    ///
    /// # Errors
    ///
    /// If `patience` is over [`limits::GUARD_PATIENCE`].
    pub fn with_guard_patience(self, patience: u32) -> Result<Self> {
        limits::check("guard-patience", patience, 0..=limits::GUARD_PATIENCE)?;
        Ok(Self { guard_patience: Some(patience), ..self })
    }

    /// The movement of a solver, and of the optimum.
    pub fn movement(self) -> Movement {
        self.movement.unwrap_or_default()
    }

    /// These rules, with this movement unless they have one.
    pub(crate) fn or_movement(self, movement: Movement) -> Self {
        self.with_movement(self.movement.unwrap_or(movement))
    }

    pub(crate) fn new(max_moves: Option<u64>, turn_cost: u32) -> Result<Self> {
        limits::check("max-moves", max_moves.unwrap_or(1), 1..=limits::MAX_MOVES)?;
        limits::check("turn-cost", turn_cost, 0..=limits::TURN_COST)?;
        Ok(Self { max_moves, turn_cost, ..Self::default() })
    }

    /// The move on which a walk on this map is exhausted.
    pub fn max_moves(self, map: &Map) -> u64 {
        self.max_moves.unwrap_or(8 * map.open_cells() as u64)
    }

    /// The price of a quarter turn.
    pub fn turn_cost(self) -> u32 {
        self.turn_cost
    }

    pub(crate) fn cost(self, moves: u64, penalties: u64, turns: u64) -> u64 {
        moves + penalties + turns * u64::from(self.turn_cost)
    }

    /// What a failure on this cell adds to the score: the death penalty, and the distance left.
    pub(crate) fn failure_penalty(self, case: &Case, end: Position) -> u64 {
        let map = case.map();
        let movement = self.movement();
        let dearest_way = movement.ways().map(|way| movement.cost(way, 1).value().ceil() as u32).max();
        let dearest_step = map.price_bound() * dearest_way.unwrap_or(1);
        (u64::from(dearest_step + 2 * self.turn_cost) * self.max_moves(map)).max(20_000)
            + u64::from(end.distance(case.goal))
    }
}
