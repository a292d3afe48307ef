//! The files that a command reads, remembered so that none of its outputs can replace one.

use std::path::{Path, PathBuf};

use super::{console, progress};
use crate::error::{Error, Result};
use crate::files;
use crate::map::{Level, Reader};
use crate::program::{CHECKPOINT_FILE, NamedProgram};

/// Read every input through this, and then check every output with it, before any long work.
#[derive(Default)]
pub(super) struct Inputs {
    read: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Inputs {
    /// For files that were read in some other way.
    pub fn of(read: Vec<PathBuf>) -> Self {
        Self { read, ..Self::default() }
    }

    pub fn program(&mut self, path: &Path) -> Result<NamedProgram> {
        self.read.extend(NamedProgram::file_of(path));
        NamedProgram::load(path)
    }

    pub fn programs(&mut self, path: &Path) -> Result<Vec<NamedProgram>> {
        self.read.extend(NamedProgram::file_of(path));
        NamedProgram::load_all(path)
    }

    /// The maps of some files, `.scen` files and folders.
    pub fn maps(&mut self, mut reader: Reader, paths: &[impl AsRef<Path>]) -> Result<Vec<Level>> {
        let is_run = |path: &&Path| {
            NamedProgram::file_of(path).is_some_and(|file| file != *path) || path.join(CHECKPOINT_FILE).exists()
        };
        if let Some(run) = paths.iter().map(AsRef::as_ref).find(is_run) {
            return Err(Error::input("this is a run's folder, where maps are needed")
                .with_help("name the program before the maps")
                .in_file(run));
        }
        progress::stage("reading the maps");
        let levels = reader.read_all(paths);
        console::notes(&reader.finish());
        self.read.extend_from_slice(reader.used_files());
        progress::stage("working");
        levels
    }

    /// The maps of one file, which has several only if it is a `.scen`.
    pub fn map_file(&mut self, reader: Reader, path: &Path) -> Result<Vec<Level>> {
        if path.is_dir() {
            return Err(Error::input("this is a folder, where one map is needed").in_file(path));
        }
        self.maps(reader, &[path])
    }

    /// Fails if writing to `output` would fail, or would replace an input or another output.
    pub fn check_output(&mut self, output: &Path) -> Result<()> {
        self.check_distinct(output).and_then(|()| files::check_writable(output))
    }

    /// As `check_output`, for a file whose folder may not exist yet.
    pub fn check_distinct(&mut self, output: &Path) -> Result<()> {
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
