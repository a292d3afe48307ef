//! Each question that the page can ask, and who answers it.

use std::sync::atomic::AtomicBool;

use serde_json::Value;

use super::hunt::Hunts;
use super::{Workbench, drawing, heat, programs, read, steps, uploads, vocabulary, walks};
use crate::error::Result;

pub(super) struct Routes {
    pub workbench: Workbench,
    pub hunts: Hunts,
}

impl Routes {
    /// The answer to `POST /api/<route>`; `None` if there is no such route. `is_dropped` is raised when the page stops waiting.
    pub fn answer(&self, route: &str, body: &[u8], is_dropped: &AtomicBool) -> Option<Result<Value>> {
        let Self { workbench, hunts } = self;
        Some(match route {
            "start" => programs::catalogue(),
            "generate" => read(body).and_then(|request| drawing::generate(&request)),
            "open" => read(body).and_then(uploads::open),
            "documents" => workbench.documents(),
            "load" => read(body).and_then(|request| workbench.load(&request)),
            "keep" => read(body).and_then(|request| workbench.keep(&request)),
            "rename" => read(body).and_then(|request| workbench.rename(&request)),
            "discard" => read(body).and_then(|request| workbench.discard(&request)),
            "words" => read(body).and_then(|request| vocabulary::describe(&request)),
            "save" => read(body).and_then(|request| drawing::save(&request)),
            "export" => read(body).and_then(|request| programs::export(&request)),
            "walk" => read(body).and_then(|request| walks::walk(&request)),
            "steps" => read(body).and_then(|request| steps::window(&request)),
            "race" => read(body).and_then(|request| walks::race(&request)),
            "animation" => read(body).and_then(|request| walks::animation(&request)),
            "heat" => read(body).and_then(|request| heat::map(&request, workbench.threads, is_dropped)),
            "evolve" => read(body).and_then(|request| workbench.evolve(request)),
            "resume" => read(body).and_then(|request| workbench.resume(&request)),
            "evolution" => Ok(workbench.evolution.status()),
            "stop-evolution" => Ok(workbench.evolution.stop()),
            "runs" => Ok(workbench.runs()),
            "run" => read(body).and_then(|request| workbench.run(&request)),
            "search" => read(body).and_then(|request| workbench.start_search(&request)),
            "searching" => read(body).map(|request| workbench.search(&request).status()),
            "stop-search" => read(body).map(|request| workbench.search(&request).stop()),
            "hunt" => read(body).and_then(|request| hunts.start(&request)),
            "turn" => read(body).and_then(|request| hunts.play(&request)),
            _ => return None,
        })
    }
}
