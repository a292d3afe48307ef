//! Chasing a target that roams the map, and takes no notice of the agents. A crowd all hunt the one target.

use rand::RngExt;

use super::rules::{Acceleration, Effort, Screening, Setup, TaskRules, Wording};
use crate::map::{Algorithm, Case, Map, Planner, Position, Rules};
use crate::seed::Random;

/// The error of a hunter that runs out of time.
const ESCAPE: f64 = 2.5;
/// A target tries this many cells for its next errand. If it can reach none, it stays where it is.
const TRIES: usize = 64;

pub(super) struct Chase;

impl TaskRules for Chase {
    fn describe(&self, crowd: usize, target_speed: f64) -> String {
        let hunters = if crowd == 1 { "one agent chases".to_owned() } else { format!("{crowd} agents chase") };
        format!("{hunters} a target that moves at speed {target_speed}")
    }

    fn wording(&self) -> Wording {
        Wording {
            succeeds: "catches",
            succeeded: "caught the target",
            heading: "caught",
            usual_turns: "twice the width and height",
        }
    }

    fn has_target(&self) -> bool {
        true
    }

    fn usual_turns(&self, map: &Map) -> u64 {
        2 * (map.width() + map.height()) as u64
    }

    fn set_up(&self, setup: &mut Setup, crowd: usize, target_speed: f64, random: &mut Random) {
        let (movement, target) = (setup.rules.movement(), setup.cases[0].goal);
        setup.route = route(&setup.cases[0], setup.rules, target_speed, setup.turns, random).into();
        setup.add_agents(crowd, |at| !movement.is_beside(at, target), |_, _| target, random);
    }

    fn target(&self, setup: &Setup, _: usize, turn: u32) -> Position {
        setup.route[turn as usize]
    }

    fn is_done(&self, setup: &Setup, at: Position, target: Position) -> bool {
        setup.rules.movement().is_beside(at, target)
    }

    /// It is in proportion to the cost, since a slow catch matters as much as a quick one.
    fn error(&self, effort: Effort) -> f64 {
        if effort.succeeded { effort.spent.min(1.0) } else { ESCAPE }
    }

    /// A hunter must get round walls more than it must save steps, which a short sprint cannot show. And a chase is
    /// short, so even a good hunter misses many.
    fn screening(&self) -> Screening {
        Screening { sprint: 2, cuts_detours: false, ready: 0.6 }
    }

    fn acceleration(&self) -> Acceleration {
        Acceleration::Route
    }
}

/// The target takes the fewest moves to one random cell after another.
fn route(case: &Case, rules: Rules, speed: f64, turns: u32, random: &mut Random) -> Vec<Position> {
    let (map, moves_after) = (&case.map, |turn: u32| (f64::from(turn) * speed) as usize);
    let mut path = vec![case.goal];
    while let Some(&here) = path.last().filter(|_| path.len() <= moves_after(turns)) {
        let mut anywhere =
            || Position::new(random.random_range(0..map.width() as i32), random.random_range(0..map.height() as i32));
        let open = std::iter::repeat_with(&mut anywhere).take(map.size().cells() * TRIES).filter(|&at| map.is_open(at));
        let plan = |to| Planner::with(|planner| planner.route(&case.between(here, to), rules, Algorithm::BreadthFirst));
        let Some((errand, _)) = open.take(TRIES).filter(|&to| to != here).find_map(plan) else { break };
        path.extend(&errand[1..]);
    }
    (0..=turns).map(|turn| path[moves_after(turn).min(path.len() - 1)]).collect()
}
