//! Breadth-first search on a board, whose edges may be joined. A game makes many, and each costs only what it reaches.

use super::board::Board;
use crate::map::Position;

#[derive(Default)]
pub(crate) struct Flood {
    /// For each padded cell, one more than the moves to it; 0 if it was not reached.
    counts: Vec<u32>,
    reached: Vec<Position>,
}

impl Flood {
    /// Spreads over the cells that are open, until it comes to another than the first that is wanted.
    pub fn spread(
        &mut self,
        board: &Board<'_>,
        from: Position,
        is_open: impl Fn(Position) -> bool,
        is_wanted: impl Fn(Position) -> bool,
    ) -> Option<Position> {
        let map = board.map;
        self.counts.resize(map.padded().len(), 0);
        self.reached.drain(..).for_each(|at| self.counts[map.index(at)] = 0);
        self.reached.push(from);
        self.counts[map.index(from)] = 1;
        let mut next = 0;
        while let Some(&here) = self.reached.get(next) {
            if next > 0 && is_wanted(here) {
                return Some(here);
            }
            next += 1;
            for to in board.steps(here, &is_open) {
                if self.counts[map.index(to)] == 0 {
                    self.counts[map.index(to)] = self.counts[map.index(here)] + 1;
                    self.reached.push(to);
                }
            }
        }
        None
    }

    /// The cells that it reached, nearest first.
    pub fn reached(&self) -> &[Position] {
        &self.reached
    }

    pub fn moves_to(&self, board: &Board<'_>, at: Position) -> Option<u32> {
        self.counts[board.map.index(at)].checked_sub(1)
    }

    /// From a cell that it reached, the step back toward where it began. Of equal steps it takes the straightest.
    pub fn step_back(&self, board: &Board<'_>, from: Position) -> Position {
        let steps = board.steps(from, |at| self.moves_to(board, at).is_some());
        steps.min_by_key(|&to| (self.moves_to(board, to), to.beeline(self.reached[0]))).unwrap_or(from)
    }

    /// The first step from where it began to a cell that it reached.
    pub fn first_step(&self, board: &Board<'_>, to: Position) -> Position {
        (1..self.moves_to(board, to).unwrap_or(0)).fold(to, |at, _| self.step_back(board, at))
    }
}
