//! The maze of the path GA's article: a random depth-first route between two border cells, walls on
//! four in seven of the other cells, and six short dead ends off the route.

use rand::RngExt;

use super::anywhere;
use crate::map::{Cell, Map, Position, Size};
use crate::seed::{Random, pick};

pub(super) fn map(size: Size, random: &mut Random) -> (Map, Option<(Position, Position)>) {
    let start = on_border(size, random);
    let mut goal = on_border(size, random);
    while goal == start && size.cells() > 1 {
        goal = on_border(size, random);
    }
    let route = route(size, start, goal, random);
    let mut map = Map::of_size(size, |_| if random.random_ratio(4, 7) { Cell::WALL } else { Cell::OPEN });
    for &at in &route {
        map.set(at, Cell::OPEN);
    }
    for _ in 0..6 {
        let mut at = *pick(&route, random);
        for _ in 0..random.random_range(1..=4) {
            let walls: Vec<_> = at.neighbours().into_iter().filter(|&n| map.contains(n) && !map.is_open(n)).collect();
            if walls.is_empty() {
                break;
            }
            at = *pick(&walls, random);
            map.set(at, Cell::OPEN);
        }
    }
    (map, Some((start, goal)))
}

/// Any row; then any column of the first and last rows, or either end of the others.
fn on_border(size: Size, random: &mut Random) -> Position {
    let at = anywhere(size, random);
    if at.y == 0 || at.y == size.last().y { at } else { Position::new(*pick(&[0, size.last().x], random), at.y) }
}

fn route(size: Size, start: Position, goal: Position, random: &mut Random) -> Vec<Position> {
    let mut seen = vec![false; size.padded_cells()];
    let mut route = vec![start];
    while let Some(&at) = route.last().filter(|&&at| at != goal) {
        seen[size.index(at)] = true;
        let fresh: Vec<_> = at.neighbours().into_iter().filter(|&n| size.contains(n) && !seen[size.index(n)]).collect();
        if fresh.is_empty() {
            route.pop();
        } else {
            route.push(*pick(&fresh, random));
        }
    }
    route
}
