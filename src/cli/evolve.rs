//! `hampton evolve`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::cluster::Cluster;
use super::console::{self, Console, Exit, Meter, note};
use super::flags::{self, MapFlags, RuleFlags};
use crate::error::{Error, Result};
use crate::gp::{Changes, Evolution, Evolved, Fitness, Recipe, RunFolder, Settings, quote};
use crate::map::{Family, Size};
use crate::names::{count, percent};
use crate::program::{Origin, Senses};
use crate::search::Stopped;

/// Evolve a pathfinder, on generated maps or on your own
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton evolve\n  hampton evolve maps/keep.txt --senses scout --time 2m --out runs/keep"
)]
pub(super) struct Args {
    /// Map files, .scen files or folders to train on [default: generated maps]
    maps: Vec<PathBuf>,
    /// hampton, scout or tracker; add or -remove groups and names, as in scout,-doBoth [default: tracker]
    #[arg(long, value_name = "PRESET|NAMES", allow_hyphen_values = true)]
    senses: Option<Senses>,
    /// The seed: the same one gives the same champion [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this generation [default: 480, up to a minute on two cores]
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// Stop after this long, as in 60s or 5m; alone, it lifts the limit on generations
    #[arg(long)]
    time: Option<String>,
    /// Trees in the population [default: 1000]
    #[arg(long, value_name = "N")]
    population: Option<usize>,
    /// The largest tree allowed [default: 100]
    #[arg(long, value_name = "N")]
    max_nodes: Option<usize>,
    /// Evolve this many islands, which pass their best around a ring [default: 1]
    #[arg(long, value_name = "N")]
    islands: Option<usize>,
    /// Go on from this program, and not only from random trees; repeat it for several
    #[arg(long, value_name = "PROGRAM")]
    from: Vec<PathBuf>,
    /// The families of generated maps [default: scatter,terrain,traps,rooms,caves,maze]
    #[arg(long, value_delimiter = ',')]
    families: Vec<Family>,
    /// The size of generated maps, as in 40 or 60x30 [default: 40]
    #[arg(long)]
    size: Option<Size>,
    /// efficiency, or score for Strom's death-penalty fitness [default: efficiency]
    #[arg(long)]
    fitness: Option<Fitness>,
    /// standard, original for Strom's procedure, or random for random search [default: standard]
    #[arg(long)]
    recipe: Option<Recipe>,
    /// A TOML file of settings, such as a run's settings.toml; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Any setting of that file, as in lineages=4; repeat it for several
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// The run's folder [default: the next of runs/run-001, runs/run-002...]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the run in --out, or else the latest in runs/; more --generations extend it
    #[arg(long)]
    resume: bool,
    /// How often to save a checkpoint
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = crate::search::parse_time)]
    checkpoint_every: std::time::Duration,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: MapFlags,
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let Some(cluster) = Cluster::join()? else { return Ok(Exit::Done) };
        let (evolution, out) = self.prepare()?;
        let mut evolution = evolution.with_checkpoint_every(self.checkpoint_every);
        cluster.employ(&mut evolution)?;
        flags::notes(&evolution.take_notes());
        let Settings { senses, seed, .. } = evolution.settings().clone();
        let from = if evolution.generations() > 0 {
            format!(", from generation {}", evolution.generations())
        } else {
            String::new()
        };
        console::tell(&format!("Evolving {senses} trees with seed {seed} into {}{from}", out.display()));
        let evolved = evolution.run(&mut Meter::new().control("generation", "efficiency", None))?;
        let origin = evolved.champion.origin.as_ref().ok_or_else(|| Error::input("the champion has no origin"))?;
        let (program, front) = (&evolved.champion.program, &evolved.front);
        let json = || {
            json!({
                "out": out.to_string_lossy(), "seed": seed, "generations": origin.generations,
                "program": program.to_string(), "nodes": program.size(), "test": origin.test,
                "test_covers": evolved.coverage, "validation": origin.validation, "stopped": evolved.stopped,
                "evaluations": evolved.history.samples().last().map(|last| last.evaluations),
                "command": origin.command, "front": front, "seconds": evolution.elapsed().as_secs_f64(),
                "cluster": cluster.report(&evolution),
            })
        };
        console.result(json, || summary(&evolved, origin, &out, evolution.settings()))?;
        Ok(evolved.stopped.into())
    }

    /// The evolution, with its folder taken. Nothing is created until the input is known to be good.
    fn prepare(&self) -> Result<(Evolution, PathBuf)> {
        let changes = self.changes()?;
        let earlier =
            self.out.clone().or_else(|| RunFolder::numbered(Path::new(RunFolder::PARENT)).map(|(_, path)| path));
        if let Some(path) = earlier.filter(|path| self.resume && RunFolder::holds_run(path)) {
            let folder = RunFolder::open(&path)?;
            let settings = folder.settings()?.changed(&changes)?;
            return Ok((Evolution::resume(folder, settings, Vec::new())?, path));
        }
        self.out.as_deref().map_or(Ok(()), RunFolder::check_free)?;
        if self.resume {
            note("there is no checkpoint to resume from, so the run starts afresh");
        }
        let evolution = Evolution::new(Settings::from_changes(&changes)?)?;
        let folder = self.out.as_ref().map_or_else(|| RunFolder::create_in(RunFolder::PARENT), RunFolder::create)?;
        let path = folder.path().to_owned();
        Ok((evolution.saving_to(folder)?, path))
    }

    /// The settings that the file and the flags name.
    fn changes(&self) -> Result<Changes> {
        let mut changes = self.config.as_deref().map_or_else(|| Ok(Changes::new()), Settings::read_changes)?;
        let paths = |paths: &[PathBuf]| serde_json::to_value(paths).map_err(|cause| Error::input(cause.to_string()));
        let (reading, rules) = (&self.reading, &self.rules);
        let flags = [
            ("maps", paths(&self.maps)?),
            ("from", paths(&self.from)?),
            ("senses", json!(self.senses)),
            ("seed", json!(self.seed)),
            ("generations", json!(self.generations)),
            ("time", json!(self.time)),
            ("population", json!(self.population)),
            ("max-nodes", json!(self.max_nodes)),
            ("islands", json!(self.islands)),
            ("families", json!(self.families)),
            ("size", json!(self.size)),
            ("fitness", json!(self.fitness)),
            ("recipe", json!(self.recipe)),
            ("max-moves", json!(rules.max_moves)),
            ("turn-cost", json!(rules.turn_cost)),
            ("format", json!(reading.format)),
            ("legend", json!(reading.legend)),
            ("walls", json!(reading.walls)),
        ];
        let is_given = |value: &Value| !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty());
        let mut typed: Changes =
            flags.into_iter().filter(|flag| is_given(&flag.1)).map(|(name, value)| (name.to_owned(), value)).collect();
        for setting in &self.set {
            typed.extend(Settings::parse_change(setting)?);
        }
        // A limit on the command line replaces both of the file's.
        if typed.contains_key("time") || typed.contains_key("generations") {
            changes.retain(|name, _| name != "time" && name != "generations");
        }
        changes.extend(typed);
        Ok(changes)
    }
}

fn summary(
    evolved: &Evolved,
    Origin { test, validation, generations, .. }: &Origin,
    out: &Path,
    settings: &Settings,
) -> String {
    let (program, folder) = (&evolved.champion.program, quote(&out.to_string_lossy()));
    let mut text =
        format!("Champion after {}: {}\n\n", count(*generations as usize, "generation"), count(program.size(), "node"));
    _ = if program.size() <= 150 { writeln!(text, "{program:#}\n") } else { writeln!(text, "(It is in best.tree.)\n") };
    let arrived = percent(test.arrived as u64, test.cases as u64);
    _ = writeln!(
        text,
        "Test:  arrives on {} of {} ({arrived}), efficiency {:.3} (optimum / cost)",
        test.arrived, test.cases, test.efficiency
    );
    _ = writeln!(text, "       These are {}.", evolved.coverage);
    let nearly = evolved.front.iter().find(|member| member.validation.efficiency >= 0.95 * validation.efficiency);
    if let Some(small) = nearly.filter(|small| small.program.size() < program.size()) {
        let (nodes, arrived) = (small.program.size(), percent(small.test.arrived as u64, small.test.cases as u64));
        _ = writeln!(
            text,
            "Small: front/{nodes:03}-nodes.json arrives on {arrived}, efficiency {:.3}",
            small.test.efficiency
        );
    }
    _ = writeln!(
        text,
        "Files: {} (best.json, best.tree, best.svg, history.svg, front.svg, settings.toml...)",
        out.display()
    );
    if evolved.stopped == Stopped::Interrupted {
        _ = writeln!(text, "Go on: hampton evolve --out {folder} --resume");
    }
    _ = writeln!(
        text,
        "Next:  hampton compare {}{}",
        quote(&out.join("best.json").to_string_lossy()),
        settings.case_flags()
    );
    text
}
