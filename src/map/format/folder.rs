//! Reading many maps: files, `.scen` files and folders of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::lines::Lines;
use super::{Format, Reader};
use crate::error::{Error, Result};
use crate::files;
use crate::map::Level;

/// Extensions of what often lies beside maps.
const NO_MAPS: &str = "md json toml yaml yml xml tsx tx world svg gif jpg jpeg pdf zip gz tree trees dot log bak py rs";

impl Reader {
    /// Reads map files, `.scen` files and folders of them.
    ///
    /// In a folder, a map that a `.scen` names is used through that file only, and whatever is plainly
    /// no map is passed over with a note.
    ///
    /// # Errors
    ///
    /// If any map cannot be read, or a folder has none.
    pub fn read_all(&mut self, paths: &[impl AsRef<Path>]) -> Result<Vec<Level>> {
        self.shared.clear();
        let mut levels = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            levels.extend(if path.is_dir() { self.read_folder(path)? } else { self.read_file(path)? });
        }
        Ok(levels)
    }

    fn read_folder(&mut self, folder: &Path) -> Result<Vec<Level>> {
        let listed = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let paths: BTreeSet<PathBuf> = listed.map_err(|cause| Error::io("read the folder", folder, &cause))?;
        let has_tiles = paths.iter().any(|path| matches!(files::extension(path).as_str(), "tmx" | "tsx"));
        let (scenarios, others): (Vec<_>, Vec<_>) = paths.iter().partition(|path| self.is_scenario(path));
        let mut levels = Vec::new();
        for scenario in scenarios.into_iter().filter(|path| !is_hidden(path)) {
            levels.extend(if scenario.is_dir() { self.read_folder(scenario)? } else { self.read_file(scenario)? });
        }
        let named: BTreeSet<PathBuf> =
            levels.iter().filter_map(|level| level.file.as_ref()?.canonicalize().ok()).collect();
        for path in others {
            if !named.is_empty() && path.canonicalize().is_ok_and(|path| named.contains(&path)) {
                continue;
            }
            let extension = files::extension(path);
            let reason = if !path.is_file() {
                "it is a folder; name it to read it"
            } else if has_tiles && extension == "png" {
                "beside Tiled files, a picture is taken for a tileset; name it to read it"
            } else if is_hidden(path) || NO_MAPS.split(' ').any(|known| known == extension) {
                "it is no map"
            } else {
                let bytes = self.files.read(path)?;
                match self.parse(path, &bytes) {
                    Err(_) if Format::of_extension(path).is_none() && self.is_plainly_no_map(&bytes) => "it is no map",
                    level => {
                        levels.push(level?);
                        continue;
                    }
                }
            };
            self.note(path, &format!("passed over: {reason}"));
        }
        if levels.is_empty() {
            return Err(Error::input("the folder has no map in it").in_file(folder));
        }
        Ok(levels)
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
