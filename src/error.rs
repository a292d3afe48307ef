//! The library's one error type, and its notes.

use std::fmt::{self, Write};
use std::io;
use std::path::{Path, PathBuf};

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
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    suggestions: Vec<Suggestion>,
    /// What was noted before the failure, which may explain it.
    notes: Vec<Note>,
    file: Option<PathBuf>,
    line: Option<usize>,
    column: Option<usize>,
}

impl Error {
    /// An error of the kind [`ErrorKind::Input`], for your own [`Parts`](crate::Parts) or
    /// [`Pathfinder`](crate::Pathfinder) to return.
    pub fn input(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind: ErrorKind::Input,
            message: message.into(),
            help: None,
            suggestions: Vec::new(),
            notes: Vec::new(),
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

    /// Adds how to fix it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds a value to try for an option. Several are alternatives.
    pub(crate) fn suggesting(self, option: &'static str, value: impl fmt::Display) -> Self {
        self.offering([Suggestion::new(option, value)])
    }

    pub(crate) fn offering(mut self, suggestions: impl IntoIterator<Item = Suggestion>) -> Self {
        self.0.suggestions.extend(suggestions);
        self
    }

    pub(crate) fn suggestions(&self) -> &[Suggestion] {
        &self.0.suggestions
    }

    pub(crate) fn suggestions_mut(&mut self) -> &mut [Suggestion] {
        &mut self.0.suggestions
    }

    pub(crate) fn with_notes(mut self, notes: &[Note]) -> Self {
        self.0.notes = notes.to_vec();
        self
    }

    pub(crate) fn notes(&self) -> &[Note] {
        &self.0.notes
    }

    /// The place and the message.
    pub(crate) fn headline(&self) -> String {
        let place = match (self.file().map(Path::display), self.line(), self.column()) {
            (Some(file), Some(line), Some(column)) => format!("{file}:{line}:{column}: "),
            (Some(file), Some(line), None) => format!("{file}:{line}: "),
            (Some(file), None, _) => format!("{file}: "),
            (None, Some(line), Some(column)) => format!("line {line}, column {column}: "),
            (None, Some(line), None) => format!("line {line}: "),
            (None, None, _) => String::new(),
        };
        place + self.message()
    }

    /// The headline and the help.
    pub(crate) fn explained(&self) -> String {
        self.headline() + &self.help().map(|help| format!("\n  help: {help}")).unwrap_or_default()
    }

    /// The headline, the help, and each suggestion as `spell` spells it.
    pub(crate) fn spelt(&self, spell: fn(&Suggestion) -> String) -> String {
        self.explained() + &things_to_try(self.suggestions(), spell)
    }

    /// Says which part of a file it is about, where that has no line.
    pub(crate) fn about(mut self, part: &str) -> Self {
        self.0.message = format!("{part}: {}", self.0.message);
        self
    }

    /// Another message with this one's fix, and no place.
    pub(crate) fn retold(self, message: String) -> Self {
        Self(Box::new(Details { message, file: None, line: None, column: None, ..*self.0 }))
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
        let (line, column) = line_and_column(text, offset);
        self.at(line, column)
    }

    /// Places the error, unless it is about another file.
    pub(crate) fn at_place(self, place: &Place) -> Self {
        if self.file().is_some() { self } else { self.at(place.line, place.column).in_file(&place.file) }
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
        f.write_str(&self.spelt(Suggestion::to_string))?;
        self.notes().iter().take(Note::MOST_SHOWN).try_for_each(|note| write!(f, "\n  note: {note}"))
    }
}

impl std::error::Error for Error {}

/// A place in a file, kept for an error that may be found later.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    file: PathBuf,
    line: usize,
    column: usize,
}

impl Place {
    /// The place at a byte offset of a file's text.
    pub fn of(file: &Path, text: &str, offset: usize) -> Self {
        let (line, column) = line_and_column(text, offset);
        Self { file: file.to_owned(), line, column }
    }
}

fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = text.get(..offset).unwrap_or(text);
    let last_line = before.rsplit('\n').next().unwrap_or(before);
    (before.matches('\n').count() + 1, last_line.chars().count() + 1)
}

/// Options to try together. The library does not know how its caller takes options, so the command spells these as flags.
///
/// It has the whole value of each option, with what the user has given already, so that suggestions add up.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Suggestion {
    /// An option that is a list comes once for each item. One that is just on or off has an empty value.
    pub options: Vec<(&'static str, String)>,
    /// For one of several readings of a map, between which the file does not decide.
    pub gives: Option<Figures>,
}

/// What a user can tell the readings of a map apart by.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Figures {
    pub walls: usize,
    pub regions: usize,
}

impl Suggestion {
    pub fn new(option: &'static str, value: impl fmt::Display) -> Self {
        Self { options: vec![(option, value.to_string())], gives: None }
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setting = |items: &[(&str, String)]| match items {
            [(option, value)] if value.is_empty() => (*option).to_owned(),
            [(option, value)] => format!("{option} = {value:?}"),
            _ => format!("{} = {:?}", items[0].0, items.iter().map(|item| &item.1).collect::<Vec<_>>()),
        };
        let settings: Vec<String> = self.options.chunk_by(|one, next| one.0 == next.0).map(setting).collect();
        f.write_str(&settings.join(", "))
    }
}

fn things_to_try(suggestions: &[Suggestion], spell: fn(&Suggestion) -> String) -> String {
    let advice: Vec<String> = suggestions.iter().filter(|each| each.gives.is_none()).map(spell).collect();
    let mut text = if advice.is_empty() { String::new() } else { format!("\n  try:  {}", advice.join("  or  ")) };
    let readings: Vec<_> = suggestions.iter().filter_map(|each| Some((spell(each), each.gives?))).collect();
    if let Some(width) = readings.iter().map(|(options, _)| options.chars().count()).max() {
        text += "\n  readings:";
        for (options, Figures { walls, regions }) in readings {
            _ = write!(text, "\n    {options:width$}  walls: {walls}, regions: {regions}");
        }
    }
    text
}

/// Something that was passed over or assumed, which the user should hear of.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub text: String,
    pub suggestion: Option<Suggestion>,
}

impl Note {
    /// More would push the result off the screen.
    pub const MOST_SHOWN: usize = 12;

    /// Says which file, or which part of one, it is about.
    pub fn about(self, part: &str) -> Self {
        Self { text: format!("{part}: {}", self.text), ..self }
    }

    pub fn spelt(&self, spell: fn(&Suggestion) -> String) -> String {
        format!("{}{}", self.text, things_to_try(self.suggestion.as_slice(), spell))
    }
}

impl From<String> for Note {
    fn from(text: String) -> Self {
        Self { text, suggestion: None }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(Suggestion::to_string))
    }
}
