//! A program as if/else text, with how often each part of it runs.

use std::fmt;

use rayon::prelude::*;
use serde::Serialize;

use crate::error::Result;
use crate::map::{Case, Rules};
use crate::program::{Node, Program};
use crate::task::{Ending, Episodes, Game, OwnTask, Setup, Task};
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
        let walk = |case| {
            let mut trace = Trace::new(program, case, rules).counting();
            (trace.ending().0 == Outcome::Arrived, trace.into_runs())
        };
        Self::of(program, Case::all_priced(cases, program.terrain()).par_iter().map(walk))
    }

    /// Plays each case as a game, and counts. Every agent counts as a case.
    ///
    /// # Errors
    ///
    /// If the program has a word that the task lacks.
    pub fn of_games(program: &Program, cases: &[Case], rules: Rules, game: Game) -> Result<Self> {
        let rules = rules.for_programs(&[("the program", program)])?;
        game.check(rules).and_then(|()| game.task.check_words("the program", program))?;
        let play = |case| {
            let setup = Setup::new(game, case, rules);
            let unit = |case| setup.unit(setup.agent(program, case, false).counting());
            let mut units: Vec<_> = setup.cases.iter().map(unit).collect();
            let finishes = setup.play(&mut units, setup.turns, |_, _| {});
            finishes.into_iter().zip(units).map(|(finish, unit)| (finish.arrived, unit.agent.into_runs()))
        };
        Ok(Self::of(program, game.distinct(Case::all_priced(cases, program.terrain())).par_iter().flat_map_iter(play)))
    }

    /// Plays the episodes of [`Program::play`], and counts.
    ///
    /// # Errors
    ///
    /// As for [`Program::play`].
    pub fn of_task(program: &Program, task: &impl Task, episodes: usize, seed: u64) -> Result<Self> {
        Ok(Self::of_endings(program, OwnTask::new(task as &dyn Episodes)?.try_out(program, episodes, seed)?))
    }

    pub(crate) fn of_endings(program: &Program, endings: Vec<Ending>) -> Self {
        Self::of(program, endings.into_par_iter().map(|ending| (ending.succeeded, ending.runs)))
    }

    /// From whether each case arrived, and how often each node ran in it.
    fn of(program: &Program, cases: impl ParallelIterator<Item = (bool, Vec<u64>)>) -> Self {
        let one = |(arrived, runs): (bool, Vec<u64>)| Self {
            program: program.clone(),
            cases: 1,
            arrived: arrived.into(),
            runs,
        };
        let none = || Self { cases: 0, ..one((false, vec![0; program.nodes().len()])) };
        cases.map(one).reduce(none, |a, b| Self {
            cases: a.cases + b.cases,
            arrived: a.arrived + b.arrived,
            runs: a.runs.iter().zip(b.runs).map(|(a, b)| a + b).collect(),
            ..a
        })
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
            _ if self.cases == 0 => {}
            0 => write!(f, "{:>6}", "never")?,
            _ if share < 0.05 => write!(f, "{:>6}", "<0.1%")?,
            _ => write!(f, "{share:>5.1}%")?,
        }
        writeln!(f, "  {:indent$}{text}", "", indent = 2 * depth)
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, right: &[usize], node: usize, depth: usize, word: &str) -> fmt::Result {
        match self.program.nodes()[node] {
            action @ (Node::Act(_) | Node::Do(_)) => self.line(f, node, depth, format_args!("{action}")),
            Node::Both | Node::InOrder => {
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
