//! The kernel's groups that depend on the map alone.
//!
//! Every loop here runs over plain rows of bytes, so that the compiler does it sixteen cells at a time.

use super::groups::{ground, sight};
use crate::map::{Cell, Map};

/// The cells of one pass, whose bytes stay in the processor's first cache.
const RUN: usize = 2048;

/// A byte for each padded cell, with room before and after for looking past the border.
struct Plane {
    bytes: Vec<u8>,
    margin: usize,
}

impl Plane {
    fn of(map: &Map, byte: impl Fn(Cell) -> u8) -> Self {
        let margin = usize::from(sight::WALL_RANGE) * map.stride();
        let mut bytes = vec![0; map.padded().len() + 2 * margin];
        bytes[margin..].iter_mut().zip(map.padded()).for_each(|(slot, &cell)| *slot = byte(cell));
        Self { bytes, margin }
    }

    /// The bytes that lie `offset` away from each of `count` cells.
    fn run(&self, first: usize, count: usize, offset: isize) -> &[u8] {
        &self.bytes[(self.margin + first).wrapping_add_signed(offset)..][..count]
    }
}

/// All ones for a yes.
fn mask(answer: bool) -> u8 {
    u8::from(answer).wrapping_neg()
}

/// Fills in each padded cell's four bytes of `sight`, from the east, and then its four of `ground`.
pub(super) fn precompute(map: &Map, words: &mut [[u16; 4]]) {
    let walls = Plane::of(map, |cell| mask(!cell.is_open()));
    let water = Plane::of(map, |cell| mask(cell.is_same_kind(Cell::WATER)));
    let penalties = Plane::of(map, |cell| cell.penalty().unwrap_or(u8::MAX));
    let prices = Plane::of(map, |cell| {
        if cell == Cell::ENEMY { ground::ENEMY } else { cell.price().unwrap_or(0).min(ground::DEAREST.into()) as u8 }
    });
    let stride = map.stride() as isize;
    let (steps, mut sights, mut grounds) = ([1, stride, -1, -stride], [[0; RUN]; 4], [[0; RUN]; 4]);
    for (words, first) in words.chunks_mut(RUN).zip((0..).step_by(RUN)) {
        let count = words.len().min(RUN);
        for heading in 0..4 {
            let (ahead, right) = (steps[heading], steps[(heading + 1) % 4]);
            let wall = |offset| walls.run(first, count, offset);
            let (wall_1, wall_2, wall_3, wall_4, wall_5) =
                (wall(ahead), wall(2 * ahead), wall(3 * ahead), wall(4 * ahead), wall(5 * ahead));
            let wall_left = wall(-right);
            let wall_right = wall(right);
            let water = |far| water.run(first, count, far * ahead);
            let water_1 = water(1);
            let water_2 = water(2);
            let water_3 = water(3);
            let bytes = &mut sights[heading][..count];
            for at in 0..count {
                let to_wall = (wall_1[at] & 5).max(wall_2[at] & 4).max(wall_3[at] & 3).max(wall_4[at] & 2);
                let beyond = (water_2[at] & 2).max(water_3[at] & 1 & !wall_2[at]) & !wall_1[at];
                bytes[at] = (water_1[at] & 3 | beyond) << sight::WATER
                    | wall_left[at] & 1 << sight::WALL_LEFT
                    | wall_right[at] & 1 << sight::WALL_RIGHT
                    | to_wall.max(wall_5[at] & 1) << sight::WALL
                    | !wall_1[at] & 1 << sight::OPEN;
            }

            let penalty = |offset| penalties.run(first, count, offset);
            let (here, next, left, right) = (penalty(0), penalty(ahead), penalty(-right), penalty(right));
            let (price, bytes) = (prices.run(first, count, ahead), &mut grounds[heading][..count]);
            for at in 0..count {
                // A wall is dearer than any open cell, even one with the highest penalty.
                let cheaper = |side: u8, is_wall: u8| mask(side < next[at]) | wall_1[at] & !is_wall;
                bytes[at] = price[at]
                    | mask(here[at] < next[at]) & !wall_1[at] & 1 << ground::STEEPER
                    | mask(next[at] < here[at]) & 1 << ground::LESS_STEEP
                    | cheaper(left[at], wall_left[at]) & 1 << ground::CHEAPER_LEFT
                    | cheaper(right[at], wall_right[at]) & 1 << ground::CHEAPER_RIGHT;
            }
        }
        for (at, words) in words[..count].iter_mut().enumerate() {
            let word = |bytes: &[[u8; RUN]]| u16::from_le_bytes([bytes[0][at], bytes[1][at]]);
            *words = [word(&sights), word(&sights[2..]), word(&grounds), word(&grounds[2..])];
        }
    }
}
