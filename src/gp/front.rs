//! The front of size against quality: the best tree of each size, as the validation cases judge.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::evaluation::{CaseSet, Evaluation, TrainingSet};
use crate::error::Result;
use crate::program::{NamedProgram, Origin, Program, Scores, as_text};

/// The cases on which a candidate must show promise before it walks the rest.
const FIRST_LOOK: usize = 108;
/// The journeys and sprints that compare prunings. Without sprints, there are more journeys.
const PRUNING_JOURNEYS: usize = 18;
const PRUNING_JOURNEYS_ALONE: usize = 108;
const PRUNING_SPRINTS: usize = 288;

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
        let origin = champion.origin.clone().map(|origin| Origin {
            training: None,
            validation: self.validation,
            test: self.test,
            ..origin
        });
        NamedProgram { origin, ..NamedProgram::new(&format!("{:03}-nodes", self.program.size()), self.program.clone()) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Evaluated {
    #[serde(with = "as_text")]
    pub program: Program,
    #[serde(rename = "grade")]
    pub evaluation: Evaluation,
}

/// Smallest first; each has a lower error than the last, so no two behave alike.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Front(pub Vec<Evaluated>);

impl Front {
    pub fn of_all<'a>(fronts: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        all.admit(fronts.flat_map(|front| front.0.clone()).collect());
        all
    }

    pub fn offer(&mut self, programs: &[Program], validation: &CaseSet) -> Result<()> {
        let evaluate = |program: &Program| {
            let rival = self.0.iter().rfind(|member| member.program.size() <= program.size());
            // A ratio of errors means something only for the task's own.
            let rival = rival.filter(|_| validation.scorer.is_tasks_own);
            let mut results = validation.results(program, 0..validation.cases_for(FIRST_LOOK))?;
            if rival.is_some_and(|rival| Evaluation::of(&results).error > 1.3 * rival.evaluation.error) {
                return Ok(None);
            }
            results.extend(validation.results(program, results.len()..validation.len())?);
            Ok(Some(Evaluated { program: program.clone(), evaluation: Evaluation::of(&results) }))
        };
        let new = programs.par_iter().filter(|&program| self.0.iter().all(|member| member.program != *program));
        self.admit(new.map(evaluate).filter_map(Result::transpose).collect::<Result<_>>()?);
        Ok(())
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

    /// The best, once each node has been charged `price`.
    pub fn champion(&self, price: f64) -> Option<&Evaluated> {
        let charged = |member: &Evaluated| member.evaluation.charged(&member.program, price);
        self.0.iter().min_by(|a, b| charged(a).total_cmp(&charged(b)))
    }
}

/// Ever smaller versions of a program. Each drops the branch that training misses least for its size.
pub(super) fn prunings(program: &Program, training: &TrainingSet) -> Result<Vec<Program>> {
    let errors = |programs: &[Program]| -> Result<Vec<f64>> {
        let on = |set: &CaseSet, cases: usize| -> Result<Vec<f64>> {
            let cases: Vec<_> = (0..set.cases_for(cases)).collect();
            let results = set.score_all(&programs.iter().collect::<Vec<_>>(), &cases)?;
            Ok(results.iter().map(|results| Evaluation::of(results).error).collect())
        };
        let journeys = if training.sprints.is_none() { PRUNING_JOURNEYS_ALONE } else { PRUNING_JOURNEYS };
        let mut errors = on(training.alone.as_ref().unwrap_or(&training.journeys), journeys)?;
        if let Some(sprints) = &training.sprints {
            errors.iter_mut().zip(on(sprints, PRUNING_SPRINTS)?).for_each(|(error, sprint)| *error += 4.0 * sprint);
        }
        Ok(errors)
    };
    let prune = |(program, before): &(Program, f64)| -> Result<Option<(Program, f64)>> {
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
        let mut smaller: Vec<Program> = cuts.take(100).filter_map(hoist).collect();
        smaller.retain(|smaller| smaller.size() < program.size());
        let after = errors(&smaller)?;
        let loss = |(smaller, after): &(Program, f64)| (after - before) / (program.size() - smaller.size()) as f64;
        Ok(smaller.into_iter().zip(after).min_by(|a, b| loss(a).total_cmp(&loss(b))))
    };
    let (mut all, mut last) = (Vec::new(), (program.clone(), errors(std::slice::from_ref(program))?[0]));
    while let Some(next) = prune(&last)? {
        all.push(next.0.clone());
        last = next;
    }
    Ok(all)
}
