//! The numbers that formulas read, in hundredths. Each is of the cell in mind.

use super::constants::{CELL_BUSY, CELL_KIND, CELL_PRICE, CELL_RISES, CELL_X, CELL_Y, FAR_CELL, FAR_GOAL};
use super::constants::{CELL_CLOCK, HALF_LIFE, HORIZON, LARGEST_NUMBER, ONE_WHOLE, STEP_X, STEP_Y};
use super::constants::{CELL_LESSON, LONG_SHUT, PRICE_COUNT, PRICE_TOTAL};
use super::fields::Runtime;

impl Runtime {
    /// An unseen cell has the least price that any can have.
    pub(crate) fn read_price(&self) -> i32 {
        self.cells[self.cell_in_mind + CELL_PRICE].max(ONE_WHOLE)
    }

    pub(crate) fn read_seen(&self) -> i32 {
        self.cells[self.cell_in_mind + CELL_PRICE].min(ONE_WHOLE)
    }

    pub(crate) fn read_unseen(&self) -> i32 {
        ONE_WHOLE - self.read_seen()
    }

    pub(crate) fn read_occupied(&self) -> i32 {
        ONE_WHOLE * self.cells[self.cell_in_mind + CELL_BUSY].min(1)
    }

    /// For how many turns it has been seen occupied.
    pub(crate) fn read_still(&self) -> i32 {
        ONE_WHOLE * self.cells[self.cell_in_mind + CELL_BUSY].min(LONG_SHUT)
    }

    pub(crate) fn read_kind(&self, number: i32) -> i32 {
        ONE_WHOLE * i32::from(self.cells[self.cell_in_mind + CELL_KIND] == number)
    }

    /// The walls that it has seen among the cell's four neighbours.
    pub(crate) fn read_walls(&self) -> i32 {
        let x: i32 = self.cells[self.cell_in_mind + CELL_X];
        let y: i32 = self.cells[self.cell_in_mind + CELL_Y];
        let mut count: i32 = 0;
        for way in (0..8).step_by(2) {
            let cell: i32 = self.find_cell(x + STEP_X[way], y + STEP_Y[way]);
            count += i32::from(self.cells[cell + CELL_PRICE] == LARGEST_NUMBER);
        }
        ONE_WHOLE * count
    }

    pub(crate) fn read_visits(&self) -> i32 {
        let x: i32 = self.cells[self.cell_in_mind + CELL_X];
        let y: i32 = self.cells[self.cell_in_mind + CELL_Y];
        ONE_WHOLE * self.trail.get(x, y).min(FAR_CELL)
    }

    pub(crate) fn read_rise(&self) -> i32 {
        if self.cells[self.cell_in_mind + CELL_LESSON] != self.lesson {
            return 0;
        }
        self.cells[self.cell_in_mind + CELL_RISES + self.route_in_mind]
    }

    /// The cost to the goal over open ground.
    pub(crate) fn read_distance(&self) -> i32 {
        self.distance_over(self.columns_to_goal(), self.rows_to_goal())
    }

    pub(crate) fn distance_over(&self, across: i32, down: i32) -> i32 {
        let straight: i32 = (across - down).abs();
        ONE_WHOLE * straight + self.nature.diagonal_price * across.min(down)
    }

    /// The straight line to the goal, to within 2%.
    pub(crate) fn read_beeline(&self) -> i32 {
        self.beeline_over(self.columns_to_goal(), self.rows_to_goal())
    }

    pub(crate) fn beeline_over(&self, across: i32, down: i32) -> i32 {
        let longer: i32 = across.max(down).max(1);
        let shorter: i32 = across.min(down);
        ONE_WHOLE * longer + 43 * shorter * shorter / longer
    }

    pub(crate) fn read_mean_price(&self) -> i32 {
        let prices: i32 = self.cells[PRICE_TOTAL].min(FAR_CELL * ONE_WHOLE);
        let total: i32 = ONE_WHOLE * prices;
        (total / self.cells[PRICE_COUNT].max(1)).max(ONE_WHOLE)
    }

    /// 1 for a cell in sight, less the longer ago it was seen, and 0 for one that never was.
    pub(crate) fn read_fresh(&self) -> i32 {
        let age: i32 = (self.clock - self.cells[self.cell_in_mind + CELL_CLOCK]).abs();
        self.read_seen() * HALF_LIFE / (HALF_LIFE + age)
    }

    /// It falls by 1 with each cell of the straight line from the target.
    pub(crate) fn read_nearness(&self) -> i32 {
        (ONE_WHOLE * HORIZON - self.read_beeline()).max(0)
    }

    /// A goal that is very far off is taken to be nearer, so that no number grows too large to show the way.
    fn columns_to_goal(&self) -> i32 {
        let gap: i32 = (self.goal_x - self.x).min(FAR_GOAL).max(-FAR_GOAL);
        (self.x + gap - self.cells[self.cell_in_mind + CELL_X]).abs().min(FAR_CELL)
    }

    fn rows_to_goal(&self) -> i32 {
        let gap: i32 = (self.goal_y - self.y).min(FAR_GOAL).max(-FAR_GOAL);
        (self.y + gap - self.cells[self.cell_in_mind + CELL_Y]).abs().min(FAR_CELL)
    }
}
