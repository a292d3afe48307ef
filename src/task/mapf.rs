//! Multi-agent pathfinding, as in the POGEMA benchmark: each agent has a goal of its own, stays on the map, and all
//! move at once.

use rustc_hash::FxHashSet;

use super::finish::Finish;
use super::rules::{Effort, Referee, Screening, Setup, TaskRules, Wording, short_turns};
use super::terms::Terms;
use crate::map::{Case, Map, Position};
use crate::program::formula::Input;
use crate::seed::{Random, pick};

/// The length of an episode in the benchmark.
const FEWEST_TURNS: u64 = 128;

pub(super) struct Mapf;

impl TaskRules for Mapf {
    fn describe(&self, terms: Terms) -> String {
        terms.agents(["goes to a goal and stays there", "move at once, each to a goal of its own, and stay there"])
    }

    fn wording(&self, _: Terms) -> Wording {
        let usual_turns = "twice the width and height, and at least 128";
        Wording {
            succeeds: "ends on its goal",
            succeeded: "ended on a goal",
            heading: "on goal",
            usual_turns,
            ..Wording::USUAL
        }
    }

    fn usual_turns(&self, map: &Map) -> u64 {
        short_turns(map).max(FEWEST_TURNS)
    }

    fn set_up(&self, setup: &mut Setup, random: &mut Random) {
        let first = setup.cases[0].clone();
        let mut starts = FxHashSet::from_iter([first.start]);
        let mut goals = FxHashSet::from_iter([first.goal]);
        if let Some(rows) = &first.rows {
            let is_new = |&&(start, goal): &&(Position, Position)| starts.insert(start) && goals.insert(goal);
            let others = rows.iter().filter(is_new).take(setup.terms.crowd - 1);
            setup.cases.extend(others.map(|&(start, goal)| first.between(start, goal)));
            return;
        }
        // A crowd fills at most half of the cells, so a free goal soon turns up.
        let free_goal = |cells: &[Position], random: &mut Random| loop {
            let goal = *pick(cells, random);
            if goals.insert(goal) {
                return goal;
            }
        };
        setup.add_agents(|_| true, free_goal, random);
    }

    fn referee<'a>(&self, setup: &'a Setup) -> Box<dyn Referee + 'a> {
        Box::new(Berths(&setup.cases))
    }

    fn moves_at_once(&self) -> bool {
        true
    }

    fn plays_rows_together(&self) -> bool {
        true
    }

    /// The benchmark counts only who ends on its goal, so the cost matters far less.
    fn error(&self, effort: Effort) -> f64 {
        if effort.succeeded { 0.1 * (1.0 - effort.efficiency) } else { 1.0 + 0.1 * effort.left }
    }

    fn is_known_by_success(&self) -> bool {
        true
    }

    fn screening(&self) -> Screening {
        Screening::GRADED
    }

    fn preset(&self) -> Option<&'static str> {
        Some("traffic")
    }

    fn inputs(&self) -> &'static [Input] {
        use Input::{Beeline, Distance, Occupied, Price, Still, Unseen, Visits, Walls};
        &[Price, Unseen, Occupied, Still, Walls, Visits, Distance, Beeline]
    }

    fn rivals(&self) -> Option<&'static [&'static str]> {
        Some(&["pibt", "flow-field", "fog-astar"])
    }
}

struct Berths<'a>(&'a [Case]);

impl Referee for Berths<'_> {
    fn target(&self, agent: usize) -> Position {
        self.0[agent].goal
    }

    fn verdict(&self, _: usize, _: Position) -> Option<bool> {
        None
    }

    fn is_over(&self, agents: &[Finish]) -> bool {
        agents.iter().zip(self.0).all(|(agent, case)| agent.position == case.goal)
    }

    fn conclude(&self, agent: usize, finish: &mut Finish) {
        finish.come_to_rest(finish.position == self.target(agent));
    }
}
