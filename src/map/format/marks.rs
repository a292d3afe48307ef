//! Building a level from symbols, and finding the ends of a maze that marks none.

use super::legend::Symbol;
use crate::error::{Error, Result};
use crate::map::{Cell, Level, Map, Position, Size};

/// A level that is being read.
pub(super) struct Draft {
    pub map: Map,
    pub start: Option<Position>,
    pub goals: Vec<Position>,
}

impl Draft {
    pub fn new(size: Size, fill: Cell) -> Self {
        Self { map: Map::of_size(size, |_| fill), start: None, goals: Vec::new() }
    }

    pub fn put(&mut self, at: Position, symbol: Symbol) -> Result<()> {
        self.map.set(at, if let Symbol::Cell(cell) = symbol { cell } else { Cell::OPEN });
        self.mark(at, symbol)
    }

    /// Lays a cell over what is there, as a higher layer does. Nothing covers a plain wall.
    pub fn cover(&mut self, at: Position, cell: Cell) {
        if self.map.cell(at) != Cell::WALL {
            self.map.set(at, cell);
        }
    }

    /// Notes a start or goal, and leaves the cell as it is.
    pub fn mark(&mut self, at: Position, symbol: Symbol) -> Result<()> {
        match (symbol, self.start) {
            (Symbol::Start, Some(first)) => {
                return Err(Error::input(format!("a second start, at {at}; the first is at {first}"))
                    .with_help("keep one start, or list several cases in a .scen file"));
            }
            (Symbol::Start, None) => self.start = Some(at),
            (Symbol::Goal, _) => self.goals.push(at),
            (Symbol::Cell(_), _) => {}
        }
        Ok(())
    }

    /// Runs from the first gap in the border to the second, if there are exactly two.
    pub fn use_border_gaps(&mut self) {
        if let Some((start, goal)) = border_gaps(&self.map) {
            (self.start, self.goals) = (Some(start), vec![goal]);
        }
    }

    pub fn finish(self) -> Level {
        Level { start: self.start, goals: self.goals, ..Level::new("", self.map) }
    }
}

/// The first cell, in reading order, of each of the border's runs of open cells, if there are two.
pub(super) fn border_gaps(map: &Map) -> Option<(Position, Position)> {
    let Position { x: right, y: bottom } = map.size().last();
    if right == 0 || bottom == 0 {
        return None;
    }
    let mut ring: Vec<Position> = (0..right)
        .map(|x| Position::new(x, 0))
        .chain((0..bottom).map(|y| Position::new(right, y)))
        .chain((1..=right).rev().map(|x| Position::new(x, bottom)))
        .chain((1..=bottom).rev().map(|y| Position::new(0, y)))
        .collect();
    // Begin on a wall, so that no gap is cut in two.
    let wall = ring.iter().position(|&at| !map.is_open(at))?;
    ring.rotate_left(wall);
    let reading_order = |at: &Position| (at.y, at.x);
    let mut gaps: Vec<Position> =
        ring.split(|&at| !map.is_open(at)).filter_map(|gap| gap.iter().copied().min_by_key(reading_order)).collect();
    gaps.sort_by_key(reading_order);
    if let [first, second] = gaps[..] { Some((first, second)) } else { None }
}
