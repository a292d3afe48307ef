//! Making way. A unit that rests on its target may be what stops another, so it steps aside for one that lingers.
//!
//! It cannot tell that one from a neighbour that rests too, and two such would make way for each other for ever. So it
//! does this only a few times at each goal.

use super::constants::{CELL_BUSY, MOST_YIELDS, NO_WAY, PRESSED_AFTER, STEP_X, STEP_Y, YIELD_TURNS};
use super::fields::{Move, Runtime};
use crate::walk::native::World;

impl Runtime {
    /// A turn on its target, or just after it has left that for another unit.
    pub(super) fn make_way(&mut self, world: &impl World) -> Move {
        self.move_clock();
        let mut pressed: usize = NO_WAY;
        for way in (0..8).step_by(self.nature.stride) {
            let is_clear: bool = self.see_cell(world, self.x + STEP_X[way], self.y + STEP_Y[way], true);
            let cell: i32 = self.find_cell(self.x + STEP_X[way], self.y + STEP_Y[way]);
            let turns: i32 = self.cells[cell + CELL_BUSY];
            let is_following: bool = self.yielding > 0 && turns > 0 && way == (self.last_way + 4) % 8;
            let is_pressed: bool = self.yielding == 0 && turns == PRESSED_AFTER;
            let is_lingering: bool = is_pressed && self.yields < MOST_YIELDS;
            if is_clear && (is_following || is_lingering) {
                pressed = way;
            }
        }
        let mut best: usize = NO_WAY;
        for turn in (2..5).step_by(2) {
            if pressed != NO_WAY && best == NO_WAY {
                best = self.way_aside(world, (pressed + turn) % 8, (pressed + 8 - turn) % 8);
            }
        }
        if best != NO_WAY {
            self.yields += i32::from(self.yielding == 0);
            self.yielding = YIELD_TURNS;
            self.turn_and_step(best);
            return Move::Moved;
        }
        self.yielding = (self.yielding - 1).max(0);
        if self.x == self.target_x && self.y == self.target_y {
            return Move::Arrived;
        }
        Move::Waited
    }
}
