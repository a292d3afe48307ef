//! Which cells a walker sees.

use super::{Cell, Heading, Movement, Position};

#[derive(Clone, Copy)]
pub(crate) enum Sight {
    /// So many cells along each way that it can step, up to the first wall.
    Lines(usize),
    /// Its neighbours, and every cell within this radius that no wall hides.
    Field(usize),
}

impl Sight {
    pub const NEIGHBOURS: Self = Self::Lines(1);

    pub fn scan(
        self,
        cell: impl Fn(Position) -> Cell,
        from: Position,
        movement: Movement,
        mut see: impl FnMut(Position, Cell),
    ) {
        let length = if let Self::Lines(length) = self { length } else { 1 };
        for way in movement.ways() {
            let next = |&at: &Position| cell(at).is_open().then(|| way.from(at));
            std::iter::successors(Some(way.from(from)), next).take(length).for_each(|at| see(at, cell(at)));
        }
        if let Self::Field(radius) = self {
            for heading in Heading::ALL {
                cast_shadows(&cell, from, heading, radius as i32, &mut see);
            }
        }
    }
}

/// A line from the viewer: so many cells to the side, over so many ahead.
type Slope = (i32, i32);

/// Symmetric shadowcasting over the quarter of the view that lies around one heading. An open cell is seen if
/// the line to its centre is clear, and a wall if any part of it is lit.
fn cast_shadows(
    cell: &impl Fn(Position) -> Cell,
    from: Position,
    heading: Heading,
    radius: i32,
    see: &mut impl FnMut(Position, Cell),
) {
    let (dx, dy) = heading.delta();
    // Each row that is still to be scanned: its depth, and the slopes between which it is lit.
    let mut rows: Vec<(i32, Slope, Slope)> = vec![(1, (-1, 1), (1, 1))];
    while let Some((depth, mut left, right)) = rows.pop() {
        let first = (2 * depth * left.0 + left.1).div_euclid(2 * left.1);
        let last = -(right.1 - 2 * depth * right.0).div_euclid(2 * right.1);
        let mut was_open = None;
        for side in first..=last {
            let at = Position::new(from.x + depth * dx - side * dy, from.y + depth * dy + side * dx);
            let (is_open, near_edge) = (cell(at).is_open(), (2 * side - 1, 2 * depth));
            let is_centre_lit = side * left.1 >= depth * left.0 && side * right.1 <= depth * right.0;
            if (is_centre_lit || !is_open) && depth * depth + side * side <= radius * radius {
                see(at, cell(at));
            }
            match (was_open.replace(is_open), is_open) {
                (Some(false), true) => left = near_edge,
                (Some(true), false) if depth < radius => rows.push((depth + 1, left, near_edge)),
                _ => {}
            }
        }
        if was_open == Some(true) && depth < radius {
            rows.push((depth + 1, left, right));
        }
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::map::{Family, Map, Size};

    fn seen(map: &Map, from: Position, radius: usize) -> FxHashSet<Position> {
        let mut seen = FxHashSet::default();
        Sight::Field(radius).scan(|at| map.cell(at), from, Movement::Four, |at, _| _ = seen.insert(at));
        seen
    }

    #[test]
    fn a_field_of_view_is_a_disc_less_what_walls_hide() {
        let (mut map, middle) = (Map::new(21, 21, Cell::OPEN).unwrap(), Position::new(10, 10));
        assert_eq!(seen(&map, middle, 5).len(), 80);
        map.set(Position::new(12, 10), Cell::WALL);
        let hidden: Vec<_> = map.positions().filter(|&at| at != middle && at.beeline(middle) <= 25).collect();
        let hidden: Vec<_> = hidden.into_iter().filter(|at| !seen(&map, middle, 5).contains(at)).collect();
        assert_eq!(hidden, [13, 14, 15].map(|x| Position::new(x, 10)));
    }

    #[test]
    fn an_open_cell_sees_those_that_see_it() {
        let case = Family::Scatter.generate(Size::new(14, 14).unwrap(), 1);
        for from in case.map.open_positions() {
            let open = seen(&case.map, from, 6).into_iter().filter(|&at| case.map.is_open(at));
            open.for_each(|at| assert!(seen(&case.map, at, 6).contains(&from), "{from} sees {at}"));
        }
    }
}
