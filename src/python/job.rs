//! Long work runs on threads of its own, while the Python thread that asked for it waits without the interpreter's
//! lock. That thread answers Ctrl-C and runs every callback, so callbacks need not be thread-safe, and debuggers and
//! notebooks treat them as any other code.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::threads::{STACK_BYTES, thread_pool};

/// How often the waiting thread looks for signals, and how often it hears of progress.
const POLL: Duration = Duration::from_millis(50);

enum Message {
    Call(Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>),
    Done,
}

/// The Python thread that waits for a job.
#[derive(Clone)]
pub(super) struct Caller(Sender<Message>);

impl Caller {
    /// Runs `callback` on that thread. An exception is raised there, and every call of the job then fails.
    pub fn call<T: Send + 'static>(
        &self,
        callback: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = mpsc::channel();
        _ = self.0.send(Message::Call(Box::new(move |py| callback(py).map(|value| _ = reply.send(value)))));
        answer.recv().map_err(|_| Error::input("the caller has stopped waiting"))
    }

    /// A hook that tells `progress` the parts done and due. It ends the job if the caller has stopped waiting.
    pub fn reporting_to(&self, progress: Py<PyAny>) -> impl Fn(u64, u64) + Sync {
        let (progress, told) = (Arc::new(progress), Mutex::new(Instant::now()));
        move |done, due| {
            let mut told = told.lock().unwrap_or_else(PoisonError::into_inner);
            if told.elapsed() >= POLL {
                let progress = progress.clone();
                if self.call(move |py| progress.call1(py, (done, due)).map(drop)).is_err() {
                    // The hook has no way to return an error. Unlike a panic, this prints nothing.
                    std::panic::resume_unwind(Box::new(()));
                }
                *told = Instant::now();
            }
        }
    }
}

/// The thread that waits for an evolution's present job.
#[derive(Clone, Default)]
pub(super) struct PresentCaller(Arc<Mutex<Option<Caller>>>);

impl PresentCaller {
    pub fn set(&self, caller: &Caller) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(caller.clone());
    }

    pub fn get(&self) -> Result<Caller> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone().ok_or_else(|| Error::input("nothing is running"))
    }
}

/// Runs `job` on a new thread, and waits for it. After Ctrl-C or an exception, the job is left to end by itself.
pub(super) fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(&Caller) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    wait(py, |work| Ok(std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop)?), job)
}

/// `start` has another thread do the work that it is given.
fn wait<T: Send + 'static>(
    py: Python<'_>,
    start: impl FnOnce(Box<dyn FnOnce() + Send>) -> PyResult<()>,
    job: impl FnOnce(&Caller) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let ((sender, mut messages), (reply, result)) = (mpsc::channel(), mpsc::channel());
    start(Box::new(move || {
        let caller = Caller(sender);
        _ = reply.send(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| job(&caller))));
        _ = caller.0.send(Message::Done);
    }))?;
    loop {
        let message;
        (message, messages) = py.detach(move || (messages.recv_timeout(POLL), messages));
        match message {
            Ok(Message::Call(callback)) => callback(py)?,
            Ok(Message::Done) | Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
        py.check_signals()?;
    }
    Ok(result
        .recv()
        .expect("a job replies before it is done")
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
}

/// As [`wait_for`], on a pool of this many threads. Each job has a new pool, because threads do not survive a fork.
pub(super) fn on_threads<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    job: impl FnOnce(&Caller) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    wait_for(py, move |caller| thread_pool(threads)?.install(|| job(caller)))
}

/// A pool that lasts from one job to the next, for jobs too short to start threads for.
pub(super) struct KeptPool {
    pub threads: usize,
    /// With the process whose threads it has.
    pool: Mutex<Option<(u32, Arc<rayon::ThreadPool>)>>,
}

impl KeptPool {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: Mutex::default() }
    }

    /// As [`wait_for`].
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&Caller) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let pool = match &mut *self.pool.lock().unwrap_or_else(PoisonError::into_inner) {
            Some((process, pool)) if *process == std::process::id() => pool.clone(),
            kept => {
                // After a fork, there are no threads to end.
                std::mem::forget(kept.take());
                kept.insert((std::process::id(), Arc::new(thread_pool(self.threads)?))).1.clone()
            }
        };
        let start = |work| {
            pool.spawn(work);
            Ok(())
        };
        wait(py, start, job)
    }
}
