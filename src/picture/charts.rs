//! Line charts: a search's convergence, and a run's front of size against quality.

use plotters::prelude::*;

use super::Picture;
use super::svg::{self, Colour, Point};
use crate::gp::FrontMember;
use crate::names;
use crate::search::{History, Sample, Statistics};

struct Line<'a> {
    label: &'a str,
    colour: Colour,
    points: Vec<Point>,
    /// The radius of the dot on each point.
    dots: u32,
}

impl Picture {
    /// How a search converged: the mean, each step's best, and the best so far.
    pub fn of_history(title: &str, history: &History) -> Self {
        let samples = history.samples();
        let line = |label, colour, figure: fn(&Sample) -> f64| {
            let points = thinned(history).map(|sample| (sample.step as f64, figure(sample))).collect();
            Line { label, colour, points, dots: if samples.len() < 20 { 3 } else { 0 } }
        };
        let [mean, best, best_so_far] = history.labels();
        let lines = [
            line(&mean, svg::GREY.toward(svg::WHITE, 0.4), |sample| sample.mean),
            line(&best, svg::ORANGE, |sample| sample.best),
            line(&best_so_far, svg::BLUE, |sample| sample.best_so_far),
        ];
        chart(title, [history.step_name(), history.measure()], &lines)
    }

    /// Strom's score as a run of the original recipe went; `None` for a history with no scores.
    pub(crate) fn of_scores(history: &History) -> Option<Self> {
        let line = |label, colour, score: fn(Statistics) -> Option<f64>| {
            let points = thinned(history).filter_map(|sample| Some((sample.step as f64, score(sample.statistics?)?)));
            Line { label, colour, points: points.collect(), dots: 0 }
        };
        let lines = [
            line("mean", svg::GREY.toward(svg::WHITE, 0.4), |statistics| statistics.mean_score),
            line("best", svg::BLUE, |statistics| statistics.best_score),
        ];
        (!lines[0].points.is_empty())
            .then(|| chart("Strom's score on the era's map", ["generation", "score (lower is better)"], &lines))
    }

    /// The best tree of each size that a run found.
    pub fn of_front(front: &[FrontMember]) -> Self {
        let line = |label, colour, figure: fn(&FrontMember) -> f64| Line {
            label,
            colour,
            points: front.iter().map(|member| (member.program.size() as f64, figure(member))).collect(),
            dots: 3,
        };
        let lines = [
            line("share of test cases that arrive", svg::ORANGE, |member| {
                member.test.arrived as f64 / member.test.cases.max(1) as f64
            }),
            line("test efficiency", svg::BLUE, |member| member.test.efficiency),
        ];
        chart("The best tree of each size", ["nodes", "efficiency, and share that arrives"], &lines)
    }
}

/// More points than pixels only make the file larger.
fn thinned(history: &History) -> impl Iterator<Item = &Sample> {
    let samples = history.samples();
    samples.iter().step_by(samples.len().div_ceil(1000).max(1)).chain(samples.last())
}

fn chart(title: &str, axes: [&str; 2], lines: &[Line<'_>]) -> Picture {
    let mut svg = String::new();
    // Drawing into a string has no way to fail.
    _ = draw(&mut svg, title, axes, lines);
    Picture { svg }
}

fn draw(
    svg: &mut String,
    title: &str,
    [across, up]: [&str; 2],
    lines: &[Line<'_>],
) -> Result<(), Box<dyn std::error::Error>> {
    let points = || lines.iter().flat_map(|line| &line.points);
    let (low, high) = points().fold((f64::MAX, 0.0_f64), |(low, high), point| (low.min(point.1), high.max(point.1)));
    let (low, last) = (low.min(high), points().fold(5.0_f64, |last, point| last.max(point.0)));
    let pad = if high > low { 0.05 * (high - low) } else { 1.0 };
    let rises = lines
        .last()
        .is_some_and(|line| line.points.first().map(|point| point.1) < line.points.last().map(|point| point.1));

    let area = SVGBackend::with_string(svg, (760, 420)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(names::excerpt(title), ("sans-serif", 19))
        .margin(14)
        .margin_right(28)
        .x_label_area_size(42)
        .y_label_area_size(64)
        .build_cartesian_2d(0.0..last * 1.01, (low - pad).max(if low < 0.0 { f64::MIN } else { 0.0 })..high + pad)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(across).y_desc(up).label_style(("sans-serif", 14)).max_light_lines(0).bold_line_style(BLACK.mix(0.08));
    let whole = |value: &f64| if value.fract() == 0.0 { value.to_string() } else { String::new() };
    mesh.x_label_formatter(&whole).draw()?;
    for line in lines {
        let colour = RGBColor(line.colour.0[0], line.colour.0[1], line.colour.0[2]);
        let series =
            LineSeries::new(line.points.iter().copied(), colour.filled().stroke_width(2)).point_size(line.dots);
        chart
            .draw_series(series)?
            .label(line.label)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], colour.stroke_width(2)));
    }
    let corner = if rises { SeriesLabelPosition::LowerRight } else { SeriesLabelPosition::UpperRight };
    chart
        .configure_series_labels()
        .position(corner)
        .label_font(("sans-serif", 14))
        .background_style(WHITE.mix(0.85))
        .draw()?;
    Ok(area.present()?)
}
