//! The simulator that a careful user of a GP framework would write: a flat tree, precomputed senses, and no allocation.

use crate::world::{WALL, World};

/// The questions of the `tracker` senses. The first `HAMPTON` are those of the `hampton` senses.
#[rustfmt::skip]
pub const QUESTIONS: [&str; 29] = [
    "isBlockedAhead1", "isBlockedAhead2", "isBlockedAhead3", "isBlockedAhead4", "isBlockedAhead5",
    "isWaterAhead1", "isWaterAhead2", "isWaterAhead3", "isEnemyAhead", "isSteeperAhead", "isLessSteepAhead",
    "isGoalAhead", "isGoalRight", "isGoalBehind", "isGoalLeft",
    "isBlockedLeft", "isBlockedRight", "isCheaperLeft", "isCheaperRight", "isRoughAhead", "isGoalMostlyAhead",
    "isAtRecord", "isRecordAhead",
    "isVisitedAhead", "isVisitedRight", "isVisitedLeft", "isFreshestAhead", "isFreshestRight", "isFreshestLeft",
];
pub const HAMPTON: usize = 15;
/// The questions that `World` answers beforehand.
const FIXED: u8 = 21;
const FIRST_OF_TRAIL: u8 = 23;
pub const ACTIONS: [&str; 3] = ["moveForward", "turnRight", "turnLeft"];

/// A node, with the places of the steps that may follow it.
#[derive(Clone, Copy)]
enum Step {
    Ask { question: u8, next: [u16; 2] },
    Turn { quarters: u8, next: u16 },
    Move { next: u16 },
}

pub struct Walker {
    steps: Vec<Step>,
    root: u16,
    reads_trail: bool,
    visits: Vec<u32>,
}

pub struct Walk {
    pub arrived: bool,
    pub cost: u32,
    pub nearest: u16,
}

/// In the place of a step: the tree starts again.
const ROOT: u16 = u16::MAX;

impl Walker {
    /// `words` are a tree in prefix order.
    pub fn new(words: &[&str]) -> Self {
        let mut walker = Self { steps: Vec::new(), root: 0, reads_trail: false, visits: Vec::new() };
        walker.root = walker.compile(words, ROOT);
        walker
    }

    /// Returns the first step of the tree that `words` begin with.
    fn compile(&mut self, words: &[&str], next: u16) -> u16 {
        let step = match words[0] {
            "moveForward" => Step::Move { next },
            "turnRight" => Step::Turn { quarters: 1, next },
            "turnLeft" => Step::Turn { quarters: 3, next },
            function => {
                let second = self.compile(after_tree(&words[1..]), next);
                if function == "doBoth" {
                    return self.compile(&words[1..], second);
                }
                let question = QUESTIONS.iter().position(|&name| name == function).expect("a known word") as u8;
                self.reads_trail |= question >= FIRST_OF_TRAIL;
                Step::Ask { question, next: [self.compile(&words[1..], next), second] }
            }
        };
        self.steps.push(step);
        self.steps.len() as u16 - 1
    }

    pub fn walk(&mut self, world: &World, max_moves: u32) -> Walk {
        let (mut cell, mut heading, mut step, mut moves) = (world.start, 0, self.root, 0);
        let mut walk = Walk { arrived: false, cost: 0, nearest: world.distances[cell] };
        self.visits.clear();
        if self.reads_trail {
            self.visits.resize(world.prices.len(), 0);
            self.visits[cell] = 1;
        }
        // Brent's method finds a loop. `age` counts the starts of the tree since its memory last changed.
        let (mut seen, mut age, mut compared_counts, mut moves_when_seen) = (usize::MAX, 0_u32, false, 0);
        loop {
            step = match self.steps[usize::from(step)] {
                Step::Ask { question, next } if question < FIXED => {
                    next[(world.answers[cell][heading] >> question & 1) as usize]
                }
                Step::Ask { question, next } => {
                    next[usize::from(self.recall(question, world, (cell, heading), walk.nearest, &mut compared_counts))]
                }
                Step::Turn { quarters, next } => {
                    heading = (heading + usize::from(quarters)) % 4;
                    next
                }
                Step::Move { next } => {
                    cell = world.neighbour(cell, heading);
                    if world.prices[cell] == WALL {
                        return walk;
                    }
                    (walk.cost, moves) = (walk.cost + u32::from(world.prices[cell]), moves + 1);
                    let mut is_progress = world.distances[cell] < walk.nearest;
                    (walk.nearest, walk.arrived) = (walk.nearest.min(world.distances[cell]), cell == world.goal);
                    if walk.arrived || moves == max_moves {
                        return walk;
                    }
                    if self.reads_trail {
                        is_progress = self.visits[cell] == 0;
                        self.visits[cell] += 1;
                    }
                    if is_progress {
                        (seen, age) = (usize::MAX, 0);
                    }
                    next
                }
            };
            if step == ROOT {
                let state = 4 * cell + heading;
                if state == seen && !(compared_counts && moves > moves_when_seen) {
                    return walk;
                }
                (step, age) = (self.root, age + 1);
                if age.is_power_of_two() {
                    (seen, compared_counts, moves_when_seen) = (state, false, moves);
                }
            }
        }
    }

    /// The answer to a question about the record or the trail.
    fn recall(&self, question: u8, world: &World, at: (usize, usize), record: u16, compared_counts: &mut bool) -> bool {
        let beside = |quarters: usize| world.neighbour(at.0, at.1 + quarters);
        let is_open = |cell: &usize| world.prices[*cell] != WALL;
        match question - FIXED {
            0 => world.distances[at.0] == record,
            1 => is_open(&beside(0)) && world.distances[beside(0)] < record,
            number => {
                let cell = beside([0, 1, 3][usize::from(number - 2) % 3]);
                if number < 5 {
                    return self.visits[cell] > 0;
                }
                let fewest = (0..4).map(beside).filter(is_open).map(|cell| self.visits[cell]).min();
                *compared_counts |= fewest > Some(0);
                is_open(&cell) && Some(self.visits[cell]) == fewest
            }
        }
    }
}

/// The words after the tree that `words` begin with.
fn after_tree<'a, 'w>(mut words: &'a [&'w str]) -> &'a [&'w str] {
    let mut wanted = 1;
    while wanted > 0 {
        wanted += if ACTIONS.contains(&words[0]) { -1 } else { 1 };
        words = &words[1..];
    }
    words
}
