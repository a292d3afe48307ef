//! The front of size against quality: the best tree of each size, as the validation cases judge.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::evaluation::{CaseSet, Evaluation, TrainingSet};
use crate::program::{NamedProgram, Origin, Program, Scores, as_text};

/// The cases on which a candidate must show promise before it walks the rest.
const FIRST_LOOK: usize = 108;

/// A tree that no smaller one matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FrontMember {
    /// The tree.
    #[serde(with = "as_text")]
    pub program: Program,
    /// Its figures on the cases that picked it.
    pub validation: Scores,
    /// Its figures on the test cases.
    pub test: Scores,
}

impl FrontMember {
    /// It as a program of the same run as `champion`, with its own scores.
    pub(crate) fn named_after(&self, champion: &NamedProgram) -> NamedProgram {
        let origin =
            champion.origin.clone().map(|origin| Origin { validation: self.validation, test: self.test, ..origin });
        NamedProgram { name: format!("{:03}-nodes", self.program.size()), origin, program: self.program.clone() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Evaluated {
    #[serde(with = "as_text")]
    pub program: Program,
    #[serde(rename = "grade")]
    pub evaluation: Evaluation,
}

/// Smallest first; each has a lower error than the last, so no two behave alike.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Front(pub Vec<Evaluated>);

impl Front {
    pub fn of_all<'a>(fronts: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        all.admit(fronts.flat_map(|front| front.0.clone()).collect());
        all
    }

    pub fn offer(&mut self, programs: &[Program], validation: &CaseSet) {
        let evaluate = |program: &Program| {
            let rival = self.0.iter().rfind(|member| member.program.size() <= program.size());
            let mut results = validation.results(program, 0..FIRST_LOOK.min(validation.len()));
            if rival.is_some_and(|rival| Evaluation::of(&results).error > 1.3 * rival.evaluation.error) {
                return None;
            }
            results.extend(validation.results(program, results.len()..validation.len()));
            Some(Evaluated { program: program.clone(), evaluation: Evaluation::of(&results) })
        };
        let new = programs.par_iter().filter(|&program| self.0.iter().all(|member| member.program != *program));
        self.admit(new.filter_map(evaluate).collect());
    }

    fn admit(&mut self, evaluated: Vec<Evaluated>) {
        self.0.extend(evaluated);
        self.0.sort_by(|a, b| {
            a.program.size().cmp(&b.program.size()).then(a.evaluation.error.total_cmp(&b.evaluation.error))
        });
        let mut lowest = f64::INFINITY;
        self.0.retain(|member| {
            let is_better = member.evaluation.error < lowest;
            lowest = lowest.min(member.evaluation.error);
            is_better
        });
    }

    /// The champion's efficiency.
    pub fn efficiency(&self, price: f64) -> f64 {
        self.champion(price).map_or(0.0, |champion| champion.evaluation.scores.efficiency)
    }

    /// The best, once each node has been charged `price`.
    pub fn champion(&self, price: f64) -> Option<&Evaluated> {
        let charged = |member: &Evaluated| member.evaluation.error + price * member.program.size() as f64;
        self.0.iter().min_by(|a, b| charged(a).total_cmp(&charged(b)))
    }
}

/// Ever smaller versions of a program. Each drops the branch that training misses least for its size.
pub(super) fn prunings(program: &Program, training: &TrainingSet) -> Vec<Program> {
    let error = |program: &Program| {
        let program = training.journeys.compile(program);
        let on = |set: &CaseSet, cases: usize| {
            Evaluation::of(&set.walk_capped(&program, (0..cases.min(set.len())).map(|case| (case, 0)))).error
        };
        on(&training.journeys, 18) + training.sprints.as_ref().map_or(0.0, |sprints| 4.0 * on(sprints, 288))
    };
    let prune = |(program, before): &(Program, f64)| {
        let (nodes, right) = (program.nodes(), program.right_children());
        // A large tree has too many branches to try them all, and sheds a tenth of itself at least.
        let functions = (0..nodes.len()).filter(|&node| !nodes[node].is_terminal());
        let cuts = functions.flat_map(|node| [(node, node + 1), (node, right[node])]);
        let hoist = |(node, child): (usize, usize)| {
            let rest = &nodes[program.subtree(node).end..];
            Some(program.with_nodes([&nodes[..node], &nodes[program.subtree(child)], rest].concat())?.simplified())
        };
        let least = if nodes.len() > 100 { nodes.len() / 10 } else { 0 };
        let cuts = cuts.filter(|&(node, child)| program.subtree(node).len() - program.subtree(child).len() >= least);
        let smaller: Vec<Program> = cuts.take(100).filter_map(hoist).collect();
        let tried: Vec<(Program, f64)> = smaller.par_iter().map(|smaller| (smaller.clone(), error(smaller))).collect();
        let loss = |(smaller, after): &(Program, f64)| (after - before) / (nodes.len() - smaller.size()) as f64;
        tried.into_iter().min_by(|a, b| loss(a).total_cmp(&loss(b)))
    };
    std::iter::successors(Some((program.clone(), error(program))), prune).skip(1).map(|(program, _)| program).collect()
}
