//! Writing maps.

use std::io::Cursor;

use super::marks::border_gaps;
use super::{Format, Reader, under};
use crate::error::{Error, Result};
use crate::map::{Cell, Level, Position};

impl Format {
    /// The formats that can be written, each with its extension.
    pub(crate) const WRITABLE: [(Self, &str); 4] =
        [(Self::Text, "txt"), (Self::Csv, "csv"), (Self::MovingAi, "map"), (Self::Png, "png")];

    /// The extension of a file in this format, if it is one that can be written.
    pub(crate) fn written_extension(self) -> Result<&'static str> {
        Self::WRITABLE.iter().find(|known| known.0 == self).map(|known| known.1).ok_or_else(|| {
            Error::input(format!("the {self} format can be read, but not written"))
                .with_help("choose text, csv, movingai or png")
        })
    }
}

impl Level {
    /// The level as a text, CSV, Moving AI or PNG file. [`losses`](Self::losses) says what that drops.
    ///
    /// # Errors
    ///
    /// For any other format.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>> {
        let (width, height) = (self.map.width(), self.map.height());
        match format {
            Format::Csv => {
                let rows = self.rows(",", self.symbols());
                // A first row of two digits can pass for the map's sizes, but not below a title.
                let misread = width == 2 && Reader::default().parse("", rows.as_bytes()).is_err();
                Ok(format!("{}{}{rows}", under::comment(self), if misread { "hampton map\n" } else { "" }).into_bytes())
            }
            Format::MovingAi => {
                let rows = self.rows("", |at| if self.map.is_open(at) { '.' } else { '@' });
                Ok(format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}").into_bytes())
            }
            Format::Png => {
                let shade =
                    |x, y| image::Luma([if self.map.is_open(Position::new(x as i32, y as i32)) { 255 } else { 0 }]);
                let mut bytes = Cursor::new(Vec::new());
                let written = image::GrayImage::from_fn(width as u32, height as u32, shade)
                    .write_to(&mut bytes, image::ImageFormat::Png);
                written.map_err(|cause| Error::input(format!("cannot make the picture: {cause}")))?;
                Ok(bytes.into_inner())
            }
            _ => format.written_extension().map(|_| self.to_text().into_bytes()),
        }
    }

    /// The level in the text format. Ground with no penalty is `.`, so it is never ambiguous. If `S` or `G` hides a
    /// penalty, a comment on the first line has it.
    pub fn to_text(&self) -> String {
        under::comment(self) + &self.to_rows()
    }

    /// Just the rows of [`to_text`](Self::to_text).
    pub(crate) fn to_rows(&self) -> String {
        self.rows("", self.symbols())
    }

    /// What a file of this format cannot hold of the level, a phrase for each.
    pub fn losses(&self, format: Format) -> Vec<String> {
        let ends = || self.start.iter().chain(&self.goals);
        let mut losses = Vec::new();
        if matches!(format, Format::Text | Format::Csv) {
            if self.start.is_some_and(|start| self.goals.contains(&start)) {
                losses.push("a goal on the start's own cell".to_owned());
            }
        } else {
            let rough = self.map.open_positions().filter(|&at| self.map.cell(at) != Cell::OPEN).count();
            if rough > 0 {
                losses.push(format!("the penalties, water and enemies of {}", crate::names::count(rough, "cell")));
            }
            let gaps = border_gaps(&self.map).filter(|_| format == Format::Png);
            if ends().next().is_some() && gaps.is_none_or(|(start, goal)| !ends().eq([&start, &goal])) {
                losses.push("the start and goal".to_owned());
            }
        }
        if !self.listed.is_empty() {
            losses.push(format!("the scenario's {}", crate::names::count(self.listed.len(), "case")));
        }
        losses
    }

    fn symbols(&self) -> impl Fn(Position) -> char {
        let goals: rustc_hash::FxHashSet<Position> = self.goals.iter().copied().collect();
        move |at| match () {
            () if self.start == Some(at) => 'S',
            () if goals.contains(&at) => 'G',
            () => self.map.cell(at).symbol(),
        }
    }

    fn rows(&self, separator: &str, symbol: impl Fn(Position) -> char) -> String {
        let mut text = String::new();
        for at in self.map.positions() {
            text.push(symbol(at));
            text.push_str(if at.x == self.map.size().last().x { "\n" } else { separator });
        }
        text
    }
}
