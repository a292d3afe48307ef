//! The one loop of every search, with its stopping rules and its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Figures, History, Sample};
use crate::error::{Error, Result};
use crate::map::{Level, Position};
use crate::names::named_enum;
use crate::program::{Program, Scores};

named_enum! {
    /// Which version of a published search to run.
    #[derive(Default)]
    pub enum Method as "method" {
        /// The same kind of search, made to work better.
        #[default]
        Improved = "improved",
        /// As its article describes it.
        Published = "published",
    }
}

named_enum! {
    /// Why a search stopped.
    pub enum Stopped as "reason" {
        /// It made all of its steps, or met its target.
        Finished = "finished",
        /// Its time was up.
        OutOfTime = "out-of-time",
        /// Its stop flag was raised.
        Interrupted = "interrupted",
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The figures of the step just made.
    pub sample: Sample,
    /// The step at which the search will end at the latest, if it has one.
    pub last_step: Option<u64>,
    /// The time since this call began.
    pub elapsed: Duration,
    /// An estimate of the time left, if anything bounds it.
    pub left: Option<Duration>,
}

/// Watches a search, and can stop it early. A time limit or a stop only decides the step at which a
/// search ends; it never changes what a step does.
#[derive(Default)]
pub struct Control<'a> {
    time: Option<Duration>,
    stop: Option<Arc<AtomicBool>>,
    observer: Option<Observer<'a>>,
}

/// It hears the progress, and may ask for the scene.
type Observer<'a> = Box<dyn FnMut(&Progress, &mut dyn FnMut() -> Scene) + 'a>;

/// What a search holds at one moment, for showing it live. Each search fills in its own part.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    /// As in its [`History`]. The loop fills these in.
    pub step_name: String,
    pub measure: String,
    pub path: Vec<Position>,
    pub fake_walls: Vec<Position>,
    pub searched: Vec<Position>,
    /// For some rounds of a swarm, the latest last: the round's number and each agent's track.
    pub rounds: Vec<(u64, Vec<Vec<Position>>)>,
    /// The map, where that is what the search changes.
    pub level: Option<Level>,
    pub champion: Option<Program>,
    pub front: Vec<(Program, Scores)>,
}

impl<'a> Control<'a> {
    /// Stops after the step in which this much time has passed.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops after the step in which the flag is raised, from any thread.
    #[must_use]
    pub fn with_stop_flag(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Calls `observer` after every step.
    #[must_use]
    pub fn with_observer(self, mut observer: impl FnMut(&Progress) + 'a) -> Self {
        self.with_viewer(move |progress, _| observer(progress))
    }

    pub(crate) fn with_viewer(self, observer: impl FnMut(&Progress, &mut dyn FnMut() -> Scene) + 'a) -> Self {
        Self { observer: Some(Box::new(observer)), ..self }
    }
}

impl std::fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Control").field("time", &self.time).finish_non_exhaustive()
    }
}

/// A method supplies one step; [`run`] owns everything else.
pub(crate) trait Search {
    /// Makes step number `step`, counted from 0.
    fn step(&mut self, step: u64) -> Result<Figures>;

    /// How many steps to make at most.
    fn last_step(&self) -> Option<u64>;

    /// The evaluations after which to make no further step.
    fn budget(&self) -> Option<u64> {
        None
    }

    /// Whether there is nothing more to find.
    fn is_done(&self) -> bool {
        false
    }

    /// Whether it has stopped gaining.
    fn has_stalled(&self, _history: &History) -> bool {
        false
    }

    /// False while the search has worked ahead of the steps that it has reported.
    fn can_stop(&self) -> bool {
        true
    }

    fn scene(&mut self) -> Scene {
        Scene::default()
    }

    /// The place to save a checkpoint.
    fn after_step(&mut self, _history: &History) -> Result<()> {
        Ok(())
    }
}

/// Goes on from the end of `history`. A new search always makes one step, so that it has a result.
pub(crate) fn run(search: &mut impl Search, history: &mut History, control: &mut Control<'_>) -> Result<Stopped> {
    run_for(None, search, history, control)
}

/// As [`run`], for a search that may have a time limit of its own.
pub(crate) fn run_for(
    time: Option<Duration>,
    search: &mut impl Search,
    history: &mut History,
    control: &mut Control<'_>,
) -> Result<Stopped> {
    let time = time.into_iter().chain(control.time).min();
    let began = Instant::now();
    let first_step = history.steps();
    let last_step = search.last_step();
    let first_evaluation = history.evaluations();
    loop {
        let step = history.steps();
        if step > 0 && search.can_stop() {
            if is_finished(search, history) {
                return Ok(Stopped::Finished);
            } else if control.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed)) {
                return Ok(Stopped::Interrupted);
            } else if time.is_some_and(|time| began.elapsed() >= time) {
                return Ok(Stopped::OutOfTime);
            }
        }
        let sample = history.record(search.step(step)?);
        search.after_step(history)?;
        if let Some(observer) = &mut control.observer {
            let elapsed = began.elapsed();
            let at_this_pace = |first: u64, now: u64, last: Option<u64>| {
                let share = last?.saturating_sub(now) as f64 / (now - first) as f64;
                Duration::try_from_secs_f64(elapsed.as_secs_f64() * share).ok()
            };
            let by_steps = at_this_pace(first_step, sample.step, last_step);
            let by_budget = at_this_pace(first_evaluation, sample.evaluations, search.budget());
            let left = [by_steps, by_budget, time.map(|time| time.saturating_sub(elapsed))].into_iter().flatten().min();
            let mut scene =
                || Scene { step_name: history.step_name().into(), measure: history.measure().into(), ..search.scene() };
            observer(&Progress { sample, last_step, elapsed, left }, &mut scene);
        }
    }
}

/// Whether the search has made all of its steps or evaluations, or met its target.
pub(crate) fn is_finished(search: &impl Search, history: &History) -> bool {
    search.is_done()
        || search.has_stalled(history)
        || search.last_step().is_some_and(|last| history.steps() >= last)
        || search.budget().is_some_and(|budget| history.evaluations() >= budget)
}

/// Reads a time such as `90s` or `2m 30s`. A bare number is seconds.
pub(crate) fn parse_time(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| humantime::parse_duration(text).ok()).filter(|time| !time.is_zero()).ok_or_else(|| {
        Error::input(format!("`{}` is not a length of time", crate::names::excerpt(text)))
            .with_help("write it as 60s, 5m or 2h")
    })
}
