//! A formula that remembers its values. Most read only a few things of a cell, and so meet the same ones again and again.

use super::beliefs::{Beliefs, Id, table};
use crate::map::{Cell, Way};
use crate::program::Route;
use crate::program::formula::{Formula, Input, ONE};
use crate::walk::machine::Machine;
use crate::walk::runtime::Runtime;
use crate::walk::runtime::constants::{FAR_CELL, HORIZON};

const MEMO_BITS: u32 = 11;
/// Where each fact is in a key. The ground has the lowest bits.
const WALLS: u32 = 30;
const ACROSS: u32 = 33;
const DOWN: u32 = 46;

/// What the formulas can read of one cell.
#[derive(Clone, Copy)]
struct Facts {
    ground: Cell,
    walls: u32,
    across: i32,
    down: i32,
    rise: i32,
    visits: i32,
    mean_price: i32,
}

/// The cost and the guess of a route.
pub(super) struct Formulas {
    both: [Remembered; 2],
    /// Whether either reads each input.
    reads: [bool; Input::ALL.len()],
}

impl Formulas {
    pub fn new(route: &Route) -> Self {
        let both = route.formulas().map(Remembered::new);
        Self { reads: std::array::from_fn(|input| both.iter().any(|it| it.machine.reads[input])), both }
    }

    pub fn read(&self, input: Input) -> bool {
        self.reads[input as usize]
    }

    /// Their values for a cell that is no wall.
    #[inline]
    pub fn values(&mut self, id: Id, ground: Cell, rise: i32, beliefs: &Beliefs, agent: &Runtime) -> [i32; 2] {
        let (at, wall) = (id.position(), |way: usize| u32::from(beliefs.is_wall(id.step(Way::ALL[way]))));
        let facts = Facts {
            ground,
            walls: if self.read(Input::Walls) { wall(0) + wall(2) + wall(4) + wall(6) } else { 0 },
            across: (agent.goal_x - at.x).abs(),
            down: (agent.goal_y - at.y).abs(),
            rise,
            visits: if self.read(Input::Visits) { agent.trail.get(at.x, at.y) } else { 0 },
            mean_price: if self.read(Input::MeanPrice) { agent.read_mean_price() } else { 0 },
        };
        [self.both[0].value(&facts, agent), self.both[1].value(&facts, agent)]
    }
}

struct Remembered {
    machine: Machine,
    /// The bits of a key that it reads, and all ones or none for the rise, the visits and the mean price.
    key_mask: u64,
    masks: [i32; 3],
    /// Each key, with the mean price and the value.
    memo: Box<[(u64, i32, i32); 1 << MEMO_BITS]>,
}

impl Remembered {
    fn new(formula: &Formula) -> Self {
        use Input::{Beeline, Distance, MeanPrice, Nearness, Price, Rise, Seen, Unseen, Visits, Walls};
        let machine = Machine::new(formula);
        let reads = |inputs: &[Input]| inputs.iter().any(|&input| machine.reads[input as usize]);
        let key_mask = ((1 << WALLS) - 1) * u64::from(reads(&[Price, Seen, Unseen]) || !machine.kinds.is_empty())
            + (7 << WALLS) * u64::from(reads(&[Walls]))
            + (u64::MAX << ACROSS) * u64::from(reads(&[Distance, Beeline, Nearness]));
        let masks = [Rise, Visits, MeanPrice].map(|input| -i32::from(reads(&[input])));
        Self { machine, key_mask, masks, memo: table((u64::MAX, 0, 0)) }
    }

    #[inline]
    fn value(&mut self, facts: &Facts, agent: &Runtime) -> i32 {
        let [rise, visits, mean_price] = self.masks;
        if (facts.rise & rise) | (facts.visits & visits) != 0 {
            return self.work_out(facts, agent);
        }
        let place = (facts.across as u64) << ACROSS | (facts.down as u64) << DOWN;
        let key = (u64::from(facts.ground.bits()) | u64::from(facts.walls) << WALLS | place) & self.key_mask;
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - MEMO_BITS)) as usize;
        let mean_price = facts.mean_price & mean_price;
        if (self.memo[slot].0, self.memo[slot].1) != (key, mean_price) {
            self.memo[slot] = (key, mean_price, self.work_out(facts, agent));
        }
        self.memo[slot].2
    }

    #[inline(never)]
    fn work_out(&mut self, facts: &Facts, agent: &Runtime) -> i32 {
        let (seen, beeline) = (ONE * i32::from(facts.ground.is_open()), agent.beeline_over(facts.across, facts.down));
        let input = |input: Input| match input {
            Input::Price => ONE * facts.ground.price().unwrap_or(1) as i32,
            Input::Seen => seen,
            Input::Unseen => ONE - seen,
            Input::Walls => ONE * facts.walls as i32,
            Input::Visits => ONE * facts.visits.min(FAR_CELL),
            Input::Rise => facts.rise,
            Input::Distance => agent.distance_over(facts.across, facts.down),
            Input::Beeline => beeline,
            Input::MeanPrice => facts.mean_price,
            Input::Nearness => (ONE * HORIZON - beeline).max(0),
            // There are no other units, and a route that reads the clock has no pilot.
            Input::Occupied | Input::Still | Input::Fresh => 0,
        };
        for &(register, number) in &self.machine.kinds {
            self.machine.registers[register] = ONE * i32::from(agent.number_of_kind(facts.ground) == number);
        }
        self.machine.run(std::array::from_fn(|at| input(Input::ALL[at])))
    }
}
