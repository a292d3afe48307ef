//! The four published searches, played slowly enough to watch.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::drawing::Drawing;
use super::job::{Board, Slot, curve};
use super::walks::letters;
use super::world::World;
use super::{Workbench, seed};
use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::labyrinth::{FoundLabyrinth, LabyrinthSettings};
use crate::map::{Case, Format, Level, Position, Printed, Rules};
use crate::program::Words;
use crate::search::{Control, History, Method, Progress, Scene, Stopped};
use crate::solve::{Solution, Solver, SolverSettings};

/// Searches that run at once.
const MOST_SEARCHES: usize = 4;

/// A search pauses this long on each gain, up to `MOST_PAUSES` times.
const PAUSE: Duration = Duration::from_millis(160);
const MOST_PAUSES: u32 = 120;

/// Each search has the id that its tab gave it, so that no tab sees or stops another's.
#[derive(Deserialize)]
pub(super) struct Named {
    id: String,
}

#[derive(Deserialize)]
pub(super) struct Search {
    #[serde(flatten)]
    name: Named,
    /// `None` for the labyrinth search.
    solver: Option<Solver>,
    method: Method,
    seed: String,
    drawing: Drawing,
    #[serde(flatten)]
    world: World,
}

impl Workbench {
    /// An id that is not known has an empty slot.
    pub(super) fn search(&self, Named { id }: &Named) -> Arc<Slot> {
        self.searches.get(id).unwrap_or_default()
    }

    /// A new search takes the place of one with the same id.
    pub(super) fn start_search(&self, request: &Search) -> Result<Value> {
        let &Search { name: Named { ref id }, solver, method, ref world, .. } = request;
        let words = world.words()?;
        let rules = world.rules_for(&[])?;
        let seed = seed(&request.seed)?;
        let case = request.drawing.case(&words.terrain)?;
        self.searches.get(id).inspect(|earlier| _ = earlier.stop());
        if self.searches.count(Slot::is_running) >= MOST_SEARCHES {
            return Err(Error::input(format!(
                "{MOST_SEARCHES} searches are running in other tabs, which is the limit"
            ))
            .with_help("stop one, or wait for it"));
        }
        // In a folder that cannot be written, a search still runs, but has no command.
        let command = solver.map_or(Some(CommandLine::new("labyrinth")), |solver| {
            self.solve_command(solver, &case, &words, rules).ok()
        });
        let command = command.map(|command| command.flag("method", method).flag("seed", seed));
        let status = json!({
            "command": command.as_ref().map(CommandLine::to_string),
            "note": solver.and_then(|solver| solver.note_on(rules.movement())),
        });
        let work = move |board: &Board, stop| {
            let control = &mut watcher(board, stop);
            let (limit, steps) = if let Some(solver) = solver {
                let settings = SolverSettings { seed, method, ..SolverSettings::default() };
                let solution = solver.solve(&case, rules, &settings, control)?;
                ("generations", show_solution(board, solution, case.optimum(rules)))
            } else {
                let settings =
                    LabyrinthSettings { seed, method: method.name().parse()?, ..LabyrinthSettings::default() };
                ("iterations", show_labyrinth(board, &settings.search(control)?))
            };
            Ok(json!({ "command": command.map(|command| command.flags(limit, steps).to_string()) }))
        };
        let slot = Arc::<Slot>::default();
        self.searches.insert(id, slot.clone());
        slot.start(|| Ok((status, work)))
    }

    fn solve_command(&self, solver: Solver, case: &Case, words: &Words, rules: Rules) -> Result<CommandLine> {
        let command = CommandLine::new(&format!("solve {solver}"));
        let marked = Level::from(case.clone());
        let command = if marked.losses(Format::Text).is_empty() {
            command.path(&self.keep_input(&marked.to_text(), "txt")?)
        } else {
            let bare = Level::new("", (*case.map).clone()).to_text();
            command.path(&self.keep_input(&bare, "txt")?).flag("start", case.start).flag("goal", case.goal)
        };
        let words = (!words.terrain.is_standard()).then(|| self.keep_input(&words.to_string(), "words")).transpose()?;
        let movement = rules.movement().if_unusual();
        Ok(command.flags("words", words.iter().map(|path| path.display())).flags("movement", movement))
    }
}

/// The steps of a search that was stopped, which its command must then name.
fn steps_if_stopped(stopped: Stopped, history: &History) -> Option<u64> {
    (stopped == Stopped::Interrupted).then(|| history.steps())
}

/// Shows the end of a search, and gives its steps if it was stopped.
fn show_solution(board: &Board, solution: Solution, optimum: Option<f64>) -> Option<u64> {
    let walk = &solution.walk;
    board.show(json!({
        "path": track(&walk.path), "curve": solution.history.as_ref().map(|history| curve(history.samples())),
        "fake_walls": solution.traces.fake_walls, "searched": solution.traces.searched,
        "result": { "outcome": walk.outcome, "moves": walk.moves, "cost": Printed(walk.cost), "optimum": optimum.map(Printed) },
    }));
    solution.history.and_then(|history| steps_if_stopped(solution.stopped, &history))
}

fn show_labyrinth(board: &Board, found: &FoundLabyrinth) -> Option<u64> {
    board.show(describe(found.labyrinth.scene()));
    board.show(json!({ "curve": curve(found.history.samples()), "result": { "score": found.labyrinth.score() } }));
    steps_if_stopped(found.stopped, &found.history)
}

fn watcher(board: &Board, stop: Arc<AtomicBool>) -> Control<'_> {
    let mut history = History::new("", "");
    let mut shown = Instant::now();
    let mut pauses = 0;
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
            shown = Instant::now();
            pauses += u32::from(pause);
        }
    })
}

fn describe(Scene { path, fake_walls, searched, rounds, level, .. }: Scene) -> Value {
    let drawing = level.and_then(|level| Drawing::of(&level.case(None, None, Rules::default()).ok()?).ok());
    let tracks: Vec<Value> = rounds.last().into_iter().flat_map(|(_, paths)| paths).map(|path| track(path)).collect();
    json!({ "path": track(&path), "fake_walls": fake_walls, "searched": searched, "tracks": tracks, "drawing": drawing })
}

fn track(path: &[Position]) -> Value {
    path.first().map_or(Value::Null, |start| json!({ "start": start, "path": letters(path) }))
}
