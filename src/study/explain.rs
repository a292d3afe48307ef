//! A program as if/else text, with how often each part of it runs.

use std::fmt;

use rayon::prelude::*;
use serde::Serialize;

use crate::map::{Case, Rules};
use crate::program::{Node, Program};
use crate::walk::{Outcome, Trace};

/// What a program does on some cases. It displays as indented if/else text.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    #[serde(skip)]
    program: Program,
    /// The number of cases walked.
    pub cases: usize,
    /// How many of them arrived.
    pub arrived: usize,
    /// How often each node ran, in the order of [`Program::nodes`].
    pub runs: Vec<u64>,
}

impl Explanation {
    /// Walks the cases with the reference evaluator, and counts.
    pub fn new(program: &Program, cases: &[Case], rules: Rules) -> Self {
        let nodes = program.nodes();
        let right = program.right_children();
        let successors = program.successors(&right);
        let cases = Case::all_priced(cases, program.terrain());
        let nothing = || (0, vec![0; nodes.len()]);
        let walk = |(arrived, mut runs): (usize, Vec<u64>), case| {
            let mut trace = Trace::new(program, case, rules);
            let mut next = 0;
            while trace.next().is_some() || trace.outcome() == Some(Outcome::Died) {
                // Follow the answers down to the action that ran, or that was fatal.
                let mut node = next;
                let mut answers = trace.answers().iter();
                while !nodes[node].is_terminal() {
                    runs[node] += 1;
                    let yes = nodes[node] != Node::Both && answers.next().is_some_and(|answer| answer.1);
                    node = if yes { right[node] } else { node + 1 };
                }
                runs[node] += 1;
                next = successors[node];
                if trace.outcome().is_some() {
                    break;
                }
            }
            (arrived + usize::from(trace.outcome() == Some(Outcome::Arrived)), runs)
        };
        let add =
            |a: (usize, Vec<u64>), b: (usize, Vec<u64>)| (a.0 + b.0, a.1.iter().zip(b.1).map(|(a, b)| a + b).collect());
        let (arrived, runs) = cases.par_iter().fold(nothing, walk).reduce(nothing, add);
        Self { program: program.clone(), cases: cases.len(), arrived, runs }
    }

    /// The nodes that never ran although their parents did: the roots of the unused branches.
    pub fn unused_branches(&self) -> Vec<usize> {
        let right = self.program.right_children();
        let ran = (0..self.runs.len()).filter(|&node| self.runs[node] > 0 && !self.program.nodes()[node].is_terminal());
        let mut unused: Vec<usize> =
            ran.flat_map(|node| [node + 1, right[node]]).filter(|&child| self.runs[child] == 0).collect();
        unused.sort_unstable();
        unused
    }

    fn line(&self, f: &mut fmt::Formatter<'_>, node: usize, depth: usize, text: fmt::Arguments<'_>) -> fmt::Result {
        let share = 100.0 * self.runs[node] as f64 / self.runs[0].max(1) as f64;
        match self.runs[node] {
            0 => write!(f, "{:>6}", "never")?,
            _ if share < 0.05 => write!(f, "{:>6}", "<0.1%")?,
            _ => write!(f, "{share:>5.1}%")?,
        }
        writeln!(f, "  {:indent$}{text}", "", indent = 2 * depth)
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, right: &[usize], node: usize, depth: usize, word: &str) -> fmt::Result {
        match self.program.nodes()[node] {
            Node::Act(action) => self.line(f, node, depth, format_args!("{action}")),
            Node::Both => {
                [node + 1, right[node]].into_iter().try_for_each(|child| self.write(f, right, child, depth, "if"))
            }
            Node::Ask(question) => {
                let (no, yes) = (node + 1, right[node]);
                self.line(f, yes, depth, format_args!("{word} {question}:"))?;
                self.write(f, right, yes, depth + 1, "if")?;
                if self.program.nodes()[no].is_question() {
                    return self.write(f, right, no, depth, "else if");
                }
                self.line(f, no, depth, format_args!("else:"))?;
                self.write(f, right, no, depth + 1, "if")
            }
        }
    }
}

impl fmt::Display for Explanation {
    /// Each line starts with the share of passes through the tree that run its branch.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &self.program.right_children(), 0, 0, "if")
    }
}
