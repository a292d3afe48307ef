//! What the kernel observes by itself: seven groups of five bits.
//!
//! The first three groups depend on the map alone, and are worked out beforehand as 16 bits for each cell and
//! heading. The kernel works out the rest as it goes. Each group is described by the tests that its value
//! decides. A sense whose definition is decided by the tests of one group then costs nothing more than a look-up
//! on that group's value, whether it is built in or a user's.

use std::sync::LazyLock;

use crate::map::{Cell, Map};
use crate::program::{Condition, senses_of};

pub(super) const GROUPS: usize = 7;
/// The group whose answers compare counts of visits.
pub(super) const FRESHEST: usize = 6;

/// Group 0: the distance to a wall ahead (three bits) and to water (two), each counted down from the
/// furthest that can be seen, so that 0 is none in sight.
const WALL_NEXT: u16 = 5;
const WATER_NEXT: u16 = 3 << 3;
/// Group 1: the price of the cell ahead (four bits), with 0 for a wall, 10 for any dearer and 11 for an enemy at
/// its usual price; and whether it is steeper.
pub(super) const PRICE_AHEAD: i32 = 5;
const ENEMY: u16 = 11;

/// A group, and a bit for each of its 32 values: set where a sense's answer is yes.
#[derive(Clone, Copy)]
pub(super) struct Lookup {
    pub group: usize,
    pub yes: u32,
}

/// The values of a group under which a condition is known to hold, and known not to.
#[derive(Clone, Copy, Default)]
struct Known {
    yes: u32,
    no: u32,
}

impl Known {
    fn of(answer: impl Fn(u16) -> Option<bool>) -> Self {
        let values = |wanted| (0..32).filter(|&value| answer(value) == Some(wanted)).map(|value| 1 << value).sum();
        Self { yes: values(true), no: values(false) }
    }
}

/// A group, and the tests that it decides, by their signatures.
struct Observations(usize, Vec<(u64, Known)>);

impl Observations {
    fn new(group: usize, tests: impl IntoIterator<Item = (String, Known)>) -> Self {
        let signature = |test: String| senses_of(&format!("(sense it {test})"))[0].signature();
        Self(group, tests.into_iter().map(|(test, known)| (signature(test), known)).collect())
    }

    /// Three-valued logic, for all 32 values at once.
    fn decide(&self, condition: &Condition) -> Known {
        let (signature, parts) =
            (condition.signature(&|offset| offset), condition.parts().iter().map(|part| self.decide(part)));
        let both = |a: Known, b: Known| Known { yes: a.yes & b.yes, no: a.no | b.no };
        let not = |known: Known| Known { yes: known.no, no: known.yes };
        match (self.1.iter().find(|test| test.0 == signature), condition) {
            (Some(&(_, known)), _) => known,
            (None, Condition::Not(_)) => parts.map(not).next().unwrap_or_default(),
            (None, Condition::Or(_)) => parts.map(not).reduce(both).map(not).unwrap_or_default(),
            (None, _) => parts.reduce(both).unwrap_or_default(),
        }
    }
}

fn observations(has_usual_prices: bool) -> Vec<Observations> {
    let test = |test: &str, yes: &dyn Fn(u16) -> bool| (test.to_owned(), Known::of(|value| Some(yes(value))));
    // Tests that have a bit each, from `first` up.
    let bits = |first: u16, tests: &[&str]| {
        tests.iter().zip(first..).map(|(name, bit)| test(name, &|value| value >> bit & 1 == 1)).collect::<Vec<_>>()
    };
    let (to_wall, to_water) = (|value: u16| 6 - (value & 7).min(WALL_NEXT), |value: u16| 4 - (value >> 3));
    let wall =
        |far| (format!("(wall {far} 0)"), Known::of(|value| (far <= to_wall(value)).then_some(far == to_wall(value))));
    let water = |far| {
        let is_in_sight = |value| far <= to_water(value).min(to_wall(value));
        (format!("(water {far} 0)"), Known::of(|value| is_in_sight(value).then_some(far == to_water(value))))
    };
    let penalty = |value: u16| (value & 15).min(10).checked_sub(1).unwrap_or(u16::MAX);
    let mut ahead = bits(4, &["(and (not (wall 1 0)) (< (penalty 0 0) (penalty 1 0)))"]);
    ahead.push(test("(wall 1 0)", &|value| penalty(value) == u16::MAX));
    ahead.extend(has_usual_prices.then(|| test("(enemy 1 0)", &|value| value & 15 == ENEMY)));
    for low in 0..9 {
        ahead.push(test(&format!("(< {low} (penalty 1 0))"), &|value| penalty(value) > low));
        ahead.push(test(&format!("(< (penalty 1 0) {})", low + 1), &|value| penalty(value) <= low));
    }
    let cheaper = ["0 -1", "0 1"].map(|side| format!("(< (penalty {side}) (penalty 1 0))"));
    let toward = ["1 0", "0 1", "-1 0", "0 -1"].map(|way| format!("(< 0 (toward {way}))"));
    let mostly = "(and (not (< (toward 1 1) 0)) (not (< (toward 1 -1) 0)))";
    let goal = bits(0, &[&toward[0], &toward[1], &toward[2], &toward[3], mostly]);
    let around = ["0 -1", "1 0", "0 1", "-1 0"];
    let visited = around.map(|cell| format!("(< 0 (visits {cell}))"));
    // Other ways to write the same tests.
    let nearer = ["1 0", "0 1", "-1 0", "0 -1"].map(|cell| format!("(< (distance {cell}) (distance 0 0))"));
    let unvisited =
        (0..).zip(around).map(|(bit, cell)| test(&format!("(< (visits {cell}) 1)"), &|value| value >> bit & 1 == 0));
    let freshest = around.map(|cell| format!("(and (not (wall {cell})) (not (< fewestVisits (visits {cell}))))"));
    vec![
        Observations::new(0, (1..=5).map(wall).chain((1..=3).map(water))),
        Observations::new(1, ahead),
        Observations::new(
            2,
            bits(0, &["(< (penalty 1 0) (penalty 0 0))", "(wall 0 -1)", "(wall 0 1)", &cheaper[0], &cheaper[1]]),
        ),
        Observations::new(3, [goal, bits(0, &nearer.each_ref().map(String::as_str))].concat()),
        // AVX2 looks the record and the flags up apart, so no sense may need both halves of this group.
        Observations::new(
            4,
            bits(0, &["(and (< (distance 1 0) record) (not (wall 1 0)))", "(not (< record (distance 0 0)))"]),
        ),
        Observations::new(4, bits(2, &["(flag A)", "(flag B)"])),
        Observations::new(5, bits(0, &visited.each_ref().map(String::as_str)).into_iter().chain(unvisited)),
        Observations::new(FRESHEST, bits(0, &freshest.each_ref().map(String::as_str))),
    ]
}

/// The look-up that answers a condition, if one group decides it.
pub(super) fn lookup(condition: &Condition, has_usual_prices: bool) -> Option<Lookup> {
    static UNDER_USUAL_PRICES: LazyLock<Vec<Observations>> = LazyLock::new(|| observations(true));
    static UNDER_ANY_PRICES: LazyLock<Vec<Observations>> = LazyLock::new(|| observations(false));
    if has_usual_prices { &UNDER_USUAL_PRICES } else { &UNDER_ANY_PRICES }.iter().find_map(|observations| {
        let Known { yes, no } = observations.decide(condition);
        (yes | no == u32::MAX).then_some(Lookup { group: observations.0, yes })
    })
}

/// Fills `words` with two words for each padded cell: east and south, then west and north.
pub(super) fn precompute(map: &Map, words: &mut [[i32; 2]]) {
    /// A wall is dearer than any other cell.
    const WALL: u16 = 512;
    let (cells, stride) = (map.padded(), map.stride());
    let prices: Vec<u16> = cells.iter().map(|cell| cell.price().map_or(WALL, |price| price as u16)).collect();
    let kinds: Vec<u16> = cells
        .iter()
        .zip(&prices)
        .map(|(&cell, &price)| if cell == Cell::ENEMY { ENEMY } else { (price % WALL).min(10) })
        .collect();
    let (first, count) = (stride + 1, cells.len() - 2 * (stride + 1));
    let mut plane = vec![0; cells.len()];
    for heading in 0..4 {
        let [ahead, right, _, left] = [0, 1, 2, 3].map(|quarters| map.around(first)[(heading + quarters) % 4]);
        // What a cell sees ahead, its neighbour sees one nearer; so sweep against the heading.
        let mut look = |cell: usize| {
            let beyond: u16 = plane[ahead + cell];
            let (wall, water) = ((beyond & 7).saturating_sub(1), (beyond & WATER_NEXT).saturating_sub(8));
            let (wall, water) = if prices[ahead + cell] == WALL { (WALL_NEXT, 0) } else { (wall, water) };
            plane[first + cell] = wall | if cells[ahead + cell].is_same_kind(Cell::WATER) { WATER_NEXT } else { water };
        };
        if ahead > first {
            (0..count).rev().for_each(&mut look);
        } else {
            (0..count).for_each(&mut look);
        }

        let [here, ahead_price, right, left] = [first, ahead, right, left].map(|from| &prices[from..][..count]);
        let (sight, kind, words) = (&plane[first..][..count], &kinds[ahead..][..count], &mut words[first..][..count]);
        for cell in 0..count {
            let (here, ahead, right, left) = (here[cell], ahead_price[cell], right[cell], left[cell]);
            let answers = [ahead % WALL > here, ahead < here, left == WALL, right == WALL, left < ahead, right < ahead];
            let answers = answers.into_iter().rfold(0, |bits, answer| bits << 1 | u16::from(answer));
            let word = sight[cell] | kind[cell] << PRICE_AHEAD | answers << (PRICE_AHEAD + 4);
            words[cell][heading / 2] |= i32::from(word) << (16 * (heading % 2));
        }
    }
}
