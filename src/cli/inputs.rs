//! What a command reads: words, programs and maps. The files are remembered, so that no output can replace one.

use std::path::{Path, PathBuf};

use super::flags::{MapFlags, WordsFlag};
use super::{console, progress};
use crate::error::{Error, Result};
use crate::files;
use crate::gp::Settings;
use crate::map::{Level, Reader, Terrain};
use crate::program::{CHAMPION_FILE, CHECKPOINT_FILE, NamedProgram, TREE_FILE, Words};
use crate::run::RunFolder;
use crate::task::BuiltInTask;

/// Read the programs through this, and then the maps. Check every output with it before any long work.
#[derive(Default)]
pub(super) struct Inputs {
    /// The words of `--words`.
    words: Words,
    /// The prices that everything is judged under: those of the words, and then of the first program that has one.
    pub terrain: Terrain,
    read: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Inputs {
    pub fn new(flag: &WordsFlag) -> Result<Self> {
        let words = flag.load()?.unwrap_or_default();
        Ok(Self { terrain: words.terrain.clone(), words, ..Self::of(flag.words.iter().cloned().collect()) })
    }

    /// Adds any kind that a task needs. Call this once the programs are read.
    pub fn add_kinds_of(&mut self, task: BuiltInTask) -> Result<()> {
        self.terrain = task.terrain(&self.terrain)?;
        Ok(())
    }

    /// For files that were read in some other way.
    pub fn of(read: Vec<PathBuf>) -> Self {
        Self { read, ..Self::default() }
    }

    pub fn program(&mut self, path: &Path) -> Result<NamedProgram> {
        NamedProgram::the_only_one(self.programs(&[path])?.into_iter().map(|(_, named)| named).collect(), path)
    }

    /// As `program`, for a command that knows only walks to a goal.
    pub fn pathfinder(&mut self, path: &Path) -> Result<NamedProgram> {
        let named = self.program(path)?;
        let Some(run) = Settings::of_runs([&named]).pop().filter(|run| run.is_own_game(None)) else { return Ok(named) };
        Err(Error::input(format!("this tries walks to a goal, and the program was evolved to {}", run.task))
            .with_help("measure it with compare, which plays its own game")
            .in_file(path))
    }

    /// Every program of these paths, with its path, and under the prices that all are judged by.
    pub fn programs<'a>(&mut self, paths: &[&'a Path]) -> Result<Vec<(&'a Path, NamedProgram)>> {
        let mut programs = Vec::new();
        for &path in paths {
            self.read.extend(NamedProgram::file_of(path));
            if RunFolder::has_edited_tree(path) {
                let edited = path.join(TREE_FILE);
                console::note(format!("this is the tree as it was evolved; for your edits, name {}", edited.display()));
            }
            programs.extend(NamedProgram::load_all_with(path, &self.words)?.into_iter().map(|named| (path, named)));
        }
        console::notes(&self.words.price_alike(&mut programs, &mut self.terrain)?);
        Ok(programs)
    }

    /// The maps of some files, `.scen` files and folders.
    pub fn maps(&mut self, reading: &MapFlags, paths: &[impl AsRef<Path>]) -> Result<Vec<Level>> {
        let is_run = |path: &&Path| path.join(CHAMPION_FILE).is_file() || path.join(CHECKPOINT_FILE).is_file();
        if let Some(run) = paths.iter().map(AsRef::as_ref).find(is_run) {
            return Err(Error::input("this is a run's folder, where maps are needed")
                .with_help("name the program before the maps")
                .in_file(run));
        }
        self.with_reader(reading.reader(&self.terrain)?, |reader| reader.read_all(paths))
    }

    /// One map, whose ends may be bad. `row` picks a row of a `.scen`.
    pub fn map(&mut self, reading: &MapFlags, path: &Path, row: Option<usize>) -> Result<Level> {
        if path.is_dir() {
            return Err(Error::input("this is a folder, where one map is needed").in_file(path));
        }
        if reading.skip_unreadable {
            console::note("--skip-unreadable changes nothing: there is only one map");
        }
        self.with_reader(reading.reader(&self.terrain)?.keeping_bad_ends(), |reader| match row {
            Some(row) if reader.is_scenario(path) => reader.read_row(path, row),
            _ => crate::limits::check("case", row.unwrap_or(1), 1..=1).and_then(|()| reader.read(path)),
        })
    }

    fn with_reader<T>(&mut self, mut reader: Reader, read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
        progress::stage("reading the maps");
        let maps = read(&mut reader)?;
        console::notes(&reader.finish());
        self.read.extend_from_slice(reader.used_files());
        progress::stage("working");
        Ok(maps)
    }

    /// Fails if writing to `output` would fail, or would replace an input or another output.
    pub fn check_output(&mut self, output: &Path) -> Result<()> {
        self.check_distinct(output).and_then(|()| files::check_writable(output))
    }

    /// As `check_output`, for a file whose folder may not exist yet.
    pub fn check_distinct(&mut self, output: &Path) -> Result<()> {
        RunFolder::check_not_replaced(output)?;
        let clash = if let Some(input) = self.read.iter().find(|input| files::is_same(input, output)) {
            format!("the output would replace {}, which is an input", input.display())
        } else if self.outputs.iter().any(|other| files::is_same_destination(other, output)) {
            "two outputs would be written to this one file".to_owned()
        } else {
            self.outputs.push(output.to_owned());
            return Ok(());
        };
        Err(Error::input(clash).with_help("give the output another name").in_file(output))
    }
}
