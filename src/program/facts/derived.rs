//! Facts that follow from the form of a definition: a yes to `(and a b)` is a yes to `a` and to `b`.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::program::{Condition, Node, Reads, Sense};

/// A large definition gives only its first few facts.
const MOST_CONSEQUENCES: usize = 16;

/// Known answers to the first 64 different questions of one program.
#[derive(Clone)]
pub(super) struct Derived {
    questions: Rc<[Asked]>,
    known: Known,
}

/// A question, and what follows from no and from yes to it.
struct Asked {
    node: Node,
    consequences: [Known; 2],
}

/// For no and for yes, the questions that have that answer: as the agent faces, and after each quarter turn clockwise.
type Known = [[u64; 4]; 2];

impl Derived {
    /// No facts yet, about the questions among these nodes.
    pub fn none(nodes: &[Node]) -> Self {
        let mut senses: Vec<(Node, Rc<[Vec<Fact>; 2]>)> = Vec::new();
        for &node in nodes {
            if senses.len() < u64::BITS as usize && senses.iter().all(|sense| sense.0 != node) {
                senses.extend(node.sense().map(|sense| (node, consequences(sense))));
            }
        }
        let own: Vec<Fact> = senses.iter().map(|(_, facts)| facts[1][0]).collect();
        let known = |facts: &Vec<Fact>| {
            let mut known = Known::default();
            for fact in facts {
                for (place, on_yes) in own.iter().enumerate().filter(|(_, own)| own.shape == fact.shape) {
                    for quarters in (0..4).filter(|&quarters| fact.signatures[quarters] == on_yes.signatures[0]) {
                        known[usize::from(fact.answer == on_yes.answer)][quarters] |= 1 << place;
                    }
                }
            }
            known
        };
        let questions =
            senses.iter().map(|(node, facts)| Asked { node: *node, consequences: facts.each_ref().map(known) });
        Self { questions: questions.collect(), known: Known::default() }
    }

    pub fn answer(&self, node: Node) -> Option<bool> {
        let place = self.questions.iter().position(|asked| asked.node == node)?;
        [false, true].into_iter().find(|&answer| self.known[usize::from(answer)][0] >> place & 1 == 1)
    }

    /// Adds what follows from an answer. Where that contradicts what is known, the branch cannot run.
    pub fn add(&mut self, node: Node, answer: bool) {
        let Some(asked) = self.questions.iter().find(|asked| asked.node == node) else { return };
        let ([no, yes], [more_no, more_yes]) = (&mut self.known, asked.consequences[usize::from(answer)]);
        for way in 0..4 {
            (no[way], yes[way]) = (no[way] | more_no[way] & !yes[way], yes[way] | more_yes[way] & !no[way]);
        }
    }

    pub fn keep_shared_with(&mut self, other: &Self) {
        self.known.as_flattened_mut().iter_mut().zip(other.known.as_flattened()).for_each(|(bits, its)| *bits &= its);
    }

    /// Keeps the answers of the questions whose reads pass a test.
    pub fn keep(&mut self, holds: impl Fn(Reads) -> bool) {
        let mut asked = self.known.as_flattened().iter().fold(0, |all, bits| all | bits);
        while asked != 0 {
            let place = asked.trailing_zeros();
            asked &= asked - 1;
            if !holds(self.questions[place as usize].node.reads()) {
                self.known.as_flattened_mut().iter_mut().for_each(|bits| *bits &= !(1 << place));
            }
        }
    }

    pub fn turn(&mut self, quarters: usize) {
        self.known = self.known.map(|ways| std::array::from_fn(|way| ways[(way + quarters) % 4]));
    }
}

/// A condition with a known answer.
#[derive(Clone, Copy)]
struct Fact {
    /// Its signature as the agent faces, and as it would be written after each further quarter turn clockwise.
    signatures: [u64; 4],
    /// The same for conditions that differ only by a turn.
    shape: u64,
    answer: bool,
}

/// What follows from no and from yes to a sense. The first of each is the sense's own answer.
fn consequences(sense: Sense) -> Rc<[Vec<Fact>; 2]> {
    thread_local! {
        static KNOWN: RefCell<FxHashMap<Sense, Rc<[Vec<Fact>; 2]>>> = RefCell::default();
    }
    let of_answer = |answer| {
        let mut facts = Vec::new();
        add(sense.condition(), answer, &mut facts);
        facts
    };
    KNOWN.with_borrow_mut(|known| known.entry(sense).or_insert_with(|| Rc::new([false, true].map(of_answer))).clone())
}

fn add(condition: &Condition, answer: bool, facts: &mut Vec<Fact>) {
    match (condition, answer) {
        _ if facts.len() == MOST_CONSEQUENCES => {}
        (Condition::Not(inner), _) => add(inner, !answer, facts),
        (Condition::Sense(sense), _) => add(sense.condition(), answer, facts),
        _ => {
            let after = |turns| condition.signature(&|offset| offset.after_right_turns(turns));
            let signatures = [0, 1, 2, 3].map(after);
            facts.push(Fact { signatures, shape: signatures.into_iter().fold(0, u64::wrapping_add), answer });
            if let (Condition::And(parts), true) | (Condition::Or(parts), false) = (condition, answer) {
                for part in parts {
                    add(part, answer, facts);
                }
            }
        }
    }
}
