//! Moving AI's `.scen`: one case a row, on map files of any format.

use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Reader;
use super::lines::{Line, numbered};
use crate::error::{Error, Result};
use crate::files;
use crate::map::{Level, Map, Position, Size};
use crate::{limits, names};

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

pub(crate) fn count_rows(text: &str) -> usize {
    rows(text).count()
}

fn rows(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    numbered(text).filter(|line| {
        let text = line.text.trim_start();
        !text.is_empty() && !text.starts_with("//") && !text.get(..7).is_some_and(|v| v.eq_ignore_ascii_case("version"))
    })
}

/// A level of a project is named `PROJECT.ldtk#LEVEL`.
fn file_and_level(named: &str) -> (&str, Option<&str>) {
    let is_project = |(file, _): &(&str, &str)| files::extension(Path::new(file)) == "ldtk";
    named.rsplit_once('#').filter(is_project).map_or((named, None), |(file, level)| (file, Some(level)))
}

impl Reader {
    /// Reads a map once, however many scenarios name it.
    fn read_shared(&mut self, file: &Path, level: Option<&str>) -> Result<Level> {
        let key = file.canonicalize().unwrap_or_else(|_| file.to_owned()).join(level.unwrap_or_default());
        if !self.shared.contains_key(&key) {
            // The rows take the place of the map's own ends.
            let (choices, kept) = (self.choices.clone(), std::mem::replace(&mut self.keeps_bad_ends, true));
            self.choices.level = level.map(str::to_owned).or(self.choices.level.take());
            let read = self.read_map(file);
            (self.choices, self.keeps_bad_ends) = (choices, kept);
            self.shared.insert(key.clone(), Level { bad_ends: Vec::new(), ..read? });
        }
        Ok(self.shared[&key].clone())
    }

    /// The row's map at the row's size. The format says that a map of another size is scaled.
    fn map_of_row(&mut self, path: &Path, line: Line<'_>, row: &Row<'_>) -> Result<Level> {
        let ((name, part), mut first) = (file_and_level(row.map), None);
        // The name may lead from the working folder too.
        for file in self.files.find("map", name, path, Some(name.into())).map_err(|error| line.fault(row.map, error))? {
            let level = self.read_shared(&file, part)?;
            if (level.map.width(), level.map.height()) == row.size {
                return Ok(level);
            }
            first.get_or_insert(level);
        }
        let Level { map, name, file, .. } = first.expect("a file was found");
        let (old, size) = (map.size(), Size::new(row.size.0, row.size.1).map_err(|error| error.on_line(line.number))?);
        if row.size == (old.height, old.width) {
            return Err(Error::input(format!("this row gives another size than the {old} of {name}"))
                .with_help("check that it is the right map, and that the width comes before the height")
                .on_line(line.number));
        }
        self.note(
            path,
            &format!("line {} gives another size than the {old} of {name}, which is scaled to {size}", line.number),
        );
        let source = |at: Position| {
            Position::new(at.x * old.width as i32 / size.width as i32, at.y * old.height as i32 / size.height as i32)
        };
        let scaled = Map::of_size(size, |at| map.cell(source(at)));
        Ok(Level { file, ..Level::new(&name, scaled) }.priced(&self.legend.terrain))
    }

    /// The map of one row, counted from 1, with that row's ends.
    pub(crate) fn read_row(&mut self, path: &Path, number: usize) -> Result<Level> {
        let text = files::decode(&self.files.read(path)?);
        let mut read = || {
            limits::check("case", number, 1..=rows(&text).count().max(1))?;
            let line =
                rows(&text).nth(number - 1).ok_or_else(|| Error::input("the file has no case").with_help(COLUMNS))?;
            let row = parse(line)?;
            let mut level = Level { listed: vec![(row.start, row.goal)], ..self.map_of_row(path, line, &row)? };
            for (end, at) in super::End::BOTH.into_iter().zip([row.start, row.goal]) {
                let fault = end.check(&level.map, at).err();
                level.bad_ends.extend(fault.map(|error| (end, error.on_line(line.number).in_file(path))));
            }
            Ok(level)
        };
        read().map_err(|error: Error| error.in_file(path).with_notes(&self.notes))
    }

    /// Each map that the file names, with its rows.
    pub(super) fn read_scenario(&mut self, path: &Path) -> Result<Vec<Level>> {
        let text = files::decode(&self.files.read(path)?);
        self.read_rows(path, &text).map_err(|error| error.in_file(path))
    }

    fn read_rows(&mut self, path: &Path, text: &str) -> Result<Vec<Level>> {
        let mut levels = Vec::<Level>::new();
        let mut places = FxHashMap::default();
        let mut on_walls = 0;
        let mut scaled_cells = 0;
        for line in rows(text) {
            let row = parse(line)?;
            if let Entry::Vacant(place) = places.entry((row.map, row.size)) {
                let level = self.map_of_row(path, line, &row)?;
                // Only a scaled map is not shared with the reader's own copy.
                scaled_cells += if Arc::strong_count(&level.map) == 1 { level.map.size().cells() } else { 0 };
                limits::check("the cells of the scaled maps", scaled_cells, 0..=limits::TOTAL_CELLS)
                    .map_err(|error| error.on_line(line.number))?;
                place.insert(levels.len());
                levels.push(level);
            }
            let level = &mut levels[places[&(row.map, row.size)]];
            let size = level.map.size();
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

/// How a `.scen` in `folder` names the map of this file and name. A map below the folder is named from it, so that the two can move
/// together.
pub(crate) fn name_of(map: &Path, level: &str, folder: &Path) -> Result<String> {
    let [absolute, folder] =
        [map, &folder.join(".")].map(|path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned()));
    let is_stream = !map.is_file() || absolute.starts_with("/dev/stdin") || absolute.starts_with("/dev/fd");
    let name = absolute.strip_prefix(folder).unwrap_or(&absolute).to_str();
    let name = name.filter(|name| !is_stream && !name.contains(['\n', '\r'])).ok_or_else(|| {
        Error::input("a .scen file cannot name this map")
            .with_help("save the map as a file, with a Unicode name that has no line break")
            .in_file(map)
    })?;
    let name = if files::extension(map) == "ldtk" { format!("{name}#{level}") } else { name.to_owned() };
    Ok(if name.trim() != name || name.starts_with('"') { format!("\"{name}\"") } else { name })
}

/// A `.scen` file of cases, each with [the name of its map](name_of) and its optimum.
pub(crate) fn write<'a>(cases: impl Iterator<Item = (&'a str, crate::map::Case, f64)>) -> String {
    use std::fmt::Write;

    let mut text = "version 1\n".to_owned();
    for (name, crate::map::Case { map, start, goal, .. }, optimum) in cases {
        let (width, height) = (map.width(), map.height());
        let optimum = crate::map::Printed(optimum);
        _ = writeln!(
            text,
            "0\t{name}\t{width}\t{height}\t{}\t{}\t{}\t{}\t{optimum:.8}",
            start.x, start.y, goal.x, goal.y
        );
    }
    text
}
