//! U-shaped walls on open ground.

use rand::RngExt;

use super::{anywhere, fill, ground, scaled};
use crate::map::{Cell, Map, Position, Size};
use crate::seed::Random;

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    let mut map = ground::floor(size, random);
    let largest = random.random_range(9..=18);
    for _ in 0..scaled(5..=12, size, random) {
        let (width, height) = (random.random_range(4..=largest), random.random_range(4..=largest));
        let centre = anywhere(size, random);
        let (left, top) = (centre.x - width / 2, centre.y - height / 2);
        let sides = [
            (left, top, width, 1),
            (left, top + height - 1, width, 1),
            (left, top, 1, height),
            (left + width - 1, top, 1, height),
        ];
        let mouth = random.random_range(0..sides.len());
        for (side, (x, y, width, height)) in sides.into_iter().enumerate() {
            if side != mouth {
                fill(&mut map, Position::new(x, y), width, height, Cell::WALL);
            }
        }
    }
    map
}
