//! The answers that are known at one point of a program.
//!
//! The simplifier carries these down a tree. An answer adds to them, a turn turns them, and a move or a wait leaves
//! only those about the flags.

use std::array::from_fn;

use super::theory::{Answers, Theory};
use crate::program::{Action, Flag, Sense};

#[derive(Clone, Copy)]
pub(in crate::program) struct Facts<'a> {
    theory: &'a Theory,
    known: Answers,
}

impl<'a> Facts<'a> {
    pub fn none(theory: &'a Theory) -> Self {
        Self { theory, known: Answers::default() }
    }

    pub fn answer(&self, sense: Sense) -> Option<bool> {
        self.answer_at(self.theory.place(sense)?)
    }

    pub fn flag(&self, flag: Flag) -> Option<bool> {
        self.answer_at(flag as usize)
    }

    /// These facts after a no to a sense, and after a yes.
    pub fn branches(&self, sense: Sense) -> [Self; 2] {
        self.theory.place(sense).map_or([*self; 2], |place| [self.with(place, false), self.with(place, true)])
    }

    pub fn with_flag(&self, flag: Flag, value: bool) -> Self {
        self.keeping(!self.theory.of_flag[flag as usize]).with(flag as usize, value)
    }

    /// What holds whichever of two branches ran.
    pub fn or(&self, other: &Self) -> Self {
        self.changed(|answer, way| self.known[answer][way] & other.known[answer][way])
    }

    /// What is known once the agent has done `action` and lived.
    pub fn after(&self, action: Action) -> Self {
        if let Some((flag, value)) = action.flag() {
            self.with_flag(flag, value)
        } else if action.is_move() || action == Action::Wait {
            self.keeping(self.theory.of_flags_alone)
        } else {
            self.changed(|answer, way| self.known[answer][(way + action.quarters()) % 4]).keeping(!self.theory.of_game)
        }
    }

    fn answer_at(&self, place: usize) -> Option<bool> {
        let [no, yes] = self.known.map(|ways| ways[0] >> place & 1 == 1);
        (no || yes).then_some(yes)
    }

    /// Where an answer contradicts what is known, its branch cannot run, and either answer will do.
    fn with(&self, place: usize, answer: bool) -> Self {
        let implied = self.theory.implied(place, answer);
        self.changed(|answer, way| self.known[answer][way] | implied[answer][way])
    }

    fn keeping(&self, senses: u64) -> Self {
        self.changed(|answer, way| self.known[answer][way] & senses)
    }

    fn changed(&self, bits: impl Fn(usize, usize) -> u64) -> Self {
        Self { theory: self.theory, known: from_fn(|answer| from_fn(|way| bits(answer, way))) }
    }
}
