//! A comparison as bars.

use super::Picture;
use super::svg::{Anchor, BLUE, FAINT, GREY, INK, MARGIN, Svg, WHITE, text_width};
use crate::names;
use crate::study::Report;
use crate::task::{Game, Wording};

const ROW: f64 = 26.0;
const SPAN: f64 = 440.0;
const MOST_BARS: usize = 60;

impl Picture {
    /// Each walker's efficiency with its 95% interval, best first. Programs are blue, solvers grey.
    pub fn of_report(report: &Report) -> Self {
        let mut standings = report.standings();
        standings.sort_by(|a, b| b.efficiency.total_cmp(&a.efficiency));
        let cases = names::count(standings.first().map_or(0, |standing| standing.cases), "case");
        let cut = if standings.len() > MOST_BARS { format!("; the best {MOST_BARS}") } else { String::new() };
        standings.truncate(MOST_BARS);
        let Wording { figure, meaning, heading, .. } = report.game.map_or(Wording::USUAL, Game::wording);
        let title = figure[..1].to_uppercase() + &figure[1..];
        let mut svg = Svg::titled(&format!("{title} ({meaning}) on {cases}, with 95% intervals{cut}"));
        let longest =
            standings.iter().map(|standing| text_width(&names::excerpt(&standing.name), 12.0)).fold(0.0, f64::max);
        let x = |efficiency: f64| MARGIN + longest + 12.0 + SPAN * efficiency;
        let bottom = 60.0 + ROW * standings.len() as f64;
        for tick in [0.0, 0.25, 0.5, 0.75, 1.0] {
            svg.strokes([((x(tick), 58.0), (x(tick), bottom))], FAINT, 1.0, "");
            svg.text((x(tick), bottom + 12.0), &tick.to_string(), 11.0, GREY, Anchor::Middle);
        }
        let columns = [(x(1.0) + 72.0, Anchor::End), (x(1.0) + 136.0, Anchor::End), (x(1.0) + 152.0, Anchor::Start)];
        let row = |svg: &mut Svg, y: f64, texts: [&str; 3], colour| {
            columns.into_iter().zip(texts).for_each(|((x, anchor), text)| svg.text((x, y), text, 12.0, colour, anchor));
        };
        row(&mut svg, 48.0, [figure, heading, "knows"], GREY);
        for (standing, number) in standings.iter().zip(0_u32..) {
            let y = 60.0 + ROW * (f64::from(number) + 0.5);
            let colour = if standing.is_program { BLUE.toward(WHITE, 0.2) } else { GREY.toward(WHITE, 0.5) };
            svg.text((x(0.0) - 8.0, y), &names::excerpt(&standing.name), 12.0, INK, Anchor::End);
            svg.rect((x(0.0), y - 8.0), (SPAN * standing.efficiency, 16.0), colour, 2.0);
            if let Some([low, high]) = standing.efficiency_interval {
                let tick = |end: f64| ((x(end), y - 4.0), (x(end), y + 4.0));
                svg.strokes([tick(low), ((x(low), y), (x(high), y)), tick(high)], INK, 1.2, "");
            }
            let figures =
                [format!("{:.3}", standing.efficiency), names::percent(standing.arrived as u64, standing.cases as u64)];
            row(&mut svg, y, [&figures[0], &figures[1], standing.knows], INK);
        }
        svg.finish(0.0, bottom + 30.0)
    }
}
