//! An archive: a Pareto front as dots, and a grid of styles as a heat map.

use std::collections::BTreeMap;

use super::Picture;
use super::svg::{Anchor, BLUE, Colour, FAINT, GREY, INK, MARGIN, Point, Svg, WHITE};
use crate::gp::{Archive, Axis, Elite};
use crate::names;

const SIDE: f64 = 440.0;
const LEFT: f64 = 64.0;
const TOP: f64 = 72.0;
const TICKS: usize = 4;

/// From pale yellow for the worst to dark blue for the best, which is as clear in grey.
fn shade(merit: f64) -> Colour {
    let [low, middle, high] = [0xff_f7_bc, 0x41_b6_c4, 0x0c_2c_84].map(Colour::hex);
    if merit < 0.5 { low.toward(middle, 2.0 * merit) } else { middle.toward(high, 2.0 * merit - 1.0) }
}

/// With as many decimals as tell the ticks of a range apart.
fn label(value: f64, [low, high]: [f64; 2]) -> String {
    let decimals = [(20.0, 0), (2.0, 1), (0.2, 2)].iter().find(|step| high - low >= step.0).map_or(3, |step| step.1);
    format!("{value:.decimals$}")
}

/// A place in the plot, as shares of its width and height from the lower left.
fn place(across: f64, up: f64) -> Point {
    (LEFT + SIDE * across, TOP + SIDE * (1.0 - up))
}

impl Picture {
    /// An archive by its test figures. A front shows its first three objectives. A grid shows its first two
    /// behaviours, and in each cell the best quality.
    pub fn of_archive(archive: &Archive) -> Self {
        let kind = if archive.resolution.is_some() { "The best tree of each style" } else { "The Pareto front" };
        let trees = names::count(archive.members.len(), "tree");
        let mut svg = Svg::titled(&format!("{kind}: {trees}"));
        svg.text((MARGIN, 38.0), &format!("On the test cases: {}", archive.test.describe()), 12.0, GREY, Anchor::Start);
        match archive.resolution {
            Some(resolution) => draw_grid(&mut svg, archive, resolution),
            None => draw_front(&mut svg, archive),
        }
        svg.finish(LEFT + SIDE + 110.0, TOP + SIDE + 56.0)
    }
}

fn draw_grid(svg: &mut Svg, Archive { axes, members, .. }: &Archive, resolution: usize) {
    let (step, rows) = (1.0 / resolution as f64, if axes.len() > 2 { resolution } else { 1 });
    // The best come first, and so are drawn last.
    let cell = |elite: &Elite| ((elite.cell[0], elite.cell.get(1).copied().unwrap_or(0)), elite.test_figures[0]);
    let best: BTreeMap<(usize, usize), f64> = members.iter().rev().map(cell).collect();
    for (x, y) in (0..resolution).flat_map(|x| (0..rows).map(move |y| (x, y))) {
        let colour = best.get(&(x, y)).map_or(FAINT.toward(WHITE, 0.5), |&quality| shade(1.0 - axes[0].cost(quality)));
        let size = (SIDE * step - 1.0, SIDE / rows as f64 - 1.0);
        svg.rect(place(x as f64 * step, (y + 1) as f64 / rows as f64), size, colour, 0.0);
    }
    draw_axes(svg, &axes[1], axes.get(2));
    draw_key(svg, &axes[0]);
}

fn draw_front(svg: &mut Svg, Archive { axes, members, .. }: &Archive) {
    // A front may lie in a corner of its ranges.
    let fitted = |(number, axis): (usize, &Axis)| {
        let values = members.iter().map(|elite| elite.test_figures[number]);
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        Axis { range: [low, if high > low { high } else { low + 1.0 }], ..axis.clone() }
    };
    let axes: Vec<Axis> = axes.iter().enumerate().map(fitted).collect();
    let shares = (0..=TICKS).map(|tick| tick as f64 / TICKS as f64);
    svg.strokes(
        shares.flat_map(|at| [(place(at, 0.0), place(at, 1.0)), (place(0.0, at), place(1.0, at))]),
        FAINT,
        1.0,
        "",
    );
    for Elite { test_figures: figures, .. } in members {
        let colour = axes.get(2).map_or(BLUE, |axis| shade(1.0 - axis.cost(figures[2])));
        svg.circle(place(axes[1].share(figures[1]), axes[0].share(figures[0])), 5.0, colour, GREY);
    }
    draw_axes(svg, &axes[1], Some(&axes[0]));
    axes.get(2).inspect(|axis| draw_key(svg, axis));
}

fn ticks(axis: &Axis) -> impl Iterator<Item = (f64, String)> {
    let [low, high] = axis.range;
    (0..=TICKS).map(|tick| tick as f64 / TICKS as f64).map(move |at| (at, label(low + at * (high - low), axis.range)))
}

fn draw_axes(svg: &mut Svg, across: &Axis, up: Option<&Axis>) {
    for (share, text) in ticks(across) {
        svg.text((place(share, 0.0).0, TOP + SIDE + 16.0), &text, 12.0, GREY, Anchor::Middle);
    }
    svg.text((LEFT + SIDE / 2.0, TOP + SIDE + 38.0), &across.name, 13.0, INK, Anchor::Middle);
    let Some(up) = up else { return };
    for (share, text) in ticks(up) {
        svg.text((LEFT - 10.0, place(0.0, share).1), &text, 12.0, GREY, Anchor::End);
    }
    svg.text((MARGIN, TOP - 14.0), &up.name, 13.0, INK, Anchor::Start);
}

fn draw_key(svg: &mut Svg, axis: &Axis) {
    const BANDS: usize = 40;
    let ([low, high], left) = (axis.range, LEFT + SIDE + 24.0);
    for share in (0..BANDS).map(|band| band as f64 / BANDS as f64) {
        let colour = shade(1.0 - axis.cost(low + share * (high - low)));
        svg.rect((left, place(0.0, share).1 - SIDE / BANDS as f64), (14.0, SIDE / BANDS as f64 + 0.5), colour, 0.0);
    }
    for (share, text) in ticks(axis) {
        svg.text((left + 20.0, place(0.0, share).1), &text, 12.0, GREY, Anchor::Start);
    }
    svg.text((left, TOP - 14.0), &axis.name, 13.0, INK, Anchor::Start);
}
