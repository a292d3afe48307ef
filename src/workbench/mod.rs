//! The workbench: a local server, and the page that it serves.
//!
//! The page only draws. It sends the map, the tree and the words with each question, so every rule runs here, and it
//! keeps them as files in the working folder. The server itself holds just the evolution, searches and hunts that are
//! going on.

mod documents;
mod drawing;
mod evolution;
mod heat;
mod hunt;
mod job;
mod programs;
mod runs;
mod search;
mod server;
mod steps;
mod uploads;
mod walks;
mod world;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, PoisonError};

use base64::Engine;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
pub(crate) use server::Server;

use self::hunt::Hunt;
use self::job::{Recent, Slot};
use crate::error::{Error, Result, Suggestion};

/// Cells along one side of a map.
const MAP_SIDE: usize = 1024;
/// Bytes in one request.
const BODY_BYTES: usize = 32 << 20;
/// Requests that are worked on at once.
const REQUESTS: usize = 8;

struct Workbench {
    folder: PathBuf,
    /// For one long job. Where there are several, it leaves one for the page and its other questions.
    threads: usize,
    /// Held while a document is checked and written, so that two tabs cannot both replace one revision.
    writing: Mutex<()>,
    evolution: Slot,
    searches: Recent<Slot>,
    hunts: Recent<Mutex<Hunt>>,
}

impl Workbench {
    fn new(folder: &Path) -> Result<Self> {
        std::fs::read_dir(folder).map_err(|cause| Error::io("work in the folder", folder, &cause))?;
        let (writing, evolution, searches, hunts) = Default::default();
        let (folder, threads) = (folder.components().collect(), (rayon::current_num_threads() - 1).max(1));
        Ok(Self { folder, threads, writing, evolution, searches, hunts })
    }

    /// The answer to `POST /api/<route>`; `None` if there is no such route. `is_dropped` is raised when the page stops waiting.
    fn answer(&self, route: &str, body: &[u8], is_dropped: &AtomicBool) -> Option<Result<Value>> {
        Some(match route {
            "start" => programs::catalogue(),
            "generate" => read(body).and_then(|request| drawing::generate(&request)),
            "open" => read(body).and_then(uploads::open),
            "documents" => self.documents(),
            "load" => read(body).and_then(|request| self.load(&request)),
            "keep" => read(body).and_then(|request| self.keep(&request)),
            "rename" => read(body).and_then(|request| self.rename(&request)),
            "discard" => read(body).and_then(|request| self.discard(&request)),
            "words" => read(body).and_then(|request| world::vocabulary(&request)),
            "save" => read(body).and_then(|request| drawing::save(&request)),
            "export" => read(body).and_then(|request| programs::export(&request)),
            "walk" => read(body).and_then(|request| walks::walk(&request)),
            "steps" => read(body).and_then(|request| steps::window(&request)),
            "race" => read(body).and_then(|request| walks::race(&request)),
            "animation" => read(body).and_then(|request| walks::animation(&request)),
            "heat" => read(body).and_then(|request| heat::map(&request, self.threads, is_dropped)),
            "evolve" => read(body).and_then(|request| self.evolve(request)),
            "resume" => read(body).and_then(|request| self.resume(&request)),
            "evolution" => Ok(self.evolution.status()),
            "stop-evolution" => Ok(self.evolution.stop()),
            "runs" => Ok(self.runs()),
            "run" => read(body).and_then(|request| self.run(&request)),
            "search" => read(body).and_then(|request| self.start_search(&request)),
            "searching" => Ok(self.search_named_by(body).status()),
            "stop-search" => Ok(self.search_named_by(body).stop()),
            "hunt" => read(body).and_then(|request| self.start_hunt(&request)),
            "turn" => read(body).and_then(|request| self.play_turn(&request)),
            _ => return None,
        })
    }

    /// A path below the working folder, which no link leads out of.
    fn inside(&self, relative: &Path) -> Result<PathBuf> {
        let path = if self.folder == Path::new(".") { relative.to_owned() } else { self.folder.join(relative) };
        let is_plain = relative.components().all(|part| matches!(part, std::path::Component::Normal(_)));
        let real = self.folder.join(relative).ancestors().find_map(|path| path.canonicalize().ok());
        match real.zip(self.folder.canonicalize().ok()) {
            Some((real, folder)) if is_plain && real.starts_with(&folder) => Ok(path),
            _ => Err(Error::input("this is outside the workbench's folder").in_file(relative)),
        }
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|cause| Error::input(format!("cannot read the request: {cause}")))
}

/// A seed comes as text, because a JavaScript number cannot hold 64 bits.
fn seed(text: &str) -> Result<u64> {
    text.trim().parse().map_err(|_| Error::input(format!("the seed must be a whole number from 0 to {}", u64::MAX)))
}

/// A request that panicked must not take the others with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Values to try, which the page offers as buttons.
fn suggestions<'a>(all: impl IntoIterator<Item = &'a Suggestion>) -> Value {
    all.into_iter().map(|Suggestion { option, value }| json!({ "option": option, "value": value })).collect()
}

/// A file for the page to offer as a download.
fn download(name: &str, bytes: &[u8], notes: &[String]) -> Value {
    json!({ "name": name, "content": base64::prelude::BASE64_STANDARD.encode(bytes), "notes": notes })
}
