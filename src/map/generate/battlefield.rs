//! Open country: grass, woods and rocks, a river that roads bridge, and round enemy camps.

use rand::RngExt;

use super::terrain::river;
use super::{anywhere, fill, ground, scaled};
use crate::map::{Cell, Map, Position, Size};
use crate::seed::Random;

const ROAD: Cell = Cell::OPEN;
const GRASS: Cell = Cell::ground(1);
const WOOD: Cell = Cell::ground(4);

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    let [woods, rocks] = [(); 2].map(|()| ground::hills(size, random));
    let mut map = Map::of_size(size, |at| match (woods.cell(at).penalty(), rocks.cell(at).penalty()) {
        (_, Some(8..)) => Cell::WALL,
        (Some(5..), _) => WOOD,
        _ => GRASS,
    });
    for _ in 0..size.width.max(size.height).div_ceil(80) {
        river(&mut map, random);
    }
    for _ in 0..random.random_range(1..=2) * size.width.max(size.height).div_ceil(60) {
        road(&mut map, random);
    }
    for _ in 0..scaled(1..=3, size, random) {
        camp(&mut map, anywhere(size, random), random.random_range(2..=6));
    }
    map
}

/// From one edge to the opposite one, bending now and then.
fn road(map: &mut Map, random: &mut Random) {
    let southward = random.random_bool(0.5);
    let (length, span) = if southward { (map.height(), map.width()) } else { (map.width(), map.height()) };
    let mut across = random.random_range(0..span as i32);
    let mut slope = 0;
    for along in 0..length as i32 {
        if along % 8 == 0 {
            slope = random.random_range(-1..=1);
        }
        across = (across + slope).clamp(0, span as i32 - 1);
        fill(map, if southward { Position::new(across, along) } else { Position::new(along, across) }, 2, 2, ROAD);
    }
}

fn camp(map: &mut Map, centre: Position, radius: i32) {
    for y in centre.y - radius..=centre.y + radius {
        for x in centre.x - radius..=centre.x + radius {
            let at = Position::new(x, y);
            if map.is_open(at) && at.beeline(centre) <= (radius * radius) as u64 {
                map.set(at, Cell::ENEMY);
            }
        }
    }
}
