//! Keeping an agent's plans up to date in its place.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use super::beliefs::{Beliefs, Id, MARGIN};
use super::formulas::Formulas;
use super::search::{Search, Spots};
use super::sight::Sight;
use crate::map::{Map, Movement, Position, Way};
use crate::program::Program;
use crate::program::formula::{Input, LARGEST, ONE, Term};
use crate::walk::runtime::Runtime;
use crate::walk::runtime::constants::{PRICE_COUNT, PRICE_TOTAL};

/// The large tables, which each thread makes once.
#[derive(Default)]
struct Tables {
    beliefs: Beliefs,
    /// One for each search.
    spots: Vec<Spots>,
}

thread_local! {
    static TABLES: RefCell<Tables> = RefCell::default();
}

/// It serves one program, for one walk after another.
pub(in crate::walk::fast) struct Pilot {
    sight: Sight,
    searches: Vec<Search>,
}

/// What a pilot does before each action of a walk.
pub(in crate::walk::fast) struct Flight<'a> {
    pilot: &'a mut Pilot,
    tables: &'a mut Tables,
}

impl Pilot {
    /// `None` for a program that has no routes, or sees or thinks too far, or reads the clock.
    pub fn new(program: &Program, movement: Movement) -> Option<Self> {
        let dials = program.dials().filter(|dials| dials.lookahead / 16 + 2 < MARGIN as usize)?;
        if program.routes().terms().any(|term| term == Term::Input(Input::Fresh)) {
            return None;
        }
        let searches =
            program.routes().defined().map(|(name, route)| Search::new(name, Formulas::new(route), dials.lookahead));
        Some(Self { sight: Sight::new(dials.view as i32, movement.has_diagonals())?, searches: searches.collect() })
    }

    /// The result of one walk, and the cells that were remembered at its end. `None` if the reference must make it.
    pub fn fly<T>(&mut self, walk: impl FnOnce(&mut Flight<'_>) -> T) -> Option<(T, usize)> {
        TABLES.with_borrow_mut(|tables| {
            tables.spots.resize_with(tables.spots.len().max(self.searches.len()), Spots::default);
            tables.forget_from(Position::default(), 0);
            tables.beliefs.has_failed = false;
            let result = walk(&mut Flight { pilot: self, tables });
            (!tables.beliefs.has_failed).then_some((result, tables.beliefs.count()))
        })
    }
}

impl Tables {
    fn forget_from(&mut self, here: Position, reach: i32) {
        self.beliefs.forget_from(here, reach);
        self.spots.iter_mut().for_each(Spots::forget_all);
    }
}

impl Flight<'_> {
    /// As `Runtime::update_routes`.
    #[inline]
    pub fn think(&mut self, agent: &mut Runtime, map: &Map) {
        if !std::mem::replace(&mut agent.has_looked, true) {
            self.update_routes(agent, map);
        }
    }

    fn update_routes(&mut self, agent: &mut Runtime, map: &Map) {
        let here = Position::new(agent.x, agent.y);
        if self.tables.beliefs.has_failed {
            // An agent that is told that it has arrived ends its walk.
            (agent.goal_x, agent.goal_y) = (agent.x, agent.y);
            return;
        }
        self.look_around(agent, map, here);
        for (number, search) in self.pilot.searches.iter_mut().enumerate() {
            if agent.needs_plan(map, search.route as i32) {
                if let Some(plan) = search.think_ahead(agent, &mut self.tables.beliefs, &mut self.tables.spots[number])
                {
                    agent.set_plan(search.route as i32, plan);
                } else {
                    agent.plans = 0;
                    self.tables.forget_from(here, 0);
                }
            }
        }
        // As `Runtime::make_room`.
        let (most, mut reach) = (agent.most_cells as usize, agent.most_cells.min(1024));
        let is_full = self.tables.beliefs.count() > most;
        while is_full && 4 * self.tables.beliefs.count() > 3 * most {
            reach = 3 * reach / 4;
            self.tables.forget_from(here, reach);
        }
    }

    fn look_around(&mut self, agent: &mut Runtime, map: &Map, here: Position) {
        let Tables { beliefs, spots } = self.tables;
        let news = self.pilot.sight.news(map, here, beliefs);
        let (mut total, mut count, mut dearest) = (0, 0, 0);
        for &(id, ground) in news {
            let (price, is_new) = (ground.price().unwrap_or(0) as i32, !beliefs.is_seen(id));
            beliefs.see(id, ground);
            total += price * i32::from(is_new);
            count += i32::from(is_new & ground.is_open());
            dearest = dearest.max(select_unpredictable(ground.is_open(), ONE * price, LARGEST));
        }
        agent.cells[PRICE_TOTAL] += total;
        agent.cells[PRICE_COUNT] += count;
        agent.dearest_news = dearest;
        agent.weigh_news();
        for (Search { formulas, .. }, spots) in self.pilot.searches.iter().zip(spots) {
            for &(id, ground) in news {
                // For open ground, these are all the cell itself.
                let reach = i32::from(formulas.read(Input::Walls) & !ground.is_open());
                (0..4).for_each(|side| spots.forget(id.moved(reach * Id::offset(Way::ALL[2 * side].delta()))));
                spots.forget(id);
            }
            if formulas.read(Input::Visits) {
                spots.forget(Id::of(here));
            }
        }
    }
}
