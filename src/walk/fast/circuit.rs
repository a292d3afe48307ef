//! The senses that no one group of the kernel decides, as a list of gates.
//!
//! The gates run once a move. An agent may then turn and write flags before it moves again, so a gate's value is
//! a truth table: bit `heading + 4 × flags` is its answer in that state. And, or and not are then one
//! instruction each, for every lane and every state at once.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

use rustc_hash::FxHashMap;

use super::lanes::{Lanes, MOST_LANES, Stored, Vector, Wide};
use super::senses::{Senses, four_bits};
use super::walks::Vectors;
use crate::map::Heading;
use crate::program::{Combination, Condition, Flag, Number, Offset, Reads};

/// Its inputs are earlier gates, by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Gate {
    /// One of the cell's precomputed words, but not the first. Its value is no truth table.
    Word(usize),
    /// A part of the word that a gate has, or else of the first word.
    Part {
        word: Option<usize>,
        place: usize,
    },
    /// One of the kernel's tests, after so many quarter turns clockwise.
    Observed(Observation, usize),
    /// The neighbour so many quarters clockwise has fewer visits than the one ahead.
    Fresher(usize),
    Less(Operand, Operand),
    /// A number at one heading, and two such put together. These values are no truth tables.
    Number(Operand, Heading),
    Combined(Combination, usize, usize),
    /// Whether one such number is less than another, at that heading alone.
    LessAt(usize, usize, Heading),
    /// The answers after so many quarter turns clockwise.
    Turned(usize, usize),
    Flag(Flag),
    Not(usize),
    And(usize, usize),
    Or(usize, usize),
}

/// A test whose answers follow from what the kernel has observed already.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Observation {
    Toward,
    MostlyToward,
    NewRecord,
    Visited,
    Freshest,
    CornerVisited,
    CornerStale,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Operand {
    pub number: Number,
    /// For a number that is read from another cell: the gate that says whether that cell is a wall. It may
    /// then be off the map, and must not be read.
    pub wall: Option<usize>,
}

#[derive(Default)]
pub(super) struct Circuit {
    gates: Vec<Gate>,
    numbers: FxHashMap<Gate, usize>,
    /// If not, only the low four bits of each value are worked out.
    pub reads_flags: bool,
    pub reads_corners: bool,
    /// Whether a `Less` gate may change its answer whenever a count of visits does.
    pub compares_counts: bool,
}

/// Each gate's value in every lane: its truth table, or its number.
pub(super) struct Gates<'a> {
    pub answers: &'a mut [Stored],
    pub numbers: &'a mut [[i32; MOST_LANES]],
}

/// What the gates read of the walks.
pub(super) struct Inputs<'a, V: Lanes> {
    pub words: &'a [Vec<i32>],
    /// The cell's first word, which the kernel has read already.
    pub first_word: V::Wide,
    pub prices: &'a [i32],
    pub visits: &'a [i32],
    pub walks: &'a Vectors<V>,
    pub senses: Senses<V>,
    /// The visits to the four neighbours from the east, to the four corners from the south-east, and the fewest to an
    /// open neighbour.
    pub counts: [V; 4],
    pub corners: [V; 4],
    pub fewest: V,
}

impl Circuit {
    pub fn len(&self) -> usize {
        self.gates.len()
    }

    /// Returns the gate's number. A gate that is there already is not added again.
    pub fn add(&mut self, gate: Gate) -> usize {
        self.reads_flags |= matches!(gate, Gate::Flag(_));
        self.reads_corners |= matches!(gate, Gate::Observed(Observation::CornerVisited | Observation::CornerStale, _));
        self.compares_counts |= match gate {
            Gate::Less(a, b) => Condition::Less(a.number, b.number).reads().any_of(Reads::COUNTS),
            Gate::Fresher(_) => true,
            Gate::Number(operand, _) => operand.number.reads().any_of(Reads::TRAIL),
            _ => false,
        };
        *self.numbers.entry(gate).or_insert_with(|| {
            self.gates.push(gate);
            self.gates.len() - 1
        })
    }

    /// The number of a gate's answers after so many quarter turns clockwise.
    pub fn turned(&mut self, gate: usize, quarters: usize) -> usize {
        if quarters == 0 { gate } else { self.add(Gate::Turned(gate, quarters)) }
    }

    /// Adds another circuit's gates, and returns the number here of its gate `output`.
    pub fn include(&mut self, other: &Self, output: usize) -> usize {
        let mut here: Vec<usize> = Vec::with_capacity(other.len());
        for &gate in &other.gates {
            let operand = |operand: Operand| Operand { wall: operand.wall.map(|wall| here[wall]), ..operand };
            let gate = match gate {
                Gate::Word(_) | Gate::Observed(..) | Gate::Fresher(_) | Gate::Flag(_) => gate,
                Gate::Part { word, place } => Gate::Part { word: word.map(|word| here[word]), place },
                Gate::Less(a, b) => Gate::Less(operand(a), operand(b)),
                Gate::Number(number, heading) => Gate::Number(operand(number), heading),
                Gate::Combined(combination, a, b) => Gate::Combined(combination, here[a], here[b]),
                Gate::LessAt(a, b, heading) => Gate::LessAt(here[a], here[b], heading),
                Gate::Turned(input, quarters) => Gate::Turned(here[input], quarters),
                Gate::Not(input) => Gate::Not(here[input]),
                Gate::And(a, b) => Gate::And(here[a], here[b]),
                Gate::Or(a, b) => Gate::Or(here[a], here[b]),
            };
            here.push(self.add(gate));
        }
        here[output]
    }

    #[inline(always)]
    pub fn run<V: Lanes>(&self, inputs: &Inputs<'_, V>, Gates { answers, numbers }: &mut Gates<'_>) {
        let answers = &mut answers[..self.gates.len()];
        for (place, gate) in self.gates.iter().enumerate() {
            let value: V = match *gate {
                Gate::Word(..) | Gate::Number(..) | Gate::Combined(..) => {
                    inputs.number_gate(gate, answers, numbers).store(&mut numbers[place]);
                    continue;
                }
                Gate::Observed(seen, 0) => self.for_all_flags(inputs.observed(seen)),
                Gate::Observed(seen, quarters) => self.for_all_flags(turned(inputs.observed(seen), quarters)),
                Gate::Part { word, place } => {
                    let word = if let Some(word) = word { Wide::load(&numbers[word]) } else { inputs.first_word };
                    self.for_all_flags(V::narrow(word.shr(4 * place as i32).only(15)))
                }
                Gate::Fresher(quarters) => {
                    let mut fresher = inputs.counts;
                    for (heading, fresher) in fresher.iter_mut().enumerate() {
                        *fresher = fresher.greater(inputs.counts[(heading + quarters) % 4]);
                    }
                    self.for_all_flags(four_bits(fresher))
                }
                Gate::Less(a, b) => {
                    let mut less = V::splat(0);
                    for heading in Heading::ALL {
                        let is_less = inputs.number(b, heading, answers).greater(inputs.number(a, heading, answers));
                        less = less.with(V::narrow(is_less), 0x1111 << heading as i32);
                    }
                    less
                }
                Gate::LessAt(a, b, heading) => V::narrow(V::Wide::load(&numbers[b]).greater(Wide::load(&numbers[a])))
                    .only(0x1111 << heading as i32),
                Gate::Turned(input, quarters) => turned(answers[input].get(), quarters),
                Gate::Flag(flag) => V::splat([0xf0f0, 0xff00][flag as usize]),
                Gate::Not(input) => V::splat(-1).and_not(answers[input].get()),
                Gate::And(a, b) => answers[a].get::<V>().and(answers[b].get()),
                Gate::Or(a, b) => answers[a].get::<V>().or(answers[b].get()),
            };
            answers[place].set(value);
        }
    }

    /// The truth table of four answers, one for each heading, that the flags do not change.
    #[inline(always)]
    fn for_all_flags<V: Lanes>(&self, answers: V) -> V {
        if self.reads_flags { answers.only(15).mul(V::splat(0x1111)) } else { answers }
    }
}

/// A truth table after so many quarter turns clockwise.
#[inline(always)]
fn turned<V: Lanes>(answers: V, quarters: usize) -> V {
    let stay = V::splat(0x1111 * (15 >> quarters));
    answers.shr(quarters as i32).and(stay).or(answers.shl(4 - quarters as i32).and_not(stay))
}

impl<V: Lanes> Inputs<'_, V> {
    /// A test's answers at the four headings.
    #[inline(always)]
    fn observed(&self, observation: Observation) -> V {
        let Senses { toward, aside, at_record, visited, freshest, .. } = self.senses;
        let ([a, b, c, d], least) = match observation {
            Observation::Toward => return toward,
            Observation::MostlyToward => return toward.and_not(aside),
            Observation::NewRecord => return toward.and(at_record).and_not(four_bits(self.senses.walls())),
            Observation::Visited => return visited,
            Observation::Freshest => return freshest,
            Observation::CornerVisited => (self.corners, V::splat(0)),
            Observation::CornerStale => (self.corners, self.fewest),
        };
        four_bits([a.greater(least), b.greater(least), c.greater(least), d.greater(least)])
    }

    /// The value of a gate that is no truth table.
    #[inline(always)]
    fn number_gate(&self, gate: &Gate, answers: &[Stored], numbers: &[[i32; MOST_LANES]]) -> V::Wide {
        match *gate {
            Gate::Word(word) => Wide::gather(&self.words[word], self.walks.cell),
            Gate::Number(operand, heading) => self.number(operand, heading, answers),
            Gate::Combined(combination, a, b) => {
                let (a, b) = (V::Wide::load(&numbers[a]), V::Wide::load(&numbers[b]));
                match combination {
                    Combination::Min => a.min(b),
                    Combination::Sum => a.min(V::Wide::splat(Number::WALL).sub(b)).add(b),
                }
            }
            _ => unreachable!("the gate is a truth table"),
        }
    }

    #[inline(always)]
    fn number(&self, Operand { number, wall }: Operand, heading: Heading, answers: &[Stored]) -> V::Wide {
        let (w, highest) = (self.walks, V::Wide::splat(Number::WALL));
        let is_wall = match wall {
            Some(gate) => answers[gate].get::<V>().any_of(1 << heading as i32).widen(),
            None => Vector::splat(0),
        };
        match number {
            Number::Constant(value) => Vector::splat(value),
            Number::Penalty(offset) => {
                let price = V::Wide::gather(self.prices, w.cell.add(self.step(offset, heading).and_not(is_wall)));
                Vector::select(is_wall, highest, price.sub(Vector::splat(1)))
            }
            Number::Visits(offset) => match offset.delta(heading) {
                (1, 0) => self.counts[0].widen(),
                (0, 1) => self.counts[1].widen(),
                (-1, 0) => self.counts[2].widen(),
                (0, -1) => self.counts[3].widen(),
                _ => {
                    let place = w.cell.add(w.trail_offset).add(self.step(offset, heading).and_not(is_wall));
                    V::Wide::gather(self.visits, place).max(w.unvisited).sub(w.unvisited).and_not(is_wall)
                }
            },
            Number::FewestVisits => self.fewest.widen().with(self.fewest.equal(V::splat(V::MAX)).widen(), Number::WALL),
            Number::Distance(offset) => {
                let (dx, dy) = offset.delta(heading);
                w.dx.sub(V::splat(dx)).abs().add(w.dy.sub(V::splat(dy)).abs()).widen()
            }
            Number::Toward(offset) => {
                let (dx, dy) = offset.delta(heading);
                w.dx.widen().mul(Vector::splat(dx)).add(w.dy.widen().mul(Vector::splat(dy)))
            }
            Number::Record => w.record.widen(),
            Number::Combined(..) => unreachable!("a combination has gates of its own"),
        }
    }

    /// From a cell's number to that of the cell at an offset.
    #[inline(always)]
    fn step(&self, offset: Offset, heading: Heading) -> V::Wide {
        let (dx, dy) = offset.delta(heading);
        self.walks.stride.widen().mul(Vector::splat(dy)).add(Vector::splat(dx))
    }
}
