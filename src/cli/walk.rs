//! `hampton run` and `hampton solve`: one walker on one case.

use std::fmt::Write;
use std::path::PathBuf;

use serde_json::json;

use super::console::{Console, Exit, Meter, merged};
use super::flags::{CaseFlags, MapFlags, PictureFlag, RuleFlags, SearchFlags, SolverFlags};
use super::sketch;
use crate::error::Result;
use crate::names::count;
use crate::picture::Picture;
use crate::program::NamedProgram;
use crate::search::Control;
use crate::seed::DEFAULT_SEED;
use crate::solve::Solver;
use crate::walk::{Event, Trace};

/// Walk a program on a map, and draw its path
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hampton run tracker maps/keep.txt --picture walk.png")]
pub(super) struct RunArgs {
    /// A .json or .tree file, a run's folder, or a shipped program such as tracker or hand-bug
    program: PathBuf,
    #[command(flatten)]
    case: CaseFlags,
    /// Add the guard, which arrives wherever a route exists
    #[arg(long)]
    guard: bool,
    /// Also list every action, with the answers that led to it
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: MapFlags,
}

impl RunArgs {
    pub fn run(self, console: Console) -> Result<Exit> {
        let named = NamedProgram::load(&self.program).map_err(|error| {
            match self.program.to_string_lossy().parse::<Solver>() {
                Ok(solver) => error.with_help(format!("that is a solver: use `hampton solve {solver}`")),
                Err(_) => error,
            }
        })?;
        let rules = self.rules.rules()?;
        self.picture.check_for_walks()?;
        let case = self.case.read(&self.reading, rules)?;
        let mut trace = Trace::new(&named.program, &case, rules).guarded_if(self.guard);
        let (walk, optimum) = (trace.clone().finish(), case.optimum(rules));
        let walks = [(named.name.as_str(), &walk)];
        self.picture.draw_walks(&case, &walks, || Picture::of_walks(&case, &walks))?;

        let mut steps = Vec::new();
        while let Some(event) = trace.next().filter(|_| self.trace) {
            let answers = trace.answers().iter().map(|&(node, yes)| (named.program.nodes()[node].name(), yes));
            steps.push((event, answers.collect::<Vec<_>>()));
        }
        let json = || {
            let trace: Vec<_> =
                steps.iter().map(|(event, answers)| merged(event, json!({ "answers": answers }))).collect();
            merged(
                sketch::walk_json(&case, &walk, optimum),
                if self.trace { json!({ "trace": trace }) } else { json!({}) },
            )
        };
        let text = || {
            let mut text = String::new();
            for (Event { action, node, position, heading }, answers) in &steps {
                let answers: Vec<String> =
                    answers.iter().map(|(name, yes)| format!("{}{name}", if *yes { "" } else { "not " })).collect();
                let why = if node.is_some() { answers.join(", ") } else { "the guard".to_owned() };
                _ = writeln!(
                    text,
                    "{action:<12} {:<8} {:<6} {why}",
                    position.to_string(),
                    format!("{heading:?}").to_lowercase()
                );
            }
            text += &sketch::walk(&case, &walk, optimum);
            if self.guard {
                _ = writeln!(text, "the guard took over {}", count(walk.takeovers as usize, "time"));
            }
            text
        };
        console.result(json, text).map(|()| Exit::Done)
    }
}

/// Cross a map with a classical solver or a published search
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton solve astar maps/keep.txt\n  hampton solve swarm maps/maze.txt --out swarm"
)]
pub(super) struct SolveArgs {
    /// astar, dijkstra, bfs, fog-astar, lrta, tremaux, least-visited, bug, wall-follower, greedy,
    /// random-walk; or the searches path-ga, fake-walls, swarm
    solver: Solver,
    #[command(flatten)]
    case: CaseFlags,
    /// The seed of a random solver
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    settings: SolverFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: MapFlags,
}

impl SolveArgs {
    pub fn run(self, console: Console) -> Result<Exit> {
        let (solver, settings, rules) = (self.solver, self.settings.settings(self.seed)?, self.rules.rules()?);
        let case = self.case.read(&self.reading, rules)?;
        self.picture.check_for_walks().and_then(|()| self.search.check())?;
        let solution = {
            let meter = Meter::new();
            let mut control =
                if solver.searches() { meter.control("step", "so far", self.search.time) } else { Control::default() };
            solver.solve(&case, rules, &settings, &mut control)?
        };
        let (walk, history, optimum) = (&solution.walk, solution.history.as_ref(), case.optimum(rules));
        let picture = || Picture::of_solution(&case, solver.name(), &solution);
        self.picture.draw_walks(&case, &[(solver.name(), walk)], picture)?;
        self.search.save(&format!("{solver}, {}", settings.method), history, None, picture)?;

        let json = || {
            merged(
                sketch::walk_json(&case, walk, optimum),
                history.map_or(json!({}), |history| json!({ "steps": history.steps() })),
            )
        };
        let text = || {
            let searched = |history: &crate::History| {
                format!("{} method, {}\n", settings.method, count(history.steps() as usize, history.step_name()))
            };
            sketch::walk(&case, walk, optimum) + &history.map(searched).unwrap_or_default()
        };
        console.result(json, text).map(|()| solution.stopped.into())
    }
}
