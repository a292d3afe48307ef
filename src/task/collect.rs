//! Eating the cells of food, which then become ground. A crowd has one figure, for all that any has eaten.

use rand::seq::IteratorRandom;

use super::board::Board;
use super::call::Call;
use super::explore::Explore;
use super::finish::{Finish, Merit};
use super::rules::{Aim, Referee, Screening, Setup, TaskRules, Wording, short_turns};
use super::terms::{Term, Terms};
use crate::map::{Map, Position};
use crate::program::formula::Input;
use crate::seed::Random;

/// A map with no food of its own gets a pellet for each so many open cells.
const CELLS_PER_PELLET: usize = 40;
/// The share of the error that is for the time, which only tells between agents that eat everything.
const HASTE: f64 = 0.01;

pub(super) struct Collect;

impl TaskRules for Collect {
    fn describe(&self, terms: Terms) -> String {
        terms.agents(["eats as much food as it can", "eat as much food as they can"])
    }

    fn wording(&self, _: Terms) -> Wording {
        Wording {
            succeeds: "eats all",
            succeeded: "ate all the food",
            heading: "eats all",
            figure: "eaten",
            meaning: "the share of the food that was eaten",
            counted: "pellets eaten",
            ..Wording::SHORT
        }
    }

    fn reads(&self) -> &'static [Term] {
        &[Term::Wrap]
    }

    fn aim(&self) -> Aim {
        Aim::Food
    }

    fn usual_turns(&self, map: &Map) -> u64 {
        short_turns(map)
    }

    fn set_up(&self, setup: &mut Setup, random: &mut Random) {
        let (map, start) = (&setup.cases[0].map, setup.cases[0].start);
        let kind = map.terrain().food();
        let mut food: Vec<Position> = map.open_positions().filter(|&at| map.cell(at).is_same_kind(kind)).collect();
        if food.is_empty() {
            let cells = map.open_positions().filter(|&at| at != start);
            food = cells.sample(random, map.open_cells().div_ceil(CELLS_PER_PELLET));
        }
        setup.food = food.into();
        setup.add_agents(|_| true, |_, _| start, random);
    }

    fn referee<'a>(&self, setup: &'a Setup) -> Box<dyn Referee + 'a> {
        Box::new(Larder { eaten: 0, pellets: setup.food.len() as u32, turns: setup.turns })
    }

    fn call(&self) -> Call {
        Call::Explore
    }

    fn screening(&self) -> Screening {
        Screening::GRADED
    }

    fn preset(&self) -> Option<&'static str> {
        Some("forager")
    }

    fn inputs(&self) -> &'static [Input] {
        Explore.inputs()
    }

    fn rivals(&self) -> Option<&'static [&'static str]> {
        Some(&["tour", "greedy", "least-visited", "random-walk"])
    }
}

struct Larder {
    eaten: u32,
    pellets: u32,
    turns: u32,
}

impl Referee for Larder {
    fn advance(&mut self, _: u32, playing: &[usize], agents: &[Finish], board: &mut Board<'_>) {
        for here in playing.iter().map(|&number| agents[number].position) {
            if board.has_food(here) {
                board.set_food(here, false);
                self.eaten += 1;
            }
        }
    }

    fn verdict(&self, _: usize, _: Position) -> Option<bool> {
        (self.eaten == self.pellets).then_some(true)
    }

    fn conclude(&self, _: usize, finish: &mut Finish) {
        let merit = Merit { count: self.eaten, out_of: self.pellets, error: 0.0 };
        let time = if finish.arrived { f64::from(finish.turns) / f64::from(self.turns) } else { 1.0 };
        finish.merit = Some(Merit { error: (1.0 - HASTE) * (1.0 - merit.share()) + HASTE * time, ..merit });
    }
}
