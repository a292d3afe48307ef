//! POGEMA's `maps.yaml`: a table from each map's name to its rows.
//!
//! `#` is a wall and `.` is ground, as are `@`, `$` and `!`, which only say where POGEMA may put agents. A small letter
//! is an agent, and its capital is that agent's goal.

use std::collections::BTreeMap;

use yaml_rust2::parser::{Event, Parser};

use crate::error::{Error, Result};
use crate::map::{Cell, Level, Map, Position, Size};
use crate::{limits, names};

const SHAPE: &str = "write each map as `name: |-`, with its rows of . and # indented below";

/// Each name, with its line and its rows. This takes events, since a loaded document would spell out every alias.
fn entries(text: &str) -> Result<Vec<(String, usize, String)>> {
    let mut parser = Parser::new_from_str(text);
    let mut scalars = Vec::new();
    let mut depth = 0;
    loop {
        let (event, mark) = parser.next_token().map_err(|cause| {
            Error::input(format!("this is not YAML: {}", cause.info())).with_help(SHAPE).on_line(cause.marker().line())
        })?;
        match event {
            Event::StreamEnd => break,
            Event::MappingStart(..) if depth == 0 => depth += 1,
            Event::MappingEnd => depth -= 1,
            Event::Scalar(text, ..) if depth == 1 => scalars.push((text, mark.line())),
            Event::StreamStart | Event::DocumentStart | Event::DocumentEnd => {}
            _ => return Err(Error::input("this is not a name or a map").with_help(SHAPE).on_line(mark.line())),
        }
    }
    Ok(scalars.chunks_exact(2).map(|pair| (pair[0].0.clone(), pair[0].1, pair[1].0.clone())).collect())
}

pub(super) fn fits(text: &str) -> bool {
    let is_row =
        |line: &str| line.len() > 1 && line.chars().all(|symbol| ".#@$!".contains(symbol)) && line.contains('.');
    text.lines().map(str::trim).any(is_row)
}

/// All of its maps, or only the one that is `wanted`.
pub(super) fn read(text: &str, wanted: Option<&str>) -> Result<Vec<Result<Level>>> {
    let mut entries = entries(text)?;
    limits::check(
        "the cells of all the maps",
        entries.iter().map(|entry| entry.2.len()).sum(),
        0..=limits::TOTAL_CELLS,
    )?;
    if let Some(wanted) = wanted {
        let known: Vec<(&str, usize)> = entries.iter().map(|entry| entry.0.as_str()).zip(0..).collect();
        entries = vec![entries[names::find("level", wanted, &known)?].clone()];
    }
    if entries.is_empty() {
        return Err(Error::input("the file has no map").with_help(SHAPE));
    }
    Ok(entries
        .iter()
        .map(|(name, line, rows)| level(name, rows).map_err(|error| error.about(name).on_line(*line)))
        .collect())
}

fn level(name: &str, text: &str) -> Result<Level> {
    let rows: Vec<Vec<char>> = text.split_whitespace().map(|row| row.chars().collect()).collect();
    let size = Size::new(rows.first().map_or(0, Vec::len), rows.len())?;
    if let Some(row) = rows.iter().position(|row| row.len() != size.width) {
        return Err(Error::input(format!("its row {} is not as long as its first", row + 1)).with_help(SHAPE));
    }
    let symbol = |at: Position| rows[at.y as usize][at.x as usize];
    let mut letters = BTreeMap::new();
    for at in size.positions().filter(|&at| !".#@$!".contains(symbol(at))) {
        if !symbol(at).is_ascii_alphabetic() || letters.insert(symbol(at), at).is_some() {
            return Err(Error::input(format!("the {:?} at {at} is no cell, and no new agent or goal", symbol(at)))
                .with_help(SHAPE));
        }
    }
    let ends = |letter: char| {
        let (start, goal) = (letters.get(&letter), letters.get(&letter.to_ascii_uppercase()));
        let lacking =
            || Error::input(format!("the agent {letter} lacks a start or a goal")).with_help("mark both, as a and A");
        start.or(goal).map(|_| start.copied().zip(goal.copied()).ok_or_else(lacking))
    };
    let listed = ('a'..='z').filter_map(ends).collect::<Result<_>>()?;
    let map = Map::of_size(size, |at| if symbol(at) == '#' { Cell::WALL } else { Cell::OPEN });
    Ok(Level { listed, ..Level::new(name, map) })
}
