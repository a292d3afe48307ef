//! Moving AI's `.scen`: one case a row, on map files of any format.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Reader;
use super::lines::{Line, numbered};
use crate::error::{Error, Result};
use crate::files::{self, FileSource};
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
    let map = rest.trim();
    let map = map.strip_prefix('"').and_then(|map| map.strip_suffix('"')).unwrap_or(map);
    Ok(Row { map, size: (width as usize, height as usize), start, goal })
}

/// Where the row says, from the scenario's folder or the working one; then beside the scenario.
fn find_map(files: &FileSource, scenario: &Path, named: &str) -> Result<PathBuf> {
    let folder = scenario.parent().unwrap_or(Path::new(""));
    let bare = named.rsplit(['/', '\\']).next().unwrap_or(named);
    [folder.join(named), named.into(), folder.join(bare)].into_iter().find(|path| files.has(path)).ok_or_else(|| {
        Error::input(format!("cannot find the map `{}`", names::excerpt(named)))
            .with_help(format!("put {} beside this file", names::excerpt(bare)))
    })
}

impl Reader {
    /// Reads a map once, however many scenarios name it.
    fn read_shared(&mut self, file: &Path) -> Result<Level> {
        let real = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        if !self.shared.contains_key(&real) {
            let level = self.read_map(file)?;
            self.shared.insert(real.clone(), level);
        }
        Ok(self.shared[&real].clone())
    }

    pub(super) fn read_scenario(&mut self, path: &Path) -> Result<Vec<Level>> {
        let text = files::decode(&self.files.read(path)?);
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
                let file = find_map(&self.files, path, row.map).map_err(|error| line.fault(row.map, error))?;
                levels.push(self.read_shared(&file)?);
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

/// How a `.scen` in `folder` names a map. A map below the folder is named from it, so that the two can move
/// together.
#[cfg(feature = "cli")]
pub(crate) fn name_of(map: &Path, folder: &Path) -> Result<String> {
    let [absolute, folder] =
        [map, &folder.join(".")].map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    let is_stream = !map.is_file() || absolute.starts_with("/dev/stdin") || absolute.starts_with("/dev/fd");
    let name = absolute.strip_prefix(folder).unwrap_or(&absolute).to_str();
    let name = name.filter(|name| !is_stream && !name.contains(['\n', '\r'])).ok_or_else(|| {
        Error::input("a .scen file cannot name this map")
            .with_help("save the map as a file, with a Unicode name that has no line break")
            .in_file(map)
    })?;
    Ok(if name.trim() != name || name.starts_with('"') { format!("\"{name}\"") } else { name.to_owned() })
}

/// A `.scen` file of cases, each with [the name of its map](name_of) and its optimum.
#[cfg(feature = "cli")]
pub(crate) fn write<'a>(cases: impl Iterator<Item = (&'a str, crate::map::Case, crate::map::Cost)>) -> String {
    use std::fmt::Write;

    let mut text = "version 1\n".to_owned();
    for (name, crate::map::Case { map, start, goal, .. }, optimum) in cases {
        let (width, height) = (map.width(), map.height());
        _ = writeln!(
            text,
            "0\t{name}\t{width}\t{height}\t{}\t{}\t{}\t{}\t{optimum:.8}",
            start.x, start.y, goal.x, goal.y
        );
    }
    text
}
