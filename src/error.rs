//! The library's one error type.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Who can put an [`Error`] right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A map, program, setting or path is wrong.
    Input,
    /// The machine failed the job: a full disk, say.
    Machine,
}

/// What went wrong, where, and how to fix it.
///
/// It displays as `file:line:column: message`, with the fix on a second line.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    file: Option<PathBuf>,
    line: Option<usize>,
    column: Option<usize>,
}

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind: ErrorKind::Input,
            message: message.into(),
            help: None,
            file: None,
            line: None,
            column: None,
        }))
    }

    pub(crate) fn machine(message: String) -> Self {
        let mut error = Self::input(message);
        error.0.kind = ErrorKind::Machine;
        error
    }

    /// A failed attempt to `verb` a file. A wrong path is the user's to fix; the rest is the machine's.
    pub(crate) fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind as Io;
        let mut error = Self::input(format!("cannot {verb}: {cause}")).in_file(path);
        if !matches!(
            cause.kind(),
            Io::NotFound
                | Io::PermissionDenied
                | Io::AlreadyExists
                | Io::IsADirectory
                | Io::NotADirectory
                | Io::ReadOnlyFilesystem
                | Io::InvalidFilename
                | Io::InvalidInput
        ) {
            error.0.kind = ErrorKind::Machine;
        }
        error
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Names the file, unless a reader further in has named one already.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.file.get_or_insert_with(|| path.to_owned());
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Self {
        self.0.column = Some(column);
        self.on_line(line)
    }

    /// Places the error at a byte offset of `text`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let last_line = before.rsplit('\n').next().unwrap_or(before);
        self.at(before.matches('\n').count() + 1, last_line.chars().count() + 1)
    }

    /// Whether the input or the machine is at fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the place or the fix.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to fix it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file().map(Path::display), self.line(), self.column()) {
            (Some(file), Some(line), Some(column)) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), Some(line), None) => write!(f, "{file}:{line}: ")?,
            (Some(file), None, _) => write!(f, "{file}: ")?,
            (None, Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (None, Some(line), None) => write!(f, "line {line}: ")?,
            (None, None, _) => {}
        }
        f.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, "\n  help: {help}"))
    }
}

impl std::error::Error for Error {}
