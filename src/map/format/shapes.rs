//! Which cells a shape covers, and the limit on the work that one file may ask for.
//!
//! There is one rule for every editor's shapes. An area covers each cell that it reaches more than a tenth of the way
//! into, because a shape drawn by hand overshoots a little. A line covers each cell that it passes through, and one on
//! the border of two cells counts for the right or the lower one. So a thin wall never disappears.

use std::cell::Cell;
use std::ops::Range;

use crate::error::{Error, Result};
use crate::map::Position;

const SLACK: f64 = 0.1;
/// Sixteen layers of the largest map.
const MOST_STEPS: usize = 1 << 28;
const RECORD_BYTES: usize = 128;

/// Across and down.
pub(super) type Point = [f64; 2];

pub(super) fn sum(first: Point, second: Point) -> Point {
    [first[0] + second[0], first[1] + second[1]]
}

/// The work that one file has asked for so far. Each tile, edge of a shape, and byte that is read or kept is a step.
#[derive(Default)]
pub(super) struct Budget(Cell<usize>);

impl Budget {
    pub fn spend(&self, steps: usize) -> Result<()> {
        if steps > MOST_STEPS - self.0.get() {
            return Err(Error::input(format!("reading this is over the limit of {MOST_STEPS} steps"))
                .with_help("merge or remove layers, shapes, tags and properties"));
        }
        self.0.set(self.0.get() + steps);
        Ok(())
    }

    pub fn spend_on_each(&self, count: usize, steps: usize) -> Result<()> {
        self.spend(count.saturating_mul(steps))
    }

    /// For points or cells that stay in memory, which count by their bytes.
    pub fn keep(&self, points: usize) -> Result<()> {
        self.spend_on_each(points, size_of::<Point>())
    }

    pub fn keep_text(&self, bytes: usize) -> Result<()> {
        self.spend(size_of::<String>() + bytes)
    }

    /// For what is known of one tile, object or property.
    pub fn keep_record(&self) -> Result<()> {
        self.spend(RECORD_BYTES)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub points: Vec<Point>,
    /// If not, it is a line through the points.
    pub is_filled: bool,
}

impl Shape {
    /// From 0,0.
    pub fn rectangle([width, height]: Point) -> Self {
        Self { points: vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]], is_filled: true }
    }

    /// The one that fits that rectangle.
    pub fn ellipse(size: Point) -> Self {
        Self::rounded(size, size.map(|side| side / 2.0))
    }

    /// That rectangle, with a half circle at each of its shorter sides.
    pub fn capsule(size @ [width, height]: Point) -> Self {
        let radius = width.abs().min(height.abs()) / 2.0;
        Self::rounded(size, size.map(|side| radius.copysign(side)))
    }

    /// A rectangle whose corners are the quarters of an ellipse with these radii.
    fn rounded(size: Point, radii: Point) -> Self {
        const EDGES_OF_A_CORNER: u32 = 32;
        let mut points = Vec::new();
        for (quarter, corner) in (0..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
            let centre = [0, 1].map(|axis| size[axis] / 2.0 + corner[axis] * (size[axis] / 2.0 - radii[axis]));
            for step in 0..=EDGES_OF_A_CORNER {
                let turns = f64::from(quarter) + f64::from(step) / f64::from(EDGES_OF_A_CORNER);
                let (down, across) = libm::sincos(std::f64::consts::FRAC_PI_2 * turns);
                points.push(sum(centre, [radii[0] * across, radii[1] * down]));
            }
        }
        Self { points, is_filled: true }
    }

    pub fn point(at: Point) -> Self {
        Self { points: vec![at, at], is_filled: false }
    }

    pub fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        Self { points: self.points.iter().map(|&point| to(point).map(rounded)).collect(), is_filled: self.is_filled }
    }

    /// The cell at the middle of the rectangle around it.
    pub fn middle(&self) -> Position {
        let [x, y] = [0, 1].map(|axis| self.extent(axis)).map(|(low, high)| low.midpoint(high).floor() as i32);
        Position::new(x, y)
    }

    /// Visits the covered cells that lie in these columns and rows, some more than once. Its points are in cells.
    pub fn cover(&self, within: &[Range<i32>; 2], budget: &Budget, mut visit: impl FnMut(Position)) -> Result<()> {
        let mut run = |columns: Range<i32>, y: i32| {
            let columns = overlap(columns, &within[0]);
            budget.spend(1 + columns.len()).map(|()| columns.for_each(|x| visit(Position::new(x, y))))
        };
        budget.spend(self.points.len())?;
        let half_thickness = if self.is_filled { self.area() / self.edges().map(length).sum::<f64>() } else { 0.0 };
        if half_thickness.is_nan() || half_thickness < 1e-6 {
            let is_point = self.edges().all(|edge| length(edge) == 0.0);
            for edge in self.edges().filter(|&edge| is_point || length(edge) > 0.0).map(shortened) {
                for y in overlap(passed(edge[0][1], edge[1][1]), &within[1]) {
                    let (left, right) = across(edge, f64::from(y), f64::from(y) + 1.0).unwrap_or_default();
                    run(passed(left, right), y)?;
                }
            }
        }
        if !self.is_filled {
            return Ok(());
        }
        // The arm of a concave shape may be as thin as its shortest edge.
        let edges = self.edges().map(length).filter(|&length| length > 0.0);
        let thinnest = if self.is_convex() {
            half_thickness
        } else {
            edges.fold(half_thickness, |least, edge| least.min(edge / 4.0))
        };
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| self.extent(axis));
        let [slack_across, slack_down] = [right - left, bottom - top].map(|side| SLACK.min(side / 4.0).min(thinnest));
        for y in overlap(reached(top, bottom, slack_down), &within[1]) {
            budget.spend(self.points.len())?;
            let (row, mut crossings) = (f64::from(y), Vec::new());
            for edge in self.edges() {
                if let Some((left, right)) = across(edge, row + slack_down, row + 1.0 - slack_down) {
                    run(reached(left, right, slack_across), y)?;
                }
                crossings.extend(((edge[0][1] < row + 0.5) != (edge[1][1] < row + 0.5)).then(|| x_at(edge, row + 0.5)));
            }
            crossings.sort_by(f64::total_cmp);
            for &[enters, leaves] in crossings.as_chunks().0 {
                run(reached(enters, leaves, slack_across), y)?;
            }
        }
        Ok(())
    }

    fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let closing = self.points.first().filter(|_| self.is_filled);
        self.points.iter().zip(self.points.iter().skip(1).chain(closing)).map(|(&from, &to)| [from, to])
    }

    pub fn extent(&self, axis: usize) -> (f64, f64) {
        let widen = |(low, high): (f64, f64), point: &Point| (low.min(point[axis]), high.max(point[axis]));
        self.points.iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
    }

    fn is_convex(&self) -> bool {
        let turn =
            |([a, b], [_, c]): ([Point; 2], [Point; 2])| (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
        let turns = || self.edges().zip(self.edges().skip(1).chain(self.edges().take(1))).map(turn);
        turns().all(|turn| turn > -1e-5) || turns().all(|turn| turn < 1e-5)
    }

    fn area(&self) -> f64 {
        self.edges().map(|[from, to]| from[0] * to[1] - from[1] * to[0]).sum::<f64>().abs() / 2.0
    }
}

/// Keeps the errors of arithmetic from moving a point just across a cell's border.
fn rounded(along: f64) -> f64 {
    (along * 1e6).round() / 1e6
}

fn overlap(range: Range<i32>, limits: &Range<i32>) -> Range<i32> {
    range.start.max(limits.start)..range.end.min(limits.end)
}

/// The columns or rows that a stretch reaches further than `slack` into.
fn reached(from: f64, to: f64, slack: f64) -> Range<i32> {
    (from + slack).floor() as i32..(to - slack).ceil() as i32
}

/// The columns or rows that a line passes through, which are at least one.
fn passed(from: f64, to: f64) -> Range<i32> {
    let (from, to) = (rounded(from), rounded(to));
    let first = from.min(to).floor() as i32;
    first..(from.max(to).ceil() as i32).max(first.saturating_add(1))
}

fn length([from, to]: [Point; 2]) -> f64 {
    libm::hypot(to[0] - from[0], to[1] - from[1])
}

/// The edge without the ends by which it may overshoot.
fn shortened(edge @ [from, to]: [Point; 2]) -> [Point; 2] {
    let share = (SLACK / length(edge)).min(0.25);
    [share, 1.0 - share].map(|share| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])))
}

fn x_at([from, to]: [Point; 2], y: f64) -> f64 {
    from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1])
}

/// The left and right ends of the part of an edge that lies between two heights.
fn across(edge @ [from, to]: [Point; 2], top: f64, bottom: f64) -> Option<(f64, f64)> {
    let x_of =
        |end: Point| if (top..=bottom).contains(&end[1]) { end[0] } else { x_at(edge, end[1].clamp(top, bottom)) };
    let is_between = from[1].max(to[1]) >= top && from[1].min(to[1]) <= bottom;
    is_between.then(|| (x_of(from), x_of(to))).map(|(one, other)| (one.min(other), one.max(other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(shape: &Shape) -> String {
        let mut rows = [[b'.'; 4]; 4];
        shape.cover(&[0..4, 0..4], &Budget::default(), |at| rows[at.y as usize][at.x as usize] = b'X').unwrap();
        String::from_utf8(rows.join(&b'/')).unwrap()
    }

    #[test]
    fn an_area_covers_the_cells_that_it_reaches_well_into() {
        let at = |x: f64, y: f64, size| Shape::rectangle(size).moved(|point| [point[0] + x, point[1] + y]);
        assert_eq!(drawn(&at(0.95, 0.95, [2.1, 1.1])), "..../.XX./..../....");
        assert_eq!(drawn(&at(0.8, 1.0, [0.9, 1.0])), "..../XX../..../....");
        assert_eq!(drawn(&at(1.0, 0.0, [0.02, 2.0])), ".X../.X../..../....");
        assert_eq!(drawn(&at(-1e9, 3.0, [2e9, 1e9])), "..../..../..../XXXX");
        assert_eq!(drawn(&Shape::ellipse([8.0, 8.0]).moved(|[x, y]| [x - 4.0, y - 4.0])), "XXXX/XXXX/XXXX/XXX.");
        let triangle = Shape { points: vec![[0.0, 0.0], [4.0, 4.0], [0.0, 4.0]], is_filled: true };
        assert_eq!(drawn(&triangle), "X.../XX../XXX./XXXX");
        let corners =
            vec![[0.0, 0.0], [1.0, 0.0], [1.0, 2.0], [3.0, 2.0], [3.0, 0.0], [4.0, 0.0], [4.0, 3.0], [0.0, 3.0]];
        assert_eq!(drawn(&Shape { points: corners, is_filled: true }), "X..X/X..X/XXXX/....");
        let corners =
            vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [4.0, 1.0], [4.0, 1.06], [1.0, 1.06], [1.0, 3.0], [0.0, 3.0]];
        assert_eq!(drawn(&Shape { points: corners, is_filled: true }), "X.../XXXX/X.../....");
    }

    #[test]
    fn a_line_covers_the_cells_that_it_passes_through() {
        let line = |points: &[Point]| drawn(&Shape { points: points.to_vec(), is_filled: false });
        assert_eq!(line(&[[1.0, 0.0], [1.0, 3.0], [3.05, 3.0]]), ".X../.X../.X../.XX.");
        assert_eq!(line(&[[0.0, 0.25], [4.0, 2.25]]), "XX../.XXX/...X/....");
        assert_eq!([line(&[[0.0, 0.0], [3.0, 3.0]]), line(&[[3.0, 3.0], [0.0, 0.0]])], ["X.../.X../..X./...."; 2]);
        assert_eq!(drawn(&Shape::rectangle([3.0, 0.0])), "XXX./..../..../....");
        assert_eq!(drawn(&Shape::point([2.0, 1.5])), "..../..X./..../....");
    }
}
