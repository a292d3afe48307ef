//! Map files: telling the formats apart, and a reader for each.
//!
//! The aim behind every rule here is never to invent a corridor or lose a wall silently. Where two
//! readings remain, the error names both.
//!
//! # Adding a map format
//!
//! 1. Write a file in `map/format/` that returns a `Level`. Check the size with `Size::new` before taking memory.
//! 2. In `map/format/mod.rs`, declare the module, and give the format an arm in `Reader::parse_as`. Exclude it in
//!    `is_typed` unless it is text that takes a legend.
//! 3. In `identify.rs`, add it to `Format`, and tell it apart by `of_extension` or `of_file`.
//! 4. List it in the help in `cli/flags.rs` and in `docs/maps.md`, and add a sample to `tests/all/map_faults.rs`.

#[cfg(feature = "python")]
mod array;
mod cells;
mod editors;
mod folder;
mod identify;
mod ldtk;
mod legend;
mod lines;
mod marks;
mod moving_ai;
mod picture;
mod pogema;
mod ros;
pub(crate) mod scenario;
mod shapes;
mod text;
mod thin;
mod tiled;
pub(crate) mod under;
mod wall_list;
mod write;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use identify::Format;
pub use legend::Legend;
#[cfg(feature = "workbench")]
pub(crate) use lines::comment_in;

use self::editors::{Choices, Job, Offered, Parsed, TileRange};
use self::lines::Lines;
use self::marks::End;
use self::shapes::Budget;
use super::{Level, Terrain, regions};
use crate::error::{Error, Note, Result, Suggestion};
use crate::files::{self, FileSource};

/// Reads maps in every format, and keeps notes on what it passed over or assumed.
///
/// ```
/// use hampton::{Reader, Rules};
///
/// let mut reader = Reader::default().with_legend("A=start,B=goal".parse()?);
/// let level = reader.parse("corridor.txt", b"A.#\n#.B\n")?;
/// let case = level.case(None, None, Rules::default())?;
/// assert_eq!(case.optimum(Rules::default()), Some(3.0));
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    format: Option<Format>,
    legend: Legend,
    choices: Choices,
    skips_unreadable: bool,
    /// Whether a level whose file gives an end badly is read, for a caller that can do without that end.
    keeps_bad_ends: bool,
    /// While several files are being read, the names that they have for `choices`.
    offered: Option<Offered>,
    notes: Vec<Note>,
    files: FileSource,
    /// The maps that scenarios have named in this call, by their real paths, so that each is held once.
    shared: FxHashMap<PathBuf, Level>,
    /// The formats of the maps so far, with `Text` for all that are typed.
    formats_read: BTreeSet<Format>,
}

impl Reader {
    /// A reader with its commonest options at once.
    pub(crate) fn with_options(
        format: Option<Format>,
        legend: &str,
        [walls, ground]: [&[String]; 2],
        terrain: &Terrain,
    ) -> Result<Self> {
        let mut choices = Choices::default();
        choices.walls.names = walls.to_vec();
        choices.ground.names = ground.to_vec();
        Ok(Self { format, legend: Legend::parse(legend, terrain)?, choices, ..Self::default() })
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

    /// Takes everything of this name in a Tiled or LDtk map as wall: a layer with all that is in it, a value, a class, a
    /// tag or an object. Call it again for more.
    #[must_use]
    pub fn with_walls(mut self, name: &str) -> Self {
        self.choices.walls.names.push(name.to_owned());
        self
    }

    /// Takes these tiles of a Tiled or LDtk map as walls. They are listed by the IDs that the editor shows, as in `1,4-9`,
    /// or with several tilesets as in `cave:1,4-9,props:2`.
    ///
    /// # Errors
    ///
    /// If that is no such list.
    pub fn with_wall_tiles(mut self, tiles: &str) -> Result<Self> {
        self.choices.walls.tiles.extend(TileRange::parse_all("wall-tiles", tiles)?);
        Ok(self)
    }

    /// Takes everything of this name as ground, and every cell that has no ground as wall. It takes the names that
    /// [`with_walls`](Self::with_walls) takes. Call it again for more.
    #[must_use]
    pub fn with_ground(mut self, name: &str) -> Self {
        self.choices.ground.names.push(name.to_owned());
        self
    }

    /// As [`with_ground`](Self::with_ground), for tiles that are listed as [`with_wall_tiles`](Self::with_wall_tiles) takes them.
    ///
    /// # Errors
    ///
    /// If that is no such list.
    pub fn with_ground_tiles(mut self, tiles: &str) -> Result<Self> {
        self.choices.ground.tiles.extend(TileRange::parse_all("ground-tiles", tiles)?);
        Ok(self)
    }

    /// Reads only this level of an LDtk project or a POGEMA file. An empty name stands for all.
    #[must_use]
    pub fn with_level(mut self, name: &str) -> Self {
        self.choices.level = Some(name.to_owned()).filter(|name| !name.is_empty());
        self
    }

    /// Whether [`read_all`](Self::read_all) goes on without the maps that it cannot read, with a note for each.
    #[must_use]
    pub fn skipping_unreadable(self, skips_unreadable: bool) -> Self {
        Self { skips_unreadable, ..self }
    }

    pub(crate) fn keeping_bad_ends(self) -> Self {
        Self { keeps_bad_ends: true, ..self }
    }

    /// Reads only these files, by their names, and never the disk.
    pub(crate) fn with_uploads(self, uploads: Vec<(String, Vec<u8>)>) -> Self {
        Self { files: FileSource { uploads: Some(uploads), ..FileSource::default() }, ..self }
    }

    /// The notes since the last call, for showing to the user.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes.drain(..).map(|note| note.to_string()).collect()
    }

    /// The notes, once every map is read. They name any option that no map had a use for.
    pub(crate) fn finish(&mut self) -> Vec<Note> {
        let [text, tiled, ldtk] =
            [Format::Text, Format::Tiled, Format::Ldtk].map(|format| self.formats_read.contains(&format));
        let mut unused = Vec::new();
        if !self.legend.entries.is_empty() && !text {
            unused.push("legend changes nothing: no map is in a text format".to_owned());
        }
        for (selection, for_names, for_tiles) in self.choices.selections().into_iter().filter(|_| !tiled && !ldtk) {
            let given = [(for_names, selection.names.len()), (for_tiles, selection.tiles.len())];
            let given = given.into_iter().filter(|&(_, count)| count > 0);
            unused.extend(given.map(|(option, _)| format!("{option} changes nothing: no map is from Tiled or LDtk")));
        }
        if self.choices.level.is_some() && !ldtk && !self.formats_read.contains(&Format::Pogema) {
            unused.push("level changes nothing: no map is from LDtk or POGEMA".to_owned());
        }
        let unused = unused.into_iter().filter(|_| !self.files.used.is_empty());
        self.notes.drain(..).chain(unused.map(Note::from)).collect()
    }

    /// Every file that was read, or that a map names.
    pub(crate) fn used_files(&self) -> &[PathBuf] {
        &self.files.used
    }

    /// Reads one map file. Of a `.scen` file that names several maps, or of a project's levels, it gives the first.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is over a limit, is broken or is ambiguous.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Level> {
        let path = path.as_ref();
        self.afresh(|reader| {
            if reader.is_scenario(path) {
                Ok(reader.read_scenario(path)?.swap_remove(0))
            } else {
                reader.read_map(path)
            }
        })
    }

    /// One call by the user. Files may have changed since the last, and an error carries the notes that led up to it.
    fn afresh<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.shared.clear();
        self.files.listed.clear();
        let earlier = self.notes.len();
        read(self).map_err(|error| error.with_notes(&self.notes[earlier..]))
    }

    /// Reads a map from memory. `name` stands for its path, whose extension may settle the format.
    ///
    /// # Errors
    ///
    /// If the map is over a limit, broken or ambiguous.
    pub fn parse(&mut self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Level> {
        self.afresh(|reader| reader.parse_first(name.as_ref(), bytes))
    }

    fn parse_first(&mut self, path: &Path, bytes: &[u8]) -> Result<Level> {
        let Parsed { levels, notes } = self.parse_all(path, bytes)?;
        let mut levels = levels.into_iter();
        let first = levels.next().unwrap_or_else(|| Err(Error::input("the file has no such level").in_file(path)));
        self.notes.extend(notes.into_iter().filter(|(index, _)| *index == 0).map(|(_, note)| note));
        let first = first?;
        if levels.len() > 0 {
            let (count, own) = (levels.len() + 1, format!("{}: {}", path.display(), first.name));
            let names: Vec<Arc<str>> = levels.flatten().map(|level| level.name).collect();
            let others = match count - 1 - names.len() {
                0 => format!("the others are {}", editors::listed(&names)),
                _ if names.is_empty() => "the others cannot be read".to_owned(),
                unread => format!("the others are {}, and {unread} that cannot be read", editors::listed(&names)),
            };
            let text = format!("{own}: this is the first level of {count}; {others}");
            let suggestion = names.first().map(|name| Suggestion::new("level", name));
            self.notes.push(Note { text, suggestion });
        }
        Ok(first)
    }

    fn parse_all(&mut self, path: &Path, bytes: &[u8]) -> Result<Parsed> {
        let in_file = |error: Error| error.in_file(path);
        let named = self.format.filter(|&format| format != Format::Scenario);
        let format = named.map_or_else(|| Format::of_file(path, bytes), |named| Ok(Some(named))).map_err(in_file)?;
        let Parsed { levels, mut notes } = self.parse_as(format, path, bytes);
        let levels = levels
            .into_iter()
            .enumerate()
            .map(|(index, level)| self.checked(level?, format, path, |note| notes.push((index, note))))
            .map(|level| level.map_err(in_file))
            .collect();
        let file = path.display().to_string();
        Ok(Parsed { levels, notes: notes.into_iter().map(|(index, note)| (index, note.about(&file))).collect() })
    }

    /// The level with its name and the user's prices, and notes on what is odd about it.
    fn checked(&self, mut level: Level, format: Option<Format>, path: &Path, note: impl FnMut(Note)) -> Result<Level> {
        let priced = level.priced(&self.legend.terrain);
        for (end, &at) in
            level.start.iter().map(|at| (End::Start, at)).chain(level.goals.iter().map(|at| (End::Goal, at)))
        {
            if level.bad_ends.iter().all(|bad| bad.0 != end)
                && let Err(error) = end.check(&priced.map, at)
            {
                level.bad_ends.push((end, error));
            }
        }
        let part = if level.name.is_empty() { String::new() } else { format!("{}: ", level.name) };
        if !self.keeps_bad_ends {
            level.check_ends().map_err(|error| if part.is_empty() { error } else { error.about(&level.name) })?;
        }
        let (open, goals) = (priced.map.open_cells(), priced.goals.len());
        let remarks = [
            (goals > 1).then(|| format!("of its {goals} goal cells, the cheapest to reach is the goal")),
            (open == 0).then(|| "it has no open cell".to_owned()),
            // The walls of a typed map are plain to see, and many have none.
            (open == priced.map.size().cells() && !is_typed(format)).then(|| "it has no wall".to_owned()),
        ];
        remarks.into_iter().flatten().map(|remark| Note::from(format!("{part}{remark}"))).for_each(note);
        let name =
            if part.is_empty() { path.file_name().unwrap_or_default().to_string_lossy().into() } else { level.name };
        Ok(Level { name, file: Some(path.to_owned()), bad_ends: level.bad_ends, ..priced })
    }

    fn read_map(&mut self, path: &Path) -> Result<Level> {
        let bytes = self.files.read(path)?;
        self.parse_first(path, &bytes)
    }

    /// Any other format that was named is about the maps that a `.scen` names.
    pub(crate) fn is_scenario(&self, path: &Path) -> bool {
        [self.format, Format::of_extension(path)].contains(&Some(Format::Scenario))
    }

    fn note(&mut self, path: &Path, note: &str) {
        self.notes.push(format!("{}: {note}", path.display()).into());
    }

    fn parse_as(&mut self, format: Option<Format>, path: &Path, bytes: &[u8]) -> Parsed {
        self.formats_read.insert(format.filter(|_| !is_typed(format)).unwrap_or(Format::Text));
        let Self { choices, legend, files, offered, .. } = self;
        let own = &mut Offered::default();
        let job = &mut Job {
            path,
            choices,
            terrain: &legend.terrain,
            budget: &Budget::default(),
            spare_budget: &Budget::default(),
            files,
            notes: &mut Vec::new(),
            is_alone: offered.is_none(),
            offered: offered.as_mut().unwrap_or(own),
        };
        let one = |level| Parsed { levels: vec![level], notes: Vec::new() };
        let mut parsed = match format {
            Some(Format::Scenario) => one(Err(Error::input("this is a list of cases, where a map is needed"))),
            Some(Format::Png | Format::Pgm) => {
                job.notes.extend(ros::unused_beside(path, job.files));
                one(picture::read(bytes, job.notes))
            }
            Some(Format::Ros) => one(ros::read(bytes, path, job.files, job.notes)),
            Some(Format::Tiled) => one(tiled::read(bytes, job)),
            Some(Format::Pogema) => match pogema::read(&files::decode(bytes), choices.level.as_deref()) {
                Ok(levels) => Parsed { levels, notes: Vec::new() },
                Err(error) => one(Err(error)),
            },
            Some(Format::Ldtk) => ldtk::read(bytes, job).unwrap_or_else(|error| one(Err(error))),
            _ => {
                let text = files::decode(bytes);
                one(parse_typed(format, &text, legend, job.notes).map_err(|error| tried(error, format, &text, legend)))
            }
        };
        if job.is_alone && parsed.levels.iter().any(Result::is_ok) {
            job.notes.extend(choices.unused_tiles(job.offered));
        }
        parsed.notes.extend(job.notes.drain(..).map(|note| (0, note)));
        parsed
    }
}

/// Where an error offers a choice between walls and ground, adds what each legend gives.
fn tried(mut error: Error, format: Option<Format>, text: &str, given: &Legend) -> Error {
    let legend_of = |suggestion: &Suggestion| match &suggestion.options[..] {
        [("legend", legend)] => Legend::parse(legend, &given.terrain).ok().filter(|legend| !legend.ends_with_an_end()),
        _ => None,
    };
    let legends: Option<Vec<Legend>> = error.suggestions().iter().map(legend_of).collect();
    let legends = legends.filter(|legends| legends.len() > 1).unwrap_or_default();
    let figures = |legend| Some(regions::figures(&parse_typed(format, text, legend, &mut Vec::new()).ok()?.map));
    let figures: Option<Vec<_>> = legends.iter().map(figures).collect();
    for (suggestion, figures) in error.suggestions_mut().iter_mut().zip(figures.unwrap_or_default()) {
        suggestion.gives = Some(figures);
    }
    error
}

fn is_typed(format: Option<Format>) -> bool {
    !matches!(format, Some(Format::Png | Format::Pgm | Format::Ros | Format::Tiled | Format::Ldtk | Format::Pogema))
}

fn parse_typed(format: Option<Format>, text: &str, legend: &Legend, notes: &mut Vec<Note>) -> Result<Level> {
    if format.map_or_else(|| moving_ai::fits(text), |format| format == Format::MovingAi) {
        return moving_ai::read(text, legend);
    }
    Lines::of(text)?.read_below_title(legend, notes, |lines, notes| match format {
        Some(Format::Thin) => thin::read(lines, legend, notes),
        Some(Format::Cells) => cells::read(lines, legend, notes),
        Some(Format::WallList) => wall_list::read(lines, notes),
        None if thin::fits(lines) => thin::read(lines, legend, notes),
        None if cells::fits(lines) => cells::read(lines, legend, notes),
        None if wall_list::fits(lines) => wall_list::read(lines, notes),
        _ => text::read(lines, legend, notes),
    })
}
