//! Temporary copies of the types that `crate::program` is to have, and the built-in senses in them.

#![allow(dead_code)]

use std::sync::LazyLock;

use crate::program::{Node, Program, Question};

#[derive(Clone, Copy)]
pub(crate) struct Offset {
    pub forward: i8,
    pub right: i8,
}

pub(crate) enum Condition {
    Wall(Offset),
    Kind(char, Offset),
    Less(Number, Number),
    Flag(Flag),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Sense(Sense),
}

pub(crate) enum Flag {
    A,
    B,
}

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Constant(i32),
    Penalty(Offset),
    Visits(Offset),
    FewestVisits,
    Distance(Offset),
    Toward(Offset),
    Record,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sense(usize);

pub(crate) struct Kind {
    pub name: &'static str,
    pub symbol: char,
    pub penalty: Option<u8>,
}

static TABLE: LazyLock<Vec<(&str, Condition)>> =
    LazyLock::new(|| Question::ALL.iter().map(|&question| (question.name(), definition(question))).collect());

impl Sense {
    pub fn name(self) -> &'static str {
        TABLE[self.0].0
    }

    pub fn condition(self) -> &'static Condition {
        &TABLE[self.0].1
    }
}

pub(super) fn sense_of(node: Node) -> Option<Sense> {
    if let Node::Ask(question) = node { Some(Sense(question as usize)) } else { None }
}

pub(super) fn terrain(_: &Program) -> Vec<Kind> {
    vec![Kind { name: "water", symbol: '~', penalty: Some(5) }, Kind { name: "enemy", symbol: 'V', penalty: Some(9) }]
}

fn definition(question: Question) -> Condition {
    use Condition::{And, Less, Or, Wall};
    use Number::{Constant, Distance, FewestVisits, Penalty, Record, Toward, Visits};
    use Question as Q;
    let at = |forward, right| Offset { forward, right };
    let (here, ahead, left, right) = (at(0, 0), at(1, 0), at(0, -1), at(0, 1));
    let not = |inner| Condition::Not(Box::new(inner));
    let open_and = |offset, more| And(vec![not(Wall(offset)), more]);
    let wall_within = |cells| Or((1..=cells).map(|far| Wall(at(far, 0))).collect());
    let water = |far| Condition::Kind('~', at(far, 0));
    let water_or = |far, beyond| Or(vec![water(far), open_and(at(far, 0), beyond)]);
    let positive = |number| Less(Constant(0), number);
    let freshest = |offset| open_and(offset, not(Less(FewestVisits, Visits(offset))));
    match question {
        Q::BlockedAhead1 => Wall(ahead),
        Q::BlockedAhead2 => wall_within(2),
        Q::BlockedAhead3 => wall_within(3),
        Q::BlockedAhead4 => wall_within(4),
        Q::BlockedAhead5 => wall_within(5),
        Q::WaterAhead1 => water(1),
        Q::WaterAhead2 => water_or(1, water(2)),
        Q::WaterAhead3 => water_or(1, water_or(2, water(3))),
        Q::EnemyAhead => Condition::Kind('V', ahead),
        Q::SteeperAhead => open_and(ahead, Less(Penalty(here), Penalty(ahead))),
        Q::LessSteepAhead => Less(Penalty(ahead), Penalty(here)),
        Q::RoughAhead => open_and(ahead, Less(Constant(4), Penalty(ahead))),
        Q::BlockedLeft => Wall(left),
        Q::BlockedRight => Wall(right),
        Q::CheaperLeft => Less(Penalty(left), Penalty(ahead)),
        Q::CheaperRight => Less(Penalty(right), Penalty(ahead)),
        Q::GoalAhead => positive(Toward(ahead)),
        Q::GoalRight => positive(Toward(right)),
        Q::GoalBehind => positive(Toward(at(-1, 0))),
        Q::GoalLeft => positive(Toward(left)),
        Q::GoalMostlyAhead => And([1, -1].map(|side| not(Less(Toward(at(1, side)), Constant(0)))).into()),
        Q::AtRecord => not(Less(Record, Distance(here))),
        Q::RecordAhead => open_and(ahead, Less(Distance(ahead), Record)),
        Q::VisitedAhead => positive(Visits(ahead)),
        Q::VisitedLeft => positive(Visits(left)),
        Q::VisitedRight => positive(Visits(right)),
        Q::FreshestAhead => freshest(ahead),
        Q::FreshestLeft => freshest(left),
        Q::FreshestRight => freshest(right),
        Q::FlagA => Condition::Flag(Flag::A),
        Q::FlagB => Condition::Flag(Flag::B),
    }
}
