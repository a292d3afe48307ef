//! The senses that no one group of the kernel decides, as a list of gates.
//!
//! The gates run once a move. An agent may then turn and write flags before it moves again, so a gate's value is
//! a truth table: bit `heading + 4 × flags` is its answer in that state. And, or and not are then one
//! instruction each, for every lane and every state at once.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

use rustc_hash::FxHashMap;

use super::groups::{at_all_headings, goal, sight};
use super::lanes::{Lanes, Stored};
use super::observed::Observation;
use crate::map::Heading;
use crate::program::{Combination, Condition, Flag, Number, Offset, Reads};


/// Its inputs are earlier gates, by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    /// One of the cell's precomputed words. Its value is no truth table.
    Word(usize),
    Part {
        word: usize,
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

/// What the gates read of the walks.
pub(super) struct Inputs<'a, V> {
    pub words: &'a [Vec<i32>],
    /// The cell's first word, which the kernel has read already.
    pub first_word: V,
    /// The kernel's words for the goal and the trail, and one like the trail's for the diagonal neighbours.
    pub goal: V,
    pub neighbours: V,
    pub corners: V,
    pub prices: &'a [i32],
    pub visits: &'a [i32],
    pub cell: V,
    pub stride: V,
    /// From the agent to the goal.
    pub dx: V,
    pub dy: V,
    pub record: V,
    /// The cell's place in `visits`, and the count that stands for no visit.
    pub trail: V,
    pub unvisited: V,
    /// The counts of the four neighbours, from the east, and the fewest of the open ones.
    pub counts: [V; 4],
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
                Gate::Part { word, place } => Gate::Part { word: here[word], place },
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
    pub fn run<V: Lanes>(&self, inputs: &Inputs<'_, V>, values: &mut [Stored]) {
        for (number, &gate) in self.gates.iter().enumerate() {
            let value = match gate {
                Gate::Word(0) => inputs.first_word,
                Gate::Word(word) => V::gather(&inputs.words[word], inputs.cell),
                Gate::Observed(seen, quarters) => self.for_all_flags(inputs.observed(seen, quarters as i32)),
                Gate::Part { word, place } => self.for_all_flags(values[word].get::<V>().shr(4 * place as i32)),
                Gate::Fresher(quarters) => {
                    let mut answers = V::splat(0);
                    for heading in 0..4 {
                        let is_fresher = inputs.counts[heading].greater(inputs.counts[(heading + quarters) % 4]);
                        answers = answers.with(is_fresher, 0x1111 << heading);
                    }
                    answers
                }
                Gate::Less(a, b) => {
                    let mut answers = V::splat(0);
                    for heading in Heading::ALL {
                        let is_less = inputs.number(b, heading, values).greater(inputs.number(a, heading, values));
                        answers = answers.with(is_less, 1 << heading as i32);
                    }
                    self.for_all_flags(answers)
                }
                Gate::Number(operand, heading) => inputs.number(operand, heading, values),
                Gate::Combined(Combination::Min, a, b) => values[a].get::<V>().min(values[b].get::<V>()),
                Gate::Combined(Combination::Sum, a, b) => {
                    let (a, b) = (values[a].get::<V>(), values[b].get::<V>());
                    a.min(V::splat(Number::WALL).sub(b)).add(b)
                }
                Gate::LessAt(a, b, heading) => {
                    V::splat(0).with(values[b].get::<V>().greater(values[a].get::<V>()), 0x1111 << heading as i32)
                }
                Gate::Turned(input, quarters) => {
                    let (answers, stay) = (values[input].get::<V>(), V::splat(0x1111 * (15 >> quarters)));
                    answers.shr(quarters as i32).and(stay).or(answers.shl(4 - quarters as i32).and_not(stay))
                }
                Gate::Flag(flag) => V::splat([0xf0f0, 0xff00][flag as usize]),
                Gate::Not(input) => V::splat(-1).and_not(values[input].get::<V>()),
                Gate::And(a, b) => values[a].get::<V>().and(values[b].get::<V>()),
                Gate::Or(a, b) => values[a].get::<V>().or(values[b].get::<V>()),
            };
            values[number].set(value);
        }
    }

    /// The truth table of four answers, one for each heading, that the flags do not change.
    #[inline(always)]
    fn for_all_flags<V: Lanes>(&self, answers: V) -> V {
        if self.reads_flags { answers.and(V::splat(15)).mul(V::splat(0x1111)) } else { answers }
    }
}

impl<V: Lanes> Inputs<'_, V> {
    /// A test's answers at the four headings, in the low bits.
    #[inline(always)]
    fn observed(&self, observation: Observation, quarters: i32) -> V {
        let ahead = self.goal.shr(goal::AHEAD.into());
        let in_each_byte = match observation {
            Observation::Toward => return self.goal.shr(8 * quarters),
            Observation::Visited => return self.neighbours.shr(8 * quarters),
            Observation::Freshest => return self.neighbours.shr(8 * quarters + 4),
            Observation::CornerVisited => return self.corners.shr(8 * quarters),
            Observation::CornerStale => return self.corners.shr(8 * quarters + 4),
            Observation::MostlyToward => ahead.and_not(self.goal.shr(goal::ASIDE.into())),
            Observation::NewRecord => {
                ahead.and(self.goal.shr(goal::AT_RECORD.into())).and(self.goal.shr(sight::OPEN.into()))
            }
        };
        // The product has the four bits side by side in its top byte, twice over.
        in_each_byte.and(V::splat(at_all_headings(0))).mul(V::splat(0x1122_4488)).shr(24 + quarters)
    }

    #[inline(always)]
    fn number(&self, Operand { number, wall }: Operand, heading: Heading, values: &[Stored]) -> V {
        let is_wall = match wall {
            Some(gate) => values[gate].get::<V>(),
            None => V::splat(0),
        }
        .any_of(1 << heading as i32);
        match number {
            Number::Constant(value) => V::splat(value),
            Number::Penalty(offset) => {
                let price =
                    V::gather(self.prices, V::select(is_wall, self.cell, self.shifted(self.cell, offset, heading)));
                V::select(is_wall, V::splat(Number::WALL), price.sub(V::splat(1)))
            }
            Number::Visits(offset) => match offset.delta(heading) {
                (1, 0) => self.counts[0],
                (0, 1) => self.counts[1],
                (-1, 0) => self.counts[2],
                (0, -1) => self.counts[3],
                _ => {
                    let place = V::select(is_wall, self.trail, self.shifted(self.trail, offset, heading));
                    V::select(is_wall, self.unvisited, V::gather(self.visits, place).max(self.unvisited))
                }
            }
            .sub(self.unvisited),
            Number::FewestVisits => {
                V::select(self.fewest.equal(V::splat(Number::WALL)), self.fewest, self.fewest.sub(self.unvisited))
            }
            Number::Distance(offset) => {
                let (dx, dy) = offset.delta(heading);
                self.dx.sub(V::splat(dx)).abs().add(self.dy.sub(V::splat(dy)).abs())
            }
            Number::Toward(offset) => {
                let (dx, dy) = offset.delta(heading);
                self.dx.mul(V::splat(dx)).add(self.dy.mul(V::splat(dy)))
            }
            Number::Record => self.record,
            Number::Combined(..) => unreachable!("a combination has gates of its own"),
        }
    }

    #[inline(always)]
    fn shifted(&self, index: V, offset: Offset, heading: Heading) -> V {
        let (dx, dy) = offset.delta(heading);
        index.add(self.stride.mul(V::splat(dy))).add(V::splat(dx))
    }
}
