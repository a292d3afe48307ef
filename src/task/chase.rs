//! Chasing a target that roams the map, and takes no notice of the agents. A crowd all hunt the one target.

use rand::RngExt;

use super::board::Board;
use super::finish::Finish;
use super::rules::{Acceleration, Effort, Referee, Screening, Setup, TaskRules, Wording, short_turns};
use super::terms::{Term, Terms};
use crate::map::{Algorithm, Map, Planner, Position};
use crate::seed::Random;

/// The error of a hunter that runs out of time.
const ESCAPE: f64 = 2.5;
/// A target tries this many cells for its next errand. If it can reach none, it stays where it is.
const TRIES: usize = 64;

pub(super) struct Chase;

impl TaskRules for Chase {
    fn describe(&self, terms: Terms) -> String {
        format!("{} a target that moves at speed {}", terms.agents(["chases", "chase"]), terms.target_speed)
    }

    fn wording(&self, _: Terms) -> Wording {
        Wording { succeeds: "catches", succeeded: "caught the target", heading: "caught", ..Wording::SHORT }
    }

    fn reads(&self) -> &'static [Term] {
        &[Term::TargetSpeed]
    }

    fn usual_turns(&self, map: &Map) -> u64 {
        short_turns(map)
    }

    fn set_up(&self, setup: &mut Setup, random: &mut Random) {
        let (movement, target) = (setup.rules.movement(), setup.cases[0].goal);
        setup.route = route(setup, random).into();
        setup.add_agents(|at| !movement.is_beside(at, target), |_, _| target, random);
    }

    fn referee<'a>(&self, setup: &'a Setup) -> Box<dyn Referee + 'a> {
        Box::new(Quarry { setup, turn: 0 })
    }

    /// It is in proportion to the cost, since a slow catch matters as much as a quick one.
    fn error(&self, effort: Effort) -> f64 {
        if effort.succeeded { effort.spent.min(1.0) } else { ESCAPE }
    }

    fn is_known_by_success(&self) -> bool {
        true
    }

    /// A hunter must get round walls more than it must save steps, which a short sprint cannot show. And a chase is
    /// short, so even a good hunter misses many.
    fn screening(&self) -> Screening {
        Screening { sprint: 2, cuts_detours: false, ready: 0.6, mends: true }
    }

    fn acceleration(&self) -> Acceleration {
        Acceleration::Route
    }
}

struct Quarry<'a> {
    setup: &'a Setup,
    turn: u32,
}

impl Referee for Quarry<'_> {
    fn advance(&mut self, turn: u32, _: &[usize], _: &[Finish], _: &mut Board<'_>) {
        self.turn = turn;
    }

    fn target(&self, _: usize) -> Position {
        self.setup.route[self.turn as usize]
    }

    fn verdict(&self, agent: usize, at: Position) -> Option<bool> {
        self.setup.rules.movement().is_beside(at, self.target(agent)).then_some(true)
    }
}

/// The target takes the fewest moves to one random cell after another.
fn route(&Setup { ref cases, rules, terms, turns, .. }: &Setup, random: &mut Random) -> Vec<Position> {
    let (case, map) = (&cases[0], &cases[0].map);
    let mut path = vec![case.goal];
    while let Some(&here) = path.last().filter(|_| path.len() <= terms.target_moves(turns)) {
        let mut anywhere =
            || Position::new(random.random_range(0..map.width() as i32), random.random_range(0..map.height() as i32));
        let open = std::iter::repeat_with(&mut anywhere).take(map.size().cells() * TRIES).filter(|&at| map.is_open(at));
        let plan = |to| Planner::with(|planner| planner.route(&case.between(here, to), rules, Algorithm::BreadthFirst));
        let Some((errand, _)) = open.take(TRIES).filter(|&to| to != here).find_map(plan) else { break };
        path.extend(&errand[1..]);
    }
    (0..=turns).map(|turn| path[terms.target_moves(turn).min(path.len() - 1)]).collect()
}
