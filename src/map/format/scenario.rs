//! Moving AI's `.scen`: one case a row, on map files of any format.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Reader;
use super::lines::{Line, numbered};
use crate::error::{Error, Result};
use crate::files::{self, Shelf};
use crate::map::{Level, Position};
use crate::names;

const COLUMNS: &str = "a row is: bucket, map, width, height, start x, start y, goal x, goal y, optimum";

struct Row<'a> {
    map: &'a str,
    size: (usize, usize),
    start: Position,
    goal: Position,
}

/// The map's name may have spaces, so the numbers are taken from both ends.
fn parse(line: Line<'_>) -> Result<Row<'_>> {
    let too_few = || Error::input("this row has too few columns").with_help(COLUMNS).on_line(line.number);
    let mut rest = line.text.trim().split_once(char::is_whitespace).ok_or_else(too_few)?.1;
    let mut numbers = [0; 6];
    for column in (0..7).rev() {
        let field;
        (rest, field) = rest.trim_end().rsplit_once(char::is_whitespace).ok_or_else(too_few)?;
        // The last column is an optimum for eight-way movement, which is of no use here.
        if let Some(number) = numbers.get_mut(column) {
            let error =
                || Error::input(format!("`{}` is not a whole number", names::excerpt(field))).with_help(COLUMNS);
            *number = field.parse::<i32>().map_err(|_| line.fault(field, error()))?;
        }
    }
    let [width, height, start_x, start_y, goal_x, goal_y] = numbers;
    let (start, goal) = (Position::new(start_x, start_y), Position::new(goal_x, goal_y));
    Ok(Row { map: rest.trim().trim_matches('"'), size: (width as usize, height as usize), start, goal })
}

/// Where the row says, from the scenario's folder or the working one; then beside the scenario.
fn find_map(shelf: &Shelf, scenario: &Path, named: &str) -> Result<PathBuf> {
    let folder = scenario.parent().unwrap_or(Path::new(""));
    let bare = named.rsplit(['/', '\\']).next().unwrap_or(named);
    [folder.join(named), named.into(), folder.join(bare)].into_iter().find(|path| shelf.has(path)).ok_or_else(|| {
        Error::input(format!("cannot find the map `{}`", names::excerpt(named)))
            .with_help(format!("put {} beside this file", names::excerpt(bare)))
    })
}

impl Reader {
    pub(super) fn read_scenario(&mut self, path: &Path) -> Result<Vec<Level>> {
        let text = files::decode(&self.shelf.read(path)?);
        let is_row = |line: &Line<'_>| {
            let text = line.text.trim_start();
            !text.is_empty()
                && !text.starts_with("//")
                && !text.get(..7).is_some_and(|v| v.eq_ignore_ascii_case("version"))
        };
        let (mut levels, mut places, mut on_walls) = (Vec::<Level>::new(), FxHashMap::default(), 0);
        for line in numbered(&text).filter(is_row) {
            let row = parse(line)?;
            if !places.contains_key(row.map) {
                let file = find_map(&self.shelf, path, row.map).map_err(|error| line.fault(row.map, error))?;
                levels.push(self.parse(&file, &self.shelf.read(&file)?)?);
                places.insert(row.map, levels.len() - 1);
            }
            let level = &mut levels[places[row.map]];
            let size = level.map.size();
            if row.size != (size.width, size.height) {
                return Err(Error::input(format!("this row gives another size than the {size} of {}", level.name))
                    .with_help("check that it is the right map, and that the width comes before the height")
                    .on_line(line.number));
            }
            if let Some(end) = [row.start, row.goal].into_iter().find(|&end| !size.contains(end)) {
                return Err(Error::input(format!("{end} is off the {size} map"))
                    .with_help(COLUMNS)
                    .on_line(line.number));
            }
            if level.map.is_open(row.start) && level.map.is_open(row.goal) {
                level.listed.push((row.start, row.goal));
            } else {
                on_walls += 1;
            }
        }
        if on_walls > 0 {
            self.note(path, &format!("left out {} with a start or goal on a wall", names::count(on_walls, "row")));
        }
        levels.retain(|level| !level.listed.is_empty());
        if levels.is_empty() {
            return Err(Error::input("the file has no case with both ends on open ground").with_help(COLUMNS));
        }
        Ok(levels)
    }
}

/// A `.scen` file of cases, each with the path of its map and its optimum.
#[cfg(feature = "cli")]
pub(crate) fn write<'a>(cases: impl Iterator<Item = (&'a Path, &'a crate::map::Case, u64)>) -> String {
    use std::fmt::Write;

    use crate::map::Case;

    let mut text = "version 1\n".to_owned();
    for (file, Case { map, start, goal, .. }, optimum) in cases {
        let (file, width, height) = (names::one_line(&file.to_string_lossy()), map.width(), map.height());
        _ = writeln!(text, "0\t{file}\t{width}\t{height}\t{}\t{}\t{}\t{}\t{optimum}", start.x, start.y, goal.x, goal.y);
    }
    text
}
