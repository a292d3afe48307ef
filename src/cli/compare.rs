//! `hampton compare`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use super::cases::CasesFlags;
use super::console::{Console, Exit, note};
use super::flags::{MapFlags, RuleFlags};
use super::inputs::Inputs;
use super::outputs::PictureFlag;
use super::progress;
use super::solver_flags::SolverFlags;
use super::table::Table;
use crate::error::{Error, Result};
use crate::map::Rules;
use crate::names::{self, count, percent};
use crate::picture::Picture;
use crate::program::NamedProgram;
use crate::solve::Solver;
use crate::study::{Comparison, Difference, Grouping, Report, Standing, Walker};

/// JSON has the difference of every pair of walkers up to this many, and otherwise each against the baseline.
const MOST_FOR_ALL_PAIRS: usize = 30;
/// More groups than this are rows, not columns.
const MOST_GROUP_COLUMNS: usize = 8;
/// More paths than this cannot be told apart in one picture.
const MOST_PATHS: usize = 7;

/// Compare programs and solvers on the same cases
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton compare\n  hampton compare runs/run-001 --maps maps --against tremaux,bug --by file"
)]
pub(super) struct Args {
    /// .json, .tree or .trees files, run folders, or shipped names [default: the shipped champions]
    programs: Vec<PathBuf>,
    /// Solvers by name, all (the classical ones) or none
    #[arg(long, value_name = "SOLVER,...", value_delimiter = ',', default_value = "all")]
    against: Vec<String>,
    /// Give the programs the guard
    #[arg(long)]
    guard: bool,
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
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    cases: CasesFlags,
    #[command(flatten)]
    settings: SolverFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    reading: MapFlags,
}

type Groups = Vec<(String, Vec<Standing>)>;

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let inputs = &mut Inputs::new(&self.reading.words)?;
        let (walkers, rules) = (self.walkers(console, inputs)?, self.rules.rules()?);
        let numbered: Vec<(&str, usize)> = walkers.iter().map(Walker::name).zip(0..).collect();
        let baseline = self.baseline.as_ref().map_or(Ok(0), |name| names::find("baseline", name, &numbered))?;
        let comparison = self.cases.read(console, inputs, &self.reading, rules)?;
        if comparison.cases().len() == 1 { self.picture.check_for_walks(inputs) } else { self.picture.check(inputs) }?;
        if self.by == Some(Grouping::File) && self.cases.are_generated() {
            note("generated maps have no files, so --by file gives the figures by family");
        }
        let report = comparison.run_in_stages(
            &walkers,
            |done, due| progress::count(done, due, "optima"),
            |done, due| progress::count(done, due, "walks"),
        )?;
        if self.picture.is_wanted() {
            self.draw(&comparison, &walkers, rules, &report)?;
        }
        let standings = report.standings();
        if standings[0].cases == 0 {
            note("no case has a route, so there is nothing to compare");
        }
        let mut groups = report.by_group(self.by.unwrap_or(Grouping::Family));
        if self.by.is_none() && (self.csv || !(2..=MOST_GROUP_COLUMNS).contains(&groups.len())) {
            groups.clear();
        }
        let differences: Vec<Difference> =
            (0..walkers.len()).map(|walker| report.difference(walker, baseline)).collect();
        let prices = match &inputs.terrain {
            terrain if terrain.is_standard() => String::new(),
            terrain => format!("\nEvery walker, and the optimum, is judged with {}.\n", terrain.describe()),
        };
        if self.csv && !prices.is_empty() {
            note(prices.trim());
        }
        let text = || match (self.csv, self.markdown) {
            (true, _) => figures(&standings, &differences, &groups).csv(),
            (_, true) => page(&report, &standings, &differences, &groups, Table::markdown) + &prices,
            _ => page(&report, &standings, &differences, &groups, Table::text) + &prices,
        };
        let json = || Json {
            results: &standings,
            unreachable: report.unreachable(),
            differences: paired_differences(&report, walkers.len(), baseline),
            groups: groups.iter().map(|(name, results)| JsonGroup { name, results }).collect(),
            terrain: inputs.terrain.prices(),
        };
        console.result(json, text).map(|()| Exit::Done)
    }

    fn walkers(&self, console: Console, inputs: &mut Inputs) -> Result<Vec<Walker>> {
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
        let mut programs: Vec<NamedProgram> = programs.into_iter().map(distinct).collect();
        if programs.is_empty() {
            programs = NamedProgram::shipped_names()
                .filter(|name| !name.starts_with("hand-"))
                .map(NamedProgram::shipped)
                .collect::<Result<_>>()?;
        }
        let mut solvers = Vec::new();
        for name in self.against.iter().map(|name| name.trim().to_lowercase()).filter(|name| name != "none") {
            let named = if name == "all" { Solver::classical().collect() } else { vec![name.parse()?] };
            solvers.extend(named.into_iter().filter(|solver| !solvers.contains(solver)).collect::<Vec<_>>());
        }
        let settings = self.settings.settings(console, &solvers, self.cases.seed)?;
        let programs = programs.iter().map(|named| Walker::program(named, self.guard));
        let walkers: Vec<Walker> =
            programs.chain(solvers.into_iter().map(|solver| Walker::solver(solver, &settings))).collect();
        if walkers.is_empty() { Err(Error::input("there is nothing to compare")) } else { Ok(walkers) }
    }

    /// Bars; or for a single case, the first few walkers' paths.
    fn draw(&self, comparison: &Comparison, walkers: &[Walker], rules: Rules, report: &Report) -> Result<()> {
        let [case] = comparison.cases() else { return self.picture.draw(|| Picture::of_report(report)) };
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

fn with_reach(mean: &str, interval: Option<[f64; 2]>) -> String {
    interval.map_or_else(|| mean.to_owned(), |[low, high]| format!("{mean} ±{:.3}", (high - low) / 2.0))
}

fn time(seconds: f64) -> String {
    match seconds {
        ..1e-5 => format!("{:.1} µs", seconds * 1e6),
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}

/// The tables for people, with the few lines that explain them.
fn page(
    report: &Report,
    standings: &[Standing],
    differences: &[Difference],
    groups: &Groups,
    render: fn(&Table) -> String,
) -> String {
    let (guarded, versus) =
        (standings.iter().any(|standing| standing.takeovers.is_some()), format!("vs {}", differences[0].baseline));
    let header = ["walker", "arrives", "efficiency", &versus, "cost", "moves", "turns", "time"];
    let mut table =
        Table::new(header.into_iter().chain(guarded.then_some("guard took over")).chain(["knows", "remembers"]));
    let mut order: Vec<usize> = (0..standings.len()).collect();
    order.sort_by(|&a, &b| standings[b].efficiency.total_cmp(&standings[a].efficiency));
    for (standing, difference) in order.iter().map(|&walker| (&standings[walker], &differences[walker])) {
        let (cases, arrived) = (standing.cases as u64, standing.arrived as u64);
        let mean =
            |total: u64| if arrived == 0 { "-".to_owned() } else { format!("{:.0}", total as f64 / arrived as f64) };
        let gap = if difference.name == difference.baseline {
            String::new()
        } else {
            with_reach(&format!("{:+.3}", difference.mean), difference.interval)
        };
        let efficiency = with_reach(&format!("{:.3}", standing.efficiency), standing.efficiency_interval);
        let mut row = vec![standing.name.clone(), percent(arrived, cases), efficiency, gap];
        row.extend([standing.total_cost, standing.total_moves, standing.total_turns].map(mean));
        row.push(time(standing.seconds_per_case));
        row.extend(guarded.then(|| {
            standing.guarded_cases.map(|on| format!("{} of cases", percent(on as u64, cases))).unwrap_or_default()
        }));
        row.extend([standing.knows, standing.remembers].map(str::to_owned));
        table.rows.push(row);
    }
    let left_out = if report.unreachable() > 0 {
        format!(" ({} more with no route left out)", report.unreachable())
    } else {
        String::new()
    };
    let reading = if standings[0].cases == 1 {
        "One journey says little of a walker: `hampton verify` walks every start and goal pair of a map."
    } else {
        "± is a 95% interval, paired for the differences. Cost, moves and turns are means over arrivals; time is per case."
    };
    let mut text = format!(
        "{}\n{}{left_out}. Efficiency is the mean of optimum / cost, a failure counting 0.\n{reading}\n",
        render(&table),
        count(standings[0].cases, "case"),
    );
    if !groups.is_empty() {
        text = format!("{text}\n{}", render(&by_group(groups, &order)));
    }
    text
}

/// Efficiency, and arrival where it is not 100%, with whichever of groups and walkers fits as columns.
fn by_group(groups: &Groups, order: &[usize]) -> Table {
    let cell = |group: usize, walker: usize| match &groups[group].1[walker] {
        standing if standing.arrived == standing.cases => format!("{:.3}", standing.efficiency),
        standing => format!("{:.3} ({})", standing.efficiency, percent(standing.arrived as u64, standing.cases as u64)),
    };
    let name = |walker: usize| groups[0].1[walker].name.clone();
    let (mut table, numbers) = (Table::new(["efficiency (arrives)"]), 0..groups.len());
    if groups.len() <= MOST_GROUP_COLUMNS {
        table.header.extend(groups.iter().map(|group| group.0.clone()));
        table.rows = order
            .iter()
            .map(|&walker| [name(walker)].into_iter().chain(numbers.clone().map(|group| cell(group, walker))).collect())
            .collect();
    } else {
        table.header.extend(order.iter().map(|&walker| name(walker)));
        table.rows = numbers
            .map(|group| {
                [groups[group].0.clone()].into_iter().chain(order.iter().map(|&walker| cell(group, walker))).collect()
            })
            .collect();
    }
    table
}

/// Tidy rows of plain numbers. Those of the whole comparison have no group.
fn figures(standings: &[Standing], differences: &[Difference], groups: &Groups) -> Table {
    let header = "name group cases arrived arrival_low arrival_high efficiency efficiency_low efficiency_high total_cost \
                  total_moves total_turns takeovers seconds_per_case knows remembers baseline difference difference_low difference_high";
    let number = |value: f64| format!("{value:.6}");
    let ends = |interval: Option<[f64; 2]>| interval.map(|ends| ends.map(number)).unwrap_or_default();
    let row = |group: &str, standing: &Standing, difference: Option<&Difference>| {
        let mut row =
            vec![standing.name.clone(), group.to_owned(), standing.cases.to_string(), standing.arrived.to_string()];
        row.extend(
            ends(Some(standing.arrival_interval))
                .into_iter()
                .chain([number(standing.efficiency)])
                .chain(ends(standing.efficiency_interval)),
        );
        row.extend([standing.total_cost, standing.total_moves, standing.total_turns].map(|total| total.to_string()));
        row.extend([
            standing.takeovers.map(|count| count.to_string()).unwrap_or_default(),
            format!("{:.9}", standing.seconds_per_case),
        ]);
        row.extend([standing.knows, standing.remembers].map(str::to_owned));
        row.extend(difference.map(|gap| [gap.baseline.clone(), number(gap.mean)]).unwrap_or_default());
        row.extend(ends(difference.and_then(|gap| gap.interval)));
        row
    };
    let mut table = Table::new(header.split(' '));
    table
        .rows
        .extend(standings.iter().zip(differences).map(|(standing, difference)| row("", standing, Some(difference))));
    table.rows.extend(
        groups.iter().flat_map(|(group, standings)| standings.iter().map(|standing| row(group, standing, None))),
    );
    table
}
