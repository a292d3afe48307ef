//! Standard output and error, and exit statuses.

use std::io::{self, BufWriter, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use serde_json::Value;

use super::progress;
use crate::command_line::CommandLine;
use crate::error::{Error, Note, Result, Suggestion};
use crate::search::Stopped;

#[derive(Clone, Copy)]
pub(super) enum Exit {
    Done = 0,
    FoundFailure = 1,
    BadInput = 2,
    MachineFailed = 3,
    Interrupted = 130,
}

impl From<Stopped> for Exit {
    fn from(stopped: Stopped) -> Self {
        if stopped == Stopped::Interrupted { Self::Interrupted } else { Self::Done }
    }
}

/// A line on standard error. If that is closed, there is nobody to tell.
pub(super) fn tell(line: &str) {
    progress::aside(|| _ = writeln!(io::stderr(), "{line}"));
}

pub(super) fn note(note: impl AsRef<str>) {
    tell(&format!("note: {}", note.as_ref()));
}

/// Shows the library's notes, but not a screenful of them.
pub(super) fn notes(notes: &[Note]) {
    notes.iter().take(Note::MOST_SHOWN).for_each(|each| note(each.spelt(as_flag)));
    if notes.len() > Note::MOST_SHOWN {
        note(format!("and {} more notes", notes.len() - Note::MOST_SHOWN));
    }
}

pub(super) fn report(error: &Error) {
    progress::finish();
    notes(error.notes());
    let label = paint("error:", AnsiColor::Red.on_default().bold(), has_colour(&io::stderr()));
    tell(&format!("{label} {}", error.spelt(as_flag)));
}

fn as_flag(suggestion: &Suggestion) -> String {
    let add = |line: CommandLine, (option, value): &(&str, String)| {
        if value.is_empty() { line.switch(option) } else { line.flag(option, value) }
    };
    suggestion.options.iter().fold(CommandLine::default(), add).to_string()
}

pub(super) fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub(super) fn paint(text: &str, style: Style, colour: bool) -> String {
    if colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    stream(|out| out.write_all(bytes.as_ref()))
}

/// Writes a command's result to standard output, a piece at a time. A reader that has gone away is no error.
pub(super) fn stream(write: impl FnOnce(&mut BufWriter<io::StdoutLock<'_>>) -> io::Result<()>) -> Result<()> {
    progress::finish();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::machine(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Console {
    pub json: bool,
    /// The long names of the flags on the command line.
    pub typed: &'static [String],
}

impl Console {
    /// Prints a command's result, as JSON or for people.
    pub fn result<T: Serialize>(self, json: impl FnOnce() -> T, text: impl FnOnce() -> String) -> Result<()> {
        if !self.json {
            return print(text());
        }
        let json = json();
        stream(|out| serde_json::to_writer(&mut *out, &json).map_err(io::Error::from).and_then(|()| writeln!(out)))
    }

    /// Tells the user that these flags do nothing this time, if they were typed.
    pub fn unused(self, flags: &[&str], reason: &str) {
        for flag in flags.iter().filter(|&flag| self.typed.iter().any(|typed| typed == flag)) {
            note(format!("--{flag} changes nothing: {reason}"));
        }
    }
}

/// A JSON object with the fields of both.
pub(super) fn merged(first: impl Serialize, second: Value) -> Value {
    let mut all = serde_json::json!(first);
    if let (Value::Object(all), Value::Object(more)) = (&mut all, second) {
        all.extend(more);
    }
    all
}
