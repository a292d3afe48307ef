//! What the server holds between requests: its folder, and the jobs that work in it.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::job::{Recent, Slot};
use super::play::Games;
use super::receipt::Receipt;
use crate::error::{Error, Result};

pub(super) struct Workbench {
    pub folder: PathBuf,
    /// For one long job. Where there are several, it leaves one for the page and its other questions.
    pub threads: usize,
    /// Held while a document is checked and written, so that two tabs cannot both replace one revision.
    pub writing: Mutex<()>,
    pub receipts: Recent<Receipt>,
    pub evolution: Slot,
    pub searches: Recent<Slot>,
    pub games: Games,
}

impl Workbench {
    pub fn new(folder: &Path) -> Result<Self> {
        std::fs::read_dir(folder).map_err(|cause| Error::io("work in the folder", folder, &cause))?;
        Ok(Self {
            folder: folder.components().collect(),
            threads: (rayon::current_num_threads() - 1).max(1),
            writing: Mutex::default(),
            receipts: Recent::default(),
            evolution: Slot::default(),
            searches: Recent::default(),
            games: Games::default(),
        })
    }

    /// A path below the working folder, which no link leads out of.
    pub fn inside(&self, relative: &Path) -> Result<PathBuf> {
        let path = if self.folder == Path::new(".") { relative.to_owned() } else { self.folder.join(relative) };
        let is_plain = relative.components().all(|part| matches!(part, std::path::Component::Normal(_)));
        let real = self.folder.join(relative).ancestors().find_map(|path| path.canonicalize().ok());
        match real.zip(self.folder.canonicalize().ok()) {
            Some((real, folder)) if is_plain && real.starts_with(&folder) => Ok(path),
            _ => Err(Error::input("this is outside the workbench's folder").in_file(relative)),
        }
    }
}
