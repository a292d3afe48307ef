//! Each question that the page can ask, and who answers it.

use std::sync::atomic::AtomicBool;

use serde_json::Value;

use super::{Workbench, drawing, heat, programs, read, replay, steps, uploads, vocabulary, walks};
use crate::error::Result;

impl Workbench {
    /// The answer to `POST /api/<route>`; `None` if there is no such route. `is_dropped` is raised when the page stops waiting.
    pub fn answer(&self, route: &str, body: &[u8], is_dropped: &AtomicBool) -> Option<Result<Value>> {
        Some(match route {
            "start" => programs::catalogue(),
            "generate" => read(body).and_then(|request| drawing::generate(&request)),
            "open" => read(body).and_then(uploads::open),
            "documents" => self.documents(),
            "load" => read(body).and_then(|request| self.load(&request)),
            "keep" => read(body).and_then(|request| self.keep(&request)),
            "rename" => read(body).and_then(|request| self.rename(&request)),
            "discard" => read(body).and_then(|request| self.discard(&request)),
            "words" => read(body).and_then(|request| vocabulary::describe(&request)),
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
            "searching" => read(body).map(|request| self.search(&request).status()),
            "stop-search" => read(body).map(|request| self.search(&request).stop()),
            "replay" => read(body).and_then(|request| replay::game(&request)),
            "play" => read(body).and_then(|request| self.games.start(&request)),
            "turn" => read(body).and_then(|request| self.games.play(&request)),
            _ => return None,
        })
    }
}
