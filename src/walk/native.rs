//! What the agent leaves to each language, as the library has it. `export/print` has the others.

use std::ops::{Index, IndexMut};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::runtime::constants::FURTHEST;
use crate::map::{Cell, Map, Position};
use crate::program::formula::Operation;

/// What an agent can look at: a [`Map`], or a closure over a game's own grid.
///
/// Everything outside the level must be [`Cell::WALL`]. A cell with another unit in it may be [`Cell::OCCUPIED`].
pub trait World {
    /// The cell at a position.
    fn cell(&self, at: Position) -> Cell;

    /// The answer to a sense that is defined as `(sense NAME (game))`. Unless you give one, it is no.
    fn answer(&self, _sense: &str) -> bool {
        false
    }
}

impl World for Map {
    fn cell(&self, at: Position) -> Cell {
        Map::cell(self, at)
    }
}

impl<F: Fn(Position) -> Cell> World for F {
    fn cell(&self, at: Position) -> Cell {
        self(at)
    }
}

pub(super) fn cell_at(world: &impl World, x: i32, y: i32) -> Cell {
    world.cell(Position::new(x, y))
}

/// A game's coordinate, as one that the agent can work with.
pub(super) fn coordinate(number: i32) -> i32 {
    number.clamp(-FURTHEST, FURTHEST)
}

/// A game's heading, as one from 0 to 3.
pub(super) fn quarters(heading: usize) -> usize {
    heading % 4
}

/// The product of two numbers of a route.
pub(super) fn scaled(a: i32, b: i32) -> i32 {
    Operation::Times.apply(a, b)
}

/// Whole numbers by their places, from 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct List(Vec<i32>);

pub(crate) type SharedList = Arc<Mutex<List>>;

impl List {
    /// Makes it at least this long, with zeros.
    pub fn reserve(&mut self, length: i32) {
        if self.0.len() < length as usize {
            self.0.resize(length as usize + length as usize / 2, 0);
        }
    }
}

impl Index<i32> for List {
    type Output = i32;

    fn index(&self, at: i32) -> &i32 {
        &self.0[at.cast_unsigned() as usize]
    }
}

impl IndexMut<i32> for List {
    fn index_mut(&mut self, at: i32) -> &mut i32 {
        &mut self.0[at.cast_unsigned() as usize]
    }
}

/// A count for each cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail(FxHashMap<Position, i32>);

impl Trail {
    pub fn get(&self, x: i32, y: i32) -> i32 {
        self.0.get(&Position::new(x, y)).copied().unwrap_or(0)
    }

    pub fn set(&mut self, x: i32, y: i32, count: i32) {
        self.0.insert(Position::new(x, y), count);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn cells(&self) -> usize {
        self.0.len()
    }

    /// The x, y and count of each cell, in an order that does not depend on the hash.
    pub fn numbers(&self) -> Vec<i32> {
        let mut cells: Vec<[i32; 3]> = self.0.iter().map(|(at, &count)| [at.x, at.y, count]).collect();
        cells.sort_unstable();
        cells.concat()
    }
}

macro_rules! return_penalty_of_ground {
    ($cell:ident) => {
        if let (None, Some(penalty)) = ($cell.kind(), $cell.penalty()) {
            return penalty.into();
        }
    };
}

macro_rules! return_state {
    ($agent:ident) => {{
        let cells = (0..$agent.memory_length()).map(|at| $agent.saved_of_memory(at));
        [$agent.write_fields(), cells.collect(), $agent.trail.numbers()].concat()
    }};
}

/// Returns false unless a state is a list of whole numbers. In Rust, its type sees to that.
macro_rules! refuse_other_data {
    ($state:ident) => {};
}

/// Gives an agent another's `cells`, and has it call `join_memory` with its own. It does nothing if those are the same.
macro_rules! borrow_memory {
    ($agent:ident, $other:ident) => {
        $agent.borrow_memory($other)
    };
}

pub(super) use {borrow_memory, refuse_other_data, return_penalty_of_ground, return_state};
