//! Standard output and error, progress, Ctrl-C and exit statuses.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::search::{Control, Progress, Stopped};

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

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether a search is watching `STOP`, and so has something worth keeping.
static WATCHED: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C asks a search to stop and report. Otherwise it ends the process at once, which is
/// safe because files are written atomically.
pub(super) fn handle_interrupts() {
    // Without a handler, Ctrl-C still ends the process.
    _ = ctrlc::set_handler(|| {
        if !WATCHED.load(Ordering::Relaxed) || STOP.swap(true, Ordering::Relaxed) {
            std::process::exit(Exit::Interrupted as i32);
        }
        tell("\nStopping, and keeping the best so far. Ctrl-C again quits at once.");
    });
}

/// A control that Ctrl-C stops.
pub(super) fn interruptible<'a>() -> Control<'a> {
    Control::default().with_stop_flag(stop_flag())
}

/// The flag that Ctrl-C raises from now on, in place of ending the process.
pub(super) fn stop_flag() -> Arc<AtomicBool> {
    WATCHED.store(true, Ordering::Relaxed);
    STOP.clone()
}

pub(super) fn is_interrupted() -> bool {
    STOP.load(Ordering::Relaxed)
}

/// A line on standard error. If that is closed, there is nobody to tell.
pub(super) fn tell(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

pub(super) fn note(note: impl AsRef<str>) {
    tell(&format!("note: {}", note.as_ref()));
}

pub(super) fn report(error: &Error) {
    tell(&format!("{} {error}", paint("error:", "1;31", has_colour(&io::stderr()))));
}

pub(super) fn has_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// `text` in an ANSI style, if `colour`.
pub(super) fn paint(text: &str, style: &str, colour: bool) -> String {
    if colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
}

/// Writes to standard output. A reader that has gone away is no error.
pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    match io::stdout().write_all(bytes.as_ref()).and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::machine(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Console {
    pub json: bool,
}

impl Console {
    /// Prints a command's result, as JSON or for people.
    pub fn result(self, json: impl FnOnce() -> Value, text: impl FnOnce() -> String) -> Result<()> {
        print(if self.json { format!("{}\n", json()) } else { text() })
    }
}

/// A JSON object with the fields of both.
pub(super) fn merged(first: impl serde::Serialize, second: Value) -> Value {
    let mut all = serde_json::json!(first);
    if let (Value::Object(all), Value::Object(more)) = (&mut all, second) {
        all.extend(more);
    }
    all
}

/// Progress on standard error: a bar on a terminal, and otherwise a line now and then.
pub(super) struct Meter {
    bar: Option<ProgressBar>,
    began: Instant,
    shown: Mutex<Instant>,
}

impl Meter {
    const STEPS: f64 = 1000.0;

    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{bar:20} {wide_msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = has_colour(&io::stderr()).then(|| ProgressBar::new(Self::STEPS as u64).with_style(style));
        Self { bar, began: Instant::now(), shown: Mutex::new(Instant::now()) }
    }

    fn show(&self, left: Option<Duration>, message: impl FnOnce() -> String) {
        let Ok(mut shown) = self.shown.try_lock() else { return };
        if shown.elapsed() < Duration::from_millis(if self.bar.is_some() { 200 } else { 5000 }) {
            return;
        }
        *shown = Instant::now();
        let time =
            |left: Duration| format!(", {} left", humantime::format_duration(Duration::from_secs(left.as_secs())));
        let (line, elapsed) = (message() + &left.map(time).unwrap_or_default(), self.began.elapsed().as_secs_f64());
        match &self.bar {
            Some(bar) => {
                bar.set_position(left.map_or(0.0, |left| Self::STEPS * elapsed / (elapsed + left.as_secs_f64())) as u64);
                bar.set_message(line);
            }
            None => tell(&line),
        }
    }

    /// Shows a job of countable parts.
    pub fn count(&self, done: u64, due: u64, parts: &str) {
        let left = self.began.elapsed().as_secs_f64() * due.saturating_sub(done) as f64 / done as f64;
        self.show(Duration::try_from_secs_f64(left).ok(), || format!("{done} of {due} {parts}"));
    }

    /// Shows a search, and lets Ctrl-C stop it.
    pub fn control<'a>(&'a self, step: &'a str, measure: &'a str, time: Option<Duration>) -> Control<'a> {
        let figure = |value: f64| {
            if value < 10.0 && value.fract() != 0.0 { format!("{value:.3}") } else { format!("{value:.0}") }
        };
        let control = interruptible().with_observer(move |Progress { sample, last_step, left, .. }| {
            self.show(*left, || {
                let of = last_step.map(|last| format!(" of {last}")).unwrap_or_default();
                format!(
                    "{step} {}{of}: best {measure} {}, mean {}",
                    sample.step,
                    figure(sample.best_so_far),
                    figure(sample.mean)
                )
            });
        });
        time.into_iter().fold(control, Control::with_time)
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
