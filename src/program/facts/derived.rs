//! Facts that follow from the form of a definition: a yes to `(and a b)` is a yes to `a` and to `b`.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::program::{Condition, Offset, Reads, Sense};

/// Facts are kept in plain lists, so a large definition gives only its first few.
const MOST_CONSEQUENCES: usize = 16;

/// A condition with a known answer.
#[derive(Clone, Copy)]
pub(super) struct Derived {
    /// Its signature as the agent faces, and as it would be written after each further quarter turn clockwise.
    signatures: [u64; 4],
    pub answer: bool,
    pub reads: Reads,
}

impl Derived {
    pub fn turned(mut self, quarters: usize) -> Self {
        self.signatures.rotate_left(quarters % 4);
        self
    }

    pub fn is_about_the_same(&self, other: &Self) -> bool {
        self.signatures[0] == other.signatures[0]
    }
}

/// What follows from no and from yes to a sense. The first of each is the sense's own answer.
pub(super) fn consequences(sense: Sense) -> Rc<[Vec<Derived>; 2]> {
    thread_local! {
        static KNOWN: RefCell<FxHashMap<Sense, Rc<[Vec<Derived>; 2]>>> = RefCell::default();
    }
    let of_answer = |answer| {
        let mut facts = Vec::new();
        add(sense.condition(), answer, &mut facts);
        facts
    };
    KNOWN.with_borrow_mut(|known| known.entry(sense).or_insert_with(|| Rc::new([false, true].map(of_answer))).clone())
}

fn add(condition: &Condition, answer: bool, facts: &mut Vec<Derived>) {
    match (condition, answer) {
        _ if facts.len() == MOST_CONSEQUENCES => {}
        (Condition::Not(inner), _) => add(inner, !answer, facts),
        (Condition::Sense(sense), _) => add(sense.condition(), answer, facts),
        _ => {
            let after = |turns| {
                condition.signature(&|offset| (0..turns).fold(offset, |offset: Offset, _| offset.after_right_turn()))
            };
            facts.push(Derived { signatures: [0, 1, 2, 3].map(after), answer, reads: condition.reads() });
            if let (Condition::And(parts), true) | (Condition::Or(parts), false) = (condition, answer) {
                for part in parts {
                    add(part, answer, facts);
                }
            }
        }
    }
}
