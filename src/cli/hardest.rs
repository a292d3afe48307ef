//! `hampton hardest`.

use std::path::PathBuf;

use serde_json::json;

use super::console::{Console, Exit, note};
use super::flags::{GuardFlags, RuleFlags, WordsFlag};
use super::inputs::Inputs;
use super::outputs::{MapOutput, PictureFlag, SearchFlags};
use super::solver_flags::SolverFlags;
use super::{sketch, watch};
use crate::error::Result;
use crate::map::{Level, Size};
use crate::picture::Picture;
use crate::seed::DEFAULT_SEED;
use crate::solve::Solver;
use crate::study::{HardestMap, HardestSearch, Walker};

/// Search for a small map on which a program or solver fails, or else does worst
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hampton hardest hampton -o trap.txt")]
pub(super) struct Args {
    /// A program, or a solver's name
    #[arg(value_name = "PROGRAM|SOLVER")]
    walker: PathBuf,
    #[command(flatten)]
    guard: GuardFlags,
    /// The size of the maps to try
    #[arg(long, default_value_t = HardestSearch::default().size)]
    size: Size,
    /// The most maps to try
    #[arg(long, value_name = "N", default_value_t = HardestSearch::default().iterations)]
    iterations: u64,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    words: WordsFlag,
    #[command(flatten)]
    output: MapOutput,
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    settings: SolverFlags,
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let inputs = &mut Inputs::new(&self.words)?;
        let solver = self.walker.to_string_lossy().parse::<Solver>().ok();
        let settings = |solvers: &[Solver], has_routes| {
            self.settings.settings(console, solvers, has_routes, self.seed, self.rules.rules()?)
        };
        let walker = if let Some(solver) = solver {
            let settings = settings(&[solver], false)?;
            if self.walker.exists() {
                note(format!(
                    "{solver} is taken as the solver; for your own file or run of that name, write ./{}",
                    self.walker.display()
                ));
            }
            console.unused(&["guard", "guard-patience"], "only a program can have the guard");
            Walker::solver(solver, &settings)
        } else {
            let named = inputs.pathfinder(&self.walker)?.turned(self.settings.dials.values())?;
            settings(&[], named.program.has_routes())?;
            Walker::program(&named, self.guard.is_on())
        };
        let search = HardestSearch {
            size: self.size,
            rules: Walker::rules_for(std::slice::from_ref(&walker), self.guard.added_to(self.rules.rules()?)?)?,
            seed: self.seed,
            iterations: self.iterations,
            terrain: inputs.terrain.clone(),
        };
        self.output.check_for_saving(console, inputs)?;
        self.picture.check(inputs).and_then(|()| self.search.check(inputs))?;
        let HardestMap { case, walk, optimum, history, stopped } =
            search.run(&walker, &mut watch::search("iteration", "map's efficiency", self.search.time))?;

        let optimum = Some(optimum);
        let level = Level::from(case.clone());
        let picture = || Picture::of_walks(&case, &[(walker.name(), &walk)]);
        self.output.save(&level)?;
        self.picture.draw(picture)?;
        self.search.save(&format!("The hardest map for {}", walker.name()), Some(&history), Some(&level), picture)?;
        let json = || {
            sketch::walk_json(&case, &walk, optimum, json!({ "map": level.to_text(), "iterations": history.steps() }))
        };
        let text = || {
            let found = if walk.arrived() { "No failure in" } else { "A failure, found and shrunk in" };
            format!("{found} {} maps tried. The hardest:\n\n{}", history.steps(), sketch::walk(&case, &walk, optimum))
        };
        console.result(json, text).map(|()| stopped.into())
    }
}
