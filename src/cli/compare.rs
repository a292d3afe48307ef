//! `hampton compare`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use super::cases::CasesFlags;
use super::console::{Console, Exit, note};
use super::flags::{GameFlags, GuardFlags, MapFlags, RuleFlags};
use super::inputs::Inputs;
use super::outputs::PictureFlag;
use super::solver_flags::SolverFlags;
use super::standings::{MOST_GROUP_COLUMNS, figures, game_page, page};
use super::table::{Table, csv_of_records};
use super::{games, progress};
use crate::error::{Error, Result};
use crate::map::{Case, Kind, Movement, Rules};
use crate::picture::Picture;
use crate::program::NamedProgram;
use crate::solve::Solver;
use crate::study::{Comparison, Difference, Grouping, Report, Standing, Walker};
use crate::task::Game;
use crate::{files, names};

/// JSON has the difference of every pair of walkers up to this many, and otherwise each against the baseline.
const MOST_FOR_ALL_PAIRS: usize = 30;
/// More paths than this cannot be told apart in one picture.
const MOST_PATHS: usize = 7;

/// Compare programs and solvers on the same cases
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton compare\n  hampton compare runs/run-001 --maps maps --against tremaux,bug --by file\n  hampton compare tracker scout --task chase --crowd 20 --guard"
)]
pub(super) struct Args {
    /// .json, .tree or .trees files, run folders, or shipped names [default: the shipped champions of the task]
    programs: Vec<PathBuf>,
    /// Solvers by name, all (the classical ones) or none
    #[arg(long, value_name = "SOLVER,...", value_delimiter = ',', default_value = "all")]
    against: Vec<String>,
    #[command(flatten)]
    guard: GuardFlags,
    /// The walker that the others are measured against, case by case [default: the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// Break the figures down by family or by file [default: by family, if there are a few]
    #[arg(long, value_name = "GROUPING")]
    by: Option<Grouping>,
    /// Print CSV
    #[arg(long, conflicts_with_all = ["markdown", "json"])]
    csv: bool,
    /// Print Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Also write a CSV file with a row for each walker and case
    #[arg(long, value_name = "FILE")]
    per_case: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    cases: CasesFlags,
    #[command(flatten)]
    reading: MapFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    settings: SolverFlags,
}

impl Args {
    pub fn run(mut self, console: Console) -> Result<Exit> {
        let inputs = &mut Inputs::new(&self.reading.words)?;
        let programs = self.named_programs(inputs)?;
        self.game.inherit(&mut self.rules, &programs)?;
        let game = self.game.game(console, self.rules.rules()?, self.cases.seed)?;
        let (walkers, rules) = self.walkers(console, programs, game)?;
        inputs.add_kinds_of(self.game.task())?;
        let numbered: Vec<(&str, usize)> = walkers.iter().map(Walker::name).zip(0..).collect();
        let baseline = self.baseline.as_ref().map_or(Ok(0), |name| names::find("baseline", name, &numbered))?;
        let comparison = self.cases.read(console, inputs, &self.reading, rules)?;
        let comparison = game.into_iter().fold(comparison, Comparison::in_game);
        let is_one_walk = comparison.cases().len() == 1 && game.is_none();
        if is_one_walk { self.picture.check_for_walks(inputs) } else { self.picture.check(inputs) }?;
        self.per_case.iter().try_for_each(|path| inputs.check_output(path))?;
        if self.by == Some(Grouping::File) && self.cases.are_generated() {
            note("generated maps have no files, so --by file gives the figures by family");
        }
        let report = comparison.run_in_stages(
            &walkers,
            |done, due| progress::count(done, due, "optima"),
            |done, due| progress::count(done, due, "walks"),
        )?;
        self.per_case.iter().try_for_each(|path| files::write(path, csv_of_records(report.rows())))?;
        if is_one_walk && self.picture.is_wanted() {
            self.draw(&comparison.cases()[0], &walkers, rules)?;
        } else {
            self.picture.draw(|| Picture::of_report(&report))?;
        }
        let standings = report.standings();
        if let Some(game) = game {
            if !self.cases.are_generated() {
                games::note_any_lack_of_food(game, comparison.cases());
            }
            games::note_any_small_crowd(
                game.terms.crowd * (comparison.cases().len() - report.unreachable()),
                standings[0].cases,
            );
        }
        if standings[0].cases == 0 {
            note("no case has a route, so there is nothing to compare");
        }
        let mut groups = report.by_group(self.by.unwrap_or(Grouping::Family));
        if self.by.is_none() && (self.csv || !(2..=MOST_GROUP_COLUMNS).contains(&groups.len())) {
            groups.clear();
        }
        let differences = || (0..walkers.len()).map(|walker| report.difference(walker, baseline)).collect::<Vec<_>>();
        let prices = match &inputs.terrain {
            terrain if terrain.defined().iter().all(|kind| *kind == Kind::food()) => String::new(),
            terrain => format!("\nEvery walker, and the optimum, is judged with {}.\n", terrain.describe()),
        };
        if self.csv && !prices.is_empty() {
            note(prices.trim());
        }
        let render = if self.markdown { Table::markdown } else { Table::text };
        let text = || match game {
            _ if self.csv => figures(&standings, &differences(), &groups).csv(),
            Some(game) => game_page(game, &standings, &differences(), &groups, render) + &prices,
            None => page(&report, &standings, &differences(), &groups, render) + &prices,
        };
        let json = || Json {
            results: &standings,
            unreachable: report.unreachable(),
            differences: paired_differences(&report, walkers.len(), baseline),
            groups: groups.iter().map(|(name, results)| JsonGroup { name, results }).collect(),
            terrain: inputs.terrain.prices(),
            movement: report.movement(),
        };
        console.result(json, text).map(|()| Exit::Done)
    }

    fn named_programs(&self, inputs: &mut Inputs) -> Result<Vec<NamedProgram>> {
        let programs = inputs.programs(&self.programs.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
        let mut uses = rustc_hash::FxHashMap::<String, usize>::default();
        let all_names =
            programs.iter().map(|(_, named)| named.name.as_str()).chain(Solver::ALL.iter().map(|solver| solver.name()));
        all_names.for_each(|name| *uses.entry(name.to_owned()).or_default() += 1);
        // Every `best.json` is called `best`, so a name that is not unique gives way to its path.
        let distinct = |(path, named): (&Path, NamedProgram)| match (uses[&named.name], named.name.rsplit_once(':')) {
            (1, _) => named,
            (_, Some((_, line))) => NamedProgram { name: format!("{}:{line}", path.display()), ..named },
            (_, None) if path.is_dir() => NamedProgram { name: path.join("").display().to_string(), ..named },
            (_, None) => NamedProgram { name: path.display().to_string(), ..named },
        };
        Ok(programs.into_iter().map(distinct).collect())
    }

    fn walkers(
        &self,
        console: Console,
        mut programs: Vec<NamedProgram>,
        game: Option<Game>,
    ) -> Result<(Vec<Walker>, Rules)> {
        let rules = self.guard.added_to(self.rules.rules()?)?;
        if programs.is_empty() {
            let task = self.game.task();
            let is_for_task = |named: &NamedProgram| {
                let own = named.task().unwrap_or("walk");
                own == task.name() || (own == "walk" && task.is_journey())
            };
            programs = NamedProgram::shipped_names_for(rules.movement())
                .filter(|name| !name.starts_with("hand-"))
                .map(NamedProgram::shipped)
                .collect::<Result<_>>()?;
            programs.retain(is_for_task);
        }
        let programs: Vec<_> =
            programs.into_iter().map(|named| named.turned(self.settings.dials.values())).collect::<Result<_>>()?;
        let has_routes = programs.iter().any(|named| named.program.has_routes());
        let solvers = Solver::named(&self.against, game)?;
        let mut walkers: Vec<Walker> =
            programs.iter().map(|named| Walker::program(named, self.guard.is_on())).collect();
        let rules = Walker::rules_for(&walkers, rules)?;
        let settings = self.settings.settings(console, &solvers, has_routes, self.cases.seed, rules)?;
        walkers.extend(solvers.into_iter().map(|solver| Walker::solver(solver, &settings)));
        if walkers.is_empty() { Err(Error::input("there is nothing to compare")) } else { Ok((walkers, rules)) }
    }

    /// The first few walkers' paths.
    fn draw(&self, case: &Case, walkers: &[Walker], rules: Rules) -> Result<()> {
        if walkers.len() > MOST_PATHS {
            note(format!("the picture has the first {MOST_PATHS} walkers; choose others with --against"));
        }
        let walks: Vec<_> =
            walkers.iter().take(MOST_PATHS).map(|walker| walker.walk(case, rules)).collect::<Result<_>>()?;
        let named: Vec<_> = walkers.iter().map(Walker::name).zip(&walks).collect();
        self.picture.draw_walks(case, &named, || Picture::of_walks(case, &named))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    results: &'a [Standing],
    unreachable: usize,
    differences: Vec<Difference>,
    groups: Vec<JsonGroup<'a>>,
    terrain: Value,
    movement: Movement,
}

#[derive(Serialize)]
struct JsonGroup<'a> {
    name: &'a str,
    results: &'a [Standing],
}

fn paired_differences(report: &Report, walkers: usize, baseline: usize) -> Vec<Difference> {
    let baselines = if walkers <= MOST_FOR_ALL_PAIRS { 0..walkers } else { baseline..baseline + 1 };
    let pairs = (0..walkers)
        .flat_map(|walker| baselines.clone().filter(move |&other| other != walker).map(move |other| (walker, other)));
    pairs.map(|(walker, other)| report.difference(walker, other)).collect()
}
