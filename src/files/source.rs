//! Where a map's reader finds files.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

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
    /// What [`nearest`](Self::nearest) has found in each folder, so that a folder of many maps is listed once.
    pub listed: FxHashMap<(PathBuf, &'static str), Vec<PathBuf>>,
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

    /// The files with this extension in the nearest folder that has any, from that of `file` upward.
    pub fn nearest(&mut self, file: &Path, extension: &'static str) -> Vec<PathBuf> {
        let is_wanted = |path: &PathBuf| super::extension(path) == extension;
        if let Some(uploads) = &self.uploads {
            return uploads.iter().map(|(name, _)| name.into()).filter(is_wanted).collect();
        }
        let list = |folder: &Path| {
            let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            let mut found: Vec<PathBuf> = paths.filter(is_wanted).filter(|path| is_plain_file(path)).collect();
            found.sort();
            found
        };
        let folder = named_in(file, ".").canonicalize().unwrap_or_default();
        let mut found = folder
            .ancestors()
            .map(|folder| self.listed.entry((folder.to_owned(), extension)).or_insert_with(|| list(folder)).clone());
        found.find(|paths| !paths.is_empty()).unwrap_or_default()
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

/// macOS leaves a file of metadata, whose name begins so, beside each one that it copies to another system.
fn is_plain_file(path: &Path) -> bool {
    path.is_file() && !super::stem(path).starts_with("._")
}
