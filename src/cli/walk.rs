//! `hampton run` and `hampton solve`: one walker on one case.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::cases::CaseFlags;
use super::console::{self, Console, Exit};
use super::flags::{DialFlags, GameFlags, GuardFlags, MapFlags, RuleFlags};
use super::inputs::Inputs;
use super::outputs::{PictureFlag, SearchFlags};
use super::solver_flags::SolverFlags;
use super::{games, progress, sketch, watch};
use crate::error::Result;
use crate::names::count;
use crate::picture::Picture;
use crate::program::{Node, Program};
use crate::seed::DEFAULT_SEED;
use crate::solve::Solver;
use crate::study::Walker;
use crate::task::Setup;
use crate::walk::{Event, Trace};

/// Walk a program on a map, and draw its path
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton run tracker maps/keep.txt --picture walk.png\n  hampton run scout maps/keep.txt --task chase --crowd 12 --guard --picture hunt.gif"
)]
pub(super) struct RunArgs {
    /// A .json or .tree file, a run's folder, or a shipped program such as tracker or hand-bug
    program: PathBuf,
    #[command(flatten)]
    case: CaseFlags,
    #[command(flatten)]
    guard: GuardFlags,
    /// Also list every action, with the answers that led to it
    #[arg(long)]
    trace: bool,
    /// The seed of a target's route, of scattered food, and of a crowd's places
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    reading: MapFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    dials: DialFlags,
    #[command(flatten)]
    game: GameFlags,
}

impl RunArgs {
    pub fn run(mut self, console: Console) -> Result<Exit> {
        let inputs = &mut Inputs::new(&self.reading.words)?;
        let named =
            inputs.program(&self.program).map_err(|error| match self.program.to_string_lossy().parse::<Solver>() {
                Ok(solver) => error.with_help(format!("that is a solver: use `hampton solve {solver} MAP`")),
                Err(_) => error,
            })?;
        let named = self.dials.applied_to_one(console, named)?;
        self.game.inherit(&mut self.rules, std::slice::from_ref(&named))?;
        let rules = self.guard.added_to(self.rules.rules_for(&named)?)?;
        let task = self.game.task();
        task.check_words(&named.name, &named.program).and_then(|()| inputs.add_kinds_of(task))?;
        let case = if task.has_target() {
            self.case.read(inputs, &self.reading, rules)?
        } else {
            self.case.read_start(console, inputs, &self.reading, rules)?
        };
        self.picture.check_for_walks(inputs)?;
        progress::stage("walking");
        if let Some(game) = self.game.game(console, rules, self.seed)? {
            console.unused(&["trace"], "a game lists no actions; --json has every agent's cell in each turn");
            let walker = Walker::program(&named, self.guard.is_on());
            games::note_any_lack_of_food(game, std::slice::from_ref(&case));
            return games::run(&walker, game, &Setup::new(game, &case, rules), &self.picture, console);
        }
        console.unused(&["seed"], "a lone walk is not random");
        let trace = Trace::new(&named.program, &case, rules).guarded_if(self.guard.is_on());
        let (walk, optimum) = (trace.clone().finish(), case.optimum(rules));
        let walks = [(named.name.as_str(), &walk)];
        self.picture.draw_walks(&case, &walks, || Picture::of_walks(&case, &walks))?;

        let listing = self.trace.then_some(Listing { program: &named.program, trace });
        if let Some(listing) = listing.as_ref().filter(|_| !console.json) {
            console::stream(|out| listing.actions().try_for_each(|action| writeln!(out, "{action}")))?;
        }
        let more: BTreeMap<&str, &Listing<'_>> = listing.iter().map(|listing| ("trace", listing)).collect();
        let text = || {
            let guard = format!("the guard took over {}\n", count(walk.takeovers as usize, "time"));
            sketch::walk(&case, &walk, optimum) + if self.guard.is_on() { &guard } else { "" }
        };
        console.result(|| sketch::walk_json(&case, &walk, optimum, more), text).map(|()| Exit::Done)
    }
}

/// The actions of a walk. There may be many millions, so each is made only as it is written.
struct Listing<'a> {
    program: &'a Program,
    trace: Trace<'a>,
}

#[derive(Serialize)]
struct ListedAction {
    #[serde(flatten)]
    event: Event,
    answers: Vec<(Node, bool)>,
}

impl Listing<'_> {
    fn actions(&self) -> impl Iterator<Item = ListedAction> {
        let mut trace = self.trace.clone();
        std::iter::from_fn(move || {
            let event = trace.next()?;
            let answers = trace.answers().iter().map(|&(node, yes)| (self.program.nodes()[node], yes)).collect();
            Some(ListedAction { event, answers })
        })
    }
}

impl Serialize for Listing<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.actions())
    }
}

impl fmt::Display for ListedAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Event { action, node, position, heading } = self.event;
        let answer = |&(name, yes): &(Node, bool)| format!("{}{name}", if yes { "" } else { "not " });
        let answers: Vec<String> = self.answers.iter().map(answer).collect();
        let why = if node.is_some() { answers.join(", ") } else { "the guard".to_owned() };
        write!(f, "{action:<14} {:<8} {:<6} {why}", position.to_string(), format!("{heading:?}").to_lowercase())
    }
}

/// Cross a map with a classical solver or a published search
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton solve astar maps/keep.txt\n  hampton solve swarm maps/maze.txt --out swarm"
)]
pub(super) struct SolveArgs {
    /// astar, dijkstra, bfs, fog-astar, lrta, rta, weighted-lrta, rtaa, da-rtaa, tremaux, least-visited,
    /// bug, wall-follower, greedy, random-walk; or the searches path-ga, fake-walls, swarm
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
    reading: MapFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    settings: SolverFlags,
}

impl SolveArgs {
    pub fn run(self, console: Console) -> Result<Exit> {
        let solver = self.solver;
        let inputs = &mut Inputs::new(&self.reading.words)?;
        let rules = self.rules.rules()?;
        let settings = self.settings.settings(console, &[solver], false, self.seed, rules)?;
        if !solver.searches() {
            console.unused(&["time"], &format!("{solver} is not a search"));
            if solver != Solver::RandomWalk {
                console.unused(&["seed"], &format!("{solver} is not random"));
            }
        }
        let case = self.case.read(inputs, &self.reading, rules)?;
        self.picture.check_for_walks(inputs).and_then(|()| self.search.check(inputs))?;
        let solution = solver.solve(&case, rules, &settings, &mut watch::search("step", "so far", self.search.time))?;
        let walk = &solution.walk;
        let history = solution.history.as_ref();
        let optimum = case.optimum(rules);
        let picture = || Picture::of_solution(&case, solver.name(), &solution);
        self.picture.draw_walks(&case, &[(solver.name(), walk)], picture)?;
        self.search.save(&format!("{solver}, {}", settings.method), history, None, picture)?;

        let json = || {
            sketch::walk_json(
                &case,
                walk,
                optimum,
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
