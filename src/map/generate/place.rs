//! Placing things on a map.

use rand::RngExt;

use crate::map::{Cell, Map, Position, Size};
use crate::seed::Random;

/// Any cell of a map of this size.
pub(crate) fn anywhere(size: Size, random: &mut Random) -> Position {
    Position::new(random.random_range(0..size.width as i32), random.random_range(0..size.height as i32))
}

/// Fills a rectangle, as far as it is on the map.
pub(super) fn fill(map: &mut Map, corner: Position, width: i32, height: i32, cell: Cell) {
    for y in 0..height {
        for x in 0..width {
            map.set(Position::new(corner.x + x, corner.y + y), cell);
        }
    }
}

/// How many things to place, given the range that suits a map of the default size.
pub(super) fn scaled(range: std::ops::RangeInclusive<usize>, size: Size, random: &mut Random) -> usize {
    (random.random_range(range) * size.cells()).div_ceil(Size::DEFAULT.cells())
}
