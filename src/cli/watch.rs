//! Watching a search: its progress is shown, and Ctrl-C stops it.

use std::time::{Duration, Instant};

use super::{interrupt, progress};
use crate::search::{Control, Progress};

/// A search may make a million steps a second, and its progress is worded no more often than this.
const WORDED_EVERY: Duration = Duration::from_millis(50);

/// `step` and `measure` are the words for the search's steps and figures.
pub(super) fn search(step: &'static str, measure: &'static str, time: Option<Duration>) -> Control<'static> {
    progress::stage("searching");
    let mut worded: Option<Instant> = None;
    let control = Control::default().with_stop_flag(interrupt::stop_flag()).with_observer(move |progress| {
        // Before its first step, a search has nothing that is worth waiting for.
        interrupt::keep_work();
        if worded.is_none_or(|worded| worded.elapsed() >= WORDED_EVERY) {
            worded = Some(Instant::now());
            show(progress, step, &format!("best {measure}"), "mean");
        }
    });
    time.into_iter().fold(control, Control::with_time)
}

/// `figure` is what the task calls its efficiency.
pub(super) fn show_generation(progress: &Progress, figure: &str) {
    if progress.left == Some(Duration::ZERO) {
        progress::stage("picking the champion and testing it");
    } else {
        show(progress, "generation", &format!("validation {figure}"), "training mean");
    }
}

fn show(Progress { sample, last_step, left, .. }: &Progress, step: &str, best: &str, mean: &str) {
    let figure =
        |value: f64| if value < 10.0 && value.fract() != 0.0 { format!("{value:.3}") } else { format!("{value:.0}") };
    let of = last_step.map(|last| format!(" of {last}")).unwrap_or_default();
    let figures = format!("{best} {}, {mean} {}", figure(sample.best_so_far), figure(sample.mean));
    let archive = sample.statistics.into_iter().flat_map(|statistics| statistics.archive.named());
    let figures = archive.fold(figures, |all, (name, score)| format!("{all}, {name} {score:.3}"));
    progress::describe(format!("{step} {}{of}: {figures}", sample.step), *left);
}
