//! The map as it is in the middle of a game.

use crate::map::{Cell, Map, Movement, Position, Way};
use crate::walk::World;

/// What a game has done to one cell.
#[derive(Clone, Copy, Default)]
struct Mark {
    has_agent: bool,
    /// Food has been put here, or has been eaten.
    has_food: Option<bool>,
}

pub(crate) struct Board<'a> {
    pub map: &'a Map,
    pub movement: Movement,
    wraps: bool,
    food: Cell,
    /// One for each padded cell.
    marks: Vec<Mark>,
}

impl<'a> Board<'a> {
    pub(super) fn new(map: &'a Map, movement: Movement, wraps: bool) -> Self {
        Self { map, movement, wraps, food: map.terrain().food(), marks: vec![Mark::default(); map.padded().len()] }
    }

    /// The cell of the map that a position stands for.
    pub fn wrapped(&self, at: Position) -> Position {
        if !self.wraps || self.map.contains(at) {
            return at;
        }
        Position::new(at.x.rem_euclid(self.map.width() as i32), at.y.rem_euclid(self.map.height() as i32))
    }

    pub fn step(&self, from: Position, way: Way) -> Position {
        self.wrapped(way.from(from))
    }

    /// The cells that one step can lead to, over those of the map that `is_open` allows.
    pub fn steps(&self, from: Position, is_open: impl Fn(Position) -> bool) -> impl Iterator<Item = Position> {
        let is_open = move |way| Some(self.step(from, way)).is_some_and(|to| self.map.contains(to) && is_open(to));
        self.movement
            .ways()
            .filter(move |&way| self.movement.allows(way, &is_open))
            .map(move |way| self.step(from, way))
    }

    /// The cells to which an agent may step now.
    pub fn free_steps(&self, from: Position) -> impl Iterator<Item = Position> {
        self.steps(from, |to| self.cell(to).is_open())
    }

    pub fn has_food(&self, at: Position) -> bool {
        self.ground(at).is_same_kind(self.food)
    }

    pub(super) fn set_food(&mut self, at: Position, has_food: bool) {
        self.marks[self.map.index(at)].has_food = Some(has_food);
    }

    pub(super) fn has_agent(&self, at: Position) -> bool {
        self.cell(at) == Cell::OCCUPIED
    }

    pub(super) fn set_agent(&mut self, at: Position, has_agent: bool) {
        self.marks[self.map.index(at)].has_agent = has_agent;
    }

    /// A cell, without any agent that is on it.
    pub fn ground(&self, at: Position) -> Cell {
        self.marked(at).1
    }

    fn marked(&self, at: Position) -> (bool, Cell) {
        let at = self.wrapped(at);
        if !self.map.contains(at) {
            return (false, Cell::WALL);
        }
        let index = self.map.index(at);
        let Mark { has_agent, has_food } = self.marks[index];
        (has_agent, has_food.map_or(self.map.padded()[index], |has_food| if has_food { self.food } else { Cell::OPEN }))
    }
}

impl World for Board<'_> {
    fn cell(&self, at: Position) -> Cell {
        let (has_agent, ground) = self.marked(at);
        if has_agent { Cell::OCCUPIED } else { ground }
    }
}
