//! Thin walls that wind from post to post and never close a loop, so that every alley has another way round.

use rand::RngExt;

use super::anywhere;
use crate::map::{Cell, Heading, Map, Position, Size};
use crate::seed::{Random, pick};

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    let mut map = Map::of_size(size, |_| Cell::OPEN);
    let mut wanted = (random.random_range(0.15..0.4) * size.cells() as f64) as usize;
    for _ in 0..size.cells() {
        let spot = anywhere(size, random);
        let post = Position::new(spot.x | 1, spot.y | 1);
        if wanted > 0 && map.is_open(post) {
            wanted = wanted.saturating_sub(build_wall(&mut map, post, random));
        }
    }
    map
}

/// Returns how many cells it has. Now and then it ends against the edge.
fn build_wall(map: &mut Map, mut post: Position, random: &mut Random) -> usize {
    let mut cells = vec![post];
    let mut heading = *pick(&Heading::ALL, random);
    for _ in 0..random.random_range(2..9) {
        let (between, next) = (post.step(heading), post.step(heading).step(heading));
        if !map.contains(next) {
            cells.extend(Some(between).filter(|&at| map.contains(at) && random.random_bool(0.25)));
            break;
        }
        let is_free = map.is_open(next) && !cells.contains(&next);
        if is_free {
            cells.extend([between, next]);
            post = next;
        }
        if !is_free || random.random_bool(0.3) {
            heading = *pick(&Heading::ALL, random);
        }
    }
    for &at in &cells {
        map.set(at, Cell::WALL);
    }
    cells.len()
}
