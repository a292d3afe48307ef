//! The part of the agent that its routes decide. The library interprets the formulas, where an exported file has them as
//! code.

// Each place that works a formula out then has branches of its own, which the processor can predict.
#![allow(clippy::inline_always)]

use super::runtime::Runtime;
use crate::map::Cell;
use crate::program::RouteName;
use crate::program::formula::Input;

impl Runtime {
    pub(super) fn is_route_asked(&self, route: i32) -> bool {
        self.tree.program.routes().get(RouteName::ALL[route as usize]).is_some()
    }

    /// What stands for a cell's kind in memory; 0 for plain ground.
    pub(crate) fn number_of_kind(&self, cell: Cell) -> i32 {
        self.tree.kinds.iter().find(|(kind, _)| kind.is_same_kind(cell)).map_or(0, |&(_, number)| number)
    }

    #[inline(always)]
    pub(super) fn route_cost(&mut self) -> i32 {
        self.value_of(2 * self.route_in_mind as usize)
    }

    #[inline(always)]
    pub(super) fn route_guess(&mut self) -> i32 {
        self.value_of(2 * self.route_in_mind as usize + 1)
    }

    #[inline(always)]
    fn value_of(&mut self, formula: usize) -> i32 {
        let machine = &self.tree.formulas[formula];
        let mut inputs = [0; Input::ALL.len()];
        macro_rules! read {
            ($($input:ident => $method:ident,)+) => {$(
                if machine.reads[Input::$input as usize] {
                    inputs[Input::$input as usize] = self.$method();
                }
            )+};
        }
        read! {
            Price => read_price,
            Seen => read_seen,
            Unseen => read_unseen,
            Occupied => read_occupied,
            Walls => read_walls,
            Visits => read_visits,
            Rise => read_rise,
            Distance => read_distance,
            Beeline => read_beeline,
            MeanPrice => read_mean_price,
            Fresh => read_fresh,
            Nearness => read_nearness,
            Still => read_still,
        }
        for at in 0..machine.kinds.len() {
            let (register, number) = self.tree.formulas[formula].kinds[at];
            self.tree.formulas[formula].registers[register] = self.read_kind(number);
        }
        self.tree.formulas[formula].run(inputs)
    }
}
