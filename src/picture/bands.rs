//! A figure of many runs, as they went.

use plotters::prelude::*;

use super::Picture;
use super::svg::{self, Colour};
use crate::names;

/// A name, and at each place on the axis the three quartiles.
type Band<'a> = (&'a str, &'a [(f64, [f64; 3])]);

impl Picture {
    /// A line for each median in a band between the quartiles, on a logarithmic axis.
    pub(crate) fn of_bands(title: &str, axes: [&str; 2], bands: &[Band<'_>]) -> Self {
        let mut svg = String::new();
        // Drawing into a string has no way to fail.
        _ = draw(&mut svg, title, axes, bands);
        Self { svg }
    }
}

fn draw(
    svg: &mut String,
    title: &str,
    [across, up]: [&str; 2],
    bands: &[Band<'_>],
) -> Result<(), Box<dyn std::error::Error>> {
    let points = || bands.iter().flat_map(|band| band.1);
    let first = points().map(|point| point.0).min_by(f64::total_cmp).unwrap_or(1.0);
    let (last, top) =
        points().fold((2.0 * first, 0.1_f64), |(last, top), point| (last.max(point.0), top.max(point.1[2])));
    let longest = bands.iter().map(|band| svg::text_width(&names::excerpt(band.0), 12.0)).fold(0.0, f64::max);

    let area =
        SVGBackend::with_string(svg, (760 + longest as u32, 440.max(70 + 22 * bands.len() as u32))).into_drawing_area();
    area.fill(&WHITE)?;
    let (plot, legend) = area.split_horizontally(710);
    let mut chart = ChartBuilder::on(&plot)
        .caption(names::excerpt(title), ("sans-serif", 19))
        .margin(14)
        .x_label_area_size(42)
        .y_label_area_size(64)
        .build_cartesian_2d((first..last).log_scale(), 0.0..top * 1.05)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(across).y_desc(up).label_style(("sans-serif", 14)).max_light_lines(0).bold_line_style(BLACK.mix(0.08));
    mesh.x_label_formatter(&|&value| if value < 1e5 { format!("{value:.0}") } else { format!("{value:.0e}") })
        .draw()?;
    for (((name, band), Colour([red, green, blue])), row) in bands.iter().zip(svg::SERIES.into_iter().cycle()).zip(0..)
    {
        let colour = RGBColor(red, green, blue);
        let edge = |quartile: usize| band.iter().map(move |point| (point.0, point.1[quartile]));
        chart.draw_series([Polygon::new(edge(0).chain(edge(2).rev()).collect::<Vec<_>>(), colour.mix(0.15))])?;
        chart.draw_series(LineSeries::new(edge(1), colour.stroke_width(2)))?;
        legend.draw(&PathElement::new([(4, 56 + 22 * row), (24, 56 + 22 * row)], colour.stroke_width(3)))?;
        legend.draw(&Text::new(names::excerpt(name), (32, 50 + 22 * row), ("sans-serif", 14)))?;
    }
    Ok(area.present()?)
}
