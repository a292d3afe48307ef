//! Rooms joined by doors: a grid of them, or a dungeon of halls and corridors.

use rand::RngExt;

use super::maze::{Style, passages};
use super::{anywhere, fill, ground, scaled};
use crate::map::{Cell, Map, Position, Size};
use crate::seed::Random;

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    let floor = ground::floor(size, random);
    let plan = if random.random_bool(0.75) { grid(size, random) } else { dungeon(size, random) };
    Map::of_size(size, |at| if plan.is_open(at) { floor.cell(at) } else { Cell::WALL })
}

/// Doors along a spanning tree, so that every room can be reached, and most other doors too.
fn grid(size: Size, random: &mut Random) -> Map {
    let (wide, tall) = (random.random_range(5..=12), random.random_range(5..=12));
    let mut plan =
        Map::of_size(
            size,
            |at| if at.x % wide == wide - 1 || at.y % tall == tall - 1 { Cell::WALL } else { Cell::OPEN },
        );
    let rooms = Size { width: size.width.div_ceil(wide as usize), height: size.height.div_ceil(tall as usize) };
    let (spare_doors, door) = (random.random_range(0.2..1.0), *crate::seed::pick(&[1, 1, 1, 2], random));
    for (room, other) in passages(rooms, Style::Branching, spare_doors, random) {
        let corner = Position::new(room.x * wide, room.y * tall);
        let mut along = |from: i32, wall: i32, edge: usize| from + random.random_range(0..wall.min(edge as i32 - from));
        if other.x > room.x {
            let y = along(corner.y, tall - door, size.height);
            fill(&mut plan, Position::new(corner.x + wide - 1, y), 1, door, Cell::OPEN);
        } else {
            let x = along(corner.x, wide - door, size.width);
            fill(&mut plan, Position::new(x, corner.y + tall - 1), door, 1, Cell::OPEN);
        }
    }
    plan
}

/// Halls cut out of rock, each joined to the nearest earlier one by a bent corridor.
fn dungeon(size: Size, random: &mut Random) -> Map {
    let mut plan = Map::of_size(size, |_| Cell::WALL);
    let (largest, corridor) = (random.random_range(8..=18), random.random_range(1..=3));
    // Sorted by row, the nearest earlier hall is among the last few.
    let mut halls: Vec<Position> = (0..scaled(6..=12, size, random)).map(|_| anywhere(size, random)).collect();
    halls.sort_by_key(|hall| hall.y);
    for (placed, &hall) in halls.iter().enumerate() {
        let (width, height) = (random.random_range(4..=largest), random.random_range(4..=largest));
        fill(&mut plan, Position::new(hall.x - width / 2, hall.y - height / 2), width, height, Cell::OPEN);
        if let Some(&near) = halls[..placed].iter().rev().take(size.width).min_by_key(|near| near.distance(hall)) {
            let (across, down) = ((hall.x - near.x).abs(), hall.y - near.y);
            fill(&mut plan, Position::new(hall.x.min(near.x), near.y), across + corridor, corridor, Cell::OPEN);
            fill(&mut plan, Position::new(hall.x, near.y), corridor, down + 1, Cell::OPEN);
        }
    }
    plan
}
