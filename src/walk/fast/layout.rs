//! How the fast evaluator gets the answer to each sense of a run.
//!
//! Most senses are a look-up on one of the kernel's groups. Any other is split in two. Its largest parts that
//! depend on the map alone are numbered here, and precomputed for every cell. A small circuit then puts those
//! together with the numbers that the kernel holds. The parts are numbered anew for each run, so there is no
//! ceiling on the senses that the language can have.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Gate, Observation, Operand};
use super::groups::{self, Lookup};
use super::planes::PARTS_PER_WORD;
use crate::error::Result;
use crate::limits;
use crate::map::{Case, Heading, Movement};
use crate::program::{Condition, Number, Offset, Program, Reads, Sense};

/// The bytes that the parts of users' senses may take on one set of maps.
const MOST_PART_BYTES: usize = 4 << 30;
/// The bytes of precomputed senses that a comparison holds at once, unless one map needs more.
const BYTES_AT_ONCE: usize = 16 << 20;

pub(super) enum Answer {
    Lookup(Lookup),
    /// A circuit, and the gate of it that has the answer.
    Circuit(Circuit, usize),
}

pub(crate) struct Layout {
    pub(super) answers: FxHashMap<Sense, Answer>,
    pub(super) movement: Movement,
    /// The conditions that are precomputed, beyond the kernel's groups. With diagonal steps, the first is whether
    /// the step ahead and to the right is blocked.
    pub(super) parts: Vec<Condition>,
    /// Each part's number, by its signature.
    numbers: FxHashMap<u64, usize>,
    /// If not, a move's price does not fit the kernel's groups.
    pub(super) has_usual_prices: bool,
    /// Whether a course must hold every cell's price.
    pub(super) needs_prices: bool,
}

impl Layout {
    pub fn new(senses: impl IntoIterator<Item = Sense>, has_usual_prices: bool, movement: Movement) -> Arc<Self> {
        let (answers, numbers) = Default::default();
        let needs_prices = !has_usual_prices || !movement.is_four();
        let mut layout = Self { answers, movement, parts: Vec::new(), numbers, has_usual_prices, needs_prices };
        if !movement.is_four() {
            layout.part(&Condition::Blocked(Offset { forward: 1, right: 1 }), &mut Circuit::default());
        }
        for sense in senses {
            if !layout.answers.contains_key(&sense) {
                let answer = layout.answer(sense.condition());
                layout.answers.insert(sense, answer);
            }
        }
        Arc::new(layout)
    }

    /// The layout for these programs on these cases.
    pub fn of<'a>(programs: impl IntoIterator<Item = &'a Program>, cases: &[Case], movement: Movement) -> Arc<Self> {
        let senses = programs.into_iter().flat_map(Program::nodes).filter_map(|node| node.sense());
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

    pub(super) fn words(&self) -> usize {
        self.parts.len().div_ceil(PARTS_PER_WORD)
    }

    fn answer(&mut self, condition: &Condition) -> Answer {
        groups::lookup(condition, self.has_usual_prices).map_or_else(
            || {
                let mut circuit = Circuit::default();
                let output = self.gate(condition, &mut circuit);
                Answer::Circuit(circuit, output)
            },
            Answer::Lookup,
        )
    }

    /// Adds the gates of a condition, and returns the last.
    fn gate(&mut self, condition: &Condition, circuit: &mut Circuit) -> usize {
        let is_fixed = |condition: &Condition| condition.reads().only(Reads::MAP);
        let gate = match condition {
            Condition::Flag(flag) => Gate::Flag(*flag),
            Condition::Less(a, b) if !is_fixed(condition) => {
                observed(*a, *b).unwrap_or_else(|| Gate::Less(self.operand(*a, circuit), self.operand(*b, circuit)))
            }
            Condition::Not(inner) if !is_fixed(condition) => Gate::Not(self.gate(inner, circuit)),
            Condition::Sense(sense) => return self.gate(sense.condition(), circuit),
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
        let number = *self.numbers.entry(condition.signature(&|offset| offset)).or_insert_with(|| {
            self.parts.push(condition.clone());
            self.parts.len() - 1
        });
        Gate::Part { word: circuit.add(Gate::Word(number / PARTS_PER_WORD)), place: number % PARTS_PER_WORD }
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

/// The gate for `a < b`, if the kernel makes that comparison by itself.
fn observed(a: Number, b: Number) -> Option<Gate> {
    let (observation, offset, first) = match (a, b) {
        (Number::Constant(0), Number::Toward(offset)) => (Observation::Nearer, offset, Offset { forward: 1, right: 0 }),
        (Number::Constant(0), Number::Visits(offset)) => {
            (Observation::CornerVisited, offset, Offset { forward: 1, right: 1 })
        }
        (Number::FewestVisits, Number::Visits(offset)) => {
            (Observation::CornerStale, offset, Offset { forward: 1, right: 1 })
        }
        _ => return None,
    };
    let quarters = Heading::ALL.into_iter().position(|turned| first.delta(turned) == offset.delta(Heading::East))?;
    Some(Gate::Observed(observation, quarters))
}
