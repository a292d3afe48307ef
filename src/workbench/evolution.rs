//! A live evolution. It is the engine and the run folder of `hampton evolve`.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::drawing::Drawing;
use super::job::{Board, curve};
use super::runs::{self, Run, member};
use super::world::World;
use super::{Workbench, seed};
use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::gp::{Changes, Given, Parts, Recipe};
use crate::map::{Family, Level};
use crate::program::{NamedProgram, Senses};
use crate::run::{Evolution, INPUTS_FILE, Out, RunFolder, Start};
use crate::search::{Control, Progress, Scene};
use crate::task::BuiltInTask;
use crate::threads::thread_pool;

const REFRESH: Duration = Duration::from_millis(150);

/// A setting that is null has the command's default.
#[derive(Deserialize)]
pub(super) struct Evolve {
    task: Option<BuiltInTask>,
    crowd: Option<usize>,
    target_speed: Option<f64>,
    keep: Option<u32>,
    wrap: Option<bool>,
    max_actions: Option<u64>,
    recipe: Option<Recipe>,
    objectives: Option<String>,
    behaviours: Option<String>,
    senses: Option<String>,
    seed: String,
    generations: Option<u64>,
    families: Option<Vec<Family>>,
    /// The map to train on, in place of generated ones.
    drawing: Option<Drawing>,
    #[serde(flatten)]
    world: World,
}

impl Workbench {
    pub(super) fn evolve(&self, request: Evolve) -> Result<Value> {
        self.start_evolution(|| {
            let words = request.world.words()?;
            let keep = |drawing: Drawing| self.keep_input(&Level::from(drawing.case(&words.terrain)?).to_text(), "txt");
            let maps = request.drawing.map(keep).transpose()?.map(|map| vec![map]);
            let given = Given {
                task: request.task,
                crowd: request.crowd,
                target_speed: request.target_speed,
                keep: request.keep.map(Some),
                wrap: request.wrap,
                max_actions: request.max_actions.map(Some),
                recipe: request.recipe,
                objectives: request.objectives,
                behaviours: request.behaviours,
                senses: request.senses.as_deref().map(Senses::unchecked),
                seed: Some(seed(&request.seed)?),
                generations: request.generations.map(Some),
                families: request.families.filter(|_| maps.is_none()),
                maps,
                movement: request.world.movement,
                words: Some(words),
                ..Given::default()
            };
            let out = Out::Numbered(self.inside(Path::new(RunFolder::PARENT))?);
            Ok(Start { typed: Changes { given, ..Changes::default() }, out, ..Start::default() })
        })
    }

    /// Goes on with a run that was stopped or killed.
    pub(super) fn resume(&self, run: &Run) -> Result<Value> {
        self.start_evolution(|| {
            let out = self.folder_of(run)?;
            let mut maps = RunFolder::open(&out)?.settings()?.maps;
            let has_copy = out.join(INPUTS_FILE).exists();
            for map in &mut maps {
                // The run may have been started in the working folder, or where the workbench was.
                let places = [map.strip_prefix(&self.folder).unwrap_or(map), map];
                let found = places.iter().find_map(|place| self.inside(place).ok().filter(|path| path.exists()));
                let found = found.or_else(|| (has_copy && !map.exists()).then(|| map.clone()));
                *map = found.ok_or_else(|| {
                    let resume = CommandLine::new("evolve").flag("out", out.display()).switch("resume");
                    Error::input(format!("the run's map {} is not in the workbench's folder", map.display()))
                        .with_help(format!("go on in a terminal, with: {resume}"))
                })?;
            }
            let typed = Changes { given: Given { maps: Some(maps), ..Given::default() }, ..Changes::default() };
            Ok(Start { typed, out: Out::At(out), resume: true, ..Start::default() })
        })
    }

    fn start_evolution(&self, prepare: impl FnOnce() -> Result<Start> + Send) -> Result<Value> {
        self.evolution.start(|| {
            let pool = thread_pool(self.threads)?;
            let mut evolution = pool.install(|| prepare()?.evolution(|_| Ok(Parts::default())))?;
            let out = evolution.folder().to_owned();
            let (notes, settings) = (evolution.take_notes(), evolution.settings());
            let status = json!({
                "command": settings.generations.map(|generations| settings.command(generations)), "notes": notes,
                "generations": settings.generations, "out": out.to_string_lossy(), "name": self.name_of(&out),
                "curve": curve(evolution.history().samples()), "task": runs::task_of(settings),
            });
            Ok((status, move |board: &Board, stop| pool.install(|| watch(evolution, &out, board, stop))))
        })
    }
}

fn watch(mut evolution: Evolution, out: &Path, board: &Board, stop: Arc<AtomicBool>) -> Result<Value> {
    let (mut history, mut shown) = (evolution.history().clone(), None::<Instant>);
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
    let mut status = runs::describe(
        out,
        Some(&evolved.champion),
        &evolved.front,
        evolved.archive.as_ref(),
        evolution.settings(),
        &evolved.history,
    );
    status["test_covers"] = evolved.coverage.into();
    Ok(status)
}
