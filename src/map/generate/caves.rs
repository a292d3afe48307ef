//! Caverns, smoothed out of noise by a cellular automaton.

use rand::RngExt;

use super::ground;
use crate::map::{Cell, Map, Size};
use crate::seed::Random;

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    let floor = ground::floor(size, random);
    let density = random.random_range(0.36..0.48);
    let stride = floor.stride();
    // 1 for rock, inside a border of rock.
    let mut rock = vec![1_u8; size.padded_cells()];
    for at in size.positions() {
        rock[size.index(at)] = random.random_bool(density).into();
    }
    for _ in 0..random.random_range(2..=5) {
        let before = rock.clone();
        for row in 1..=size.height {
            let three = |index: usize| before[index - 1] + before[index] + before[index + 1];
            for (index, cell) in rock.iter_mut().enumerate().skip(row * stride + 1).take(size.width) {
                *cell = (three(index - stride) + three(index) + three(index + stride) >= 5).into();
            }
        }
    }
    Map::of_size(size, |at| if rock[size.index(at)] == 1 { Cell::WALL } else { floor.cell(at) })
}
