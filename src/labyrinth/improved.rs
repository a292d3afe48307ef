//! The improved mutation. It keeps the labyrinth a tree, and reads the parent's search to aim:
//!
//! 1. It changes the shortest path in one place: a shortcut, or a short random detour.
//! 2. It hangs each room off the path on its shallowest neighbour, in one pass in the parent's order.
//!    That can only bring a room sooner into the search, and never shortens the path.
//!
//! It never scores its own result: the search does, and counts that as an iteration.

use rand::RngExt;

use super::grid::{Labyrinth, Survey};
use crate::seed::{Random, pick};

const UNPLACED: u32 = u32::MAX;

pub(super) fn mutate(labyrinth: &mut Labyrinth, parent: &Survey, random: &mut Random) {
    let path = labyrinth.way_to(labyrinth.goal, parent);
    let change = |_| {
        if random.random_bool(0.1) {
            shortcut(labyrinth, parent, &path, random)
        } else {
            detour(labyrinth, parent, &path, random)
        }
    };
    let path = (0..30).find_map(change).unwrap_or_else(|| path.clone());

    let mut depths = vec![UNPLACED; labyrinth.doors.len()];
    labyrinth.doors.fill(0);
    depths[labyrinth.start] = 0;
    for pair in path.windows(2) {
        hang(labyrinth, &mut depths, pair[1], |room| room == pair[0]);
    }
    // A room's old parent comes before it in this order, so each room has a neighbour to hang on.
    for &room in &parent.order {
        if depths[room as usize] == UNPLACED {
            hang(labyrinth, &mut depths, room as usize, |_| true);
        }
    }
}

/// Opens the way from `room` to the shallowest neighbour that is `allowed`.
fn hang(labyrinth: &mut Labyrinth, depths: &mut [u32], room: usize, allowed: impl Fn(usize) -> bool) {
    let ways = labyrinth.around(room).into_iter().enumerate().filter(|&(_, other)| allowed(other));
    if let Some((way, other)) = ways.min_by_key(|&(_, other)| depths[other]) {
        depths[room] = depths[other] + 1;
        labyrinth.set_open((room, way), true);
    }
}

/// The path, entering one of its rooms from a neighbour that is nearer the start.
fn shortcut(labyrinth: &Labyrinth, parent: &Survey, path: &[usize], random: &mut Random) -> Option<Vec<usize>> {
    let step = random.random_range(0..path.len());
    let from = *pick(&labyrinth.around(path[step]), random);
    if parent.depths[from].saturating_add(1) >= parent.depths[path[step]] {
        return None;
    }
    let mut new = labyrinth.way_to(from, parent);
    new.extend(&path[step..]);
    Some(new)
}

/// The path, with one stretch replaced by a short random walk.
fn detour(labyrinth: &Labyrinth, parent: &Survey, path: &[usize], random: &mut Random) -> Option<Vec<usize>> {
    let leave = random.random_range(0..path.len());
    let mut walk = vec![path[leave]];
    while walk.len() < 8 {
        let room = *pick(&labyrinth.around(walk[walk.len() - 1]), random);
        let depth = parent.depths[room] as usize;
        // Rooms of the border have no depth.
        if parent.depths[room] == UNPLACED || walk.contains(&room) {
            return None;
        }
        if path.get(depth) == Some(&room) {
            if depth < leave {
                walk = [&[room], &walk[1..].iter().rev().copied().collect::<Vec<_>>()[..]].concat();
            }
            let (from, to) = (leave.min(depth), leave.max(depth));
            return (to - from > 1 || walk.len() > 1).then(|| [&path[..from], &walk, &path[to..]].concat());
        }
        walk.push(room);
    }
    None
}
