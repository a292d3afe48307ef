//! Precomputing the parts of a circuit's senses that depend on the map alone.
//!
//! A test is made for the whole map at once, on flat arrays with a margin of wall that is as wide as a sense can
//! look. An offset is then just a shift of the array, and the compiler makes vector code of each loop.

use std::ops::Range;

use crate::limits::SENSE_REACH as MARGIN;
use crate::map::{Cell, Heading, Map, Movement};
use crate::program::{Combination, Condition, Number, Offset};

/// A part takes four bits of a word: its answer at each heading.
pub(super) const PARTS_PER_WORD: usize = 8;

pub(super) struct Planes<'a> {
    map: &'a Map,
    movement: Movement,
    cells: Vec<Cell>,
    stride: usize,
    /// From the map's first cell to its last.
    inside: Range<usize>,
}

impl<'a> Planes<'a> {
    pub fn new(map: &'a Map, movement: Movement) -> Self {
        let (width, stride) = (map.width(), map.width() + MARGIN);
        let first = (stride + 1) * MARGIN;
        let mut cells = vec![Cell::WALL; stride * (map.height() + 2 * MARGIN) + MARGIN];
        for (row, from) in
            cells[first..].chunks_mut(stride).zip(map.padded().chunks(map.stride()).skip(1).take(map.height()))
        {
            row[..width].copy_from_slice(&from[1..=width]);
        }
        Self { map, movement, cells, stride, inside: first..first + stride * (map.height() - 1) + width }
    }

    /// Writes the answers of a word's parts, for each of the map's padded cells.
    pub fn fill(&self, parts: &[Condition], words: &mut [i32]) {
        for (place, part) in parts.iter().enumerate() {
            for heading in Heading::ALL {
                let (answers, rows) = (self.answers(part, heading), words.chunks_mut(self.map.stride()).skip(1));
                for (answers, row) in answers.chunks(self.stride).zip(rows) {
                    for (word, &answer) in row[1..=self.map.width()].iter_mut().zip(answers) {
                        *word |= i32::from(answer) << (4 * place + heading as usize);
                    }
                }
            }
        }
    }

    fn answers(&self, condition: &Condition, heading: Heading) -> Vec<bool> {
        // An and is settled by any no, and an or by any yes.
        let joined = |settling: bool| {
            let mut all = vec![!settling; self.inside.len()];
            for part in condition.parts() {
                let pairs = all.iter_mut().zip(self.answers(part, heading));
                if settling {
                    pairs.for_each(|(all, part)| *all |= part);
                } else {
                    pairs.for_each(|(all, part)| *all &= part);
                }
            }
            all
        };
        match *condition {
            Condition::Wall(offset) => self.shifted(offset, heading).iter().map(|cell| !cell.is_open()).collect(),
            Condition::Blocked(step) => self.answers(&Condition::blocked_under(self.movement, step), heading),
            Condition::Kind(symbol, offset) => {
                self.shifted(offset, heading).iter().map(|cell| cell.is_of_kind(symbol)).collect()
            }
            Condition::Less(a, b) => {
                self.numbers(a, heading).into_iter().zip(self.numbers(b, heading)).map(|(a, b)| a < b).collect()
            }
            Condition::Not(ref inner) => self.answers(inner, heading).into_iter().map(|answer| !answer).collect(),
            Condition::And(_) | Condition::Sense(_) => joined(false),
            Condition::Or(_) => joined(true),
            Condition::Flag(_) | Condition::Route(..) | Condition::Sight(_) | Condition::Game(_) => {
                unreachable!("{condition:?} is not part of the map")
            }
        }
    }

    fn numbers(&self, number: Number, heading: Heading) -> Vec<i32> {
        match number {
            Number::Constant(value) => vec![value; self.inside.len()],
            Number::Penalty(offset) => self
                .shifted(offset, heading)
                .iter()
                .map(|cell| cell.penalty().map_or(Number::WALL, i32::from))
                .collect(),
            Number::Combined(combination, terms) => {
                let mut all = self.numbers(terms[0], heading);
                for &term in &terms[1..] {
                    let pairs = all.iter_mut().zip(self.numbers(term, heading));
                    match combination {
                        Combination::Sum => pairs.for_each(|(all, term)| *all = all.saturating_add(term)),
                        Combination::Min => pairs.for_each(|(all, term)| *all = term.min(*all)),
                    }
                }
                all
            }
            _ => unreachable!("{number:?} is not part of the map"),
        }
    }

    /// For each cell inside, the cell at this offset from it.
    fn shifted(&self, offset: Offset, heading: Heading) -> &[Cell] {
        let (dx, dy) = offset.delta(heading);
        let first = self.inside.start.wrapping_add_signed(dy as isize * self.stride as isize + dx as isize);
        &self.cells[first..][..self.inside.len()]
    }
}
