//! Work that goes on between requests, and that the page asks after.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::search::Sample;

/// The most points of a curve that the page gets.
const CURVE_POINTS: usize = 400;
/// How many searches, games and saves the server remembers, of each.
const MOST_RECENT: usize = 16;

/// A request that panicked must not take the others with it.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Things that tabs have begun, each under the id that its tab gave it, the last used at the end.
pub(super) struct Recent<T>(Mutex<Vec<(String, Arc<T>)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Recent<T> {
    pub fn get(&self, id: &str) -> Option<Arc<T>> {
        let mut all = lock(&self.0);
        let place = all.iter().position(|(known, _)| known == id)?;
        all[place..].rotate_left(1);
        all.last().map(|(_, item)| item.clone())
    }

    /// Takes the place of one with the same id, or else of the one that has gone unused for longest.
    pub fn insert(&self, id: &str, item: Arc<T>) {
        let mut all = lock(&self.0);
        all.retain(|(known, _)| known != id);
        all.push((id.to_owned(), item));
        if all.len() > MOST_RECENT {
            all.remove(0);
        }
    }

    pub fn count(&self, is_counted: impl Fn(&T) -> bool) -> usize {
        lock(&self.0).iter().filter(|(_, item)| is_counted(item)).count()
    }
}

/// The place for one job at a time. What the last one showed stays until the next.
#[derive(Default)]
pub(super) struct Slot {
    job: Mutex<Option<(Arc<AtomicBool>, JoinHandle<()>)>>,
    board: Board,
}

/// Where a job puts up its status.
#[derive(Clone, Default)]
pub(super) struct Board(Arc<Mutex<serde_json::Map<String, Value>>>);

impl Board {
    /// Adds these fields, or replaces them.
    pub fn show(&self, fields: Value) {
        if let Value::Object(fields) = fields {
            self.fields().extend(fields);
        }
    }

    fn fields(&self) -> MutexGuard<'_, serde_json::Map<String, Value>> {
        lock(&self.0)
    }
}

impl Slot {
    /// `prepare` runs only if no job is running, and gives the first status and the work.
    pub fn start<W>(&self, prepare: impl FnOnce() -> Result<(Value, W)>) -> Result<Value>
    where
        W: FnOnce(&Board, Arc<AtomicBool>) -> Result<Value> + Send + 'static,
    {
        let mut job = lock(&self.job);
        if job.as_ref().is_some_and(|job| !job.1.is_finished()) && self.is_running() {
            return Err(Error::input("one is running already, which is the limit").with_help("stop it first"));
        }
        let ((status, work), stop, board) = (prepare()?, Arc::<AtomicBool>::default(), self.board.clone());
        board.fields().clear();
        board.show(status);
        board.show(json!({ "running": true }));
        let flag = stop.clone();
        let thread = std::thread::Builder::new().stack_size(crate::threads::STACK_BYTES).spawn(move || {
            board.show(work(&board, flag).unwrap_or_else(|error| json!({ "failure": error.to_string() })));
            board.show(json!({ "running": false }));
        });
        *job = Some((stop, thread.map_err(|cause| Error::machine(format!("cannot start a thread: {cause}")))?));
        Ok(self.status())
    }

    pub fn is_running(&self) -> bool {
        self.board.fields().get("running") == Some(&Value::Bool(true))
    }

    pub fn status(&self) -> Value {
        self.board.fields().clone().into()
    }

    /// Waits for the job to end, and gives its last status.
    pub fn stop(&self) -> Value {
        let mut job = lock(&self.job);
        if let Some((stop, thread)) = job.take() {
            stop.store(true, Ordering::Relaxed);
            _ = thread.join();
        }
        self.status()
    }
}

/// Enough of the samples to draw, the last among them.
pub(super) fn curve(samples: &[Sample]) -> Value {
    let mut shown: Vec<&Sample> =
        samples.iter().step_by(samples.len().div_ceil(CURVE_POINTS).max(1)).chain(samples.last()).collect();
    shown.dedup();
    json!(shown)
}
