//! Reading and writing whole files, and the header that every stored format starts with.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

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

/// Where a reader finds files: on the disk, or only among some that were handed over, by name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shelf(pub Option<Vec<(String, Vec<u8>)>>);

impl Shelf {
    pub fn has(&self, path: &Path) -> bool {
        if self.0.is_some() { self.handed(path).is_some() } else { path.is_file() }
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        match self.0 {
            Some(_) => self.handed(path).cloned().ok_or_else(|| Error::input("this file was not given").in_file(path)),
            None => read(path),
        }
    }

    fn handed(&self, path: &Path) -> Option<&Vec<u8>> {
        self.0
            .iter()
            .flatten()
            .find(|(name, _)| Path::new(name).file_name() == path.file_name())
            .map(|(_, bytes)| bytes)
    }
}

/// Replaces the file whole or not at all.
pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let written = if is_stream(path) {
        std::fs::write(path, content)
    } else {
        AtomicWriteFile::open(path).and_then(|mut file| {
            file.write_all(content.as_ref())?;
            file.commit()
        })
    };
    written.map_err(|cause| Error::io("write", path, &cause))
}

/// Fails now if [`write`] would fail for its path later.
#[cfg(feature = "cli")]
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let checked = if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else if is_stream(path) {
        Ok(())
    } else {
        AtomicWriteFile::open(path).and_then(AtomicWriteFile::discard)
    };
    checked.map_err(|cause| Error::io("write", path, &cause))
}

/// A device or pipe must be written to, not replaced.
fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).map_err(|cause| Error::io("create the folder", path, &cause))
}

/// The file's extension in lower case; empty if it has none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file's name without its folder or extension.
pub(crate) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A JSON format that the product stores: its name, and the version that this release writes.
#[derive(Clone, Copy)]
pub(crate) struct Stored {
    pub format: &'static str,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

impl Stored {
    pub fn to_json(self, body: &impl Serialize) -> String {
        #[derive(Serialize)]
        struct Whole<'a, T> {
            #[serde(flatten)]
            header: Header,
            #[serde(flatten)]
            body: &'a T,
        }
        let whole = Whole { header: Header { format: self.format.into(), version: self.version }, body };
        serde_json::to_string_pretty(&whole).expect("stored types have text keys") + "\n"
    }

    pub fn load<T: DeserializeOwned>(self, path: &Path) -> Result<T> {
        self.parse(&read_text(path)?).map_err(|error| error.in_file(path))
    }

    /// Reads the header first, so that a newer file is refused as newer and not as damaged.
    pub fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T> {
        let broken = |cause: serde_json::Error| {
            let (line, column) = (cause.line(), cause.column());
            let reason = cause.to_string().replace(&format!(" at line {line} column {column}"), "");
            Error::input(format!("not a valid {} file: {reason}", self.format)).at(line, column.max(1))
        };
        let header: Header = serde_json::from_str(text).map_err(broken)?;
        if header.format != self.format {
            let found = crate::names::excerpt(&header.format);
            return Err(Error::input(format!("this is a {found} file, not a {} file", self.format)));
        }
        self.check_version(header.version)?;
        serde_json::from_str(text).map_err(broken)
    }

    pub fn check_version(self, version: u32) -> Result<()> {
        if version <= self.version {
            return Ok(());
        }
        let Self { format, version: known } = self;
        Err(Error::input(format!("this {format} file has version {version}, and this release reads up to {known}"))
            .with_help("open it with a newer hampton"))
    }
}
