//! Writing SVG. All text goes through [`Svg::text`], which escapes it.

use std::fmt::{self, Write};

use super::Picture;
use crate::names;

/// A colour as red, green and blue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(hex: u32) -> Self {
        Self([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8])
    }

    /// `share` of the way to `other`.
    pub fn toward(self, other: Self, share: f64) -> Self {
        let mix =
            |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share.clamp(0.0, 1.0)) as u8;
        Self([0, 1, 2].map(|channel| mix(self.0[channel], other.0[channel])))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

pub(super) const INK: Colour = Colour::hex(0x22_26_2b);
pub(super) const GREY: Colour = Colour::hex(0x6b_72_80);
pub(super) const FAINT: Colour = Colour::hex(0xe5_e7_eb);
pub(super) const WHITE: Colour = Colour::hex(0xff_ff_ff);
// Okabe and Ito's palette.
pub(super) const BLUE: Colour = Colour::hex(0x00_72_b2);
pub(super) const RED: Colour = Colour::hex(0xd5_5e_00);
pub(super) const GREEN: Colour = Colour::hex(0x00_9e_73);
pub(super) const PINK: Colour = Colour::hex(0xcc_79_a7);
pub(super) const ORANGE: Colour = Colour::hex(0xe6_9f_00);
pub(super) const SKY: Colour = Colour::hex(0x56_b4_e9);
pub(super) const SERIES: [Colour; 7] = [BLUE, RED, GREEN, PINK, INK, ORANGE, SKY];

pub(super) const MARGIN: f64 = 16.0;

pub(super) type Point = (f64, f64);

/// About how wide a text is, at a font size.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * 0.58
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// A drawing in progress. It grows to hold its text.
#[derive(Default)]
pub(super) struct Svg {
    body: String,
    width: f64,
}

impl Svg {
    /// A drawing with a heading. Its content begins at `y` = 40.
    pub fn titled(title: &str) -> Self {
        let mut svg = Self::default();
        svg.text((MARGIN, 20.0), title, 15.0, INK, Anchor::Start);
        svg
    }

    /// Makes the drawing at least this wide.
    pub fn reach(&mut self, width: f64) {
        self.width = self.width.max(width);
    }

    /// Markup that holds no user's text.
    pub fn raw(&mut self, markup: fmt::Arguments<'_>) {
        _ = writeln!(self.body, "{markup}");
    }

    /// One line of text, centred on `y`.
    pub fn text(&mut self, (x, y): Point, text: &str, size: f64, colour: Colour, anchor: Anchor) {
        let (anchor, reach) = match anchor {
            Anchor::Start => ("start", 1.0),
            Anchor::Middle => ("middle", 0.5),
            Anchor::End => ("end", 0.0),
        };
        self.reach(x + reach * text_width(text, size) + MARGIN);
        let y = y + 0.35 * size;
        let text = names::one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        self.raw(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}" text-anchor="{anchor}">{text}</text>"#
        ));
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point, fill: Colour, radius: f64) {
        self.raw(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}" fill="{fill}"/>"#
        ));
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, fill: Colour, stroke: Colour) {
        self.raw(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{stroke}" stroke-width="1.5"/>"#
        ));
    }

    /// Straight strokes, each from one point to another. `style` is more attributes.
    pub fn strokes(
        &mut self,
        strokes: impl IntoIterator<Item = (Point, Point)>,
        colour: Colour,
        width: f64,
        style: &str,
    ) {
        let (mut path, mut pen) = (String::new(), None);
        for (from, to) in strokes {
            if pen != Some(from) {
                _ = write!(path, "M{:.1} {:.1}", from.0, from.1);
            }
            _ = write!(path, "L{:.1} {:.1}", to.0, to.1);
            pen = Some(to);
        }
        self.raw(format_args!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.1}" {style}/>"#));
    }

    pub fn finish(self, width: f64, height: f64) -> Picture {
        let (width, height) = (width.max(self.width).ceil(), height.ceil());
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            self.body
        );
        Picture { svg }
    }
}
