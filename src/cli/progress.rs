//! Progress on standard error: a bar on a terminal, and otherwise a line now and then.
//!
//! Commands only say how far they are. A thread of its own shows that, so no long step leaves the user in silence.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const TICK: Duration = Duration::from_millis(250);
/// Where there is no bar, the ticks before the first line, and between lines.
const FIRST_LINE: u32 = 6;
const BETWEEN_LINES: u32 = 20;
const BAR_STEPS: f64 = 1000.0;

struct Status {
    /// What the command is doing, and since when.
    stage: &'static str,
    began: Instant,
    /// How far the stage is, and the time that it has left.
    detail: Option<(String, Option<Duration>)>,
    bar: Option<ProgressBar>,
}

/// `None` once there is nothing more to show.
static STATUS: Mutex<Option<Status>> = Mutex::new(None);

fn status() -> MutexGuard<'static, Option<Status>> {
    STATUS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn start(with_bar: bool) {
    *status() = Some(Status { stage: "working", began: Instant::now(), detail: None, bar: None });
    std::thread::spawn(move || {
        for tick in 1.. {
            std::thread::sleep(TICK);
            let Some(status) = &mut *status() else { return };
            if with_bar {
                status.draw_bar();
            } else if tick % BETWEEN_LINES == FIRST_LINE {
                _ = writeln!(io::stderr(), "{}", status.line());
            }
        }
    });
}

pub(super) fn finish() {
    status().take().and_then(|status| status.bar).inspect(ProgressBar::finish_and_clear);
}

/// Writes to standard error without breaking into the bar.
pub(super) fn aside(write: impl FnOnce()) {
    match status().as_ref().and_then(|status| status.bar.as_ref()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Names the work that begins now.
pub(super) fn stage(stage: &'static str) {
    if let Some(status) = &mut *status() {
        (status.stage, status.began, status.detail) = (stage, Instant::now(), None);
    }
}

/// Says how far a stage of countable parts is. Any thread may call this, as often as it likes.
pub(super) fn count(done: u64, due: u64, parts: &'static str) {
    let Ok(mut status) = STATUS.try_lock() else { return };
    let Some(status) = &mut *status else { return };
    if std::mem::replace(&mut status.stage, parts) != parts {
        status.began = Instant::now();
    }
    let left = status.began.elapsed().as_secs_f64() * due.saturating_sub(done) as f64 / done as f64;
    status.detail = Some((format!("{done} of {due} {parts}"), Duration::try_from_secs_f64(left).ok()));
}

/// Says how far the stage is, in other words than a count.
pub(super) fn describe(detail: String, left: Option<Duration>) {
    if let Some(status) = &mut *status() {
        status.detail = Some((detail, left));
    }
}

impl Status {
    fn line(&self) -> String {
        let seconds = |time: Duration| humantime::format_duration(Duration::from_secs(time.as_secs()));
        match &self.detail {
            Some((detail, Some(left))) => format!("{detail}, {} left", seconds(*left)),
            Some((detail, None)) => detail.clone(),
            None => format!("{}, {} so far", self.stage, seconds(self.began.elapsed())),
        }
    }

    fn draw_bar(&mut self) {
        let (line, spent) = (self.line(), self.began.elapsed().as_secs_f64());
        let left = self.detail.as_ref().and_then(|detail| detail.1);
        let bar = self.bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{bar:20} {wide_msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(BAR_STEPS as u64).with_style(style)
        });
        bar.set_position(left.map_or(0.0, |left| BAR_STEPS * spent / (spent + left.as_secs_f64())) as u64);
        bar.set_message(line);
    }
}
