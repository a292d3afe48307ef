//! What is known about the senses at one point of a program, whatever the map.

use std::sync::LazyLock;

use super::{Action, Question};

/// Known answers for each of the four ways that the agent could face from its cell: 32 bits for its
/// heading, then 32 for each quarter turn clockwise.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Facts {
    yes: u128,
    no: u128,
}

const FLAGS: u128 = every_way(Question::FlagA.bit() | Question::FlagB.bit());

const fn every_way(questions: u32) -> u128 {
    questions as u128 * 0x1_0000_0001_0000_0001_0000_0001
}

impl Facts {
    fn single(question: Question, answer: bool) -> Self {
        let bit = question.bit().into();
        if answer { Self { yes: bit, no: 0 } } else { Self { yes: 0, no: bit } }
    }

    pub fn answer(self, question: Question) -> Option<bool> {
        let bit = u128::from(question.bit());
        ((self.yes | self.no) & bit != 0).then_some(self.yes & bit != 0)
    }

    /// These facts, one more answer, and all that follows from that answer.
    pub fn with(self, question: Question, answer: bool) -> Self {
        self.and(CONSEQUENCES[question as usize][usize::from(answer)])
    }

    fn and(self, other: Self) -> Self {
        Self { yes: self.yes | other.yes, no: self.no | other.no }
    }

    /// What holds whichever of two branches ran.
    pub fn or(self, other: Self) -> Self {
        Self { yes: self.yes & other.yes, no: self.no & other.no }
    }

    /// What is known once the agent has done `action` and lived.
    pub fn after(self, action: Action) -> Self {
        let keeping = |mask: u128| Self { yes: self.yes & mask, no: self.no & mask };
        match action.flag() {
            Some((flag, value)) => keeping(!every_way(flag.bit())).with(flag, value),
            None if action == Action::MoveForward => keeping(FLAGS),
            None => self.turned(action.quarters()),
        }
    }

    fn turned(self, quarters: usize) -> Self {
        let bits = 32 * (quarters % 4) as u32;
        Self { yes: self.yes.rotate_right(bits), no: self.no.rotate_right(bits) }
    }
}

/// "This answer implies that answer, asked after so many quarter turns clockwise."
type Rule = ((Question, bool), (Question, bool), usize);

fn rules() -> Vec<Rule> {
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
        implies(Q::WaterAhead1, Q::RoughAhead, 0),
        implies(Q::EnemyAhead, Q::RoughAhead, 0),
        excludes(Q::EnemyAhead, Q::WaterAhead1, 0),
        excludes(Q::EnemyAhead, Q::LessSteepAhead, 0),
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
    let needs_open =
        [Q::WaterAhead3, Q::RoughAhead, Q::SteeperAhead, Q::LessSteepAhead, Q::VisitedAhead, Q::FreshestAhead];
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
static CONSEQUENCES: LazyLock<Vec<[Facts; 2]>> = LazyLock::new(|| {
    let rules = rules();
    let closure = |mut facts: Facts| {
        loop {
            let before = facts;
            for _way in 0..4 {
                for &((given, given_is), (then, then_is), turn) in &rules {
                    if facts.answer(given) == Some(given_is) {
                        facts = facts.and(Facts::single(then, then_is).turned(4 - turn));
                    }
                }
                facts = facts.turned(1);
            }
            if facts == before {
                return facts;
            }
        }
    };
    Question::ALL.iter().map(|&question| [false, true].map(|answer| closure(Facts::single(question, answer)))).collect()
});
