//! Writing a file so that nothing is lost.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, Result};

/// As many symbolic links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// What writing to a path means.
enum Destination {
    /// The ordinary file at the end of any symbolic links. It may not exist yet.
    File(PathBuf),
    /// A pipe, a device or a file that the process has open, which must be written to and not replaced.
    Stream,
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let folder = path.parent().unwrap_or(Path::new("")).join(".");
            // `/dev/stdout` leads here, and on to whatever file the shell has sent the output to.
            let is_descriptor =
                folder.canonicalize().is_ok_and(|real| real.starts_with("/proc") || real == Path::new("/dev/fd"));
            if is_descriptor || (path.exists() && !path.is_file()) {
                return Ok(Self::Stream);
            }
            match path.read_link() {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::new(io::ErrorKind::InvalidInput, "its symbolic links go round in a circle"))
    }
}

/// Replaces a file whole or not at all, and keeps its mode and the links that lead to it.
pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let written = Destination::of(path).and_then(|destination| match destination {
        Destination::Stream => OpenOptions::new().append(true).open(path)?.write_all(content.as_ref()),
        Destination::File(path) => {
            let mut file = AtomicWriteFile::open(path)?;
            file.write_all(content.as_ref())?;
            file.commit()
        }
    });
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::io("write", path, &cause)),
        _ => Ok(()),
    }
}

pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|cause| Error::io("create the folder", path, &cause))
}

/// Fails now if [`write`] would fail for its path later.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let checked = Destination::of(path).and_then(|destination| match destination {
        _ if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Destination::Stream => Ok(()),
        Destination::File(path) => AtomicWriteFile::open(path)?.discard(),
    });
    checked.map_err(|cause| Error::io("write", path, &cause))
}

/// Whether writing to one path would replace what was written to the other.
pub(crate) fn is_same_destination(first: &Path, second: &Path) -> bool {
    let real = |path: &Path| {
        let Ok(Destination::File(path)) = Destination::of(path) else { return None };
        Some(path.parent()?.join(".").canonicalize().ok()?.join(path.file_name()?))
    };
    real(first).is_some_and(|first| Some(first) == real(second))
}

/// Copies a file that is about to be replaced to `NAME.bak`, or to `NAME.2.bak` and so on if that is taken.
/// Returns the copy's path.
pub(crate) fn keep_copy(path: &Path) -> Result<PathBuf> {
    let content = fs::read(path).map_err(|cause| Error::io("read", path, &cause))?;
    let mut number = 1;
    loop {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".bak".to_owned() } else { format!(".{number}.bak") });
        let copy = PathBuf::from(name);
        if copy.symlink_metadata().is_err() {
            return fs::copy(path, &copy).map(|_| copy.clone()).map_err(|cause| Error::io("write", &copy, &cause));
        } else if copy.is_file() && fs::read(&copy).is_ok_and(|kept| kept == content) {
            return Ok(copy);
        }
        number += 1;
    }
}
