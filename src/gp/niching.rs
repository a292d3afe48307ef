//! What earns a tree its place in an archive: being on a Pareto front, or being the best of its style.

use rustc_hash::FxHashMap;

use super::evaluation::{Axis, Gauge, Reading};
use super::{Fitness, PartKind, Settings};
use crate::error::{Error, Result};
use crate::limits;
use crate::names;
use crate::program::Program;
use crate::search::{ArchiveScores, pareto};
use crate::task::{Figure, Measure};

/// A front keeps at most this many trees, as far apart as can be.
const LONGEST_FRONT: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Niching {
    /// Each gauge is an objective.
    Pareto,
    /// The first gauge is the quality, and each other is a behaviour that is cut into so many cells.
    Grid { resolution: usize },
}

impl Niching {
    /// Those that the settings name. `columns` has the range of each number that the run's fitness gives a walk.
    pub(super) fn gauges(self, settings: &Settings, columns: &[[f64; 2]]) -> Result<Vec<Gauge>> {
        let task = Some(settings.task).filter(|_| !settings.has_part(PartKind::Task));
        let mut known = Figure::all(task, &settings.terrain()?);
        let own: Vec<String> = (1..=columns.len()).map(|number| format!("column-{number}")).collect();
        known.push(("error".to_owned(), Figure::Column(0)));
        known.extend(own.iter().cloned().zip((0..).map(Figure::Column)).filter(|_| own.len() > 1));

        let is_own = settings.has_part(PartKind::Fitness) || settings.fitness != Fitness::Efficiency;
        let quality = if is_own { "error" } else { "efficiency" };
        let (setting, given, usual, first) = match self {
            Self::Pareto => ("objectives", &settings.objectives, [quality, "turns", "nodes"], 0),
            Self::Grid { .. } => ("behaviours", &settings.behaviours, [quality, "turns", "revisits"], 1),
        };
        let mut listed: Vec<&str> = given.split([',', ';', ' ']).filter(|name| !name.is_empty()).collect();
        listed = match &listed[..] {
            [] if own.len() > 1 => own.iter().map(String::as_str).collect(),
            [] if task.is_none() => vec![quality, "nodes"],
            [] => usual.into(),
            listed => [&usual[..first], listed].concat(),
        };
        limits::check(
            &format!("the number of {setting}"),
            listed.len() - first,
            2 - first..=limits::OBJECTIVES - first,
        )?;

        let mut gauges: Vec<Gauge> = Vec::new();
        for text in listed {
            let (axis, figure) = axis(text, &known, settings, columns).map_err(|error| error.about(setting))?;
            if gauges.iter().any(|gauge| gauge.figure == figure) {
                let help = if first == 0 { "name it once" } else { "name each once, and not the quality" };
                return Err(Error::input(format!("{setting}: the run has {} twice", axis.name)).with_help(help));
            } else if first == 1 && text.starts_with('+') {
                return Err(Error::input("a behaviour is neither better nor worse").with_help("leave out the +"));
            }
            let punishes_failure = first == 0 && figure.is_of_path() && settings.task.is_journey();
            gauges.push(Gauge { axis, figure, punishes_failure });
        }
        if let Self::Grid { resolution } = self {
            limits::check(
                "the cells of the archive",
                resolution.pow(gauges.len() as u32 - 1),
                1..=limits::ARCHIVE_CELLS,
            )
            .map_err(|error| error.with_help("lower the resolution, or name fewer behaviours"))?;
        }
        Ok(gauges)
    }
}

/// Reads `NAME`, `+NAME` or `NAME:LOW..HIGH`.
fn axis(text: &str, known: &[(String, Figure)], settings: &Settings, columns: &[[f64; 2]]) -> Result<(Axis, Figure)> {
    let (name, ends) = text.split_once(':').map_or((text, None), |(name, ends)| (name, Some(ends)));
    let (plain, figure) = Figure::find(name.trim_start_matches('+'), known)?;
    let range = match (ends, figure) {
        (Some(ends), _) => {
            let range = ends.split_once("..").and_then(|(low, high)| Some([low.parse().ok()?, high.parse().ok()?]));
            range.filter(|[low, high]: &[f64; 2]| low < high && (high - low).is_normal()).ok_or_else(|| {
                Error::input(format!("`{}` is not a range", names::excerpt(ends)))
                    .with_help(format!("write the lower end first, as in {plain}:0..0.5"))
            })?
        }
        (None, Figure::Column(column)) => columns[column],
        (None, Figure::Measure(Measure::Nodes)) => [0.0, settings.max_nodes as f64],
        (None, _) => [0.0, figure.usual_limit()],
    };
    Ok((Axis { name: plain, range, maximised: name.starts_with('+') || figure.is_better_higher() }, figure))
}

/// A tree's mean readings on some cases.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub values: [f64; limits::OBJECTIVES],
    nodes: usize,
}

impl Point {
    pub fn of(program: &Program, readings: &[Reading]) -> Self {
        let mean = |gauge| readings.iter().map(|reading| reading.values[gauge]).sum::<f64>() / readings.len() as f64;
        Self { values: std::array::from_fn(mean), nodes: program.size() }
    }
}

pub(crate) struct Niches {
    pub(super) niching: Niching,
    pub(super) axes: Vec<Axis>,
    pub(super) parsimony: f64,
}

impl Niches {
    pub(super) fn costs(&self, point: &Point) -> Vec<f64> {
        self.axes.iter().zip(point.values).map(|(axis, value)| axis.cost(value)).collect()
    }

    /// Its place along each behaviour; none on a front. A value beyond a range is in the cell at that end.
    pub(super) fn cell(&self, point: &Point) -> Vec<usize> {
        let Niching::Grid { resolution } = self.niching else { return Vec::new() };
        let place =
            |(axis, value): (&Axis, f64)| ((axis.share(value) * resolution as f64) as usize).min(resolution - 1);
        self.axes.iter().zip(point.values).skip(1).map(place).collect()
    }

    /// An elite as the rival of trees that have walked only a few of its cases. It stays in its true cell.
    pub(super) fn rival(&self, mut on_those: Point, on_all: &Point) -> Point {
        if let Niching::Grid { .. } = self.niching {
            on_those.values[1..].copy_from_slice(&on_all.values[1..]);
        }
        on_those
    }

    /// Whether each has a place. Of trees that do just alike, the first of the smallest has it.
    pub(super) fn keeps(&self, points: &[Point]) -> Vec<bool> {
        let mut best = FxHashMap::<Vec<u64>, usize>::default();
        let charged = |point: &Point| self.axes[0].cost(point.values[0]) + self.parsimony * point.nodes as f64;
        for (number, point) in points.iter().enumerate() {
            let niche = match self.niching {
                Niching::Pareto => point.values.map(f64::to_bits).into(),
                Niching::Grid { .. } => self.cell(point).into_iter().map(|place| place as u64).collect(),
            };
            let holder = best.entry(niche).or_insert(number);
            if (charged(point), point.nodes) < (charged(&points[*holder]), points[*holder].nodes) {
                *holder = number;
            }
        }
        let mut kept: Vec<usize> = best.into_values().collect();
        kept.sort_unstable();
        if matches!(self.niching, Niching::Pareto) && !kept.is_empty() {
            let costs: Vec<Vec<f64>> = kept.iter().map(|&number| self.costs(&points[number])).collect();
            let front = pareto::best_first(&costs, &pareto::fronts(&costs)[..1]);
            kept = front.into_iter().take(LONGEST_FRONT).map(|place| kept[place]).collect();
        }
        let mut keeps = vec![false; points.len()];
        for number in kept {
            keeps[number] = true;
        }
        keeps
    }

    pub(super) fn scores(&self, points: &[Point]) -> ArchiveScores {
        let kept = points.iter().zip(self.keeps(points)).filter(|(_, is_kept)| *is_kept);
        let costs: Vec<Vec<f64>> = kept.map(|(point, _)| self.costs(point)).collect();
        match self.niching {
            Niching::Pareto => {
                let hypervolume = Some(pareto::volume(&costs, &vec![1.0; self.axes.len()]));
                ArchiveScores { hypervolume, ..ArchiveScores::default() }
            }
            Niching::Grid { resolution } => ArchiveScores {
                coverage: Some(costs.len() as f64 / resolution.pow(self.axes.len() as u32 - 1) as f64),
                qd_score: Some(costs.iter().map(|costs| (1.0 - costs[0]).max(0.0)).sum()),
                ..ArchiveScores::default()
            },
        }
    }
}
