//! Hills with rivers, lakes, buildings and enemy camps.

use rand::RngExt;

use super::{anywhere, fill, ground, scaled};
use crate::map::{Cell, Map, Position, Size};
use crate::seed::Random;

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    let mut map = ground::hills(size, random);
    for _ in 0..random.random_range(0..=2) * size.width.max(size.height).div_ceil(60) {
        river(&mut map, random);
    }
    let mut patches = |count, largest: i32, cell, random: &mut Random| {
        for _ in 0..scaled(count, size, random) {
            let (width, height) = (random.random_range(2..=largest), random.random_range(2..=largest));
            fill(&mut map, anywhere(size, random), width, height, cell);
        }
    };
    patches(0..=2, 5, Cell::WATER, random);
    patches(1..=4, 3, Cell::ENEMY, random);
    let largest = random.random_range(5..=10);
    patches(6..=18, largest, Cell::WALL, random);
    map
}

/// Water from one edge to the opposite one.
pub(super) fn river(map: &mut Map, random: &mut Random) {
    let southward = random.random_bool(0.5);
    let (length, span) = if southward { (map.height(), map.width()) } else { (map.width(), map.height()) };
    let width = random.random_range(1..=3);
    let mut bank = random.random_range(0..span as i32);
    for along in 0..length as i32 {
        bank += random.random_range(-1..=1);
        for across in bank..bank + width {
            map.set(if southward { Position::new(across, along) } else { Position::new(along, across) }, Cell::WATER);
        }
    }
}
