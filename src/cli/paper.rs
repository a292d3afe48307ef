//! An experiment's report, as Markdown, LaTeX, tidy CSV and SVG.

use serde_json::json;

use super::console::{Console, merged};
use super::progress;
use super::table::{self, Table};
use crate::error::Result;
use crate::experiment::{Band, Curves, Experiment, ExperimentResults, Paired, VariantSummary};
use crate::files;
use crate::names::count;
use crate::picture::Picture;

/// A table under the words that explain it.
type Section = (String, Table);

pub(super) const FILES: [&str; 12] = [
    "report.md",
    "report.tex",
    "runs.csv",
    "tests.csv",
    "convergence.csv",
    "by-generation.svg",
    "by-evaluations.svg",
    "families.csv",
    "factors.csv",
    "populations.csv",
    "size.svg",
    "diversity.svg",
];
/// With more families than this, only the CSV has them.
const MOST_FAMILIES: usize = 12;

/// A figure of the runs as they went.
struct Curve {
    axis: &'static str,
    /// Its name in CSV, and on a chart.
    figure: &'static str,
    label: &'static str,
    band: fn(&Curves) -> &Band,
}

const EFFICIENCY: Curve = Curve {
    axis: "generation",
    figure: "validation_efficiency",
    label: "validation efficiency",
    band: |curves| &curves.by_generation,
};
const BY_EVALUATIONS: Curve = Curve { axis: "evaluations", band: |curves| &curves.by_evaluations, ..EFFICIENCY };
const SIZE: Curve = Curve {
    figure: "mean_nodes",
    label: "mean nodes in the population",
    band: |curves| &curves.mean_nodes,
    ..EFFICIENCY
};
const DIVERSITY: Curve = Curve {
    figure: "behavioural_diversity",
    label: "behavioural diversity",
    band: |curves| &curves.diversity,
    ..EFFICIENCY
};

pub(super) fn report(experiment: &Experiment, console: Console) -> Result<()> {
    progress::stage("testing the champions");
    let results = experiment.results()?;
    let sections: Vec<Section> = [
        variants(experiment, &results),
        gaps(&results),
        archives(&results),
        families(&results),
        factors(&results),
        tests(&results),
        missing(&results),
    ]
    .into();
    let page = |render: &dyn Fn(&Section) -> String| {
        sections.iter().filter(|section| !section.1.rows.is_empty()).map(render).collect::<Vec<_>>().join("\n")
    };
    let chart = |Curve { axis, label, band, .. }| {
        let bands: Vec<_> =
            results.variants.iter().map(|variant| (variant.name.as_str(), &band(&variant.curves)[..])).collect();
        Picture::of_bands(&format!("{}: medians and quartiles", experiment.name), [axis, label], &bands)
            .to_svg()
            .to_owned()
    };
    let charts = "![Convergence by generation](by-generation.svg)\n![Convergence by evaluations](by-evaluations.svg)\n\
                  ![The size of trees](size.svg)\n![Behavioural diversity](diversity.svg)\n";
    let warned = |paragraph: &dyn Fn(&str) -> String| {
        experiment
            .warnings()
            .iter()
            .map(|warning| paragraph(&format!("Warning: {warning}.")) + "\n\n")
            .collect::<String>()
    };
    let has_archives = results.runs.iter().any(|run| run.archive != <_>::default());
    let contents = [
        format!(
            "{}{}\n{charts}",
            warned(&table::markdown_text),
            page(&|(words, table)| format!("{words}\n\n{}", table.markdown()))
        ),
        warned(&table::latex_text) + &page(&|(words, table)| table.latex(words)),
        table::csv_with(if has_archives { &["hypervolume", "coverage", "qd_score"] } else { &[] }, &results.runs),
        table::csv_of_records(&results.tests),
        curves(&results, &[EFFICIENCY, BY_EVALUATIONS]).csv(),
        chart(EFFICIENCY),
        chart(Curve { axis: "evaluations (walks)", ..BY_EVALUATIONS }),
        table::csv_of_records(&results.families),
        table::csv_of_records(&results.factors),
        curves(&results, &[SIZE, DIVERSITY]).csv(),
        chart(SIZE),
        chart(DIVERSITY),
    ];
    FILES.iter().zip(contents).try_for_each(|(name, content)| files::write(&experiment.folder.join(name), content))?;
    let out = experiment.folder.to_string_lossy();
    let text = || {
        format!(
            "{}\nFiles: {out} ({})\n",
            page(&|(words, table)| format!("{}\n\n{}", words.replace(". ", ".\n"), table.text())),
            FILES.join(", ")
        )
    };
    console.result(|| merged(&results, json!({ "test": experiment.test.to_json(), "warnings": experiment.warnings(), "out": out, "files": FILES })), text)
}

fn share(share: f64) -> String {
    crate::names::percent((share * 1e9).round() as u64, 1_000_000_000)
}

fn variants(experiment: &Experiment, results: &ExperimentResults) -> Section {
    let mut table = Table::new(["variant", "runs", "efficiency", "95% interval", "arrives", "nodes", "successes"]);
    let range =
        |interval: Option<[f64; 2]>| interval.map_or("-".to_owned(), |[low, high]| format!("{low:.3} to {high:.3}"));
    for VariantSummary {
        name,
        runs,
        efficiency,
        efficiency_interval,
        arrival,
        nodes,
        successes,
        success_interval,
        ..
    } in &results.variants
    {
        let [low, high] = success_interval.map(|end| 100.0 * end);
        let (figures, rate) = (format!("{efficiency:.3}"), format!("{successes} of {runs} ({low:.0} to {high:.0}%)"));
        table.rows.push(vec![
            name.clone(),
            runs.to_string(),
            figures,
            range(*efficiency_interval),
            share(*arrival),
            nodes.to_string(),
            rate,
        ]);
    }
    for rival in &results.rivals {
        let (name, arrives) = (format!("{} (rival)", rival.name), share(rival.arrival()));
        let (efficiency, none) = (format!("{:.3}", rival.efficiency), || "-".to_owned());
        table.rows.push(vec![name, none(), efficiency, range(rival.efficiency_interval), arrives, none(), none()]);
    }
    if results.variants.iter().any(|variant| variant.game_turns.is_some()) {
        table.header.push("game turns".to_owned());
        let rivals = results.rivals.iter().map(|rival| rival.game_turns);
        for (row, turns) in
            table.rows.iter_mut().zip(results.variants.iter().map(|variant| variant.game_turns).chain(rivals))
        {
            row.push(or_dash(turns, |turns| format!("{turns:.1}")));
        }
    }
    let words = format!(
        "Medians over the runs' champions, on the same {}. {} A variant's interval is for its median over seeds, and needs six runs; \
         a rival's is for its mean over cases. A success arrives on at least {}.",
        count(results.test_cases, "held-out case"),
        experiment.test.describe(),
        share(experiment.success),
    );
    (words, table)
}

fn or_dash(figure: Option<f64>, show: fn(f64) -> String) -> String {
    figure.map_or("-".to_owned(), show)
}

fn signed(difference: f64) -> String {
    format!("{difference:+.3}")
}

fn chance(p: f64) -> String {
    if p < 0.001 { format!("{p:.1e}") } else { format!("{p:.3}") }
}

fn paired(test: &Paired) -> [String; 2] {
    [or_dash(test.median_difference, signed), or_dash(test.median_difference.map(|_| test.p_paired_holm), chance)]
}

fn gaps(results: &ExperimentResults) -> Section {
    let mut table = Table::new(["variant", "senses", "task", "evaluations", "training", "test", "gap"]);
    for VariantSummary { name, senses, task, crowd, evaluations, training, efficiency, gap, .. } in &results.variants {
        let training = or_dash(*training, |efficiency| format!("{efficiency:.3}"));
        table.rows.push(vec![
            name.clone(),
            senses.clone(),
            if *crowd > 1 { format!("{task}, crowd of {crowd}") } else { task.to_string() },
            format!("{evaluations:.0}"),
            training,
            format!("{efficiency:.3}"),
            or_dash(*gap, signed),
        ]);
    }
    let words = "The senses and the task that each variant was trained with. Medians of the walks that training made, and of the champion's efficiency on its last training cases and on the test. \
                 The gap is the median of each run's training minus its test.";
    (words.to_owned(), table)
}

fn archives(results: &ExperimentResults) -> Section {
    let mut table = Table::new(["variant", "hypervolume", "coverage", "QD score"]);
    for VariantSummary { name, archive, .. } in results.variants.iter().filter(|it| it.archive != <_>::default()) {
        let scores = [archive.hypervolume, archive.coverage, archive.qd_score];
        table
            .rows
            .push([name.clone()].into_iter().chain(scores.map(|it| or_dash(it, |it| format!("{it:.3}")))).collect());
    }
    ("Medians over the runs' archives, each on its own run's test cases.".to_owned(), table)
}

fn families(results: &ExperimentResults) -> Section {
    let columns: Vec<_> = results.families.chunk_by(|a, b| a.family == b.family).collect();
    let mut table = Table::new(["variant"].into_iter().chain(columns.iter().map(|column| column[0].family.as_str())));
    if (2..=MOST_FAMILIES).contains(&columns.len()) {
        for (row, first) in columns[0].iter().enumerate() {
            let figures = columns.iter().map(|column| format!("{:.3}", column[row].efficiency));
            table.rows.push([first.name.clone()].into_iter().chain(figures).collect());
        }
    }
    ("Efficiency on each family of the test's maps.".to_owned(), table)
}

fn factors(results: &ExperimentResults) -> Section {
    let mut table =
        Table::new(["factor", "level", "runs", "efficiency", "gap", "nodes", "vs first level", "paired p (Holm)"]);
    for level in &results.factors {
        let figures = [
            level.runs.to_string(),
            format!("{:.3}", level.efficiency),
            or_dash(level.gap, signed),
            level.nodes.to_string(),
        ];
        table.rows.push(
            [level.factor.clone(), level.level.clone()]
                .into_iter()
                .chain(figures)
                .chain(paired(&level.paired))
                .collect(),
        );
    }
    let words = "Medians over all the runs that have one level of a factor. \
                 Each level is set against its factor's first with the other factors held equal, by Wilcoxon's signed-rank test over the seeds.";
    (words.to_owned(), table)
}

fn tests(results: &ExperimentResults) -> Section {
    let mut table =
        Table::new(["first", "second", "U", "p", "p (Holm)", "A12", "better", "difference", "paired p (Holm)"]);
    for test in &results.tests {
        let better = if test.p_holm >= 0.05 {
            "not shown"
        } else if test.a12 > 0.5 {
            "first"
        } else {
            "second"
        };
        let figures =
            [test.u.to_string(), chance(test.p), chance(test.p_holm), format!("{:.2}", test.a12), better.to_owned()];
        table.rows.push(
            [test.first.clone(), test.second.clone()].into_iter().chain(figures).chain(paired(&test.paired)).collect(),
        );
    }
    let words = "Two-sided Mann-Whitney tests on efficiency, with Holm's correction over all pairs, at the 5% level. \
                 Vargha and Delaney's A12 is the chance that a run of the first beats a run of the second. \
                 The last two columns pair the runs by seed: their median difference, and Wilcoxon's signed-rank test.";
    (words.to_owned(), table)
}

fn missing(results: &ExperimentResults) -> Section {
    let words = format!("Missing from these figures: {}.", count(results.missing.len(), "run"));
    let mut table = Table::new(["variant", "seed", "reason"]);
    let first_line = |reason: &str| reason.lines().next().unwrap_or_default().to_owned();
    table.rows.extend(
        results.missing.iter().map(|run| vec![run.variant.clone(), run.seed.to_string(), first_line(&run.reason)]),
    );
    (words, table)
}

fn curves(results: &ExperimentResults, curves: &[Curve]) -> Table {
    let mut table = Table::new(["variant", "axis", "at", "lower_quartile", "median", "upper_quartile", "figure"]);
    for variant in &results.variants {
        for &Curve { axis, figure, band, .. } in curves {
            let row = |(at, quartiles): &(f64, [f64; 3])| {
                [variant.name.clone(), axis.to_owned(), at.to_string()]
                    .into_iter()
                    .chain(quartiles.map(|value| format!("{value:.6}")))
                    .chain([figure.to_owned()])
                    .collect()
            };
            table.rows.extend(band(&variant.curves).iter().map(row));
        }
    }
    table
}
