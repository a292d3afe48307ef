//! Reading whole files, and the names of files.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::limits;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |cause: io::Error| Error::io("read", path, &cause);
    let too_large =
        || Error::input(format!("the file is over the limit of {} MiB", limits::FILE_BYTES >> 20)).in_file(path);
    let file = File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > limits::FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limits::FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// UTF-8, or whatever a byte-order mark says.
pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path)?))
}

/// The file's extension in lower case; empty if it has none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file's name without its folder or extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Where a name that is written in `file` leads.
pub(crate) fn named_in(file: &Path, name: &str) -> PathBuf {
    file.with_file_name("").join(name)
}

/// Whether two paths lead to one ordinary file or folder, by whatever names and links.
pub(crate) fn is_same(first: &Path, second: &Path) -> bool {
    // The comparison opens both, and opening a pipe would wait for its other end.
    [first, second].iter().all(|path| path.is_file() || path.is_dir())
        && same_file::is_same_file(first, second).unwrap_or(false)
}
