//! Seeing as much of the floor as can be, and then seeing it again. A crowd has one figure, for all that any has seen.

use super::board::Board;
use super::call::Call;
use super::finish::{Finish, Merit};
use super::rules::{Aim, Referee, Screening, Setup, TaskRules, Wording, short_turns};
use super::terms::{Term, Terms};
use crate::map::{Cell, Map, Position, Sight};
use crate::program::formula::Input;

/// What counts as seen, whatever an agent's own view is.
pub(crate) const SIGHT: Sight = Sight::Field(5);
/// A cell that was last seen when the game began has lost this share of its worth by the end. That pays for a patrol.
const FADING: f64 = 0.25;

pub(super) struct Explore;

impl TaskRules for Explore {
    fn describe(&self, terms: Terms) -> String {
        terms.agents(["sees as much of the floor as it can", "see as much of the floor as they can"])
    }

    fn wording(&self, _: Terms) -> Wording {
        Wording {
            succeeds: "sees all",
            succeeded: "saw all the floor",
            heading: "sees all",
            figure: "seen",
            meaning: "the share of the floor that was seen",
            counted: "cells seen",
            ..Wording::SHORT
        }
    }

    fn reads(&self) -> &'static [Term] {
        &[Term::Wrap]
    }

    fn aim(&self) -> Aim {
        Aim::Floor
    }

    fn usual_turns(&self, map: &Map) -> u64 {
        short_turns(map)
    }

    fn referee<'a>(&self, setup: &'a Setup) -> Box<dyn Referee + 'a> {
        let map = &setup.cases[0].map;
        Box::new(Survey {
            seen_at: vec![0; map.padded().len()],
            seen: 0,
            times: 0,
            clock: 0,
            floor: map.open_cells() as u32,
        })
    }

    fn call(&self) -> Call {
        Call::Explore
    }

    fn screening(&self) -> Screening {
        Screening::GRADED
    }

    fn preset(&self) -> Option<&'static str> {
        Some("explorer")
    }

    fn inputs(&self) -> &'static [Input] {
        &[Input::Price, Input::Seen, Input::Unseen, Input::Walls, Input::Visits, Input::Rise, Input::Fresh]
    }

    fn rivals(&self) -> Option<&'static [&'static str]> {
        Some(&["nearest-unseen", "least-visited", "random-walk"])
    }
}

struct Survey {
    /// For each padded cell, the clock when it was last seen; 0 if it never was.
    seen_at: Vec<u32>,
    /// How many of those are not 0, and their sum.
    seen: u32,
    times: u64,
    clock: u32,
    floor: u32,
}

impl Referee for Survey {
    fn advance(&mut self, turn: u32, playing: &[usize], agents: &[Finish], board: &mut Board<'_>) {
        self.clock = turn + 1;
        let mut see = |at, cell: Cell| {
            if cell.is_open() {
                let before = std::mem::replace(&mut self.seen_at[board.map.index(board.wrapped(at))], self.clock);
                self.seen += u32::from(before == 0);
                self.times += u64::from(self.clock - before);
            }
        };
        for here in playing.iter().map(|&number| agents[number].position) {
            see(here, Cell::OPEN);
            SIGHT.scan(|at| board.ground(at), here, board.movement, &mut see);
        }
    }

    fn verdict(&self, _: usize, _: Position) -> Option<bool> {
        None
    }

    fn conclude(&self, _: usize, finish: &mut Finish) {
        let worth = (1.0 - FADING) * f64::from(self.seen) + FADING * self.times as f64 / f64::from(self.clock);
        finish.arrived = self.seen == self.floor;
        finish.merit = Some(Merit { count: self.seen, out_of: self.floor, error: 1.0 - worth / f64::from(self.floor) });
    }
}
