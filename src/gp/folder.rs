//! A run's folder: its lock, its checkpoint and its results.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::evolution::State;
use super::{Evolved, FrontMember, Settings};
use crate::error::{Error, Result};
use crate::files::{self, Stored};
use crate::search::History;
use crate::seed;

const CHECKPOINT: Stored = Stored { format: "hampton-checkpoint", version: 1 };
const FRONT: Stored = Stored { format: "hampton-front", version: 1 };
const LOCK_FILE: &str = ".lock";
const CHECKPOINT_FILE: &str = "checkpoint.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub engine: u32,
    pub settings: Settings,
    /// The fingerprint of the user's maps.
    pub maps: u64,
    /// The time spent evolving.
    pub elapsed: std::time::Duration,
    pub state: State,
    pub history: History,
}

/// A checkpoint with a checksum, so that damage which leaves valid JSON is noticed too.
#[derive(Serialize, Deserialize)]
struct Sealed {
    checksum: u64,
    run: Value,
}

#[derive(Serialize, Deserialize)]
struct FrontFile {
    members: Vec<FrontMember>,
}

fn checksum(run: &Value) -> u64 {
    seed::fingerprint(run.to_string().bytes().map(u64::from))
}

impl Checkpoint {
    /// Refuses settings that would make it another run. Where the maps are is checked by their content.
    pub fn check_settings(&self, settings: &Settings) -> Result<()> {
        let free = ["generations", "time", "maps", "format", "legend", "walls", "from"];
        let (ours, theirs) = (self.settings.to_changes(), settings.to_changes());
        let differs = |name: &&String| match name.as_str() {
            "senses" => self.settings.senses != settings.senses,
            _ => !free.contains(&name.as_str()) && ours.get(*name) != theirs.get(*name),
        };
        ours.keys().find(differs).map_or(Ok(()), |name| {
            Err(Error::input(format!("the run has {name} = {}, and cannot go on with {}", ours[name], theirs[name]))
                .with_help("leave that setting out, or start a new run from its champion with --from"))
        })
    }
}

/// The folder of one run. While this value lives, no other process can use the folder.
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
    _lock: File,
}

impl RunFolder {
    /// Where the command and the workbench put runs that are given no folder.
    #[cfg(feature = "cli")]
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
    #[cfg(feature = "cli")]
    pub(crate) fn is_in_use(path: &Path) -> bool {
        File::open(path.join(LOCK_FILE))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub(crate) fn holds_run(path: &Path) -> bool {
        path.join(CHECKPOINT_FILE).exists()
    }

    /// The highest-numbered run in `parent`.
    pub(crate) fn numbered(parent: &Path) -> Option<(u64, PathBuf)> {
        let number = |name: String| {
            name.strip_prefix("run-")?.parse::<u32>().ok().map(|number| (number.into(), parent.join(&name)))
        };
        names_in(parent).filter_map(number).max()
    }

    /// Refuses a folder with anything in it but hidden files, which a killed start may have left.
    pub(crate) fn check_free(path: &Path) -> Result<()> {
        if names_in(path).all(|name| name.starts_with('.')) {
            return Ok(());
        }
        let (message, help) = if Self::holds_run(path) {
            ("the folder holds another run", "add --resume to go on with it, or choose another --out")
        } else {
            ("the folder is not empty", "choose a new or empty folder for --out")
        };
        Err(Error::input(message).with_help(help).in_file(path))
    }

    pub(crate) fn lock(path: &Path) -> Result<Self> {
        files::create_folder(path)?;
        let lock =
            File::create(path.join(LOCK_FILE)).map_err(|cause| Error::io("write to the folder", path, &cause))?;
        // A file system with no locks must not stop a run, and nor must a glance from `is_in_use`.
        let is_held = |wait: &u64| {
            std::thread::sleep(std::time::Duration::from_millis(*wait));
            matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
        };
        if [0, 20, 100].iter().all(is_held) {
            return Err(Error::input("another run is using the folder")
                .with_help("wait for it, or choose another --out")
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

    /// The settings of the run in the folder.
    ///
    /// # Errors
    ///
    /// If its checkpoint is missing, damaged or from a newer release.
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.checkpoint()?.settings)
    }

    /// The time that the run in the folder has spent evolving.
    #[cfg(feature = "cli")]
    pub(crate) fn elapsed(&self) -> Result<std::time::Duration> {
        Ok(self.checkpoint()?.elapsed)
    }

    /// The history of a run, whether or not its folder is in use.
    ///
    /// # Errors
    ///
    /// If its checkpoint is missing, damaged or from a newer release.
    pub fn read_history(path: impl AsRef<Path>) -> Result<History> {
        Ok(Self::read_checkpoint(path.as_ref())?.history)
    }

    /// The front of size against quality of a finished run, whether or not its folder is in use.
    ///
    /// # Errors
    ///
    /// If the folder's `front.json` is missing, damaged or from a newer release.
    pub fn read_front(path: impl AsRef<Path>) -> Result<Vec<FrontMember>> {
        Ok(FRONT.load::<FrontFile>(&path.as_ref().join("front.json"))?.members)
    }

    pub(super) fn checkpoint(&self) -> Result<Checkpoint> {
        Self::read_checkpoint(&self.path)
    }

    fn read_checkpoint(folder: &Path) -> Result<Checkpoint> {
        let path = folder.join(CHECKPOINT_FILE);
        // A large population's checkpoint may pass the limit on the files that users give.
        let bytes = std::fs::read(&path).map_err(|cause| Error::io("read", &path, &cause))?;
        let unseal = |Sealed { checksum: expected, run }| match Checkpoint::deserialize(&run) {
            Ok(checkpoint) if checksum(&run) == expected => Ok(checkpoint),
            _ => Err(Error::input("the checkpoint is damaged: it does not match its checksum")),
        };
        CHECKPOINT.parse(&files::decode(&bytes)).and_then(unseal).map_err(|error| {
            let help = error
                .help()
                .unwrap_or("it was left as it is; restore it, or start a new run with --from best.json")
                .to_owned();
            error.with_help(help).in_file(&path)
        })
    }

    pub(super) fn save_checkpoint(&self, checkpoint: &Checkpoint) -> Result<()> {
        let run =
            serde_json::to_value(checkpoint).map_err(|cause| Error::input(format!("cannot store the run: {cause}")))?;
        self.write(CHECKPOINT_FILE, &CHECKPOINT.to_json(&Sealed { checksum: checksum(&run), run }))?;
        self.write("history.csv", &checkpoint.history.to_csv())
    }

    pub(super) fn save_settings(&self, settings: &Settings) -> Result<()> {
        self.write("settings.toml", &settings.to_toml()?)
    }

    pub(super) fn save_results(&self, Evolved { champion, front, history, .. }: &Evolved) -> Result<()> {
        self.write("best.json", &champion.to_json())?;
        self.write("best.tree", &champion.to_tree())?;
        self.write("best.dot", &champion.to_dot())?;
        self.write("front.json", &FRONT.to_json(&FrontFile { members: front.clone() }))?;
        self.save_front_trees(champion, front)?;
        #[cfg(feature = "pictures")]
        {
            use crate::picture::Picture;
            self.write("best.svg", Picture::of_tree(champion).to_svg())?;
            self.write("history.svg", Picture::of_history("Evolution", history).to_svg())?;
            self.write("front.svg", Picture::of_front(front).to_svg())?;
        }
        #[cfg(not(feature = "pictures"))]
        let _ = history;
        Ok(())
    }

    /// A program file for each member of the front, in place of those of a shorter run.
    fn save_front_trees(&self, champion: &crate::program::NamedProgram, front: &[FrontMember]) -> Result<()> {
        let folder = self.path.join("front");
        files::create_folder(&folder)?;
        let mut written = Vec::new();
        for named in front.iter().map(|member| member.named_after(champion)) {
            written.push(format!("{}.json", named.name));
            files::write(&folder.join(&written[written.len() - 1]), named.to_json())?;
        }
        let is_stale = |file: &String| file.ends_with("-nodes.json") && !written.contains(file);
        names_in(&folder).filter(is_stale).for_each(|file| _ = std::fs::remove_file(folder.join(file)));
        Ok(())
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        files::write(&self.path.join(name), text)
    }
}

/// The names in a folder; none if it cannot be listed.
fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
}
