//! A trail of food like the Santa Fe trail: it leaves the top left corner eastward, keeps clear of itself, and has more
//! and more gaps.

use rand::RngExt;

use crate::map::{Cell, Heading, Map, Position, Size, Terrain};
use crate::seed::Random;

/// The Santa Fe trail runs over one cell in seven, and no gap in it is longer than three cells.
const CELLS_PER_STEP: usize = 7;
const LONGEST_GAP: usize = 3;

pub(super) fn map(size: Size, random: &mut Random) -> (Map, Option<(Position, Position)>) {
    let mut map = Map::of_size(size, |_| Cell::OPEN);
    let tries = std::iter::repeat_with(|| course(size, random)).take(12);
    let course = tries.max_by_key(Vec::len).unwrap_or_default();
    let mut gap = 0;
    for (step, &at) in course.iter().enumerate().take(course.len() - 1).skip(1) {
        let is_left_out = gap < LONGEST_GAP && random.random_bool(0.15 + 0.5 * step as f64 / course.len() as f64);
        gap = if is_left_out { gap + 1 } else { 0 };
        map.set(at, if is_left_out { Cell::OPEN } else { Cell::FOOD });
    }
    let with_food = Terrain::default().with_food().ok().and_then(|terrain| map.repriced(&terrain));
    (with_food.unwrap_or(map), Some((course[0], course[course.len() - 1])).filter(|_| course.len() > 1))
}

/// Straight runs, with a turn after each. It ends early if it has shut itself in.
fn course(size: Size, random: &mut Random) -> Vec<Position> {
    let mut course = vec![Position::default()];
    let mut steps = vec![0; size.padded_cells()];
    let (mut heading, mut run) = (Heading::East, random.random_range(3..8));
    while course.len() <= size.cells() / CELLS_PER_STEP {
        let here = course[course.len() - 1];
        steps[size.index(here)] = course.len();
        let is_old =
            |at: Position| size.contains(at) && (1..course.len().saturating_sub(4)).contains(&steps[size.index(at)]);
        let is_free = |&heading: &Heading| {
            let next = here.step(heading);
            let around = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| Position::new(next.x + dx, next.y + dy)));
            size.contains(next) && steps[size.index(next)] == 0 && !around.into_iter().any(is_old)
        };
        let turned = if random.random() { heading.left() } else { heading.right() };
        let choices = if run > 0 { [heading, turned, turned.back()] } else { [turned, turned.back(), heading] };
        let Some(chosen) = choices.into_iter().find(is_free) else { break };
        run = if chosen == heading { run.max(1) - 1 } else { random.random_range(3..11) };
        heading = chosen;
        course.push(here.step(heading));
    }
    course
}
