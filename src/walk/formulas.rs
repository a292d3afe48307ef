//! The part of the agent that its routes decide. The library interprets the formulas, where an exported file has them as
//! code.

use super::runtime::Runtime;
use super::machine::Fetch;
use crate::map::Cell;
use crate::program::RouteName;
use crate::program::formula::Input;

impl Runtime {
    pub(super) fn is_route_asked(&self, route: i32) -> bool {
        self.tree.program.routes().get(RouteName::ALL[route as usize]).is_some()
    }

    /// What stands for a cell's kind in memory; 0 for plain ground.
    pub(super) fn number_of_kind(&self, cell: Cell) -> i32 {
        self.tree.kinds.iter().find(|(kind, _)| kind.is_same_kind(cell)).map_or(0, |&(_, number)| number)
    }

    pub(super) fn route_cost(&mut self) -> i32 {
        self.value_of(2 * self.route_in_mind as usize)
    }

    pub(super) fn route_guess(&mut self) -> i32 {
        self.value_of(2 * self.route_in_mind as usize + 1)
    }

    #[inline]
    fn value_of(&mut self, formula: usize) -> i32 {
        for at in 0..self.tree.formulas[formula].fetches.len() {
            let (register, fetch) = self.tree.formulas[formula].fetches[at];
            self.tree.formulas[formula].registers[usize::from(register)] = self.fetch(fetch);
        }
        self.tree.formulas[formula].run()
    }

    #[inline]
    fn fetch(&self, fetch: Fetch) -> i32 {
        match fetch {
            Fetch::Input(Input::Price) => self.read_price(),
            Fetch::Input(Input::Seen) => self.read_seen(),
            Fetch::Input(Input::Unseen) => self.read_unseen(),
            Fetch::Input(Input::Occupied) => self.read_occupied(),
            Fetch::Input(Input::Walls) => self.read_walls(),
            Fetch::Input(Input::Visits) => self.read_visits(),
            Fetch::Input(Input::Rise) => self.read_rise(),
            Fetch::Input(Input::Distance) => self.read_distance(),
            Fetch::Input(Input::Beeline) => self.read_beeline(),
            Fetch::Input(Input::MeanPrice) => self.read_mean_price(),
            Fetch::Kind(number) => self.read_kind(number),
        }
    }
}
