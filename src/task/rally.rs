//! A squad that starts together, has one memory, and is ordered to one place, where it stays.

use std::cell::Cell;

use super::board::Board;
use super::call::Call;
use super::finish::Finish;
use super::flood::Flood;
use super::rules::{Effort, Referee, Screening, Setup, TaskRules, Wording, short_turns};
use super::terms::Terms;
use crate::map::{Map, Position};
use crate::seed::Random;

/// A unit has gathered if it ends on one of the cells nearest the place, of which there are this many for each unit.
const ROOM: usize = 4;
/// A unit is at rest once it has not moved for this many turns.
const CALM: u32 = 20;

pub(super) struct Rally;

impl TaskRules for Rally {
    fn describe(&self, terms: Terms) -> String {
        terms.agents(["goes to one place and stays there", "start together, and gather at one place"])
    }

    fn wording(&self, _: Terms) -> Wording {
        Wording {
            succeeds: "gathers",
            succeeded: "gathered",
            heading: "gathered",
            counts_restless: true,
            ..Wording::SHORT
        }
    }

    fn usual_turns(&self, map: &Map) -> u64 {
        short_turns(map)
    }

    /// Nobody starts on ground that is dearer than plain ground can be, such as a camp, unless the first unit does.
    fn set_up(&self, setup: &mut Setup, _: &mut Random) {
        let first = setup.cases[0].clone();
        let limit = first.map.cell(first.start).penalty().max(Some(9));
        let is_fit = |at| first.map.is_open(at) && first.map.cell(at).penalty() <= limit;
        let cells = nearest(&setup.board(), first.start, 2 * setup.terms.crowd, is_fit);
        setup.cases.extend(cells.iter().take(cells.len() / 2).skip(1).map(|&start| first.between(start, first.goal)));
    }

    fn referee<'a>(&self, setup: &'a Setup) -> Box<dyn Referee + 'a> {
        let (board, place) = (setup.board(), setup.cases[0].goal);
        let ground = nearest(&board, place, ROOM * setup.cases.len(), |at| board.map.is_open(at));
        Box::new(Muster { place, ground: ground.into_iter().collect() })
    }

    fn call(&self) -> Call {
        Call::GatherAt
    }

    fn shares_memory(&self) -> bool {
        true
    }

    fn error(&self, effort: Effort) -> f64 {
        if effort.succeeded { 1.0 - effort.efficiency } else { 1.5 + effort.left }
    }

    fn is_known_by_success(&self) -> bool {
        true
    }

    fn screening(&self) -> Screening {
        Screening { sprint: 1, ..Screening::GRADED }
    }

    fn rivals(&self) -> Option<&'static [&'static str]> {
        Some(&["flow-field", "fog-astar"])
    }
}

/// Up to `count` cells, the nearest first.
fn nearest(board: &Board<'_>, from: Position, count: usize, is_open: impl Fn(Position) -> bool) -> Vec<Position> {
    let (mut flood, reached) = (Flood::default(), Cell::new(1));
    flood.spread(board, from, is_open, |_| reached.replace(reached.get() + 1) >= count);
    flood.reached().iter().take(count).copied().collect()
}

struct Muster {
    place: Position,
    ground: rustc_hash::FxHashSet<Position>,
}

impl Referee for Muster {
    fn target(&self, _: usize) -> Position {
        self.place
    }

    fn verdict(&self, _: usize, _: Position) -> Option<bool> {
        None
    }

    fn is_over(&self, agents: &[Finish]) -> bool {
        agents.iter().all(|agent| agent.rested >= CALM)
    }

    fn conclude(&self, _: usize, finish: &mut Finish) {
        finish.is_restless = finish.rested < CALM.min(finish.turns);
        finish.come_to_rest(self.ground.contains(&finish.position));
    }
}
