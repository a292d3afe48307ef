//! Random penalties with scattered walls.

use rand::RngExt;

use crate::map::{Cell, Map, Size};
use crate::seed::Random;

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    let walls = random.random_range(0.08..0.32);
    let roughest = *crate::seed::pick(&[0, 4, 9, 9, 9, 9, 9, 9], random);
    Map::of_size(size, |_| {
        if random.random_bool(walls) { Cell::WALL } else { Cell::ground(random.random_range(0..=roughest)) }
    })
}
