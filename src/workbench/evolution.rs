//! A live evolution. It is the engine and the run folder of `hampton evolve`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::drawing::Drawing;
use super::job::{Board, curve};
use super::runs::{self, member};
use super::{Workbench, seed};
use crate::error::Result;
use crate::files;
use crate::gp::{Evolution, RunFolder, Settings};
use crate::map::{Family, Level};
use crate::program::NamedProgram;
use crate::search::{Control, History, Progress, Scene};
use crate::threads::thread_pool;

const REFRESH: Duration = Duration::from_millis(150);

#[derive(Deserialize)]
pub(super) struct Evolve {
    senses: String,
    seed: String,
    generations: u64,
    families: Vec<Family>,
    /// The map to train on, in place of generated ones.
    drawing: Option<Drawing>,
}

impl Workbench {
    pub(super) fn evolve(&self, request: Evolve) -> Result<Value> {
        self.evolution.start(|| {
            let mut settings = Settings {
                seed: seed(&request.seed)?,
                generations: Some(request.generations),
                ..Settings::of_senses(request.senses.parse()?)
            };
            match &request.drawing {
                Some(drawing) => settings.maps.push(self.keep(drawing)?),
                None => settings.families = request.families,
            }
            // One thread is left for the page's other questions.
            let pool = thread_pool((self.pool.current_num_threads() - 1).max(1))?;
            let status =
                json!({ "command": settings.command(request.generations), "generations": request.generations });
            let (evolution, runs) =
                (pool.install(|| Evolution::new(settings))?, self.inside(Path::new(RunFolder::PARENT))?);
            let folder = RunFolder::create_in(runs)?;
            let out = folder.path().to_owned();
            let evolution = evolution.saving_to(folder)?;
            Ok((status, move |board: &Board, stop| pool.install(|| watch(evolution, &out, board, stop))))
        })
    }

    /// Saves a drawing under a name that comes from its content, so that a run's command stays true.
    fn keep(&self, drawing: &Drawing) -> Result<PathBuf> {
        let text = Level::from(drawing.case()?).to_text();
        let name = format!("{:016x}.txt", crate::seed::fingerprint(text.bytes().map(u64::from)));
        files::create_folder(&self.inside(Path::new("drawings"))?)?;
        let path = self.inside(&Path::new("drawings").join(name))?;
        files::write(&path, text).map(|()| path)
    }
}

fn watch(mut evolution: Evolution, out: &Path, board: &Board, stop: Arc<AtomicBool>) -> Result<Value> {
    board.show(json!({ "out": out.to_string_lossy() }));
    let (mut history, mut shown) = (History::new("", ""), None::<Instant>);
    let viewer = |progress: &Progress, scene: &mut dyn FnMut() -> Scene| {
        history.record(progress.sample.into());
        if shown.is_some_and(|shown| shown.elapsed() < REFRESH) {
            return;
        }
        let Scene { champion, front, .. } = scene();
        let describe = |(program, scores)| member(&NamedProgram::new("evolving", program), scores);
        board.show(json!({
            "curve": curve(history.samples()), "seconds_left": progress.left.map(|left| left.as_secs()),
            "champion": champion.map(|champion| champion.size()), "front": front.into_iter().map(describe).collect::<Vec<_>>(),
        }));
        shown = Some(Instant::now());
    };
    let evolved = evolution.run(&mut Control::default().with_stop_flag(stop).with_viewer(viewer))?;
    Ok(runs::describe(out, &evolved.champion, &evolved.front, &evolved.history))
}
