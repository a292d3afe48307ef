//! What the kernel observes by itself: groups of four bits, each of which indexes a table of 16.
//!
//! A group has a value for each heading. The first four depend on the map alone, and are precomputed as two bytes for
//! each cell and heading. The kernel works out two for the goal and two for the trail as it goes. The flags are one more.
//!
//! Each group is described by the tests that its value decides. A sense whose definition is decided by the tests of one
//! group then costs nothing more than a look-up on that group's value, whether it is built in or a user's.

use std::sync::LazyLock;

use crate::program::Condition;

pub(super) const GROUPS: usize = 8;
/// The groups that need no trail.
pub(super) const WITHOUT_TRAIL: usize = 6;
/// The group whose answers compare counts of visits.
pub(super) const FRESHEST: usize = 7;
/// The flags are looked up apart, since they change within a round.
pub(super) const FLAGS: usize = GROUPS;

/// The bits of the first precomputed byte. A distance counts down from the furthest that can be seen, so that 0 is none
/// in sight.
pub(super) mod sight {
    /// Two bits of distance, with no wall in between.
    pub const WATER: u8 = 0;
    pub const WATER_RANGE: u8 = 3;
    pub const WALL_LEFT: u8 = 2;
    pub const WALL_RIGHT: u8 = 3;
    /// Three bits of distance.
    pub const WALL: u8 = 4;
    pub const WALL_RANGE: u8 = 5;
    pub const OPEN: u8 = 7;
}

/// The bits of the second precomputed byte. It begins with four bits for the price of the cell ahead, with 0 for a wall.
pub(super) mod ground {
    /// It stands for any higher price too.
    pub const DEAREST: u8 = 10;
    /// In the place of the price of an enemy, if that is the usual one.
    pub const ENEMY: u8 = 11;
    pub const STEEPER: u8 = 4;
    pub const LESS_STEEP: u8 = 5;
    pub const CHEAPER_LEFT: u8 = 6;
    pub const CHEAPER_RIGHT: u8 = 7;
}

/// The bits of the second group for the goal. Its last is `sight::OPEN` again.
pub(super) mod goal {
    pub const AHEAD: u8 = 0;
    pub const ASIDE: u8 = 1;
    pub const AT_RECORD: u8 = 2;
}

/// A group, and a bit for each of its 16 values: set where a sense's answer is yes.
#[derive(Clone, Copy)]
pub(super) struct Lookup {
    pub group: usize,
    pub yes: u16,
}

/// The values of a group under which a condition is known to hold, and known not to.
#[derive(Clone, Copy, Default)]
struct Known {
    yes: u16,
    no: u16,
}

/// The tests that a group decides, by their signatures.
#[derive(Default)]
struct Tests(Vec<(u64, Known)>);

impl Tests {
    /// Adds a test, given its answer under each value of the group that settles it.
    fn add(&mut self, test: &Condition, answer: impl Fn(u8) -> Option<bool>) {
        let values = |wanted| (0..16).filter(|&value| answer(value) == Some(wanted)).map(|value| 1 << value).sum();
        self.0.push((test.signature(), Known { yes: values(true), no: values(false) }));
    }

    fn add_test(&mut self, test: &str, answer: impl Fn(u8) -> bool) {
        self.add(Condition::of(test), |value| Some(answer(value)));
    }

    fn add_bit(&mut self, test: &str, bit: u8) {
        self.add_test(test, |value| has(value, bit));
    }

    /// For a group with a bit for the ways ahead, right, behind and left. `set` is the answer where that is set.
    fn add_ring(&mut self, test: &str, set: bool) {
        let test = Condition::of(test);
        for quarters in 0..4 {
            self.add(&test.turned(quarters.into()), |value| Some(has(value, quarters) == set));
        }
    }

    /// Three-valued logic, for all 16 values at once.
    fn decide(&self, condition: &Condition) -> Known {
        let signature = condition.signature();
        let parts = condition.parts().iter().map(|part| self.decide(part));
        let both = |a: Known, b: Known| Known { yes: a.yes & b.yes, no: a.no | b.no };
        let not = |known: Known| Known { yes: known.no, no: known.yes };
        match (self.0.iter().find(|test| test.0 == signature), condition) {
            (Some(&(_, known)), _) => known,
            (None, Condition::Not(_)) => parts.map(not).next().unwrap_or_default(),
            (None, Condition::Or(_)) => parts.map(not).reduce(both).map(not).unwrap_or_default(),
            (None, _) => parts.reduce(both).unwrap_or_default(),
        }
    }
}

/// Whether a group's value has a bit, by that bit's place in the byte.
fn has(value: u8, bit: u8) -> bool {
    value >> (bit % 4) & 1 == 1
}

fn tests(has_usual_prices: bool) -> [Tests; GROUPS + 1] {
    let mut groups: [Tests; GROUPS + 1] = Default::default();
    let [near, walls, ahead, slopes, toward, record, visited, freshest, flags] = &mut groups;

    for far in 1..=sight::WATER_RANGE {
        near.add_test(&format!("(ray water {far} 0)"), |value| (value & 3) + far > sight::WATER_RANGE);
    }
    near.add_bit("(wall 0 -1)", sight::WALL_LEFT);
    near.add_bit("(wall 0 1)", sight::WALL_RIGHT);
    let to_wall = |value: u8| sight::WALL_RANGE + 1 - (value & 7).min(sight::WALL_RANGE);
    for far in 1..=sight::WALL_RANGE {
        let wall = Condition::of(&format!("(wall {far} 0)"));
        walls.add(wall, |value| (far <= to_wall(value)).then_some(far == to_wall(value)));
    }

    let penalty = |value: u8| value.min(ground::DEAREST).wrapping_sub(1);
    ahead.add_test("(wall 1 0)", |value| value == 0);
    if has_usual_prices {
        ahead.add_test("(enemy 1 0)", |value| value == ground::ENEMY);
    }
    for low in 0..ground::DEAREST - 1 {
        ahead.add_test(&format!("(< {low} (penalty 1 0))"), |value| penalty(value) > low);
        ahead.add_test(&format!("(< (penalty 1 0) {})", low + 1), |value| penalty(value) <= low);
    }
    slopes.add_bit("isSteeperAhead", ground::STEEPER);
    slopes.add_bit("isLessSteepAhead", ground::LESS_STEEP);
    slopes.add_bit("isCheaperLeft", ground::CHEAPER_LEFT);
    slopes.add_bit("isCheaperRight", ground::CHEAPER_RIGHT);

    toward.add_ring("isGoalAhead", true);
    toward.add_ring("(< (distance 1 0) (distance 0 0))", true);
    record.add_bit("isGoalAhead", goal::AHEAD);
    record.add_bit("isAtRecord", goal::AT_RECORD);
    record.add_test("(wall 1 0)", |value| !has(value, sight::OPEN));
    record.add_test("isGoalMostlyAhead", |value| has(value, goal::AHEAD) && !has(value, goal::ASIDE));
    record.add_test("isRecordAhead", |value| {
        [goal::AHEAD, goal::AT_RECORD, sight::OPEN].iter().all(|&bit| has(value, bit))
    });

    visited.add_ring("isVisitedAhead", true);
    visited.add_ring("(< (visits 1 0) 1)", false);
    freshest.add_ring("isFreshestAhead", true);
    flags.add_bit("(flag A)", 0);
    flags.add_bit("(flag B)", 1);
    groups
}

/// The look-up that answers a condition, if one group decides it.
pub(super) fn lookup(condition: &Condition, has_usual_prices: bool) -> Option<Lookup> {
    static UNDER_USUAL_PRICES: LazyLock<[Tests; GROUPS + 1]> = LazyLock::new(|| tests(true));
    static UNDER_ANY_PRICES: LazyLock<[Tests; GROUPS + 1]> = LazyLock::new(|| tests(false));
    if has_usual_prices { &UNDER_USUAL_PRICES } else { &UNDER_ANY_PRICES }.iter().enumerate().find_map(
        |(group, tests)| {
            let Known { yes, no } = tests.decide(condition);
            (yes | no == u16::MAX).then_some(Lookup { group, yes })
        },
    )
}
