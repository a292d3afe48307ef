//! `hampton evolve`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;

use super::cluster::Cluster;
use super::console::{self, Console, Exit};
use super::flags::{DialFlags, GameFlags, MapFlags, RuleFlags};
use super::{interrupt, progress, watch};
use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::gp::{Changes, Evolved, Fitness, Given, Parts, Recipe, Settings, parse_count};
use crate::map::{Family, Size};
use crate::names::{count, percent};
use crate::program::{CHAMPION_FILE, NamedProgram, Origin, Program, Senses};
use crate::run::{Evolution, Out, RunFolder, Start};
use crate::search::{Control, Progress, Scene, Stopped, parse_time};
use crate::task::Wording;

const GENERATED: &str = "Generated maps";
const SEARCH: &str = "The search";
const SETTINGS: &str = "Other settings";
/// A champion of more lines than this is not printed, so that the whole summary fits a terminal of 24.
const MOST_TREE_LINES: usize = 12;

/// Evolve an agent, on generated maps or on your own
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton evolve\n  hampton evolve maps/keep.txt --senses scout --time 2m --out runs/keep"
)]
pub(super) struct Args {
    /// Map files, .scen files or folders to train on [default: generated maps]
    maps: Vec<PathBuf>,
    /// What trees may sense: navigator looks ahead and finds the best paths, ranger is far quicker, tracker exports as
    /// less code, scout needs only a few bytes of memory, and hampton none. Add or -remove groups and names, as in
    /// scout,-doBoth. The Santa Fe ant has ant [default: navigator; for flee runner, explore explorer, collect forager,
    /// mapf traffic]
    #[arg(long, value_name = "PRESET|NAMES", allow_hyphen_values = true)]
    senses: Option<String>,
    /// Stop after this long, as in 60s or 5m, in the place of the default generations
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after this generation [default: once it has stopped gaining, or after about a minute on two cores]
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// The seed: the same one gives the same champion [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The run's folder [default: the next of runs/run-001, runs/run-002...]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the run in --out, or else the latest in runs/; more --generations extend it
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    dials: DialFlags,
    #[command(flatten)]
    reading: MapFlags,
    /// The families of generated maps [default: scatter,terrain,traps,rooms,caves,maze, for ranger also dungeon,ruins, and for
    /// navigator those and battlefield]
    #[arg(long, value_delimiter = ',', help_heading = GENERATED)]
    families: Vec<Family>,
    /// The size of generated maps, as in 40 or 60x30; dungeons and ruins are up to twice as wide and high [default: 40]
    #[arg(long, help_heading = GENERATED)]
    size: Option<Size>,
    /// Go on from this program, under its task and rules, and not only from random trees; repeat it for several
    #[arg(long, value_name = "PROGRAM", help_heading = SEARCH)]
    from: Vec<PathBuf>,
    /// Trees in the population [default: 100 for navigator; see docs/settings.md]
    #[arg(long, value_name = "N", help_heading = SEARCH)]
    population: Option<usize>,
    /// The largest tree allowed [default: 100 for navigator]
    #[arg(long, value_name = "N", help_heading = SEARCH)]
    max_nodes: Option<usize>,
    /// Stop once training has made this many walks, as in 5e6, in the place of the default generations
    #[arg(long, value_name = "N", value_parser = parse_count, help_heading = SEARCH)]
    evaluations: Option<u64>,
    /// Evolve this many islands, which pass their best around a ring [default: 1]
    #[arg(long, value_name = "N", help_heading = SEARCH)]
    islands: Option<usize>,
    /// efficiency, or score, which is the cost plus a large penalty for failing [default: efficiency]
    #[arg(long, help_heading = SEARCH)]
    fitness: Option<Fitness>,
    /// standard, map-elites for the best tree of each style, nsga2 for several objectives, generational for textbook GP, climb for the hill climber alone, original for the 2008 article's procedure, or random for random search [default: standard]
    #[arg(long, help_heading = SEARCH)]
    recipe: Option<Recipe>,
    /// For nsga2, the figures to trade off: efficiency, arrival, nodes, turns, reversals, revisits, walls, waits, detour,
    /// work, moves, cost, or a kind such as water. +NAME wants more of one, and NAME:0..0.5 gives its range [default:
    /// efficiency,turns,nodes]
    #[arg(long, value_name = "FIGURES", help_heading = SEARCH)]
    objectives: Vec<String>,
    /// For map-elites, those of the same figures that tell styles apart [default: turns,revisits]
    #[arg(long, value_name = "FIGURES", help_heading = SEARCH)]
    behaviours: Vec<String>,
    /// A TOML file of settings, such as a run's settings.toml; flags override it
    #[arg(long, value_name = "FILE", help_heading = SETTINGS)]
    config: Option<PathBuf>,
    /// Any setting of that file, as in children=256; repeat it for several
    #[arg(long, value_name = "NAME=VALUE", help_heading = SETTINGS)]
    set: Vec<String>,
    /// How often to save a checkpoint
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_time, help_heading = SETTINGS)]
    checkpoint_every: Duration,
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let Some(cluster) = Cluster::join()? else { return Ok(Exit::Done) };
        progress::stage("preparing the cases");
        let typed = self.changes()?;
        let out = self.out.map_or_else(|| Out::Numbered(RunFolder::PARENT.into()), Out::At);
        let start = Start { typed, config: self.config, out, resume: self.resume, ..Start::default() };
        let mut evolution = start.evolution(|_| Ok(Parts::default()))?.with_checkpoint_every(self.checkpoint_every);
        cluster.employ(&mut evolution)?;
        console::notes(&evolution.drain_notes());
        let out = evolution.folder().to_owned();
        let Settings { senses, words, seed, .. } = evolution.settings().clone();
        let own = senses.nodes(&words).iter().filter(|node| node.is_own()).count();
        let own = if own > 0 { format!("{} of your own and ", count(own, "sense")) } else { String::new() };
        let from = if evolution.generations() > 0 {
            format!(", from generation {}", evolution.generations())
        } else {
            String::new()
        };
        console::tell(&format!("Evolving {senses} trees with {own}seed {seed} into {}{from}", out.display()));
        if let Some(game) = evolution.settings().game(seed)? {
            console::tell(&format!("In each case, {}.", game.describe()));
        }
        let evolved = run_watched(&mut evolution, &out, console)?;
        let origin = evolved.champion.origin.as_ref().ok_or_else(|| Error::input("the champion has no origin"))?;
        let (program, front) = (&evolved.champion.program, &evolved.front);
        let json = || {
            json!({
                "out": out.to_string_lossy(), "seed": seed, "generations": origin.generations,
                "program": program.to_string(), "nodes": program.size(), "test": origin.test,
                "test_covers": evolved.coverage, "training": origin.training, "validation": origin.validation, "stopped": evolved.stopped,
                "evaluations": evolved.history.samples().last().map(|last| last.evaluations),
                "command": origin.command, "front": front, "archive": evolved.archive, "seconds": evolution.elapsed().as_secs_f64(),
                "cluster": cluster.report(&evolution),
            })
        };
        console.result(json, || summary(&evolved, origin, &out, evolution.settings()))?;
        Ok(evolved.stopped.into())
    }

    /// The settings that the command line names.
    fn changes(&self) -> Result<Changes> {
        fn unless_empty<T: Clone>(list: &[T]) -> Option<Vec<T>> {
            (!list.is_empty()).then(|| list.to_vec())
        }
        let given = Given {
            maps: unless_empty(&self.maps),
            from: unless_empty(&self.from),
            senses: self.senses.as_deref().map(Senses::unchecked),
            words: self.reading.words.load()?,
            seed: self.seed,
            generations: self.generations.map(Some),
            time: self.time.map(Some),
            evaluations: self.evaluations.map(Some),
            population: self.population,
            max_nodes: self.max_nodes,
            islands: self.islands,
            families: unless_empty(&self.families),
            size: self.size,
            fitness: self.fitness,
            recipe: self.recipe,
            objectives: unless_empty(&self.objectives).map(|lists| lists.join(",")),
            behaviours: unless_empty(&self.behaviours).map(|lists| lists.join(",")),
            view: self.dials.view,
            lookahead: self.dials.lookahead,
            memory: self.dials.memory,
            format: self.reading.format.map(Some),
            legend: unless_empty(&self.reading.legend).map(|lists| lists.join(",")),
            walls: unless_empty(&self.reading.walls),
            wall_tiles: unless_empty(&self.reading.wall_tiles).map(|lists| lists.join(",")),
            ground: unless_empty(&self.reading.ground),
            ground_tiles: unless_empty(&self.reading.ground_tiles).map(|lists| lists.join(",")),
            level: self.reading.level.clone(),
            skip_unreadable: self.reading.skip_unreadable.then_some(true),
            ..self.game.given(&self.rules)
        };
        let mut typed = Changes { given, ..Changes::default() };
        for assignment in &self.set {
            typed = Changes::of_assignment(assignment)?.beside(typed);
        }
        Ok(typed)
    }
}

fn resume_command(out: &Path) -> CommandLine {
    CommandLine::new("evolve").flag("out", out.display()).switch("resume")
}

/// Runs the evolution with its progress shown, until it ends or Ctrl-C stops it.
fn run_watched(evolution: &mut Evolution, out: &Path, console: Console) -> Result<Evolved> {
    let latest = Arc::new(Mutex::new((evolution.generations(), None)));
    let shared = latest.clone();
    let out = out.to_owned();
    let seed = evolution.settings().seed;
    let shortcut = move || {
        let (generations, champion) = shared.lock().map(|latest| latest.clone()).unwrap_or_default();
        report_unfinished(console, &out, seed, generations, champion).unwrap_or_else(|error| console::report(&error));
    };
    let figure = evolution.settings().task.rules().wording(evolution.settings().terms()).figure;
    let viewer = |progress: &Progress, scene: &mut dyn FnMut() -> Scene| {
        watch::show_generation(progress, figure);
        _ = latest.lock().map(|mut latest| *latest = (progress.sample.step, scene().champion));
    };
    progress::stage("making the first generation");
    let mut control = Control::default().with_stop_flag(interrupt::stop_flag()).with_viewer(viewer);
    interrupt::with_shortcut(shortcut, || evolution.run(&mut control))
}

/// Reports a run that Ctrl-C ended before it could test a champion. The best tree so far is saved with no
/// origin, since no command picks just that tree, and it never replaces one that was tested.
fn report_unfinished(console: Console, out: &Path, seed: u64, generations: u64, best: Option<Program>) -> Result<()> {
    let is_tested = NamedProgram::load(out).is_ok_and(|earlier| earlier.origin.is_some());
    let state = match best {
        _ if is_tested => "best.json is still the champion of the run's last end",
        Some(best) => {
            RunFolder::save_champion(out, &NamedProgram::new("best", best))?;
            "best.json has the best tree so far, which is not tested"
        }
        None => "no generation was finished",
    };
    let program = NamedProgram::load(out).ok().map(|named| named.program);
    let json = || {
        json!({
            "out": out.to_string_lossy(), "seed": seed, "generations": generations, "stopped": Stopped::Interrupted,
            "program": program.as_ref().map(Program::to_string), "nodes": program.as_ref().map(Program::size), "test": null,
        })
    };
    console.result(json, || {
        format!("Stopped before a champion could be picked and tested: {state}.\nGo on: {}\n", resume_command(out))
    })
}

fn summary(
    evolved: &Evolved,
    Origin { test, validation, generations, .. }: &Origin,
    out: &Path,
    settings: &Settings,
) -> String {
    let program = &evolved.champion.program;
    let (made, tree) = (count(*generations as usize, "generation"), format!("{program:#}"));
    let mut text = format!("Champion after {made}: {}\n", count(program.size(), "node"));
    _ = if tree.lines().count() <= MOST_TREE_LINES {
        writeln!(text, "\n{tree}\n")
    } else {
        writeln!(text, "Tree:  {}", out.join("best.tree").display())
    };
    let arrived = percent(test.arrived as u64, test.cases as u64);
    let Wording { succeeds, figure, meaning, .. } = settings.task.rules().wording(settings.terms());
    _ = writeln!(
        text,
        "Test:  {succeeds} on {} of {} ({arrived}), {figure} {:.3} ({meaning})",
        test.arrived, test.cases, test.efficiency
    );
    _ = writeln!(text, "       {} {}.", if test.cases == 1 { "This is" } else { "These are" }, evolved.coverage);
    let nearly = evolved.front.iter().find(|member| member.validation.efficiency >= 0.95 * validation.efficiency);
    if let Some(small) = nearly.filter(|small| small.program.size() < program.size()) {
        let (nodes, arrived) = (small.program.size(), percent(small.test.arrived as u64, small.test.cases as u64));
        _ = writeln!(
            text,
            "Small: front/{nodes:03}-nodes.json {succeeds} on {arrived}, {figure} {:.3}",
            small.test.efficiency
        );
    }
    if let Some(archive) = &evolved.archive {
        let (trees, scores) = (count(archive.members.len(), "tree"), archive.test.describe());
        _ = writeln!(text, "Kept:  {trees} in archive.csv and archive.svg; on the test, {scores}");
        _ = writeln!(text, "Pick:  {}", CommandLine::new("pick").path(out).flag("levels", 3));
    }
    _ = writeln!(
        text,
        "Files: {} (best.json, best.tree, best.svg, history.csv, population.csv, settings.toml...)",
        out.display()
    );
    if evolved.stopped == Stopped::Interrupted {
        _ = writeln!(text, "Go on: {}", resume_command(out));
    }
    _ = writeln!(
        text,
        "Next:  {}",
        settings.add_case_flags(CommandLine::new("compare").path(&out.join(CHAMPION_FILE)))
    );
    text
}
