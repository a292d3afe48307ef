//! `hampton pick`.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::console::{self, Console, Exit};
use super::inputs::Inputs;
use super::outputs::PictureFlag;
use super::progress;
use super::table::Table;
use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::files;
use crate::names::count;
use crate::picture::Picture;
use crate::run::{Candidate, Limit, Pick, Picked, RunFolder};
use crate::seed::DEFAULT_SEED;

/// The figures that the table always has.
const SHOWN: [&str; 6] = ["efficiency", "arrival", "nodes", "turns", "reversals", "revisits"];
/// Levels whose main figures are closer than this are hard to tell apart.
const CLOSE: f64 = 0.05;

/// Choose programs from a run: an easy, a middling and a hard one, or the best within some limits
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton pick runs/run-001 --levels 3\n  hampton pick runs/run-001 --max turns=0.4"
)]
pub(super) struct Args {
    /// The folder of a finished run; those of the recipes map-elites and nsga2 have most to choose from
    run: PathBuf,
    /// Choose this many, evenly spaced in the task's main figure, that still look purposeful
    #[arg(long, value_name = "N")]
    levels: Option<usize>,
    /// The most that a figure may be, as in turns=0.4 or nodes=15; repeat it for several
    #[arg(long, value_name = "FIGURE=VALUE", value_delimiter = ',', value_parser = parse_limit)]
    max: Vec<(String, f64)>,
    /// The least that a figure may be, as in arrival=0.99
    #[arg(long, value_name = "FIGURE=VALUE", value_delimiter = ',', value_parser = parse_limit)]
    min: Vec<(String, f64)>,
    /// The new cases that choose, and as many more for the figures [default: 400; fewer for a crowd]
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// The seed of those cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// A new folder for the programs and a picture of their paths [default: the next of RUN/pick-1, RUN/pick-2...]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFlag,
}

fn parse_limit(text: &str) -> Result<(String, f64)> {
    let limit = text.split_once('=').and_then(|(name, value)| Some((name.to_owned(), value.trim().parse().ok()?)));
    limit.filter(|(_, value): &(_, f64)| value.is_finite()).ok_or_else(|| Error::input("write a limit as turns=0.4"))
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let next = || (1..u32::MAX).map(|number| self.run.join(format!("pick-{number}"))).find(|path| !path.exists());
        let out = self.out.clone().or_else(next).unwrap_or_default();
        RunFolder::check_empty(&out).and_then(|()| self.picture.check(&mut Inputs::of(Vec::new())))?;
        let limits = [(&self.max, true), (&self.min, false)].into_iter().flat_map(|(given, is_most)| {
            given.iter().map(move |(figure, value)| Limit { figure: figure.clone(), value: *value, is_most })
        });
        progress::stage("trying the run's programs on new cases");
        let pick = Pick { limits: limits.collect(), levels: self.levels, cases: self.cases, seed: self.seed };
        let mut picked = pick.choose_in(&self.run)?;
        console::notes(&picked.notes);
        let is_close = |pair: &[Candidate]| pair[1].figures[0] - pair[0].figures[0] < CLOSE;
        if picked.picks.len() < self.levels.unwrap_or(1) || picked.picks.windows(2).any(is_close) {
            console::note("the run has too few programs that differ; evolve with --recipe map-elites for more");
        }

        files::create_folder(&out)?;
        for (Candidate { named, .. }, level) in picked.picks.iter_mut().zip(1..) {
            named.name = if self.levels.is_some() { format!("level-{level}") } else { "pick".to_owned() };
            files::write(&file_of(&out, &named.name), named.to_json())?;
        }
        let names = picked.picks.iter().map(|pick| pick.named.name.as_str());
        let sheet = Picture::of_each_walk(&picked.case, &names.zip(&picked.walks).collect::<Vec<_>>());
        sheet.save(out.join("paths.svg")).and_then(|()| self.picture.draw(|| sheet))?;
        console.result(|| as_json(&picked, &out), || as_text(&picked, &pick, &out)).map(|()| Exit::Done)
    }
}

fn file_of(out: &Path, name: &str) -> PathBuf {
    out.join(format!("{name}.json"))
}

fn as_json(picked: &Picked, out: &Path) -> Value {
    let pick = |Candidate { named, figures }: &Candidate| {
        let figures: Map<String, Value> =
            picked.figures.iter().cloned().zip(figures.iter().map(|it| json!(it))).collect();
        json!({
            "name": named.name, "file": file_of(out, &named.name).to_string_lossy(),
            "program": named.program.to_string(), "dials": named.program.dials(), "figures": figures,
        })
    };
    json!({
        "out": out.to_string_lossy(), "main_figure": picked.figures[0], "candidates": picked.candidates,
        "cases": picked.cases, "test_covers": picked.coverage, "picks": picked.picks.iter().map(pick).collect::<Value>(),
    })
}

fn as_text(picked: &Picked, pick: &Pick, out: &Path) -> String {
    let is_limited = |name: &str| pick.limits.iter().any(|limit| limit.figure.trim().eq_ignore_ascii_case(name));
    let shown = || picked.figures.iter().enumerate().filter(|(_, name)| SHOWN.contains(&&***name) || is_limited(name));
    let has_dials = picked.picks.iter().any(|pick| pick.named.program.has_routes());
    let dials = ["view", "lookahead"].into_iter().filter(|_| has_dials);
    let mut table = Table::new(["program"].into_iter().chain(shown().map(|(_, name)| name.as_str())).chain(dials));
    for Candidate { named, figures } in &picked.picks {
        let figure =
            |(place, name): (usize, &String)| format!("{:.*}", if name == "nodes" { 0 } else { 3 }, figures[place]);
        let dials =
            named.program.dials().map_or_else(<_>::default, |it| [it.view, it.lookahead].map(|it| it.to_string()));
        let cells = [named.name.clone()].into_iter().chain(shown().map(figure)).chain(dials);
        table.rows.push(cells.take(table.header.len()).collect());
    }
    let export =
        picked.picks.iter().fold(CommandLine::new("export"), |line, it| line.path(&file_of(out, &it.named.name)));
    format!(
        "Chosen from {}:\n\n{}\nThese figures are with the guard, on {}{}.\nFiles: {} (each program, and paths.svg)\nNext:  {}\n",
        count(picked.candidates, "program"),
        table.text(),
        if picked.cases == 1 { String::new() } else { format!("{} ", picked.cases) },
        picked.coverage,
        out.display(),
        export.flag("to", "python"),
    )
}
