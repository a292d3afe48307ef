//! `hampton verify`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::console::{Console, Exit, note};
use super::flags::{DialFlags, GuardFlags, MapFlags, RuleFlags};
use super::inputs::Inputs;
use super::outputs::PictureFlag;
use super::progress;
use super::table::Table;
use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::files;
use crate::gp::{Changes, Given, Settings};
use crate::map::format::scenario;
use crate::map::{Level, Printed};
use crate::names::{count, percent};
use crate::picture::Picture;
use crate::program::Program;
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
    #[command(flatten)]
    guard: GuardFlags,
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
    reading: MapFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    dials: DialFlags,
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let inputs = &mut Inputs::new(&self.reading.words)?;
        let named = self.dials.applied_to_one(console, inputs.pathfinder(&self.program)?)?;
        let rules = self.guard.added_to(self.rules.rules_for(&named)?)?;
        let program = named.program.with_movement(rules.movement());
        let verification = Verification { rules, guarded: self.guard.is_on(), pairs: self.cases, seed: self.seed };
        let levels = inputs.maps(&self.reading, &self.maps)?;
        self.picture.check(inputs)?;
        let scenario = self.output.as_deref().map(|output| Scenario::check(output, &levels, inputs)).transpose()?;
        progress::stage("measuring how many pairs there is time for");
        let mut verdict = verification.run_with_progress(&program, &levels, |done, due| {
            if done < due {
                progress::count(done, due, "starts");
            } else {
                progress::stage("walking the worst pairs again");
            }
        })?;
        self.picture.draw(|| Picture::of_verdict(&levels, &verdict))?;
        let is_saved = scenario.map_or(Ok(false), |scenario| scenario.save(&levels, &verdict))?;
        verdict.failures.truncate(2 * SHOWN);
        let training =
            self.output.as_deref().filter(|_| is_saved).map(|output| self.training_command(output, &program));
        console.result(|| json!(verdict), || self.summary(&verdict, training))?;
        Ok(if verdict.arrived < verdict.cases { Exit::FoundFailure } else { Exit::Done })
    }

    /// The command that goes on from the program on the saved cases, under the same reading and rules.
    fn training_command(&self, cases: &Path, program: &Program) -> CommandLine {
        let given = Given { movement: Some(program.movement()), ..Given::default() };
        let Settings { senses, max_nodes, .. } = Changes { given, ..Changes::default() }.resolve().unwrap_or_default();
        let program = program.simplified();
        let senses = senses.under(program.movement(), false, |_| true);
        let line = CommandLine::new("evolve").path(cases).flag("from", self.program.display());
        let line = line.flags("senses", senses.first_outside(&program).map(|_| senses.widened_for(&program)));
        let line = line.flags("max-nodes", Some(program.size()).filter(|&nodes| nodes > max_nodes));
        self.dials.pass_on(self.rules.pass_on(self.reading.pass_on(line)))
    }

    fn summary(&self, verdict: &Verdict, training: Option<CommandLine>) -> String {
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
        if self.guard.is_on() {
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
        match training {
            Some(command) => _ = writeln!(text, "\nTrain on these: {command}"),
            None if arrived < cases && !self.guard.is_on() => {
                let picture = if self.picture.is_wanted() { "" } else { " --picture draws where they are." };
                _ = writeln!(
                    text,
                    "\n--guard ends all failures, as in an exported agent. -o saves them for evolve.{picture}"
                );
            }
            None => {}
        }
        text
    }
}

fn findings(findings: &[Finding]) -> String {
    let mut table = Table::new(["map", "start", "goal", "outcome", "ended at", "cost", "optimum"]);
    for Finding { map, start, goal, outcome, end, cost, optimum, .. } in findings.iter().take(SHOWN) {
        let row: [&dyn ToString; 7] = [map, start, goal, outcome, end, &Printed(*cost), &Printed(*optimum)];
        table.rows.push(row.map(ToString::to_string).to_vec());
    }
    table.text()
}

/// The `.scen` file that the findings are saved to.
struct Scenario<'a> {
    path: &'a Path,
    /// What it calls each level's map.
    names: Vec<String>,
}

impl<'a> Scenario<'a> {
    fn check(path: &'a Path, levels: &[Level], inputs: &mut Inputs) -> Result<Self> {
        if files::extension(path) != "scen" {
            return Err(Error::input("the cases are saved as a .scen file")
                .with_help("end its name in .scen")
                .in_file(path));
        }
        inputs.check_output(path)?;
        let name = |level: &Level| {
            scenario::name_of(level.file.as_deref().unwrap_or(Path::new("")), &level.name, &path.with_file_name(""))
        };
        Ok(Self { path, names: levels.iter().map(name).collect::<Result<_>>()? })
    }

    /// Returns whether there was anything to save. A file with no case could not be read back.
    fn save(self, levels: &[Level], verdict: &Verdict) -> Result<bool> {
        if verdict.failures.is_empty() && verdict.detours.is_empty() {
            note(format!("there is no failure or detour to save, so {} was not written", self.path.display()));
            return Ok(false);
        }
        let row = |&Finding { level, start, goal, optimum, .. }: &Finding| {
            (self.names[level].as_str(), levels[level].between(start, goal), optimum)
        };
        files::write(self.path, scenario::write(verdict.failures.iter().chain(&verdict.detours).map(row)))
            .map(|()| true)
    }
}
