//! Micromouse's `.num`: a line for each room, with its column, its row from the bottom, and its walls to the north,
//! east, south and west. It becomes the same map as the maze drawn with posts and dashes.

use super::lines::{Line, Lines, numbers};
use super::marks::Draft;
use super::thin;
use crate::error::{Error, Note, Result};
use crate::map::{Cell, Level, Position, Size};

const FORM: &str = "write each room as X Y N E S W, with 1 for a wall and 0 for none";

/// A room's place and its walls.
fn parse(line: Line<'_>) -> Option<((usize, usize), [bool; 4])> {
    let fields: Vec<u16> = numbers(line.text).take(7).map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let [x, y, north @ 0..=1, east @ 0..=1, south @ 0..=1, west @ 0..=1] = fields[..] else { return None };
    Some(((x.into(), y.into()), [north, east, south, west].map(|wall| wall == 1)))
}

/// The columns and rows of rooms; or the first line that is no room.
fn extent(lines: Lines<'_>) -> Result<(usize, usize), Line<'_>> {
    lines.filled().try_fold((0, 0), |(columns, rows), line| {
        parse(line).map(|((x, y), _)| (columns.max(x + 1), rows.max(y + 1))).ok_or(line)
    })
}

/// Whether the lines name nearly all the rooms of a maze, which a text map six cells wide does not by chance.
pub(super) fn fits(lines: Lines<'_>) -> bool {
    let Ok((columns, rows)) = extent(lines) else { return false };
    if columns.max(rows) > 10 {
        return true; // No text map has fields of two digits.
    }
    let named: rustc_hash::FxHashSet<_> = lines.filled().filter_map(parse).map(|room| room.0).collect();
    columns * rows >= 9 && 10 * named.len() >= 9 * lines.filled().count().max(columns * rows)
}

pub(super) fn read(lines: Lines<'_>, notes: &mut Vec<Note>) -> Result<Level> {
    let (columns, rows) =
        extent(lines).map_err(|line| Error::input("this line is no room").with_help(FORM).on_line(line.number))?;
    let size = Size::new(2 * columns + 1, 2 * rows + 1)?;
    let mut draft = Draft::new(size, |at| if at.x % 2 == 0 && at.y % 2 == 0 { Cell::WALL } else { Cell::OPEN });
    let mut named = vec![false; columns * rows];
    for (line, ((x, y), walls)) in lines.filled().filter_map(|line| Some((line, parse(line)?))) {
        if std::mem::replace(&mut named[y * columns + x], true) {
            return Err(Error::input(format!("the room {x} {y} is named twice"))
                .with_help("keep one line for it")
                .on_line(line.number));
        }
        let (x, y) = (2 * x as i32 + 1, 2 * (rows - y) as i32 - 1);
        for ((x, y), _) in [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)].into_iter().zip(walls).filter(|side| side.1)
        {
            draft.map.set(Position::new(x, y), Cell::WALL);
        }
    }
    match named.iter().position(|&named| !named) {
        Some(room) => {
            Err(Error::input(format!("no line names the room {} {}", room % columns, room / columns)).with_help(FORM))
        }
        None => Ok(thin::with_usual_ends(draft, notes)),
    }
}
