//! Moving AI's `.map`: a header, then one character a cell.

use super::legend::{Legend, Symbol};
use super::lines::{Line, characters, numbered};
use super::marks::Draft;
use crate::error::{Error, Result};
use crate::map::{Cell, Level, Position, Size};

pub(super) fn fits(text: &str) -> bool {
    text.trim_start().get(..4).is_some_and(|word| word.eq_ignore_ascii_case("type"))
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Level> {
    let mut lines = numbered(text).filter(|line| !line.is_blank());
    let size = header(&mut lines)?;
    let wrong_size = |what: String| {
        Error::input(format!("{what}, and the header says {size}")).with_help("correct the header, or the rows")
    };
    let mut draft = Draft::new(size, |_| Cell::WALL);
    let mut last_line = 0;
    for y in 0..size.height {
        let line =
            lines.next().ok_or_else(|| wrong_size(format!("the map ends after {y} rows")).on_line(last_line + 1))?;
        let row = line.text.trim();
        let length = row.chars().count();
        if length != size.width {
            return Err(wrong_size(format!("this row has {length} cells")).on_line(line.number));
        }
        for (field, x) in characters(row).zip(0..) {
            let symbol = legend.get(field).or_else(|| terrain(field)).or_else(|| legend.kind(field));
            let symbol = symbol.ok_or_else(|| line.fault(field, legend.unknown(field, [])))?;
            draft.put(Position::new(x, y as i32), symbol, |error| line.fault(field, error));
        }
        last_line = line.number;
    }
    match lines.next() {
        Some(line) => Err(wrong_size("this is one row more".to_owned()).on_line(line.number)),
        None => Ok(draft.finish()),
    }
}

/// Here `G` and `S` are ground and swamp, not markers.
fn terrain(field: &str) -> Option<Symbol> {
    match field {
        "." | "G" | "S" | "g" | "s" => Some(Symbol::OPEN),
        "@" | "O" | "T" | "W" | "o" | "t" | "w" => Some(Symbol::WALL),
        _ => None,
    }
}

fn header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Size> {
    let broken = |message: &str, line: usize| {
        Error::input(message)
            .with_help("the header is four lines: `type octile`, `height H`, `width W`, `map`")
            .on_line(line)
    };
    let (mut width, mut height) = (None, None);
    for line in lines {
        let words = line.text.to_lowercase();
        let side = |value: &str| value.parse().map_err(|_| broken("this size is not a whole number", line.number));
        match words.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["type", "octile-corner"] => {
                return Err(Error::input(
                    "maps of `type octile-corner` are not supported: they describe corners, not cells",
                )
                .with_help("use the `type octile` version of the map")
                .on_line(line.number));
            }
            ["type", ..] => {}
            ["width", value] => width = Some(side(value)?),
            ["height", value] => height = Some(side(value)?),
            ["map"] => {
                let (width, height) =
                    width.zip(height).ok_or_else(|| broken("the header lacks a size", line.number))?;
                return Size::new(width, height).map_err(|error| error.on_line(line.number));
            }
            _ => return Err(broken("this is no line of a Moving AI header", line.number)),
        }
    }
    Err(broken("the file ends inside its header", 1))
}
