//! The archive with which a run ends.

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::evaluation::{Axis, CaseSet, Evaluation, Reading};
use super::front::FrontMember;
use super::niching::{Niching, Point};
use crate::error::Result;
use crate::program::Program;
use crate::search::ArchiveScores;

/// The Pareto front of [`Recipe::Nsga2`](crate::Recipe::Nsga2), or the grid of
/// [`Recipe::MapElites`](crate::Recipe::MapElites). The validation cases have chosen its members.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Archive {
    /// The objectives; or the quality, and then the behaviours.
    pub axes: Vec<Axis>,
    /// The cells along each behaviour; `None` for a front.
    pub resolution: Option<usize>,
    /// Its scores on the test cases.
    pub test: ArchiveScores,
    /// The best by the first axis comes first.
    pub members: Vec<Elite>,
}

/// A member of an [`Archive`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Elite {
    /// The tree, with its arrivals and its efficiency.
    #[serde(flatten)]
    pub tree: FrontMember,
    /// Its value on each axis, on the validation cases.
    pub validation_figures: Vec<f64>,
    /// The same on the test cases.
    pub test_figures: Vec<f64>,
    /// In a grid, its place along each behaviour, from 0.
    pub cell: Vec<usize>,
}

impl Archive {
    /// The archive of some trees, and the one of them that has the lowest error.
    pub(super) fn of(trees: &[Program], context: &Context, test: &CaseSet) -> Result<(Self, Option<Program>)> {
        let (niches, count) = (context.niches(), context.niches().axes.len());
        let judge = |set: &CaseSet, trees: &[&Program]| -> Result<(Vec<Point>, Vec<Evaluation>)> {
            let judged = |(tree, readings): (&&Program, Vec<Reading>)| {
                (Point::of(tree, &readings), Evaluation::of(&Reading::results(&readings)))
            };
            Ok(trees.iter().zip(set.read_whole(trees)?).map(judged).unzip())
        };
        let (points, evaluations) = judge(&context.validation, &trees.iter().collect::<Vec<_>>())?;
        let error = |&tree: &usize| evaluations[tree].charged(&trees[tree], context.node_price());
        let best = (0..trees.len()).min_by(|a, b| error(a).total_cmp(&error(b))).map(|tree| trees[tree].clone());

        let keeps = niches.keeps(&points);
        let mut kept: Vec<usize> = (0..trees.len()).filter(|&tree| keeps[tree]).collect();
        kept.sort_by(|&a, &b| niches.costs(&points[a])[0].total_cmp(&niches.costs(&points[b])[0]));
        let (tested, tests) = judge(test, &kept.iter().map(|&tree| &trees[tree]).collect::<Vec<_>>())?;
        let member = |(place, &tree): (usize, &usize)| Elite {
            tree: FrontMember {
                program: trees[tree].clone(),
                validation: evaluations[tree].scores,
                test: tests[place].scores,
            },
            validation_figures: points[tree].values[..count].to_vec(),
            test_figures: tested[place].values[..count].to_vec(),
            cell: niches.cell(&points[tree]),
        };
        let archive = Self {
            axes: niches.axes.clone(),
            resolution: if let Niching::Grid { resolution } = niches.niching { Some(resolution) } else { None },
            test: niches.scores(&tested),
            members: kept.iter().enumerate().map(member).collect(),
        };
        Ok((archive, best))
    }

    /// The names of a table's columns, and each member's test figures in those.
    pub(crate) fn table(&self) -> (Vec<String>, Vec<Vec<f64>>) {
        type Figure = fn(&FrontMember) -> f64;
        let usual: [(&str, Figure); 3] = [
            ("efficiency", |tree| tree.test.efficiency),
            ("arrival", |tree| tree.test.arrived as f64 / tree.test.cases as f64),
            ("nodes", |tree| tree.program.size() as f64),
        ];
        let others = || usual.iter().filter(|(name, _)| self.axes.iter().all(|axis| axis.name != *name));
        let names = self.axes.iter().map(|axis| axis.name.clone()).chain(others().map(|other| other.0.to_owned()));
        let row =
            |elite: &Elite| elite.test_figures.iter().copied().chain(others().map(|it| it.1(&elite.tree))).collect();
        (names.collect(), self.members.iter().map(row).collect())
    }
}
