//! A comparison's results as tables.

use std::cmp::Ordering;

use super::table::Table;
use crate::map::Printed;
use crate::names::{count, percent};
use crate::study::{Difference, Report, Standing};
use crate::task::{Game, Wording};

/// More groups than this are rows, not columns.
pub(super) const MOST_GROUP_COLUMNS: usize = 8;

type Groups = Vec<(String, Vec<Standing>)>;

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
pub(super) fn page(
    report: &Report,
    standings: &[Standing],
    differences: &[Difference],
    groups: &Groups,
    render: fn(&Table) -> String,
) -> String {
    let guarded = standings.iter().any(|standing| standing.takeovers.is_some());
    let versus = format!("vs {}", differences[0].baseline);
    let header = ["walker", "arrives", "efficiency", &versus, "cost", "moves", "turns", "time"];
    let mut table =
        Table::new(header.into_iter().chain(guarded.then_some("guard took over")).chain(["knows", "remembers"]));
    let mut order: Vec<usize> = (0..standings.len()).collect();
    order.sort_by(|&a, &b| standings[b].efficiency.total_cmp(&standings[a].efficiency));
    for (standing, difference) in order.iter().map(|&walker| (&standings[walker], &differences[walker])) {
        let (cases, arrived) = (standing.cases as u64, standing.arrived as u64);
        let mean = |total: f64| if arrived == 0 { "-".to_owned() } else { format!("{:.0}", total / arrived as f64) };
        let mut row = vec![standing.name.clone(), percent(arrived, cases)];
        row.extend(efficiency_and_lead(standing, difference));
        row.extend([standing.total_cost, standing.total_moves as f64, standing.total_turns as f64].map(mean));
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
    let movement =
        report.movement().if_unusual().map(|movement| format!(" under {movement} movement")).unwrap_or_default();
    let mut text = format!(
        "{}\n{}{movement}{left_out}. Efficiency is the mean of optimum / cost, a failure counting 0.\n{reading}\n",
        render(&table),
        count(standings[0].cases, "case"),
    );
    text = format!(
        "{text}\n{}\nThese are means over arrivals: cost / optimum, visits for each cell visited, and the cells stored or given.\n",
        render(&search_figures(standings, &order))
    );
    if !groups.is_empty() {
        text = format!("{text}\n{}", render(&by_group("efficiency (arrives)", groups, &order)));
    }
    text
}

fn efficiency_and_lead(standing: &Standing, difference: &Difference) -> [String; 2] {
    let lead = (difference.name != difference.baseline)
        .then(|| with_reach(&format!("{:+.3}", difference.mean), difference.interval));
    [with_reach(&format!("{:.3}", standing.efficiency), standing.efficiency_interval), lead.unwrap_or_default()]
}

/// The same for a game. In a journey the best walker is the one that most often finishes.
pub(super) fn game_page(
    game: Game,
    standings: &[Standing],
    differences: &[Difference],
    groups: &Groups,
    render: fn(&Table) -> String,
) -> String {
    let Wording { heading, figure, meaning, counts_restless, .. } = game.wording();
    let (versus, is_journey) = (format!("vs {}", differences[0].baseline), game.task.is_journey());
    let trouble = if counts_restless { "still moving" } else { "deadlocked" };
    let has_jams = is_journey && game.terms.crowd > 1;
    let header = ["walker", heading, "95% interval"].into_iter().chain(is_journey.then_some("game turns"));
    let mut table =
        Table::new(header.chain([figure, &versus, "time"]).chain(has_jams.then_some(trouble)).chain(["knows"]));
    let mut order: Vec<usize> = (0..standings.len()).collect();
    let rank =
        |it: &Standing| if is_journey { (it.arrived, -it.game_turns.unwrap_or(0.0)) } else { (0, it.efficiency) };
    order.sort_by(|&a, &b| rank(&standings[b]).partial_cmp(&rank(&standings[a])).unwrap_or(Ordering::Equal));
    for (standing, difference) in order.iter().map(|&walker| (&standings[walker], &differences[walker])) {
        let [low, high] = standing.arrival_interval.map(|end| 100.0 * end);
        let mut row = vec![standing.name.clone(), percent(standing.arrived as u64, standing.cases as u64)];
        row.push(format!("{low:.1} to {high:.1}%"));
        row.extend(is_journey.then(|| standing.game_turns.map_or("-".to_owned(), |turns| format!("{turns:.1}"))));
        row.extend(efficiency_and_lead(standing, difference).into_iter().chain([time(standing.seconds_per_case)]));
        row.extend(standing.still_moving.or(standing.deadlocked).filter(|_| has_jams).map(|agents| agents.to_string()));
        row.push(standing.knows.to_owned());
        table.rows.push(row);
    }
    let title = format!("{figure} ({heading})");
    let groups =
        if groups.is_empty() { String::new() } else { format!("\n{}", render(&by_group(&title, groups, &order))) };
    let reading = if is_journey {
        "Game turns are a mean over those that finished, and time is for one agent's whole game.\n\
         Efficiency is the mean of optimum / cost, by the optimum to where the goal is at first; a failure counts 0."
    } else {
        &format!("The column \"{figure}\" is {meaning}. Time is for one agent's whole game.")
    };
    let agents = count(standings[0].cases, "agent");
    format!("{}\n{agents} in all. In each game, {}.\n{reading}\n{groups}", render(&table), game.describe())
}

/// The figures that papers on real-time search report.
fn search_figures(standings: &[Standing], order: &[usize]) -> Table {
    let mut table = Table::new(["walker", "suboptimality", "scrubbing", "memory, in cells"]);
    let shown =
        |figure: Option<f64>, places: usize| figure.map_or("-".to_owned(), |figure| format!("{figure:.places$}"));
    for Standing { name, suboptimality, scrubbing, memory_cells, .. } in order.iter().map(|&walker| &standings[walker])
    {
        table.rows.push(vec![name.clone(), shown(*suboptimality, 2), shown(*scrubbing, 2), shown(*memory_cells, 0)]);
    }
    table
}

/// Efficiency, and arrival where it is not 100%, with whichever of groups and walkers fits as columns.
fn by_group(title: &str, groups: &Groups, order: &[usize]) -> Table {
    let cell = |group: usize, walker: usize| match &groups[group].1[walker] {
        standing if standing.arrived == standing.cases => format!("{:.3}", standing.efficiency),
        standing => format!("{:.3} ({})", standing.efficiency, percent(standing.arrived as u64, standing.cases as u64)),
    };
    let name = |walker: usize| groups[0].1[walker].name.clone();
    let (mut table, numbers) = (Table::new([title]), 0..groups.len());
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
pub(super) fn figures(standings: &[Standing], differences: &[Difference], groups: &Groups) -> Table {
    let header = "name group cases arrived arrival_low arrival_high efficiency efficiency_low efficiency_high total_cost \
                  total_moves total_turns takeovers seconds_per_case knows remembers baseline difference difference_low difference_high \
                  suboptimality scrubbing memory_cells";
    let number = |value: f64| format!("{value:.6}");
    let ends = |interval: Option<[f64; 2]>| interval.map(|ends| ends.map(number)).unwrap_or_default();
    let row = |group: &str, standing: &Standing, difference: Option<&Difference>| {
        let mut row =
            vec![standing.name.clone(), group.to_owned(), standing.cases.to_string(), standing.arrived.to_string()];
        row.extend(ends(Some(standing.arrival_interval)));
        row.push(number(standing.efficiency));
        row.extend(ends(standing.efficiency_interval));
        row.push(format!("{:.6}", Printed(standing.total_cost)));
        row.extend([standing.total_moves, standing.total_turns].map(|total| total.to_string()));
        row.push(standing.takeovers.map(|count| count.to_string()).unwrap_or_default());
        row.push(format!("{:.9}", standing.seconds_per_case));
        row.extend([standing.knows, standing.remembers].map(str::to_owned));
        row.extend(difference.map(|gap| [gap.baseline.clone(), number(gap.mean)]).unwrap_or_default());
        row.extend(ends(difference.and_then(|gap| gap.interval)));
        row.extend(
            [standing.suboptimality, standing.scrubbing, standing.memory_cells]
                .map(|mean| mean.map(number).unwrap_or_default()),
        );
        if let Some(deadlocked) = standing.deadlocked {
            row.extend([standing.game_turns.map(number).unwrap_or_default(), deadlocked.to_string()]);
            row.extend(standing.still_moving.map(|agents| agents.to_string()));
        }
        row
    };
    let of_games = standings[0].deadlocked.map(|_| ["game_turns", "deadlocked"]);
    let of_rallies = standings[0].still_moving.map(|_| "still_moving");
    let mut table = Table::new(header.split(' ').chain(of_games.into_iter().flatten()).chain(of_rallies));
    table
        .rows
        .extend(standings.iter().zip(differences).map(|(standing, difference)| row("", standing, Some(difference))));
    table.rows.extend(
        groups.iter().flat_map(|(group, standings)| standings.iter().map(|standing| row(group, standing, None))),
    );
    table
}
