//! A walk or a race as an animated GIF. Its clock is the cost, so the cheapest path arrives first.

use resvg::tiny_skia::{self, FillRule, LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::Picture;
use super::maps::Sheet;
use super::svg::{Colour, SERIES, WHITE};
use super::terrain::lane;
use crate::error::{Error, Result};
use crate::map::{Case, Cost, Movement, Position, Way};
use crate::walk::Walk;

const MOST_FRAMES: u64 = 110;
/// In hundredths of a second.
const FRAME_TIME: u16 = 7;
const LAST_FRAME_TIME: u16 = 250;

impl Picture {
    /// Named walks on their map as a GIF file that loops.
    ///
    /// # Errors
    ///
    /// If the map cannot be rendered.
    pub fn animate(case: &Case, walks: &[(&str, &Walk)]) -> Result<Vec<u8>> {
        let mut sheet = Sheet::new(&case.group, &case.map, |_| None);
        sheet.ends_and_figures(case, walks);
        let frame = sheet.frame;
        let (ground, scale) = sheet.finish().render(1.0)?;
        let mut trails = ground.clone();
        let spot = |at: Position, shift: f64| {
            let (x, y) = frame.centre(at);
            (scale * (x + shift * frame.cell) as f32, scale * (y + shift * frame.cell) as f32)
        };
        let clocks: Vec<Vec<u64>> = walks.iter().map(|(_, walk)| clock(case, walk)).collect();
        let longest = clocks.iter().filter_map(|clock| clock.last().copied()).max().unwrap_or(0);

        let (mut film, frames) = (Film::new(ground)?, longest.clamp(1, MOST_FRAMES));
        // Each walker's moves so far.
        let mut progress = vec![0; walks.len()];
        for number in 1..=frames {
            let mut heads = Vec::new();
            for (walker, ((_, walk), moves)) in walks.iter().zip(&mut progress).enumerate() {
                let (colour, (width, shift)) = (SERIES[walker % SERIES.len()], lane(walker, walks.len()));
                let reach = (scale * (width * frame.cell) as f32 / 2.0).max(0.8);
                let pen = Stroke { width: 2.0 * reach, line_cap: LineCap::Square, ..Stroke::default() };
                while clocks[walker].get(*moves).is_some_and(|&cost| cost <= longest * number / frames) {
                    let ([a, b], mut step) =
                        ([*moves, *moves + 1].map(|at| spot(walk.path[at], shift)), PathBuilder::new());
                    step.move_to(a.0, a.1);
                    step.line_to(b.0, b.1);
                    if let Some(step) = step.finish() {
                        trails.stroke_path(&step, &paint(colour), &pen, Transform::identity(), None);
                    }
                    *moves += 1;
                }
                heads.push((spot(walk.path[*moves], shift), colour));
            }
            let (mut picture, radius) = (trails.clone(), scale * (0.4 * frame.cell as f32).clamp(4.0, 10.0));
            for (centre, colour) in heads {
                disc(&mut picture, centre, radius, colour);
            }
            film.add(picture, number == frames)?;
        }
        film.finish()
    }
}

/// A GIF that is being made.
pub(super) struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    last: Pixmap,
}

impl Film {
    pub fn new(first: Pixmap) -> Result<Self> {
        let mut encoder =
            gif::Encoder::new(Vec::new(), first.width() as u16, first.height() as u16, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        encoder.write_frame(&changes(None, &first, FRAME_TIME)).map_err(failed)?;
        Ok(Self { encoder, last: first })
    }

    pub fn add(&mut self, picture: Pixmap, is_last: bool) -> Result<()> {
        let frame = changes(Some(&self.last), &picture, if is_last { LAST_FRAME_TIME } else { FRAME_TIME });
        self.last = picture;
        self.encoder.write_frame(&frame).map_err(failed)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().map_err(failed)
    }
}

/// A disc with a white rim.
pub(super) fn disc(picture: &mut Pixmap, (x, y): (f32, f32), radius: f32, colour: Colour) {
    for (radius, colour) in [(radius + 1.5, WHITE), (radius, colour)] {
        if let Some(disc) = PathBuilder::from_circle(x, y, radius) {
            picture.fill_path(&disc, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is handed to map_err")]
fn failed(cause: gif::EncodingError) -> Error {
    Error::input(format!("cannot make the animation: {cause}"))
}

/// The cost after each move, turns aside, to the nearest whole number.
fn clock(case: &Case, walk: &Walk) -> Vec<u64> {
    // Only an octile walk's cost has a fraction. A king's prices serve for every other walk.
    let movement = if walk.cost.fract() > 0.0 { Movement::Octile } else { Movement::King };
    let add = |total: &mut Cost, step: &[Position]| {
        *total = *total + movement.cost(Way::between(step[0], step[1])?, case.map.cell(step[1]).price().unwrap_or(1));
        Some(total.rounded())
    };
    walk.path.windows(2).scan(Cost::default(), add).collect()
}

/// Hard edges keep a frame's colours few enough for its palette.
fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint { anti_alias: false, ..Paint::default() };
    paint.set_color(tiny_skia::Color::from_rgba8(red, green, blue, 255));
    paint
}

/// A frame of only the rows that changed, see-through wherever they did not.
fn changes(before: Option<&Pixmap>, after: &Pixmap, delay: u16) -> gif::Frame<'static> {
    let (row_bytes, height) = (4 * after.width() as usize, after.height() as usize);
    let (old, new) = (before.map_or(&[][..], Pixmap::data), after.data());
    let changed = |&row: &usize| old.chunks(row_bytes).nth(row) != new.chunks(row_bytes).nth(row);
    // A frame without changes still has a row, since it holds its share of the time.
    let top = (0..height).find(changed).unwrap_or(0);
    let bottom = (top..height).rfind(changed).unwrap_or(top) + 1;

    let mut pixels = new[top * row_bytes..bottom * row_bytes].to_vec();
    for (pixel, old) in pixels.chunks_mut(4).zip(old[top * row_bytes..].chunks(4)) {
        if pixel == old {
            pixel.fill(0);
        }
    }
    let frame = gif::Frame::from_rgba_speed(after.width() as u16, (bottom - top) as u16, &mut pixels, 5);
    gif::Frame { delay, top: top as u16, dispose: gif::DisposalMethod::Keep, ..frame }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_holds_the_rows_that_changed() {
        let mut before = Pixmap::new(3, 5).unwrap();
        before.fill(tiny_skia::Color::BLACK);
        let mut after = before.clone();
        after.fill_rect(
            tiny_skia::Rect::from_xywh(1.0, 2.0, 1.0, 2.0).unwrap(),
            &paint(WHITE),
            Transform::identity(),
            None,
        );
        let drawn = |before| {
            let frame = changes(before, &after, FRAME_TIME);
            (frame.top, frame.buffer.iter().map(|&colour| u8::from(Some(colour) != frame.transparent)).collect())
        };
        assert_eq!(drawn(None), (0, vec![1; 15]));
        assert_eq!(drawn(Some(&before)), (2, vec![0, 1, 0, 0, 1, 0]));
        assert_eq!(drawn(Some(&after)), (0, vec![0, 0, 0]));
    }
}
