//! How the fast evaluator gets the answer to each sense of a run.
//!
//! Most senses are a look-up on one of the kernel's groups. Any other is split in two. Its largest parts that
//! depend on the map alone are numbered here, and precomputed for every cell. A small circuit then puts those
//! together with the numbers that the kernel holds. The parts are numbered anew for each run, so there is no
//! ceiling on the senses that the language can have.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::circuit::{Circuit, Gate, Operand};
use super::groups::{self, Lookup};
use super::observed;
use super::planes::PARTS_PER_WORD;
use crate::error::Result;
use crate::limits;
use crate::map::{Case, Heading, Movement};
use crate::program::{Condition, Number, Offset, Program, Reads, Sense};

/// The bytes that the precomputed parts may take on one set of maps.
const MOST_PART_BYTES: usize = 4 << 30;
/// The bytes of precomputed senses that a comparison holds at once, unless one map needs more.
const BYTES_AT_ONCE: usize = 16 << 20;

pub(super) enum Answer {
    Lookup(Lookup),
    /// The gate `output` has the answer after so many quarter turns clockwise. Senses that differ only by a turn, such
    /// as those ahead, left and right, therefore share their gates.
    Circuit {
        circuit: Circuit,
        output: usize,
        quarters: usize,
    },
}

pub(crate) struct Layout {
    pub(super) answers: FxHashMap<Sense, Answer>,
    pub(super) movement: Movement,
    /// The conditions that are precomputed, beyond the kernel's groups. With diagonal steps, the first is whether
    /// the step ahead and to the right is blocked.
    pub(super) parts: Vec<Condition>,
    /// Each part's number, by its signature.
    numbers: FxHashMap<u64, usize>,
    /// The signatures of the conditions that have gates of their own.
    built: FxHashSet<u64>,
    /// If not, a move's price does not fit the kernel's groups.
    pub(super) has_usual_prices: bool,
    /// Whether a course must hold every cell's price.
    pub(super) needs_prices: bool,
}

impl Layout {
    pub fn new(senses: impl IntoIterator<Item = Sense>, has_usual_prices: bool, movement: Movement) -> Arc<Self> {
        let (answers, numbers, built) = Default::default();
        let needs_prices = !has_usual_prices || movement.has_diagonals();
        let mut layout = Self { answers, movement, parts: Vec::new(), numbers, built, has_usual_prices, needs_prices };
        if movement.has_diagonals() {
            layout.gate(&Condition::Blocked(Offset { forward: 1, right: 1 }), &mut Circuit::default());
        }
        for sense in senses.into_iter().filter(|sense| !sense.reads().any_of(Reads::BEYOND_KERNEL)) {
            if !layout.answers.contains_key(&sense) {
                let answer = layout.answer(sense.condition());
                layout.answers.insert(sense, answer);
            }
        }
        Arc::new(layout)
    }

    /// The layout for these programs on these cases.
    pub fn of<'a>(programs: impl IntoIterator<Item = &'a Program>, cases: &[Case], movement: Movement) -> Arc<Self> {
        let senses = programs.into_iter().flat_map(Program::senses);
        Self::new(senses, cases.iter().all(|case| case.map.has_usual_prices()), movement)
    }

    /// Runs of cases whose maps are few enough to make one course.
    pub fn parts_of<'a>(&self, cases: &'a [Case]) -> Result<impl Iterator<Item = &'a [Case]> + use<'a>> {
        self.check(cases.iter().map(|case| case.map.padded().len()).max().unwrap_or(0))?;
        let bytes_per_cell = 8 + 4 * (self.words() + usize::from(self.needs_prices));
        let mut cells = 0;
        Ok(cases.chunk_by(move |last, next| {
            cells += if Arc::ptr_eq(&last.map, &next.map) { 0 } else { next.map.padded().len() };
            let fits = cells <= BYTES_AT_ONCE / bytes_per_cell;
            cells = if fits { cells } else { 0 };
            fits
        }))
    }

    /// Refuses maps of this many cells if the parts would not fit in memory.
    pub fn check(&self, cells: usize) -> Result<()> {
        limits::check("the bytes that the senses need for these maps", 4 * self.words() * cells, 0..=MOST_PART_BYTES)
            .map_err(|error| error.with_help("use fewer senses of your own, or smaller maps"))
    }

    fn words(&self) -> usize {
        self.parts.len().div_ceil(PARTS_PER_WORD)
    }

    fn answer(&mut self, condition: &Condition) -> Answer {
        if let Some(lookup) = groups::lookup(condition, self.has_usual_prices) {
            return Answer::Lookup(lookup);
        }
        let mut circuit = Circuit::default();
        let (output, quarters) = self.unturned_gate(condition, &mut circuit);
        Answer::Circuit { circuit, output, quarters }
    }

    /// Adds the gates of a condition, and returns the last.
    fn gate(&mut self, condition: &Condition, circuit: &mut Circuit) -> usize {
        let (gate, quarters) = self.unturned_gate(condition, circuit);
        circuit.turned(gate, quarters)
    }

    /// Adds the gates of the first condition of the run that differs from this one only by a turn. Returns the last of
    /// them, and that turn.
    fn unturned_gate(&mut self, condition: &Condition, circuit: &mut Circuit) -> (usize, usize) {
        if let Some((gate, quarters)) = observed::gate(condition) {
            return (circuit.add(gate), quarters);
        } else if let Condition::Sense(sense) = condition {
            return self.unturned_gate(sense.condition(), circuit);
        }
        let signature = |quarters| condition.moved_signature(&|offset| offset.after_right_turns(quarters));
        let quarters = (0..4).find(|&quarters| self.built.contains(&signature(quarters))).unwrap_or(0);
        self.built.insert(signature(quarters));
        let first = if quarters == 0 { condition } else { &condition.turned(4 - quarters) };
        (self.new_gate(first, circuit), quarters)
    }

    fn new_gate(&mut self, condition: &Condition, circuit: &mut Circuit) -> usize {
        let is_fixed = |condition: &Condition| condition.reads().only(Reads::MAP);
        let gate = match condition {
            Condition::Flag(flag) => Gate::Flag(*flag),
            &Condition::Less(a @ Number::Combined(..), b) | &Condition::Less(a, b @ Number::Combined(..))
                if !is_fixed(condition) =>
            {
                let answers = Heading::ALL.map(|heading| {
                    let [a, b] = [a, b].map(|number| self.number(number, heading, circuit));
                    circuit.add(Gate::LessAt(a, b, heading))
                });
                return answers[1..].iter().fold(answers[0], |all, &answer| circuit.add(Gate::Or(all, answer)));
            }
            Condition::Less(a, b) if !is_fixed(condition) => {
                Gate::Less(self.operand(*a, circuit), self.operand(*b, circuit))
            }
            Condition::Not(inner) if !is_fixed(condition) => Gate::Not(self.gate(inner, circuit)),
            Condition::And(parts) | Condition::Or(parts) if !is_fixed(condition) => {
                let is_and = matches!(condition, Condition::And(_));
                let (mut fixed, changing): (Vec<_>, Vec<_>) = parts.iter().cloned().partition(is_fixed);
                if fixed.len() > 1 {
                    fixed = vec![if is_and { Condition::And(fixed) } else { Condition::Or(fixed) }];
                }
                let inputs: Vec<usize> = fixed.iter().chain(&changing).map(|part| self.gate(part, circuit)).collect();
                let join = |a, b| circuit.add(if is_and { Gate::And(a, b) } else { Gate::Or(a, b) });
                return inputs.into_iter().reduce(join).expect("an and or an or has parts");
            }
            _ => self.part(condition, circuit),
        };
        circuit.add(gate)
    }

    fn part(&mut self, condition: &Condition, circuit: &mut Circuit) -> Gate {
        let number = *self.numbers.entry(condition.signature()).or_insert_with(|| {
            self.parts.push(condition.clone());
            self.parts.len() - 1
        });
        let word = Some(number / PARTS_PER_WORD).filter(|&word| word > 0).map(|word| circuit.add(Gate::Word(word)));
        Gate::Part { word, place: number % PARTS_PER_WORD }
    }

    /// Adds the gates of a number at one heading, and returns the last.
    fn number(&mut self, number: Number, heading: Heading, circuit: &mut Circuit) -> usize {
        let Number::Combined(combination, terms) = number else {
            let operand = self.operand(number, circuit);
            return circuit.add(Gate::Number(operand, heading));
        };
        let terms: Vec<usize> = terms.iter().map(|&term| self.number(term, heading, circuit)).collect();
        terms[1..].iter().fold(terms[0], |all, &term| circuit.add(Gate::Combined(combination, all, term)))
    }

    fn operand(&mut self, number: Number, circuit: &mut Circuit) -> Operand {
        let distant = |offset: Offset| offset.forward.abs() + offset.right.abs() > 1;
        self.needs_prices |= matches!(number, Number::Penalty(_));
        let wall = match number {
            Number::Penalty(offset) => Some(offset),
            Number::Visits(offset) if distant(offset) => Some(offset),
            _ => None,
        };
        Operand { number, wall: wall.map(|offset| self.gate(&Condition::Wall(offset), circuit)) }
    }
}
