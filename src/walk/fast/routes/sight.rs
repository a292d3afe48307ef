//! Shadowcasting by bit masks, which sees just what `runtime/sight.rs` does.
//!
//! The edges of the cells cut each quarter of the view into thin wedges, and a bit says whether each is still lit.

use std::hint::select_unpredictable;

use super::beliefs::{Beliefs, Id};
use crate::map::{Cell, Heading, Map, Position};

/// One cell of a quarter of the view.
struct Target {
    /// The wedges in which it is seen if it is open, and those that it covers.
    centre: u64,
    span: u64,
    /// In each quarter, its place from the viewer's: in the padded map, and among the ids.
    offsets: [(i32, i32); 4],
    place: (i32, i32),
}

pub(super) struct Sight {
    /// Row by row, from the nearest.
    rows: Vec<Vec<Target>>,
    /// That of the map which the offsets are for.
    stride: usize,
    /// Room for every target in every quarter.
    news: Vec<(Id, Cell)>,
}

impl Sight {
    /// `None` if there would be more wedges than bits.
    pub fn new(radius: i32, has_diagonals: bool) -> Option<Self> {
        let sides = |depth: i32| {
            let room = (radius * radius - depth * depth).max((has_diagonals && depth == 1).into());
            (-depth..=depth).filter(move |side| side * side <= room)
        };
        // Division is exact to the last place, so equal slopes are equal here.
        let slope = |halves: i32, depth: i32| f64::from(halves) / f64::from(2 * depth);
        let edges = (1..radius)
            .flat_map(|depth| sides(depth).flat_map(move |side| [-1, 1].map(|to| slope(2 * side + to, depth))));
        let mut edges: Vec<f64> = edges.filter(|edge| edge.abs() < 1.0).chain([-1.0, 1.0]).collect();
        edges.sort_by(f64::total_cmp);
        edges.dedup();
        if edges.len() > u64::BITS as usize {
            return None;
        }
        let wedges = |has: &dyn Fn(f64, f64) -> bool| {
            edges.windows(2).rev().fold(0, |bits, wedge| bits << 1 | u64::from(has(wedge[0], wedge[1])))
        };
        let target = |depth, side| Target {
            centre: wedges(&|low, high| (low..=high).contains(&slope(2 * side, depth))),
            span: wedges(&|low, high| low < slope(2 * side + 1, depth) && high > slope(2 * side - 1, depth)),
            offsets: <_>::default(),
            place: (depth, side),
        };
        let rows: Vec<Vec<Target>> =
            (1..=radius).map(|depth| sides(depth).map(|side| target(depth, side)).collect()).collect();
        let news = vec![(Id::of(Position::default()), Cell::WALL); 4 * rows.iter().map(Vec::len).sum::<usize>()];
        Some(Self { rows, stride: 0, news })
    }

    /// The cells in sight that have not been seen before. One on a diagonal may come twice.
    #[inline(never)]
    pub fn news(&mut self, map: &Map, here: Position, beliefs: &Beliefs) -> &[(Id, Cell)] {
        if self.stride != map.stride() {
            self.fit(map.stride());
        }
        let cells = map.padded();
        let index = map.index(here);
        let id = Id::of(here);
        let news = &mut self.news[..];
        let mut count = 0;
        let mut lit = [u64::MAX; 4];
        for row in &self.rows {
            let mut beyond = lit;
            for &Target { centre, span, ref offsets, .. } in row {
                for (quarter, &(in_map, among_ids)) in offsets.iter().enumerate() {
                    // Beyond the border this is some other cell, but there it is dark.
                    let cell = cells[index.wrapping_add_signed(in_map as isize).min(cells.len() - 1)];
                    let covered = select_unpredictable(cell.is_open(), 0, span);
                    beyond[quarter] &= !covered;
                    news[count] = (id.moved(among_ids), cell);
                    let is_lit = lit[quarter] & (centre | covered) != 0;
                    count += usize::from(is_lit & !beliefs.is_seen(id.moved(among_ids)));
                }
            }
            lit = beyond;
        }
        &news[..count]
    }

    fn fit(&mut self, stride: usize) {
        self.stride = stride;
        for Target { offsets, place: (depth, side), .. } in self.rows.iter_mut().flatten() {
            *offsets = Heading::ALL.map(Heading::delta).map(|(dx, dy)| {
                let (across, down) = (*depth * dx - *side * dy, *depth * dy + *side * dx);
                (down * stride as i32 + across, Id::offset((across, down)))
            });
        }
    }
}
