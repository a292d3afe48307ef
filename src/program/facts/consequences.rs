//! What follows from an answer to a sense. A yes to `(and a b)` is a yes to `a` and to `b`, say.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::{Condition, Number, Offset};

/// Where the first condition holds so does the second, although their forms do not show it. Each lemma also serves
/// turned and mirrored, and for any definition that makes the same tests.
const LEMMAS: [(&str, &str); 9] = [
    ("isBlockedAhead2", "isBlockedAhead3"),
    ("isBlockedAhead3", "isBlockedAhead4"),
    ("isBlockedAhead4", "isBlockedAhead5"),
    ("isWaterAhead2", "isWaterAhead3"),
    ("isEnemyAhead", "(not isWaterAhead1)"),
    ("isGoalAhead", "(not isGoalBehind)"),
    ("isGoalMostlyAhead", "isGoalAhead"),
    ("isRecordAhead", "(and isGoalAhead isAtRecord isFreshestAhead (not isVisitedAhead))"),
    ("isVisitedAhead", "(not isBlockedAhead1)"),
];

/// These need the standard prices of water and enemies.
const PRICED_LEMMAS: [(&str, &str); 3] = [
    ("isWaterAhead1", "isRoughAhead"),
    ("isWaterAhead3", "(not isBlockedAhead1)"),
    ("isEnemyAhead", "(and isRoughAhead (not isLessSteepAhead))"),
];

/// What a yes to a condition implies, by that condition's signature.
type Lemmas = FxHashMap<u64, Vec<Condition>>;

fn lemmas(has_standard_prices: bool) -> &'static Lemmas {
    fn read(texts: &[(&str, &str)]) -> Lemmas {
        let mut lemmas = Lemmas::default();
        for &(given, then) in texts {
            let lemma = [given, then].map(|text| Condition::of(text).clone());
            let mirrored = lemma.each_ref().map(|condition| condition.moved(&Offset::mirrored));
            for [given, then] in [lemma, mirrored] {
                for quarters in 0..4 {
                    lemmas.entry(given.turned(quarters).signature()).or_default().push(then.turned(quarters));
                }
            }
        }
        lemmas
    }
    static UNDER_ANY_PRICES: LazyLock<Lemmas> = LazyLock::new(|| read(&LEMMAS));
    static UNDER_STANDARD_PRICES: LazyLock<Lemmas> = LazyLock::new(|| read(&[&LEMMAS[..], &PRICED_LEMMAS].concat()));
    if has_standard_prices { &UNDER_STANDARD_PRICES } else { &UNDER_ANY_PRICES }
}

/// The conditions that one answer settles: the signature of each, and its answer.
pub(super) struct Consequences(FxHashSet<(u64, bool)>);

impl Consequences {
    pub fn of(condition: &Condition, answer: bool, has_standard_prices: bool) -> Self {
        let mut consequences = Self(FxHashSet::default());
        consequences.add(condition, answer, lemmas(has_standard_prices));
        consequences
    }

    /// Whether the two answers can never be given together.
    pub fn contradict(&self, other: &Self) -> bool {
        self.0.iter().any(|&(signature, answer)| other.0.contains(&(signature, !answer)))
    }

    fn add(&mut self, condition: &Condition, answer: bool, lemmas: &Lemmas) {
        match condition {
            Condition::Not(inner) => return self.add(inner, !answer, lemmas),
            Condition::Sense(sense) => return self.add(sense.condition(), answer, lemmas),
            _ => {}
        }
        let signature = condition.signature();
        if !self.0.insert((signature, answer)) {
            return;
        }
        match (condition, answer) {
            (Condition::And(parts), true) | (Condition::Or(parts), false) => {
                for part in parts {
                    self.add(part, answer, lemmas);
                }
            }
            (&Condition::Less(lower, higher), true) => {
                self.add(&Condition::Less(higher, lower), false, lemmas);
                // A wall's penalty is below nothing.
                if let Number::Penalty(cell) = lower {
                    self.add(&Condition::Wall(cell), false, lemmas);
                }
            }
            (&Condition::Route(name, step), true) => {
                let cells = (-1..=1).flat_map(|forward| (-1..=1).map(move |right| Offset { forward, right }));
                for other in cells.filter(|&other| other != step && other.is_neighbour()) {
                    self.add(&Condition::Route(name, other), false, lemmas);
                }
            }
            _ => {}
        }
        for implied in lemmas.get(&signature).filter(|_| answer).into_iter().flatten() {
            self.add(implied, true, lemmas);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::map::{Cell, Heading, Map, Movement, Position};
    use crate::program::{Program, Sense};
    use crate::seed::{self, Purpose, pick};
    use crate::walk::runtime::Runtime;

    /// Walks at random on random maps. At every cell and heading on the way, no two true answers may contradict.
    fn check(has_standard_prices: bool, kinds: &[Cell]) {
        let random = &mut seed::stream(1, Purpose::Test, &[]);
        let cells = [&[Cell::WALL, Cell::OPEN, Cell::ground(4), Cell::ground(9)], kinds].concat();
        let turned = |sense: &Sense| [0, 1, 2, 3].map(|quarters| sense.condition().turned(quarters));
        let conditions: Vec<Condition> = Sense::built_in().iter().flat_map(turned).collect();
        let of = |condition| [false, true].map(|answer| Consequences::of(condition, answer, has_standard_prices));
        let consequences: Vec<[Consequences; 2]> = conditions.iter().map(of).collect();
        let (start, with_trail) = (Position::new(3, 3), "(isVisitedAhead moveForward moveForward)");
        for _ in 0..300 {
            let goal = Position::new(random.random_range(0..8), random.random_range(0..8));
            let map = Map::from_fn(8, 8, |at| if at == start { Cell::OPEN } else { *pick(&cells, random) }).unwrap();
            let program = with_trail.parse::<Program>().unwrap().with_movement(*pick(Movement::ALL, random));
            let mut agent = Runtime::new(&program, start, goal);
            for _ in 0..if start == goal { 0 } else { 20 } {
                agent.heading = random.random_range(0..4);
                (agent.flag_a, agent.flag_b) = random.random();
                let mut all = Consequences(FxHashSet::default());
                for (condition, of_answer) in conditions.iter().zip(&consequences) {
                    all.0.extend(&of_answer[usize::from(agent.holds(condition, &map))].0);
                }
                assert!(!all.contradict(&all), "{agent:?} {map:?}");
                if Position::new(agent.x, agent.y).step(Heading::ALL[agent.heading]) != goal {
                    agent.step(&map);
                }
            }
        }
    }

    #[test]
    fn the_consequences_of_true_answers_never_contradict_each_other() {
        check(true, &[Cell::WATER, Cell::ENEMY]);
        for penalty in [None, Some(1), Some(200)] {
            check(false, &[Cell::of_kind('~', penalty), Cell::of_kind('V', penalty), Cell::of_kind('*', Some(30))]);
        }
    }
}
