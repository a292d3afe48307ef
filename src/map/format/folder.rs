//! Reading many maps: files, `.scen` files, projects and folders of them.
//!
//! A map that a `.scen` or a ROS file names is used through that file only, and what is plainly no map is passed over
//! with a note. A name for the walls or the ground applies to each map that has it, and is an error only if none does.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::editors::Offered;
use super::lines::Lines;
use super::{Format, Parsed, Reader, ros};
use crate::error::{Error, Note, Result};
use crate::map::Level;
use crate::{files, names};

/// Extensions of what often lies beside maps.
const NO_MAPS: &str = "md toml svg gif jpg jpeg pdf zip gz tree trees dot log bak py rs gd cs lua js import godot cfg meta wav ogg mp3 tiled-session";
/// Extensions of files that are maps only if they say so inside.
const SELDOM_MAPS: &str = "json yaml yml xml";
/// How deep the levels of a game are looked for, and among how many files.
const DEEPEST: usize = 8;
const MOST_FILES: usize = 100_000;
const MOST_LISTED: usize = 50;

/// What has been read so far.
#[derive(Default)]
struct Gathered {
    levels: Vec<Level>,
    unreadable: Vec<Error>,
    /// Notes on the files that are no maps, which matter less than any other.
    passed_over: Vec<Note>,
}

impl Gathered {
    fn add(&mut self, levels: Result<Vec<Result<Level>>>) {
        for level in levels.unwrap_or_else(|error| vec![Err(error)]) {
            level.map_or_else(|error| self.unreadable.push(error), |level| self.levels.push(level));
        }
    }

    fn count(&self) -> usize {
        self.levels.len() + self.unreadable.len()
    }

    fn pass_over(&mut self, path: &Path, reason: &str) {
        self.passed_over.push(format!("{}: passed over: {reason}", path.display()).into());
    }
}

impl Reader {
    /// Reads map files, `.scen` files, projects and folders of them.
    ///
    /// In a folder, a map that a `.scen` or a ROS file names is used through that file only, and whatever is plainly no
    /// map is passed over with a note. A folder that has only pictures or no map stands for the Tiled and LDtk files
    /// below it, if there are any. Each map takes whichever of the named walls and ground it has.
    ///
    /// # Errors
    ///
    /// If any map cannot be read, a folder has none, or no map has a layer or level that was named. The error lists all
    /// the maps that cannot be read.
    pub fn read_all(&mut self, paths: &[impl AsRef<Path>]) -> Result<Vec<Level>> {
        self.afresh(|reader| reader.gather(&paths.iter().map(AsRef::as_ref).collect::<Vec<_>>()))
    }

    fn gather(&mut self, paths: &[&Path]) -> Result<Vec<Level>> {
        let mut gathered = Gathered::default();
        self.offered = (paths.len() > 1 || paths.iter().any(|path| path.is_dir())).then(Offered::default);
        for path in paths {
            if path.is_dir() {
                self.read_folder(path, &mut gathered).unwrap_or_else(|error| gathered.unreadable.push(error));
            } else {
                gathered.add(self.read_file(path));
            }
        }
        let (offered, Gathered { levels, unreadable, passed_over }) = (self.offered.take(), gathered);
        let is_skipping = self.skips_unreadable && !levels.is_empty();
        self.notes.extend(
            unreadable.iter().filter(|_| is_skipping).map(|error| format!("left out {}", error.headline()).into()),
        );
        let offered = offered.unwrap_or_default();
        self.notes.extend(self.choices.unused_tiles(&offered).into_iter().filter(|_| !levels.is_empty()));
        self.notes.extend(passed_over);
        self.choices.check(&offered)?;
        together(unreadable, levels.len()).filter(|_| !is_skipping).map_or(Ok(levels), Err)
    }

    fn read_file(&mut self, path: &Path) -> Result<Vec<Result<Level>>> {
        if self.is_scenario(path) {
            return Ok(self.read_scenario(path)?.into_iter().map(Ok).collect());
        }
        let bytes = self.files.read(path)?;
        let Parsed { levels, notes } = self.parse_all(path, &bytes)?;
        self.notes.extend(notes.into_iter().map(|(_, note)| note));
        Ok(levels)
    }

    fn read_folder(&mut self, folder: &Path, gathered: &mut Gathered) -> Result<()> {
        let (paths, before) = (list(folder)?, (gathered.levels.len(), gathered.count()));
        let (scenarios, others): (Vec<_>, Vec<_>) = paths.iter().partition(|path| self.is_scenario(path));
        for scenario in scenarios.into_iter().filter(|path| !is_hidden(path)) {
            if scenario.is_dir() {
                self.read_folder(scenario, gathered)?;
            } else {
                gathered.add(self.read_file(scenario));
            }
        }
        let sorted: Vec<_> = others.into_iter().map(|path| (path, self.kind_in_folder(path))).collect();
        let pictures = sorted.iter().filter(|(_, kind)| *kind == Ok(Some(Format::Ros)));
        let pictures = pictures.filter_map(|(path, _)| ros::picture_of(path, &files::read(path).ok()?, &self.files));
        let of_scenarios = gathered.levels[before.0..].iter().filter_map(|level| level.file.clone());
        let named: BTreeSet<PathBuf> =
            of_scenarios.chain(pictures).filter_map(|path| path.canonicalize().ok()).collect();

        let is_picture = |kind: &Kind| *kind == Ok(Some(Format::Png));
        let has_maps = gathered.count() > before.1 || sorted.iter().any(|(_, kind)| kind.is_ok() && !is_picture(kind));
        let below = if has_maps { Vec::new() } else { self.levels_below(&paths)? };
        let is_editors = |(path, kind): &(&PathBuf, Kind)| {
            is_from_editor(*kind) || matches!(files::extension(path).as_str(), "tsx" | "tsj")
        };
        let has_tiles = !below.is_empty() || sorted.iter().any(is_editors);
        for (path, kind) in sorted {
            match kind {
                _ if !named.is_empty() && path.canonicalize().is_ok_and(|path| named.contains(&path)) => {}
                _ if has_tiles && is_picture(&kind) => {
                    gathered.pass_over(
                        path,
                        "beside an editor's files, a picture is taken for a tileset; name it to read it",
                    );
                }
                Err(_) if !below.is_empty() => {}
                Err(reason) => gathered.pass_over(path, reason),
                Ok(_) => gathered.add(self.read_file(path)),
            }
        }
        for path in below {
            gathered.add(self.read_file(&path));
        }
        // A project may have had no level of the name that was asked for.
        let is_empty = gathered.count() == before.1 && self.choices.level.is_none();
        if is_empty { Err(Error::input("the folder has no map in it").in_file(folder)) } else { Ok(()) }
    }

    fn kind_in_folder(&self, path: &Path) -> Kind {
        const NO_MAP: Kind = Err("it is no map");
        let extension = files::extension(path);
        let is_among = |list: &str| list.split(' ').any(|known| known == extension);
        if !path.is_file() {
            return Err("it is a folder; name it to read it");
        } else if is_hidden(path) || is_among(NO_MAPS) {
            return NO_MAP;
        } else if let Some(format) = Format::of_extension(path) {
            return Ok(Some(format));
        }
        let Ok(bytes) = files::read(path) else { return if is_among(SELDOM_MAPS) { NO_MAP } else { Ok(None) } };
        match Format::of_file(path, &bytes) {
            Ok(None) if is_among(SELDOM_MAPS) || self.is_plainly_no_map(&bytes) && !self.can_parse(path, &bytes) => {
                NO_MAP
            }
            kind => kind.or(NO_MAP),
        }
    }

    fn can_parse(&self, path: &Path, bytes: &[u8]) -> bool {
        Self { format: self.format, legend: self.legend.clone(), ..Self::default() }.parse(path, bytes).is_ok()
    }

    /// The Tiled maps and LDtk projects in the folders among these paths, and further down.
    fn levels_below(&self, paths: &BTreeSet<PathBuf>) -> Result<Vec<PathBuf>> {
        let is_folder =
            |path: &PathBuf| path.is_dir() && !path.is_symlink() && !is_hidden(path) && !path.ends_with("node_modules");
        let (mut folders, mut found, mut seen): (Vec<_>, _, _) =
            (paths.iter().filter(|path| is_folder(path)).cloned().collect(), Vec::new(), 0);
        for _ in 0..DEEPEST {
            for folder in std::mem::take(&mut folders) {
                for path in list(&folder)? {
                    seen += 1;
                    crate::limits::check("the files below a folder of maps", seen, 0..=MOST_FILES)
                        .map_err(|error| error.with_help("name the folder that has the levels"))?;
                    let may_be_level =
                        matches!(files::extension(&path).as_str(), "tmx" | "tmj" | "json" | "xml" | "ldtk");
                    if is_folder(&path) {
                        // LDtk keeps old copies of a project there.
                        folders.extend(Some(path).filter(|path| !path.ends_with("backups")));
                    } else if may_be_level && is_from_editor(self.kind_in_folder(&path)) {
                        found.push(path);
                    }
                }
            }
        }
        Ok(found)
    }

    /// Empty, binary or prose. A map with a mistake in it is none of these, and must be reported.
    fn is_plainly_no_map(&self, bytes: &[u8]) -> bool {
        let text = files::decode(bytes);
        let Ok(lines) = Lines::of(&text) else { return true };
        // The first of several lines may be a map's title.
        let body = lines.filled().skip(usize::from(lines.filled().nth(1).is_some()));
        let strangers = body.flat_map(|line| line.text.chars()).filter(|&c| c.is_alphabetic() && !self.legend.knows(c));
        text.contains('\0') || (!super::moving_ai::fits(&text) && strangers.collect::<BTreeSet<_>>().len() >= 6)
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The format of a file in a folder, as far as its beginning tells; or why it is passed over.
type Kind = Result<Option<Format>, &'static str>;

fn is_from_editor(kind: Kind) -> bool {
    matches!(kind, Ok(Some(Format::Tiled | Format::Ldtk)))
}

fn list(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let listed = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    listed.map_err(|cause| Error::io("read the folder", folder, &cause))
}

/// One error for all the maps that cannot be read, with the fix for the first.
fn together(errors: Vec<Error>, readable: usize) -> Option<Error> {
    let count = errors.len();
    let lines = errors.iter().take(MOST_LISTED).map(Error::headline).collect::<Vec<_>>().join("\n  ");
    let mut error = errors.into_iter().next()?;
    if count > 1 {
        let more = if count > MOST_LISTED { format!("\n  and {} more", count - MOST_LISTED) } else { String::new() };
        let help = error.help().map(|help| format!("for the first, {help}"));
        error = error
            .retold(format!("{count} of {} cannot be read:\n  {lines}{more}", names::count(count + readable, "map")));
        error = help.into_iter().fold(error, Error::with_help);
    }
    Some(if readable > 0 { error.suggesting("skip-unreadable", "") } else { error })
}
