//! Map files: telling the formats apart, and a reader for each.
//!
//! The aim behind every rule here is never to invent a corridor or lose a wall silently. Where two
//! readings remain, the error names both.

#[cfg(feature = "python")]
mod array;
mod cells;
mod folder;
mod legend;
mod lines;
mod marks;
mod moving_ai;
mod picture;
pub(crate) mod scenario;
mod text;
mod thin;
mod tiled;
mod write;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

pub use legend::Legend;

use self::lines::Lines;
use super::case::check_end;
use super::{Level, Terrain};
use crate::error::{Error, Note, Result};
use crate::files::{self, FileSource};
use crate::names::named_enum;

named_enum! {
    /// A kind of map file. `docs/maps.md` describes each.
    pub enum Format as "map format" {
        /// One character a cell, or one field a cell.
        Text = "text",
        /// Text with commas between the cells. It is read exactly as `Text` is.
        Csv = "csv",
        /// A Moving AI `.map`.
        MovingAi = "movingai",
        /// A Moving AI `.scen`: a list of cases on other map files.
        Scenario = "scen",
        /// A maze drawn with posts and dashes.
        Thin = "thin",
        /// One `x;y;state` line for each cell.
        Cells = "cells",
        /// A PNG picture, one pixel a cell.
        Png = "png",
        /// A PGM picture, as ROS saves maps.
        Pgm = "pgm",
        /// A Tiled `.tmx` map.
        Tiled = "tiled",
    }
}

impl Format {
    /// The format that a file's extension settles, whatever is in it.
    pub(crate) fn of_extension(path: &Path) -> Option<Self> {
        match files::extension(path).as_str() {
            "tmx" => Some(Self::Tiled),
            "png" => Some(Self::Png),
            "pgm" => Some(Self::Pgm),
            "scen" => Some(Self::Scenario),
            _ => None,
        }
    }
}

/// Reads maps in every format, and keeps notes on what it passed over or assumed.
///
/// ```
/// use hampton::{Reader, Rules};
///
/// let mut reader = Reader::default().with_legend("A=start,B=goal".parse()?);
/// let level = reader.parse("corridor.txt", b"A.#\n#.B\n")?;
/// let case = level.case(None, None, Rules::default())?;
/// assert_eq!(case.optimum(Rules::default()), Some(3));
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
    legend: Legend,
    walls: Vec<String>,
    notes: Vec<Note>,
    files: FileSource,
    /// The maps that scenarios have named in this call, by their real paths, so that each is held once.
    shared: FxHashMap<PathBuf, Level>,
    /// Whether any map so far was in a text format, and whether any was Tiled's.
    has_read_text: bool,
    has_read_tiled: bool,
}

impl Reader {
    /// A reader with all of its options at once.
    pub(crate) fn with_options(
        format: Option<Format>,
        legend: &str,
        walls: &[String],
        terrain: &Terrain,
    ) -> Result<Self> {
        Ok(Self { format, legend: Legend::parse(legend, terrain)?, walls: walls.to_vec(), ..Self::default() })
    }

    /// Reads every map as this format, in place of telling it from the file.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Adds to or overrides the characters of the text formats.
    #[must_use]
    pub fn with_legend(self, legend: Legend) -> Self {
        let terrain = legend.terrain.over(&self.legend.terrain);
        Self { legend, ..self }.with_terrain(&terrain)
    }

    pub(crate) fn with_terrain(mut self, terrain: &Terrain) -> Self {
        self.legend.terrain = terrain.over(&self.legend.terrain);
        self
    }

    /// Takes everything in this layer of a Tiled map as wall. Call it again for more layers.
    #[must_use]
    pub fn with_walls(mut self, layer: &str) -> Self {
        self.walls.push(layer.to_owned());
        self
    }

    /// Reads only these files, by their names, and never the disk.
    #[cfg(feature = "workbench")]
    pub(crate) fn with_uploads(self, uploads: Vec<(String, Vec<u8>)>) -> Self {
        Self { files: FileSource { uploads: Some(uploads), used: Vec::new() }, ..self }
    }

    /// The notes since the last call, for showing to the user.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes.drain(..).map(|note| note.to_string()).collect()
    }

    /// The notes, once every map is read. They name any option that no map had a use for.
    pub(crate) fn finish(&mut self) -> Vec<Note> {
        let unused = [
            (self.legend.has_entries() && !self.has_read_text, "legend changes nothing: no map is in a text format"),
            (!self.walls.is_empty() && !self.has_read_tiled, "walls changes nothing: no map is a Tiled map"),
        ];
        let unused = unused.into_iter().filter(|unused| unused.0 && !self.files.used.is_empty());
        self.notes.drain(..).chain(unused.map(|unused| unused.1.to_owned().into())).collect()
    }

    /// Every file that was read, or that a map names.
    #[cfg(feature = "cli")]
    pub(crate) fn used_files(&self) -> &[PathBuf] {
        &self.files.used
    }

    /// Reads one map file. Of a `.scen` file that names several maps, it gives the first.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is over a limit, is broken or is ambiguous.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Level> {
        self.shared.clear();
        Ok(self.read_file(path.as_ref())?.swap_remove(0))
    }

    /// Reads a map from memory. `name` stands for its path, whose extension may settle the format.
    ///
    /// # Errors
    ///
    /// If the map is over a limit, broken or ambiguous.
    pub fn parse(&mut self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Level> {
        let (path, mut notes) = (name.as_ref(), Vec::new());
        let level = self.parse_map(path, bytes, &mut notes).map_err(|error| error.in_file(path))?;
        let map = level.map.priced(&self.legend.terrain);
        for (end, &at) in level.start.iter().map(|at| ("start", at)).chain(level.goals.iter().map(|at| ("goal", at))) {
            if map.cell(at) != level.map.cell(at) {
                check_end(&map, end, end, at).map_err(|error| error.in_file(path))?;
            }
        }
        if level.goals.len() > 1 {
            notes.push(format!("of its {} goal cells, the cheapest to reach is the goal", level.goals.len()).into());
        }
        self.notes
            .extend(notes.into_iter().map(|note| Note { text: format!("{}: {}", path.display(), note.text), ..note }));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Level { name: name.into(), file: Some(path.to_owned()), map, ..level })
    }

    /// The levels of one file: at least one.
    fn read_file(&mut self, path: &Path) -> Result<Vec<Level>> {
        if self.is_scenario(path) {
            self.read_scenario(path).map_err(|error| error.in_file(path))
        } else {
            Ok(vec![self.read_map(path)?])
        }
    }

    fn read_map(&mut self, path: &Path) -> Result<Level> {
        let bytes = self.files.read(path)?;
        self.parse(path, &bytes)
    }

    /// Any other format that was named is about the maps that a `.scen` names.
    fn is_scenario(&self, path: &Path) -> bool {
        [self.format, Format::of_extension(path)].contains(&Some(Format::Scenario))
    }

    fn note(&mut self, path: &Path, note: &str) {
        self.notes.push(format!("{}: {note}", path.display()).into());
    }

    fn parse_map(&mut self, path: &Path, bytes: &[u8], notes: &mut Vec<Note>) -> Result<Level> {
        let format = self.format.filter(|&format| format != Format::Scenario).or(Format::of_extension(path));
        if matches!(format, Some(Format::Png | Format::Pgm)) {
            return picture::read(bytes, notes);
        }
        let text = files::decode(bytes);
        *if format == Some(Format::Tiled) { &mut self.has_read_tiled } else { &mut self.has_read_text } = true;
        let legend = &self.legend;
        match format {
            Some(Format::Scenario) => Err(Error::input("this is a list of cases, where a map is needed")),
            Some(Format::Tiled) => tiled::read(&text, path, &self.walls, &legend.terrain, &mut self.files, notes),
            Some(Format::MovingAi) => moving_ai::read(&text, legend),
            None if moving_ai::fits(&text) => moving_ai::read(&text, legend),
            _ => Lines::of(&text)?.read_below_title(legend, notes, |lines, notes| match format {
                Some(Format::Thin) => thin::read(lines, legend),
                Some(Format::Cells) => cells::read(lines, legend, notes),
                None if thin::fits(lines) => thin::read(lines, legend),
                None if cells::fits(lines) => cells::read(lines, legend, notes),
                _ => text::read(lines, legend, notes),
            }),
        }
    }
}
