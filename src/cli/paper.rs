//! An experiment's report, as Markdown, LaTeX, tidy CSV and SVG.

use serde_json::json;

use super::console::{Console, merged};
use super::progress;
use super::table::{self, Table};
use crate::error::Result;
use crate::files;
use crate::names::count;
use crate::picture::Picture;
use crate::study::experiment::{Experiment, Results, Summary};

/// A table under the words that explain it.
type Section = (String, Table);
/// Places on an axis, each with its quartiles.
type Band = [(f64, [f64; 3])];

pub(super) const FILES: [&str; 7] =
    ["report.md", "report.tex", "runs.csv", "tests.csv", "convergence.csv", "by-generation.svg", "by-evaluations.svg"];

pub(super) fn report(experiment: &Experiment, console: Console) -> Result<()> {
    progress::stage("testing the champions");
    let results = experiment.results()?;
    let sections: Vec<Section> = [variants(experiment, &results), tests(&results), missing(&results)].into();
    let page = |render: &dyn Fn(&Section) -> String| {
        sections.iter().filter(|section| !section.1.rows.is_empty()).map(render).collect::<Vec<_>>().join("\n")
    };
    let chart = |axis: &str, band: fn(&Summary) -> &Band| {
        let bands: Vec<_> = results.variants.iter().map(|variant| (variant.name.as_str(), band(variant))).collect();
        Picture::of_bands(&format!("{}: medians and quartiles", experiment.name), axis, &bands).to_svg().to_owned()
    };
    let charts = "![Convergence by generation](by-generation.svg)\n![Convergence by evaluations](by-evaluations.svg)\n";
    let warned = |paragraph: &dyn Fn(&str) -> String| {
        experiment
            .warnings()
            .iter()
            .map(|warning| paragraph(&format!("Warning: {warning}.")) + "\n\n")
            .collect::<String>()
    };
    let contents = [
        format!(
            "{}{}\n{charts}",
            warned(&table::markdown_text),
            page(&|(words, table)| format!("{words}\n\n{}", table.markdown()))
        ),
        warned(&table::latex_text) + &page(&|(words, table)| table.latex(words)),
        Table::of_records(&results.runs).csv(),
        Table::of_records(&results.tests).csv(),
        convergence(&results).csv(),
        chart("generation", |variant| &variant.by_generation),
        chart("evaluations (walks)", |variant| &variant.by_evaluations),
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

fn variants(experiment: &Experiment, results: &Results) -> Section {
    let mut table = Table::new(["variant", "runs", "efficiency", "95% interval", "arrives", "nodes", "successes"]);
    let range =
        |interval: Option<[f64; 2]>| interval.map_or("-".to_owned(), |[low, high]| format!("{low:.3} to {high:.3}"));
    for Summary { name, runs, efficiency, efficiency_interval, arrival, nodes, successes, success_interval, .. } in
        &results.variants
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
        let (name, arrives) =
            (format!("{} (rival)", rival.name), share(rival.arrived as f64 / rival.cases.max(1) as f64));
        let (efficiency, none) = (format!("{:.3}", rival.efficiency), || "-".to_owned());
        table.rows.push(vec![name, none(), efficiency, range(rival.efficiency_interval), arrives, none(), none()]);
    }
    if results.variants.iter().any(|variant| variant.game_turns.is_some()) {
        table.header.push("game turns".to_owned());
        let rivals = results.rivals.iter().map(|rival| rival.game_turns);
        for (row, turns) in
            table.rows.iter_mut().zip(results.variants.iter().map(|variant| variant.game_turns).chain(rivals))
        {
            row.push(turns.map_or("-".to_owned(), |turns| format!("{turns:.1}")));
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

fn tests(results: &Results) -> Section {
    let mut table = Table::new(["first", "second", "U", "p", "p (Holm)", "A12", "better"]);
    let chance = |p: f64| if p < 0.001 { format!("{p:.1e}") } else { format!("{p:.3}") };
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
        table.rows.push([test.first.clone(), test.second.clone()].into_iter().chain(figures).collect());
    }
    let words = "Two-sided Mann-Whitney tests on efficiency, with Holm's correction over all pairs, at the 5% level. \
                 Vargha and Delaney's A12 is the chance that a run of the first beats a run of the second.";
    (words.to_owned(), table)
}

fn missing(results: &Results) -> Section {
    let words = format!("Missing from these figures: {}.", count(results.missing.len(), "run"));
    let mut table = Table::new(["variant", "seed", "reason"]);
    let first_line = |reason: &str| reason.lines().next().unwrap_or_default().to_owned();
    table.rows.extend(
        results.missing.iter().map(|run| vec![run.variant.clone(), run.seed.to_string(), first_line(&run.reason)]),
    );
    (words, table)
}

fn convergence(results: &Results) -> Table {
    let mut table = Table::new(["variant", "axis", "at", "lower_quartile", "median", "upper_quartile", "figure"]);
    for variant in &results.variants {
        for (axis, band) in [("generation", &variant.by_generation), ("evaluations", &variant.by_evaluations)] {
            let row = |(at, quartiles): &(f64, [f64; 3])| {
                [variant.name.clone(), axis.to_owned(), at.to_string()]
                    .into_iter()
                    .chain(quartiles.map(|value| format!("{value:.6}")))
                    .chain(["validation_efficiency".to_owned()])
                    .collect()
            };
            table.rows.extend(band.iter().map(row));
        }
    }
    table
}
