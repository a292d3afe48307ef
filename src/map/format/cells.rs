//! `x;y;state` lines, as the fake-wall article saves its mazes.

use super::legend::{Legend, Symbol};
use super::lines::{Line, Lines, numbers};
use super::marks::Draft;
use crate::error::{Error, Note, Result};
use crate::map::{Cell, Level, Position, Size};

/// The position that a line names, and its state.
fn parse(line: Line<'_>) -> Option<(Position, &str)> {
    let mut fields = numbers(line.text);
    let (x, y, state) = (fields.next()?.parse::<u16>().ok()?, fields.next()?.parse::<u16>().ok()?, fields.next()?);
    (state.parse::<i64>().is_ok() && fields.next().is_none()).then_some((Position::new(x.into(), y.into()), state))
}

fn entries(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> {
    lines.filled().filter(|line| numbers(line.text).next().is_some())
}

/// The lowest and highest coordinates and the number of lines; or the first line that is no entry.
fn extent(lines: Lines<'_>) -> Result<(Position, Position, usize), Line<'_>> {
    entries(lines).try_fold((Position::new(i32::MAX, i32::MAX), Position::default(), 0), |(low, high, count), line| {
        let (at, _) = parse(line).ok_or(line)?;
        let (low, high) =
            (Position::new(low.x.min(at.x), low.y.min(at.y)), Position::new(high.x.max(at.x), high.y.max(at.y)));
        Ok((low, high, count + 1))
    })
}

/// Whether the lines name each cell of a rectangle once, or so nearly that reading them as a text map
/// three cells wide would hide a damaged file.
pub(super) fn fits(lines: Lines<'_>) -> bool {
    let Ok((low, high, count)) = extent(lines) else { return false };
    if low.x > 1 || low.x != low.y {
        return false;
    }
    let cells = (high.x - low.x + 1) as usize * (high.y - low.y + 1) as usize;
    if cells > 100 {
        return true; // No text map has fields of two digits.
    }
    let named: rustc_hash::FxHashSet<Position> = entries(lines).filter_map(parse).map(|entry| entry.0).collect();
    let exact = count == cells && named.len() == cells && (low.x == 0 || count >= 9);
    exact || (named.len() >= 8 && 5 * named.len() >= 4 * cells.max(count))
}

pub(super) fn read(lines: Lines<'_>, legend: &Legend, notes: &mut Vec<Note>) -> Result<Level> {
    let or_text = "if this is a text map three cells wide, name its format";
    let (low, high, _) = extent(lines).map_err(|line| {
        Error::input("this line is not three whole numbers")
            .with_help("write each cell as x;y;state")
            .on_line(line.number)
    })?;
    let origin = i32::from(low == Position::new(1, 1));
    if origin == 1 {
        notes.push("its cells count from 1,1, which becomes 0,0".to_owned().into());
    }
    let size = Size::new((high.x + 1 - origin) as usize, (high.y + 1 - origin) as usize)?;
    let (mut draft, mut named) = (Draft::new(size, |_| Cell::WALL), vec![false; size.padded_cells()]);
    for (line, (written, state)) in entries(lines).filter_map(|line| Some((line, parse(line)?))) {
        let at = Position::new(written.x - origin, written.y - origin);
        if std::mem::replace(&mut named[size.index(at)], true) {
            return Err(Error::input(format!("the cell {written} is named twice"))
                .with_help(format!("keep one line for it; {or_text}"))
                .suggesting("format", "text")
                .on_line(line.number));
        }
        let states = [Symbol::OPEN, Symbol::WALL, Symbol::Start, Symbol::Goal];
        let symbol = legend.get(state).or_else(|| states.get(state.parse::<usize>().ok()?).copied());
        let symbol = symbol.ok_or_else(|| line.fault(state, legend.unknown(state, [])))?;
        draft.put(at, symbol, |error| line.fault(state, error));
    }
    match size.positions().find(|&at| !named[size.index(at)]) {
        Some(at) => Err(Error::input(format!("no x;y;state line names the cell {},{}", at.x + origin, at.y + origin))
            .with_help(format!("add one; {or_text}"))
            .suggesting("format", "text")),
        None => Ok(draft.finish()),
    }
}
