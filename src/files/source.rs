//! Where a map's reader finds files.

use std::path::{Path, PathBuf};

use super::named_in;
use crate::error::{Error, Result};
use crate::names::excerpt;

/// The disk, or only some files that were uploaded.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileSource {
    /// Names and contents. With `None`, files come from the disk.
    pub uploads: Option<Vec<(String, Vec<u8>)>>,
    /// Every file that was read, or that a map names. No output may replace one of these.
    pub used: Vec<PathBuf>,
}

impl FileSource {
    pub fn has(&self, path: &Path) -> bool {
        if self.uploads.is_some() { self.uploaded(path).is_some() } else { path.is_file() }
    }

    /// The files that a name in `file` may mean, which are at least one: where it leads, then `elsewhere`, and then
    /// beside `file`, since a path from another disk seldom holds. `what` says in the error what was looked for.
    pub fn find(&self, what: &str, name: &str, file: &Path, elsewhere: Option<PathBuf>) -> Result<Vec<PathBuf>> {
        let bare = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let places = [Some(named_in(file, name)), elsewhere, Some(named_in(file, bare))];
        let found: Vec<PathBuf> = places.into_iter().flatten().filter(|path| self.has(path)).collect();
        if found.is_empty() {
            return Err(Error::input(format!("cannot find the {what} `{}`", excerpt(name)))
                .with_help(format!("put {} beside this file", excerpt(bare))));
        }
        Ok(found)
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.used.push(path.to_owned());
        match self.uploads {
            Some(_) => {
                self.uploaded(path).cloned().ok_or_else(|| Error::input("this file was not given").in_file(path))
            }
            None => super::read(path),
        }
    }

    fn uploaded(&self, path: &Path) -> Option<&Vec<u8>> {
        let is_it = |(name, _): &&(String, Vec<u8>)| Path::new(name).file_name() == path.file_name();
        self.uploads.iter().flatten().find(is_it).map(|(_, bytes)| bytes)
    }
}
