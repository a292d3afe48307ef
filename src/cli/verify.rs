//! `hampton verify`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::console::{Console, Exit, Meter};
use super::flags::{MapFlags, PictureFlag, RuleFlags};
use super::table::Table;
use crate::error::Result;
use crate::files;
use crate::gp::quote;
use crate::map::Level;
use crate::map::format::scenario;
use crate::names::{count, percent};
use crate::picture::Picture;
use crate::program::NamedProgram;
use crate::seed::DEFAULT_SEED;
use crate::study::{Finding, Verdict, Verification};

/// The findings of each kind that are shown; JSON has twice as many.
const SHOWN: usize = 5;

/// Walk every start and goal pair of some maps; the exit status is 1 if any fails
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hampton verify scout maps/keep.txt --picture failures.png -o failures.scen")]
pub(super) struct Args {
    /// A .json or .tree file, a run's folder, or a shipped program
    program: PathBuf,
    /// Map files or folders; of a .scen file, just its own cases are walked
    #[arg(required = true)]
    maps: Vec<PathBuf>,
    /// Add the guard, which arrives wherever a route exists
    #[arg(long)]
    guard: bool,
    /// The most pairs to walk; past it, a seeded sample [default: under a minute's work]
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// The seed of the sample
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Save the failures and worst detours as a .scen file, which evolve can train on
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: MapFlags,
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let named = NamedProgram::load(&self.program)?;
        let verification =
            Verification { rules: self.rules.rules()?, guarded: self.guard, pairs: self.cases, seed: self.seed };
        self.picture.check()?;
        if let Some(output) = &self.output {
            if files::extension(output) != "scen" {
                return Err(crate::Error::input("the cases are saved as a .scen file")
                    .with_help("end its name in .scen")
                    .in_file(output));
            }
            files::check_writable(output)?;
        }
        let levels = self.reading.read_all(&self.maps)?;
        let mut verdict = {
            let meter = Meter::new();
            verification.run_with_progress(&named.program, &levels, |done, due| meter.count(done, due, "starts"))?
        };
        self.picture.draw(|| Picture::of_verdict(&levels, &verdict))?;
        self.output.iter().try_for_each(|output| save(output, &levels, &verdict))?;
        verdict.failures.truncate(2 * SHOWN);
        console.result(|| json!(verdict), || self.summary(&verdict))?;
        Ok(if verdict.arrived < verdict.cases { Exit::FoundFailure } else { Exit::Done })
    }

    fn summary(&self, verdict: &Verdict) -> String {
        let &Verdict { cases, arrived, unreachable, pairs, efficiency, guarded_cases, .. } = verdict;
        let mut text = if verdict.sampled {
            format!(
                "Tried a sample of {} of the {pairs} start and goal pairs, with seed {}; --cases sets how many.\n",
                cases + unreachable,
                self.seed
            )
        } else {
            format!("Tried all {}.\n", count(pairs as usize, "start and goal pair"))
        };
        if unreachable > 0 {
            _ = writeln!(text, "{unreachable} have no route, and are left out.");
        }
        _ = writeln!(
            text,
            "Arrived on {arrived} of {cases} ({}), with efficiency {efficiency:.3}.",
            percent(arrived, cases)
        );
        if self.guard {
            _ = writeln!(text, "The guard took over on {guarded_cases} ({}).", percent(guarded_cases, cases));
        }
        if arrived < cases {
            _ = write!(
                text,
                "\n{}, such as:\n{}",
                count((cases - arrived) as usize, "failure"),
                findings(&verdict.failures)
            );
        }
        if !verdict.detours.is_empty() {
            _ = write!(text, "\nThe worst detours:\n{}", findings(&verdict.detours));
        }
        let program = quote(&self.program.to_string_lossy());
        match &self.output {
            Some(output) => {
                _ = writeln!(
                    text,
                    "\nTrain on these: hampton evolve {} --from {program}",
                    quote(&output.to_string_lossy())
                );
            }
            None if arrived < cases && !self.guard => {
                let picture = if self.picture.is_wanted() { "" } else { " --picture draws where they are." };
                _ = writeln!(text, "\n--guard ends all failures, and -o saves them for evolve.{picture}");
            }
            None => {}
        }
        text
    }
}

fn findings(findings: &[Finding]) -> String {
    let mut table = Table::new(["map", "start", "goal", "outcome", "ended at", "cost", "optimum"]);
    for Finding { map, start, goal, outcome, end, cost, optimum, .. } in findings.iter().take(SHOWN) {
        table
            .rows
            .push([map as &dyn ToString, start, goal, outcome, end, cost, optimum].map(ToString::to_string).to_vec());
    }
    table.text()
}

/// Maps are named from the scenario's folder where they lie below it, so that the two can move together.
fn save(output: &Path, levels: &[Level], verdict: &Verdict) -> Result<()> {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = absolute(output).with_file_name("");
    let row = |finding: &Finding| {
        let (level, file) = (
            &levels[finding.level],
            absolute(levels[finding.level].file.as_deref().unwrap_or(Path::new(&finding.map))),
        );
        (
            file.strip_prefix(&folder).unwrap_or(&file).to_owned(),
            level.between(finding.start, finding.goal),
            finding.optimum,
        )
    };
    let rows: Vec<_> = verdict.failures.iter().chain(&verdict.detours).map(row).collect();
    files::write(output, scenario::write(rows.iter().map(|(file, case, optimum)| (file.as_path(), case, *optimum))))
}
