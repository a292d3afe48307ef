//! The four published searches, played slowly enough to watch.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::drawing::Drawing;
use super::job::{Board, curve};
use super::walks::letters;
use super::{Workbench, seed};
use crate::error::Result;
use crate::labyrinth::LabyrinthSettings;
use crate::map::{Case, Position, Rules};
use crate::search::{Control, History, Method, Progress, Scene};
use crate::solve::{Solver, SolverSettings};

/// A search pauses this long on each gain, up to `MOST_PAUSES` times.
const PAUSE: Duration = Duration::from_millis(160);
const MOST_PAUSES: u32 = 120;

#[derive(Deserialize)]
pub(super) struct Search {
    /// `None` for the labyrinth search.
    solver: Option<Solver>,
    method: Method,
    seed: String,
    drawing: Drawing,
}

impl Workbench {
    /// A new search takes the place of one that is running.
    pub(super) fn start_search(&self, request: &Search) -> Result<Value> {
        let (case, seed, &Search { solver, method, .. }) = (request.drawing.case()?, seed(&request.seed)?, request);
        let command = solver.map_or("labyrinth".to_owned(), |solver| format!("solve {solver} MAP"));
        let status = json!({ "command": format!("hampton {command} --method {method} --seed {seed}") });
        let work = move |board: &Board, stop| match solver {
            Some(solver) => {
                solve(solver, &case, &SolverSettings { seed, method, ..SolverSettings::default() }, board, stop)
            }
            None => labyrinth(
                &LabyrinthSettings { seed, method: method.name().parse()?, ..LabyrinthSettings::default() },
                board,
                stop,
            ),
        };
        self.search.stop();
        self.search.start(|| Ok((status, work)))
    }
}

fn solve(
    solver: Solver,
    case: &Case,
    settings: &SolverSettings,
    board: &Board,
    stop: Arc<AtomicBool>,
) -> Result<Value> {
    let solution = solver.solve(case, Rules::default(), settings, &mut watcher(board, stop))?;
    let (walk, optimum) = (&solution.walk, case.optimum(Rules::default()));
    Ok(json!({
        "path": track(&walk.path), "curve": solution.history.as_ref().map(|history| curve(history.samples())),
        "fake_walls": solution.traces.fake_walls, "searched": solution.traces.searched,
        "result": { "outcome": walk.outcome, "moves": walk.moves, "cost": walk.cost, "optimum": optimum },
    }))
}

fn labyrinth(settings: &LabyrinthSettings, board: &Board, stop: Arc<AtomicBool>) -> Result<Value> {
    let found = settings.search(&mut watcher(board, stop))?;
    board.show(describe(found.labyrinth.scene()));
    Ok(json!({ "curve": curve(found.history.samples()), "result": { "score": found.labyrinth.score() } }))
}

fn watcher(board: &Board, stop: Arc<AtomicBool>) -> Control<'_> {
    let (mut history, mut shown, mut pauses) = (History::new("", ""), Instant::now(), 0);
    Control::default().with_stop_flag(stop).with_viewer(move |Progress { sample, .. }, scene| {
        let has_gained =
            history.samples().last().is_none_or(|last| last.best_so_far.to_bits() != sample.best_so_far.to_bits());
        history.record((*sample).into());
        let pause = (has_gained || sample.step < 20) && pauses < MOST_PAUSES;
        if pause || shown.elapsed() >= PAUSE {
            let scene = scene();
            board.show(
                json!({ "curve": curve(history.samples()), "step_name": scene.step_name, "measure": scene.measure }),
            );
            board.show(describe(scene));
            std::thread::sleep(if pause { PAUSE } else { Duration::ZERO });
            (shown, pauses) = (Instant::now(), pauses + u32::from(pause));
        }
    })
}

fn describe(Scene { path, fake_walls, searched, tracks, level, .. }: Scene) -> Value {
    let drawing = level.and_then(|level| Drawing::of(&level.case(None, None, Rules::default()).ok()?).ok());
    let tracks: Vec<Value> = tracks.iter().map(|path| track(path)).collect();
    json!({ "path": track(&path), "fake_walls": fake_walls, "searched": searched, "tracks": tracks, "drawing": drawing })
}

fn track(path: &[Position]) -> Value {
    path.first().map_or(Value::Null, |start| json!({ "start": start, "path": letters(path) }))
}
