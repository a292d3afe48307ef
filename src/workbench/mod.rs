//! The workbench: a local server, and the page that it serves.
//!
//! The page only draws. It holds the map and the program, and sends them with each question, so every
//! rule runs here. The server itself holds just the evolution and the search that are running.

mod drawing;
mod evolution;
mod heat;
mod job;
mod programs;
mod runs;
mod search;
mod server;
mod steps;
mod walks;

use std::path::{Path, PathBuf};

use base64::Engine;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
pub(crate) use server::Server;

use self::job::Slot;
use crate::error::{Error, Result};
use crate::threads::thread_pool;

/// Cells along one side of a map.
const MAP_SIDE: usize = 1024;
/// Bytes in one request.
const BODY_BYTES: usize = 32 << 20;
/// Requests that are worked on at once.
const REQUESTS: usize = 8;

struct Workbench {
    folder: PathBuf,
    pool: rayon::ThreadPool,
    evolution: Slot,
    search: Slot,
}

impl Workbench {
    fn new(folder: &Path) -> Result<Self> {
        std::fs::read_dir(folder).map_err(|cause| Error::io("work in the folder", folder, &cause))?;
        let pool = thread_pool(rayon::current_num_threads())?;
        Ok(Self { folder: folder.components().collect(), pool, evolution: Slot::default(), search: Slot::default() })
    }

    /// The answer to `POST /api/<route>`; `None` if there is no such route.
    fn answer(&self, route: &str, body: &[u8]) -> Option<Result<Value>> {
        Some(match route {
            "start" => programs::catalogue(),
            "generate" => read(body).and_then(|request| drawing::generate(&request)),
            "open" => read(body).and_then(drawing::open),
            "save" => read(body).and_then(|request| drawing::save(&request)),
            "export" => read(body).and_then(|request| programs::export(&request)),
            "walk" => read(body).and_then(|request| walks::walk(&request)),
            "steps" => read(body).and_then(|request| steps::window(&request)),
            "race" => read(body).and_then(|request| walks::race(&request)),
            "animation" => read(body).and_then(|request| walks::animation(&request)),
            "heat" => read(body).and_then(|request| self.pool.install(|| heat::map(&request))),
            "evolve" => read(body).and_then(|request| self.evolve(request)),
            "evolution" => Ok(self.evolution.status()),
            "stop-evolution" => Ok(self.evolution.stop()),
            "runs" => Ok(self.runs()),
            "run" => read(body).and_then(|request| self.run(&request)),
            "search" => read(body).and_then(|request| self.start_search(&request)),
            "searching" => Ok(self.search.status()),
            "stop-search" => Ok(self.search.stop()),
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
    text.trim().parse().map_err(|_| Error::input("the seed is not a whole number of 0 or more"))
}

/// A file for the page to offer as a download.
fn download(name: &str, bytes: &[u8], notes: &[String]) -> Value {
    json!({ "name": name, "content": base64::prelude::BASE64_STANDARD.encode(bytes), "notes": notes })
}
