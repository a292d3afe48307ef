//! Open ground with long walls, some straight and some ragged, as in the levels of role-playing games.

use rand::RngExt;

use super::{anywhere, fill, ground, scaled};
use crate::map::{Cell, Map, Size};
use crate::seed::{Random, pick};

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    let mut map = ground::level_floor(size, random);
    let span = size.width.midpoint(size.height) as i32;
    let (raggedness, thickest) = (*pick(&[0.0, 0.0, 0.2, 0.5], random), random.random_range(1..=5));
    // Walls grow with the map, so their number follows its side and not its area.
    for _ in 0..(random.random_range(3..=6) * span + 39) / 40 {
        let (mut at, mut heading) = (anywhere(size, random), random.random_range(0..4));
        let thickness = random.random_range(1..=thickest);
        for _ in 0..random.random_range(1..=3) {
            let turned = (heading + *pick(&[1, 3], random)) % 4;
            for _ in 0..random.random_range(span / 6..=span / 2) {
                fill(&mut map, at, thickness, thickness, Cell::WALL);
                at = at.neighbours()[if random.random_bool(raggedness) { turned } else { heading }];
            }
            heading = turned;
        }
    }
    for _ in 0..scaled(0..=6, size, random) {
        let (width, height) = (random.random_range(1..=4), random.random_range(1..=4));
        fill(&mut map, anywhere(size, random), width, height, Cell::WALL);
    }
    map
}
