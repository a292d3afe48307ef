//! A run's folder: choosing it, locking it, and keeping its checkpoint.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::checkpoint::Checkpoint;
use crate::error::{Error, Result};
use crate::files;
use crate::program::CHECKPOINT_FILE;
use crate::search::History;

const LOCK_FILE: &str = ".lock";
pub(crate) const INPUTS_FILE: &str = "inputs.json.gz";
/// The files that a run writes: each name, with its extensions. Those in `front/` end in `-nodes.json`.
const OWN_FILES: [(&str, &[&str]); 10] = [
    ("archive", &["json", "csv", "trees", "svg"]),
    ("best", &["json", "tree", "svg", "dot"]),
    ("checkpoint", &["json"]),
    ("finished", &["json"]),
    ("front", &["json", "svg"]),
    ("history", &["csv", "svg"]),
    ("inputs.json", &["gz"]),
    ("population", &["csv", "trees"]),
    ("score", &["svg"]),
    ("settings", &["toml"]),
];

/// The folder of one run. While this value lives, no other process can use the folder.
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
    _lock: File,
}

impl RunFolder {
    /// Where the command and the workbench put runs that are given no folder.
    pub(crate) const PARENT: &str = "runs";

    /// Takes a folder that is new or empty.
    ///
    /// # Errors
    ///
    /// If it has files in it, is in use, or cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::check_free(path)?;
        let folder = Self::lock(path)?;
        Self::check_free(path).map(|()| folder)
    }

    /// Takes the next of `run-001`, `run-002` and so on inside `parent`.
    ///
    /// # Errors
    ///
    /// If `parent` cannot be written.
    pub fn create_in(parent: impl AsRef<Path>) -> Result<Self> {
        let parent = parent.as_ref();
        files::create_folder(parent)?;
        let mut number = Self::numbered(parent).map_or(0, |(number, _)| number);
        loop {
            number += 1;
            let path = parent.join(format!("run-{number:03}"));
            match std::fs::create_dir(&path) {
                Ok(()) => return Self::lock(&path),
                Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(Error::io("create the folder", &path, &cause)),
            }
        }
    }

    /// Takes the folder of an earlier run.
    ///
    /// # Errors
    ///
    /// If it has no checkpoint, or is in use.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if !Self::holds_run(path) {
            return Err(Error::input(format!("there is no {CHECKPOINT_FILE} to resume from")).in_file(path));
        }
        Self::lock(path)
    }

    /// Whether a live process has the folder.
    pub(crate) fn is_in_use(path: &Path) -> bool {
        File::open(path.join(LOCK_FILE))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub(crate) fn holds_run(path: &Path) -> bool {
        path.join(CHECKPOINT_FILE).exists()
    }

    /// Refuses an output that would replace one of any run's own files, by whatever name or link.
    pub(crate) fn check_not_replaced(output: &Path) -> Result<()> {
        let Ok(file) = output.canonicalize() else { return Ok(()) };
        let (name, extension) = (files::stem(&file), files::extension(&file));
        let is_in_front = name.ends_with("-nodes") && file.with_file_name("").ends_with("front");
        let is_own = is_in_front || OWN_FILES.iter().any(|own| own.0 == name && own.1.contains(&&*extension));
        let is_variant = file.ends_with("variant.json")
            && files::read_text(&file).is_ok_and(|text| text.contains("\"hampton-variant\""));
        if !(is_variant || is_own && file.ancestors().nth(1 + usize::from(is_in_front)).is_some_and(Self::holds_run)) {
            return Ok(());
        }
        Err(Error::input("the output would replace one of a run's own files, which is an input")
            .with_help("give the output another name")
            .in_file(output))
    }

    /// The highest-numbered run in `parent`.
    pub(crate) fn numbered(parent: &Path) -> Option<(u64, PathBuf)> {
        let number = |name: String| {
            name.strip_prefix("run-")?.parse::<u32>().ok().map(|number| (number.into(), parent.join(&name)))
        };
        names_in(parent).filter_map(number).max()
    }

    /// Refuses a folder that a new run may not have.
    pub(crate) fn check_free(path: &Path) -> Result<()> {
        if !Self::holds_run(path) {
            return Self::check_empty(path);
        }
        let error = Error::input("the folder holds another run").with_help("resume it, or choose another folder");
        Err(error.suggesting("resume", "").in_file(path))
    }

    /// Refuses a folder with anything in it but hidden files, which a killed start may have left.
    pub(crate) fn check_empty(path: &Path) -> Result<()> {
        if names_in(path).all(|name| name.starts_with('.')) {
            return Ok(());
        }
        Err(Error::input("the folder is not empty").with_help("choose a new or empty folder").in_file(path))
    }

    pub(crate) fn lock(path: &Path) -> Result<Self> {
        files::create_folder(path)?;
        let lock =
            File::create(path.join(LOCK_FILE)).map_err(|cause| Error::io("write to the folder", path, &cause))?;
        // A file system with no locks must not stop a run, and nor must the brief lock that `is_in_use` takes.
        let is_held = |wait: &u64| {
            std::thread::sleep(std::time::Duration::from_millis(*wait));
            matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
        };
        if [0, 20, 100].iter().all(is_held) {
            return Err(Error::input("another run is using the folder")
                .with_help("wait for it, or choose another folder")
                .in_file(path));
        }
        // What a kill in the middle of a write left behind.
        for name in names_in(path).filter(|name| name.starts_with(&format!(".{CHECKPOINT_FILE}."))) {
            _ = std::fs::remove_file(path.join(name));
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The programs that the run in the folder went on from, and the time that it has spent evolving.
    pub(crate) fn start_and_elapsed(&self) -> Result<(Vec<PathBuf>, std::time::Duration)> {
        self.checkpoint().map(|checkpoint| (checkpoint.settings.from, checkpoint.elapsed))
    }

    /// The history of a run, whether or not its folder is in use.
    ///
    /// # Errors
    ///
    /// If its checkpoint is missing, damaged or from a newer release.
    pub fn read_history(path: impl AsRef<Path>) -> Result<History> {
        Ok(Checkpoint::load(&path.as_ref().join(CHECKPOINT_FILE))?.history)
    }

    /// As [`read_history`](Self::read_history), with the run's settings.
    pub(crate) fn read_progress(path: &Path) -> Result<(crate::gp::Settings, History)> {
        Checkpoint::load(&path.join(CHECKPOINT_FILE)).map(|checkpoint| (checkpoint.settings, checkpoint.history))
    }

    pub(super) fn checkpoint(&self) -> Result<Checkpoint> {
        Checkpoint::load(&self.path.join(CHECKPOINT_FILE))
    }

    pub(super) fn save_checkpoint(&self, checkpoint: &Checkpoint) -> Result<()> {
        self.write(CHECKPOINT_FILE, &checkpoint.to_json()?)?;
        self.write("history.csv", &checkpoint.history.to_csv())
    }

    pub(super) fn write(&self, name: &str, text: &str) -> Result<()> {
        files::write(&self.path.join(name), text)
    }
}

/// The names in a folder; none if it cannot be listed.
pub(super) fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
}
