//! The ground that walls are put on.

use rand::RngExt;

use crate::map::{Cell, Map, Size};
use crate::seed::Random;

/// Smooth hills of penalty, with plains of 0 between them.
pub(super) fn hills(size: Size, random: &mut Random) -> Map {
    let spacing = random.random_range(5..=14);
    let (plain, peak) = (random.random_range(-7.0..-1.0_f32), random.random_range(8.0..13.0_f32));
    let columns = size.width / spacing + 2;
    let heights: Vec<f32> =
        (0..columns * (size.height / spacing + 2)).map(|_| random.random_range(plain..peak)).collect();
    let between = |along: usize| (along / spacing, (along % spacing) as f32 / spacing as f32);
    let across: Vec<(usize, f32)> = (0..size.width).map(between).collect();
    let down: Vec<(usize, f32)> = (0..size.height).map(between).collect();
    Map::of_size(size, |at| {
        let ((column, x), (row, y)) = (across[at.x as usize], down[at.y as usize]);
        let along = |row: usize| heights[row * columns + column] * (1.0 - x) + heights[row * columns + column + 1] * x;
        Cell::ground((along(row) * (1.0 - y) + along(row + 1) * y) as u8)
    })
}

/// Hills, or now and then the flat floor that most game levels have.
pub(super) fn floor(size: Size, random: &mut Random) -> Map {
    if random.random_bool(0.12) { Map::of_size(size, |_| Cell::OPEN) } else { hills(size, random) }
}

/// The flat floor that most game levels have, or now and then hills.
pub(super) fn level_floor(size: Size, random: &mut Random) -> Map {
    if random.random_bool(0.15) { hills(size, random) } else { Map::of_size(size, |_| Cell::OPEN) }
}
