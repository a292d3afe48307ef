//! How the answers to some senses bear on each other, as bits.
//!
//! Evolution simplifies millions of programs that ask the same few dozen senses. So each thread keeps its theory, and
//! compares a sense with the others only when it first meets it. What a theory says of two senses depends on those two
//! alone, so no result depends on the programs that a thread has met before.

use std::array::from_fn;
use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::consequences::Consequences;
use crate::program::{Condition, Flag, Program, Reads, Sense};

/// For no and for yes, the senses that have that answer, with a bit for each: as the agent faces, and after each
/// quarter turn clockwise.
pub(super) type Answers = [[u64; 4]; 2];

#[derive(Default)]
pub(in crate::program) struct Theory {
    has_standard_prices: bool,
    /// The bit of each sense. The first two are those that ask the flags, in the order of `Flag`.
    places: FxHashMap<Sense, usize>,
    senses: Vec<Sense>,
    /// For each sense, what a no and a yes imply.
    implied: Vec<[Answers; 2]>,
    /// The senses that read nothing but flags, and those that read each flag.
    pub(super) of_flags_alone: u64,
    pub(super) of_flag: [u64; 2],
    /// The senses that the game answers. Nothing says how a turn changes those.
    pub(super) of_game: u64,
    /// For each sense that it has ever had, those of a no and of a yes after each quarter turn clockwise.
    consequences: FxHashMap<Sense, [[Consequences; 4]; 2]>,
}

impl Theory {
    /// Lends out a theory of the program's senses, or of its first ones if there are more than bits for them.
    pub fn with<T>(program: &Program, work: impl FnOnce(&Self) -> T) -> T {
        thread_local! {
            static BY_PRICES: RefCell<[Theory; 2]> = RefCell::new([false, true].map(Theory::new));
        }
        BY_PRICES.with_borrow_mut(|theories| {
            let theory = &mut theories[usize::from(program.terrain().is_standard())];
            if !theory.admit_all(program) {
                theory.start_again();
                theory.admit_all(program);
            }
            work(theory)
        })
    }

    pub(super) fn place(&self, sense: Sense) -> Option<usize> {
        self.places.get(&sense).copied()
    }

    pub(super) fn implied(&self, place: usize, answer: bool) -> &Answers {
        &self.implied[place][usize::from(answer)]
    }

    fn new(has_standard_prices: bool) -> Self {
        let mut theory = Self { has_standard_prices, ..Self::default() };
        theory.start_again();
        theory
    }

    fn start_again(&mut self) {
        let consequences = std::mem::take(&mut self.consequences);
        *self = Self { has_standard_prices: self.has_standard_prices, consequences, ..Self::default() };
        for flag in Flag::ALL {
            let asks_it = |sense: &&Sense| *sense.condition() == Condition::Flag(flag);
            self.admit(*Sense::built_in().iter().find(asks_it).expect("each flag has a built-in sense"));
        }
    }

    /// Returns whether there was room for all of the program's senses.
    fn admit_all(&mut self, program: &Program) -> bool {
        for sense in program.senses() {
            if !self.places.contains_key(&sense) {
                if self.senses.len() == u64::BITS as usize {
                    return false;
                }
                self.admit(sense);
            }
        }
        true
    }

    fn admit(&mut self, sense: Sense) {
        let place = self.senses.len();
        self.places.insert(sense, place);
        self.senses.push(sense);
        self.implied.push(Default::default());
        self.of_flags_alone |= u64::from(sense.reads().only(Reads::FLAGS)) << place;
        self.of_game |= u64::from(sense.reads().any_of(Reads::GAME)) << place;
        for flag in Flag::ALL {
            self.of_flag[flag as usize] |= u64::from(sense.reads().any_of(Reads::flag(flag))) << place;
        }
        self.consequences.entry(sense).or_insert_with(|| {
            let turned: [Condition; 4] = from_fn(|quarters| sense.condition().turned(quarters));
            let of = |answer| turned.each_ref().map(|it| Consequences::of(it, answer, self.has_standard_prices));
            [false, true].map(of)
        });
        for other in 0..=place {
            self.compare(place, other);
        }
    }

    /// Where two answers contradict each other, each implies the opposite of the other.
    fn compare(&mut self, first: usize, second: usize) {
        let [of_first, of_second] = [first, second].map(|place| &self.consequences[&self.senses[place]]);
        for (a, b) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            for quarters in (0..4).filter(|&quarters| of_first[a][0].contradict(&of_second[b][quarters])) {
                self.implied[first][a][1 - b][quarters] |= 1 << second;
                self.implied[second][b][1 - a][(4 - quarters) % 4] |= 1 << first;
            }
        }
    }
}
