//! Drawing a map's cells, and things on them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Cursor;

use base64::Engine;
use rustc_hash::FxHashSet;

use super::svg::{Anchor, Colour, INK, Point, Svg, WHITE};
use crate::map::{Cell, Map, Position, Terrain};

/// Past this many cells, the ground is one embedded bitmap and not a shape for each run of cells.
const MOST_SHAPED_CELLS: usize = 160 * 160;

/// For a user's kinds in turn. They are pale, so that paths show on them.
const KIND_COLOURS: [u32; 6] = [0xfd_e0_47, 0x9b_dc_b0, 0xf7_b2_c4, 0xf9_b8_7a, 0x8f_d8_d8, 0xc9_cb_d6];

/// A kind that cannot be entered has its own colour, darkened toward a wall's.
pub(crate) fn colour_of(cell: Cell, terrain: &Terrain) -> Colour {
    const WALL: Colour = Colour::hex(0x37_41_51);
    let colour = match (cell.kind(), cell.penalty()) {
        (None, None) => return WALL,
        (None, Some(penalty)) => Colour::hex(0xfb_fa_f6).toward(Colour::hex(0xc4_a8_72), f64::from(penalty) / 9.0),
        _ if cell.is_same_kind(Cell::WATER) => Colour::hex(0xb3_dc_f5),
        _ if cell.is_same_kind(Cell::ENEMY) => Colour::hex(0xb0_8f_d0),
        _ => {
            let number = terrain.own_kinds().position(|kind| kind.cell.is_same_kind(cell)).unwrap_or(0);
            Colour::hex(KIND_COLOURS[number % KIND_COLOURS.len()])
        }
    };
    if cell.is_open() { colour } else { colour.toward(WALL, 0.45) }
}

/// The width of one of several paths, and how far it is shifted to lie beside the others, in cells.
pub(super) fn lane(number: usize, count: usize) -> (f64, f64) {
    let (number, count) = (number as f64, count as f64);
    ((0.55 / count).min(0.3), (number - (count - 1.0) / 2.0) * 0.7 / count)
}

/// Where a map lies in a drawing.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub map: &'a Map,
    corner: Point,
    /// The side of a cell.
    pub cell: f64,
}

impl<'a> Frame<'a> {
    /// A frame whose longer side is about `side`. No cell is under half a unit, which is a PNG's pixel.
    pub fn new(map: &'a Map, corner: Point, side: f64) -> Self {
        let cell = (2.0 * side / map.width().max(map.height()) as f64).round().clamp(1.0, 72.0) / 2.0;
        Self { map, corner, cell }
    }

    pub fn right(self) -> f64 {
        self.corner.0 + self.cell * self.map.width() as f64
    }

    pub fn bottom(self) -> f64 {
        self.corner.1 + self.cell * self.map.height() as f64
    }

    pub fn centre(self, at: Position) -> Point {
        (self.corner.0 + self.cell * (f64::from(at.x) + 0.5), self.corner.1 + self.cell * (f64::from(at.y) + 0.5))
    }

    /// Paints every cell.
    pub fn ground(self, svg: &mut Svg, colour: impl Fn(Position) -> Colour) {
        let (width, height, (x, y), cell) = (self.map.width(), self.map.height(), self.corner, self.cell);
        svg.raw(format_args!(r#"<g transform="translate({x} {y}) scale({cell})" shape-rendering="crispEdges">"#));
        if width * height > MOST_SHAPED_CELLS {
            let pixel = |x, y| image::Rgb(colour(Position::new(x as i32, y as i32)).0);
            let mut png = Cursor::new(Vec::new());
            // Encoding into memory has no way to fail.
            _ = image::RgbImage::from_fn(width as u32, height as u32, pixel)
                .write_to(&mut png, image::ImageFormat::Png);
            let data = base64::prelude::BASE64_STANDARD.encode(png.into_inner());
            svg.raw(format_args!(
                r#"<image width="{width}" height="{height}" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>"#
            ));
        } else {
            let mut shapes = BTreeMap::<Colour, String>::new();
            let cells: Vec<(Position, Colour)> = self.map.positions().map(|at| (at, colour(at))).collect();
            for run in cells.chunk_by(|a, b| a.0.y == b.0.y && a.1 == b.1) {
                let (at, fill) = run[0];
                _ = write!(shapes.entry(fill).or_default(), "M{} {}h{2}v1h-{2}z", at.x, at.y, run.len());
            }
            for (fill, path) in &shapes {
                svg.raw(format_args!(r#"<path fill="{fill}" d="{path}"/>"#));
            }
        }
        svg.raw(format_args!(
            r#"<rect width="{width}" height="{height}" fill="none" stroke="{INK}" stroke-width="{:.3}"/></g>"#,
            1.0 / cell
        ));
    }

    /// Draws each step of some paths once, however often it was walked. `shift` moves them, in cells,
    /// so that paths on the same cells lie side by side.
    pub fn paths(self, svg: &mut Svg, paths: &[&[Position]], colour: Colour, width: f64, shift: f64) {
        let mut drawn = FxHashSet::default();
        let steps = paths.iter().flat_map(|path| path.windows(2));
        // A step over a joined edge is left out.
        let steps = steps.filter(|step| step[0].beeline(step[1]) <= 2);
        // A step is known by its middle, and by its slope, since two diagonals cross there.
        let key = |[a, b]: [Position; 2]| (a.x + b.x, a.y + b.y, (a.x - b.x) * (a.y - b.y));
        let fresh = steps.filter(|step| drawn.insert(key([step[0], step[1]])));
        let point = |at| (self.centre(at).0 + shift * self.cell, self.centre(at).1 + shift * self.cell);
        svg.strokes(fresh.map(|step| (point(step[0]), point(step[1]))), colour, (width * self.cell).max(1.2), "");
    }

    /// A letter in a disc, large enough to find on any map.
    pub fn badge(self, svg: &mut Svg, at: Position, letter: &str, colour: Colour) {
        let radius = (0.55 * self.cell).clamp(7.0, 14.0);
        svg.circle(self.centre(at), radius, colour, WHITE);
        svg.text(self.centre(at), letter, 1.4 * radius, WHITE, Anchor::Middle);
    }

    pub fn ends(self, svg: &mut Svg, start: Option<Position>, goals: &[Position]) {
        if let Some(start) = start {
            self.badge(svg, start, "S", INK);
        }
        goals.iter().take(100).for_each(|&goal| self.badge(svg, goal, "G", INK));
    }
}
