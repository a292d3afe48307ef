//! Mazes: spanning trees of a grid, with a few loops at most.

use rand::RngExt;

use super::{anywhere, fill};
use crate::map::{Cell, Map, Position, Size};
use crate::seed::{Random, pick};

pub(super) fn map(size: Size, random: &mut Random) -> Map {
    // Mostly the classic kind: one cell wide, with one way between any two cells.
    let (corridor, loops) = if random.random_bool(0.8) {
        (1, 0.0)
    } else {
        *pick(&[(1, 0.03), (1, 0.1), (2, 0.0), (2, 0.05), (3, 0.0)], random)
    };
    let style = *pick(&[Style::Winding, Style::Winding, Style::Winding, Style::Branching], random);
    let pitch = corridor + 1;
    let rooms = Size { width: size.width.div_ceil(pitch as usize), height: size.height.div_ceil(pitch as usize) };
    let mut map = Map::of_size(size, |_| Cell::WALL);
    for (room, other) in passages(rooms, style, loops, random) {
        let (width, height) = (corridor + (other.x - room.x) * pitch, corridor + (other.y - room.y) * pitch);
        fill(&mut map, Position::new(room.x * pitch, room.y * pitch), width, height, Cell::OPEN);
    }
    map
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Grown from the newest room: long corridors.
    Winding,
    /// Grown from any room: many short dead ends.
    Branching,
}

/// A random spanning tree of a grid of rooms, and the share `loops` of the other passages. Each
/// passage leads east or south.
pub(super) fn passages(rooms: Size, style: Style, loops: f64, random: &mut Random) -> Vec<(Position, Position)> {
    let first = anywhere(rooms, random);
    let mut parent = vec![None; rooms.padded_cells()];
    parent[rooms.index(first)] = Some(first);
    let (mut growing, mut fresh) = (vec![first], Vec::new());
    while !growing.is_empty() {
        let slot = if style == Style::Winding { growing.len() - 1 } else { random.random_range(0..growing.len()) };
        let room = growing[slot];
        fresh.clear();
        fresh.extend(room.neighbours().into_iter().filter(|&n| rooms.contains(n) && parent[rooms.index(n)].is_none()));
        if fresh.is_empty() {
            growing.swap_remove(slot);
        } else {
            let next = *pick(&fresh, random);
            parent[rooms.index(next)] = Some(room);
            growing.push(next);
        }
    }
    let in_tree = |a, b| parent[rooms.index(a)] == Some(b) || parent[rooms.index(b)] == Some(a);
    let all = rooms.positions().flat_map(|room| [(room, room.neighbours()[0]), (room, room.neighbours()[1])]);
    all.filter(|&(a, b)| rooms.contains(b) && (in_tree(a, b) || random.random_bool(loops))).collect()
}
