//! Ctrl-C.
//!
//! It ends most commands at once, which is safe because files are written atomically. A search that has a result
//! is asked to stop and report it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::console::{Exit, tell};
use super::progress;

/// How long a command with a shortcut may take to stop in the usual way.
const GRACE: Duration = Duration::from_millis(1500);

type Shortcut = Box<dyn FnOnce() + Send>;

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static HAS_WORK_TO_KEEP: AtomicBool = AtomicBool::new(false);
static SHORTCUT: Mutex<Option<Shortcut>> = Mutex::new(None);

pub(super) fn install() {
    // Without a handler, Ctrl-C still ends the process.
    _ = ctrlc::set_handler(|| {
        if !HAS_WORK_TO_KEEP.load(Ordering::Relaxed) || STOP.swap(true, Ordering::Relaxed) {
            exit();
        }
        tell("\nStopping, and keeping the best so far. Ctrl-C again quits at once.");
        std::thread::spawn(|| {
            std::thread::sleep(GRACE);
            // The lock stays held, so that the command cannot report as well.
            let mut held = shortcut();
            if let Some(shortcut) = held.take() {
                shortcut();
                exit();
            }
        });
    });
}

fn exit() -> ! {
    progress::finish();
    std::process::exit(Exit::Interrupted as i32)
}

fn shortcut() -> MutexGuard<'static, Option<Shortcut>> {
    SHORTCUT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The flag that Ctrl-C raises, once [`keep_work`] has been called.
pub(super) fn stop_flag() -> Arc<AtomicBool> {
    STOP.clone()
}

/// From now on, Ctrl-C raises the flag and lets the command end by itself.
pub(super) fn keep_work() {
    HAS_WORK_TO_KEEP.store(true, Ordering::Relaxed);
}

/// Runs work that keeps checkpoints. If it is slow to stop after Ctrl-C, as on a large map, `report` is called
/// in the place of whatever follows it, and the process ends.
pub(super) fn with_shortcut<T>(report: impl FnOnce() + Send + 'static, work: impl FnOnce() -> T) -> T {
    *shortcut() = Some(Box::new(report));
    keep_work();
    let result = work();
    *shortcut() = None;
    HAS_WORK_TO_KEEP.store(is_interrupted(), Ordering::Relaxed);
    result
}

pub(super) fn is_interrupted() -> bool {
    STOP.load(Ordering::Relaxed)
}
