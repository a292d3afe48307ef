//! Facts about the built-in senses that follow from geometry, such as "a wall within one cell is within two".
//! The definitions do not show these by their form, so they are listed as rules.

use std::sync::LazyLock;

use crate::program::Question;

/// Known answers for each of the four ways that the agent could face from its cell: 32 bits for its heading,
/// then 32 for each quarter turn clockwise. The questions after the flags have no bit, and so no rule.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Ruled {
    yes: u128,
    no: u128,
}

fn bit(question: Question) -> u128 {
    if Ruled::covers(question) { 1 << question as u32 } else { 0 }
}

/// The bits of some questions at all four headings.
fn every_way(questions: &[Question]) -> u128 {
    questions.iter().map(|&question| bit(question)).sum::<u128>() * 0x1_0000_0001_0000_0001_0000_0001
}

impl Ruled {
    pub fn covers(question: Question) -> bool {
        question as usize <= Question::FlagB as usize
    }

    fn single(question: Question, answer: bool) -> Self {
        if answer { Self { yes: bit(question), no: 0 } } else { Self { yes: 0, no: bit(question) } }
    }

    pub fn answer(self, question: Question) -> Option<bool> {
        ((self.yes | self.no) & bit(question) != 0).then_some(self.yes & bit(question) != 0)
    }

    pub fn and(self, other: Self) -> Self {
        Self { yes: self.yes | other.yes, no: self.no | other.no }
    }

    pub fn or(self, other: Self) -> Self {
        Self { yes: self.yes & other.yes, no: self.no & other.no }
    }

    pub fn only(self, questions: &[Question]) -> Self {
        self.or(Self { yes: every_way(questions), no: every_way(questions) })
    }

    pub fn without(self, question: Question) -> Self {
        self.or(Self { yes: !every_way(&[question]), no: !every_way(&[question]) })
    }

    pub fn turned(self, quarters: usize) -> Self {
        let bits = 32 * (quarters % 4) as u32;
        Self { yes: self.yes.rotate_right(bits), no: self.no.rotate_right(bits) }
    }
}

/// "This answer implies that answer, asked after so many quarter turns clockwise."
type Rule = ((Question, bool), (Question, bool), usize);

/// A property test holds each rule to the definitions of its senses.
fn rules(has_standard_prices: bool) -> Vec<Rule> {
    use Question as Q;
    const LEFT: usize = 3;
    const RIGHT: usize = 1;
    let implies = |a, b, turn| ((a, true), (b, true), turn);
    let excludes = |a, b, turn| ((a, true), (b, false), turn);
    let mut rules = vec![
        implies(Q::BlockedAhead1, Q::BlockedAhead2, 0),
        implies(Q::BlockedAhead2, Q::BlockedAhead3, 0),
        implies(Q::BlockedAhead3, Q::BlockedAhead4, 0),
        implies(Q::BlockedAhead4, Q::BlockedAhead5, 0),
        implies(Q::WaterAhead1, Q::WaterAhead2, 0),
        implies(Q::WaterAhead2, Q::WaterAhead3, 0),
        excludes(Q::EnemyAhead, Q::WaterAhead1, 0),
        excludes(Q::SteeperAhead, Q::LessSteepAhead, 0),
        excludes(Q::CheaperLeft, Q::BlockedLeft, 0),
        excludes(Q::CheaperRight, Q::BlockedRight, 0),
        excludes(Q::CheaperRight, Q::CheaperLeft, RIGHT),
        excludes(Q::GoalAhead, Q::GoalBehind, 0),
        implies(Q::GoalMostlyAhead, Q::GoalAhead, 0),
        implies(Q::RecordAhead, Q::GoalAhead, 0),
        implies(Q::RecordAhead, Q::AtRecord, 0),
        excludes(Q::RecordAhead, Q::VisitedAhead, 0),
        implies(Q::RecordAhead, Q::FreshestAhead, 0),
    ];
    if has_standard_prices {
        rules.extend([
            implies(Q::WaterAhead1, Q::RoughAhead, 0),
            implies(Q::EnemyAhead, Q::RoughAhead, 0),
            excludes(Q::EnemyAhead, Q::LessSteepAhead, 0),
            excludes(Q::WaterAhead3, Q::BlockedAhead1, 0),
        ]);
    }
    let needs_open = [Q::RoughAhead, Q::SteeperAhead, Q::LessSteepAhead, Q::VisitedAhead, Q::FreshestAhead];
    rules.extend(needs_open.map(|question| excludes(question, Q::BlockedAhead1, 0)));
    let same = [
        (Q::BlockedLeft, Q::BlockedAhead1, LEFT),
        (Q::BlockedRight, Q::BlockedAhead1, RIGHT),
        (Q::GoalLeft, Q::GoalAhead, LEFT),
        (Q::GoalRight, Q::GoalAhead, RIGHT),
        (Q::GoalBehind, Q::GoalAhead, 2),
        (Q::VisitedLeft, Q::VisitedAhead, LEFT),
        (Q::VisitedRight, Q::VisitedAhead, RIGHT),
        (Q::FreshestLeft, Q::FreshestAhead, LEFT),
        (Q::FreshestRight, Q::FreshestAhead, RIGHT),
        (Q::AtRecord, Q::AtRecord, RIGHT),
        (Q::FlagA, Q::FlagA, RIGHT),
        (Q::FlagB, Q::FlagB, RIGHT),
    ];
    rules.extend(same.into_iter().flat_map(|(a, b, turn)| [implies(a, b, turn), implies(b, a, 4 - turn)]));
    let contrapositive = |&((a, a_is), (b, b_is), turn): &Rule| ((b, !b_is), (a, !a_is), 4 - turn);
    let reversed: Vec<Rule> = rules.iter().map(contrapositive).collect();
    [rules, reversed].concat()
}

/// For each question, all that follows from no and from yes.
pub(super) fn consequences(has_standard_prices: bool) -> &'static [[Ruled; 2]] {
    static UNDER_STANDARD_PRICES: LazyLock<Vec<[Ruled; 2]>> = LazyLock::new(|| closures(&rules(true)));
    static UNDER_ANY_PRICES: LazyLock<Vec<[Ruled; 2]>> = LazyLock::new(|| closures(&rules(false)));
    if has_standard_prices { &UNDER_STANDARD_PRICES } else { &UNDER_ANY_PRICES }
}

fn closures(rules: &[Rule]) -> Vec<[Ruled; 2]> {
    let closure = |mut facts: Ruled| {
        loop {
            let before = facts;
            for _way in 0..4 {
                for &((given, given_is), (then, then_is), turn) in rules {
                    if facts.answer(given) == Some(given_is) {
                        facts = facts.and(Ruled::single(then, then_is).turned(4 - turn));
                    }
                }
                facts = facts.turned(1);
            }
            if facts == before {
                return facts;
            }
        }
    };
    Question::ALL.iter().map(|&question| [false, true].map(|answer| closure(Ruled::single(question, answer)))).collect()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::map::{Cell, Heading, Map, Movement, Position};
    use crate::seed::{self, Purpose, pick};
    use crate::walk::Body;

    /// Walks at random on random maps, and checks every rule at every cell and heading on the way.
    fn check(has_standard_prices: bool, kinds: &[Cell]) {
        let (random, rules) = (&mut seed::stream(1, Purpose::Test, &[]), rules(has_standard_prices));
        let (cells, mut uses) =
            ([&[Cell::WALL, Cell::OPEN, Cell::ground(4), Cell::ground(9)], kinds].concat(), vec![0; rules.len()]);
        for _ in 0..300 {
            let (start, goal) =
                (Position::new(3, 3), Position::new(random.random_range(0..8), random.random_range(0..8)));
            let map = Map::from_fn(8, 8, |at| if at == start { Cell::OPEN } else { *pick(&cells, random) }).unwrap();
            let mut body = Body::new(start, goal, Movement::Four, true);
            for _ in 0..if start == goal { 0 } else { 40 } {
                (body.heading, body.flags) = (*pick(&Heading::ALL, random), random.random());
                let answer = |question: Question, turn| {
                    Body { heading: body.heading.turned(turn), ..body.clone() }
                        .holds(question.sense().condition(), &map)
                };
                for (&rule @ ((given, given_is), (then, then_is), turn), uses) in rules.iter().zip(&mut uses) {
                    if answer(given, 0) == given_is {
                        assert!(
                            Ruled::covers(given) && Ruled::covers(then) && answer(then, turn) == then_is,
                            "{rule:?} {body:?} {map:?}"
                        );
                        *uses += 1;
                    }
                }
                let ahead = body.position.step(body.heading);
                if map.is_open(ahead) && ahead != goal {
                    body.enter(ahead);
                }
            }
        }
        assert!(uses.iter().all(|&uses| uses > 20));
    }

    #[test]
    fn every_rule_holds_for_the_definitions_of_its_senses() {
        check(true, &[Cell::WATER, Cell::ENEMY]);
        for penalty in [None, Some(1), Some(200)] {
            check(
                false,
                &['~', 'V', '*'].map(|symbol| Cell::of_kind(symbol, if symbol == '*' { Some(30) } else { penalty })),
            );
        }
    }
}
