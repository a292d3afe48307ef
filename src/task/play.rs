//! Playing a game out. In each turn every agent acts once, in order, and then the target moves.

use super::rules::Setup;
use crate::map::{Case, Cell, Cost, Heading, Map, Position, Rules, Way};
use crate::program::Program;
use crate::walk::{Agent, Outcome, Tally, Walk, World};

/// An agent is held up in a turn if it ends next to another, and it has waited or has been within this many cells of
/// one place for this many turns. It is deadlocked if time runs out, and it was held up in a quarter of so many.
const HAUNT: u32 = 8;
const DEADLOCK_TURNS: u32 = u32::BITS;

/// The map as one agent finds it.
pub(crate) struct Crowd<'a> {
    pub map: &'a Map,
    /// For each padded cell, whether another agent is on it.
    others: Vec<bool>,
}

impl Crowd<'_> {
    fn has_agent(&self, at: Position) -> bool {
        self.map.contains(at) && self.others[self.map.index(at)]
    }

    fn mark(&mut self, at: Position, has_agent: bool) {
        self.others[self.map.index(at)] = has_agent;
    }
}

impl World for Crowd<'_> {
    fn cell(&self, at: Position) -> Cell {
        if self.has_agent(at) { Cell::OCCUPIED } else { self.map.cell(at) }
    }
}

/// Whatever plays one agent.
pub(crate) trait Player {
    /// Where it is after its turn: on the same cell, or one step that is allowed from there.
    fn play(&mut self, crowd: &Crowd<'_>, here: Position, target: Position) -> Position;

    fn takeovers(&self) -> u64 {
        0
    }
}

impl Player for Agent {
    fn play(&mut self, crowd: &Crowd<'_>, _: Position, target: Position) -> Position {
        self.move_toward(crowd, target);
        self.position()
    }

    fn takeovers(&self) -> u64 {
        Self::takeovers(self)
    }
}

impl Player for Box<dyn Player + '_> {
    fn play(&mut self, crowd: &Crowd<'_>, here: Position, target: Position) -> Position {
        (**self).play(crowd, here, target)
    }

    fn takeovers(&self) -> u64 {
        (**self).takeovers()
    }
}

/// How a game went for one agent. One that arrives, or catches the target, leaves the map.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finish {
    pub arrived: bool,
    /// The game turns that it played.
    pub turns: u32,
    pub tally: Tally,
    pub position: Position,
    /// The nearest that it came to its target.
    pub nearest: u32,
    heading: Heading,
    /// The place that it has stayed near, and for how many turns.
    haunt: (Position, u32),
    /// A bit for each of its latest turns, set if it was held up.
    hold_ups: u32,
}

impl Finish {
    /// A wait costs 1, or an agent could let its target come to it at no cost.
    pub fn tally_with_waits(&self) -> Tally {
        Tally { penalties: self.tally.penalties + u64::from(self.turns) - self.tally.moves, ..self.tally }
    }

    pub fn cost(&self, rules: Rules) -> Cost {
        self.tally_with_waits().cost(rules)
    }

    pub fn outcome(&self) -> Outcome {
        if self.arrived { Outcome::Arrived } else { Outcome::Exhausted }
    }

    pub fn is_deadlocked(&self) -> bool {
        !self.arrived && self.hold_ups.count_ones() >= DEADLOCK_TURNS / 4
    }

    fn record_turn(&mut self, to: Position, crowd: &Crowd<'_>) {
        if let Some(way) = Way::between(self.position, to) {
            self.tally.step(way, crowd.map.cell(to).penalty().unwrap_or(0));
            self.tally.turns += u64::from(self.heading.turns_to(way.faced_from(self.heading)));
            self.heading = way.faced_from(self.heading);
        }
        let is_still = self.position == to || self.haunt.1 >= DEADLOCK_TURNS;
        self.position = to;
        self.turns += 1;
        let (place, turns) = self.haunt;
        self.haunt = if place.distance(to) > HAUNT { (to, 0) } else { (place, turns + 1) };
        let is_held_up = is_still && Way::ALL.iter().any(|way| crowd.has_agent(way.from(to)));
        self.hold_ups = self.hold_ups << 1 | u32::from(is_held_up);
    }
}

impl Setup {
    /// Plays for at most `turns`, with a player for each case. `watch` sees the agents at first and after each turn.
    pub fn play(&self, players: &mut [impl Player], turns: u32, mut watch: impl FnMut(&[Finish])) -> Vec<Finish> {
        let begin = |at| Finish { position: at, nearest: u32::MAX, haunt: (at, 0), ..Finish::default() };
        let mut agents: Vec<Finish> = self.cases.iter().map(|case| begin(case.start)).collect();
        let map = &*self.cases[0].map;
        let mut crowd = Crowd { map, others: vec![false; map.padded().len()] };
        let mut playing: Vec<usize> = (0..agents.len()).collect();
        for turn in 0.. {
            let target = |number: usize| self.task.target(self, number, turn);
            let goes_on = |number: usize, agent: &mut Finish, crowd: &mut Crowd<'_>| {
                agent.arrived = self.task.is_done(self, agent.position, target(number));
                agent.nearest = agent.nearest.min(agent.position.distance(target(number)));
                crowd.mark(agent.position, !agent.arrived);
                !agent.arrived
            };
            playing.retain(|&number| goes_on(number, &mut agents[number], &mut crowd));
            watch(&agents);
            if playing.is_empty() || turn == turns.min(self.turns) {
                break;
            }
            playing.retain(|&number| {
                let agent = &mut agents[number];
                crowd.mark(agent.position, false);
                agent.record_turn(players[number].play(&crowd, agent.position, target(number)), &crowd);
                goes_on(number, agent, &mut crowd)
            });
        }
        agents.iter_mut().zip(players).for_each(|(agent, player)| agent.tally.takeovers = player.takeovers());
        agents
    }

    /// Plays a program for at most `turns`, and gives each agent's path.
    pub(super) fn walks(&self, program: &Program, turns: u32) -> Vec<Walk> {
        let mut paths = vec![Vec::new(); self.cases.len()];
        let watch = |agents: &[Finish]| {
            let moved = agents.iter().zip(&mut paths).filter(|(agent, path)| path.last() != Some(&agent.position));
            moved.for_each(|(agent, path)| path.push(agent.position));
        };
        let finishes = self.play(&mut self.agents(program, false), turns, watch);
        let walk = |((case, finish), path): ((&Case, &Finish), _)| {
            Walk::new(case, self.rules, finish.outcome(), finish.tally_with_waits(), path)
        };
        self.cases.iter().zip(&finishes).zip(paths).map(walk).collect()
    }

    /// An agent of this program for each case.
    pub fn agents(&self, program: &Program, guarded: bool) -> Vec<Agent> {
        self.cases.iter().map(|case| self.agent(program, case, guarded)).collect()
    }

    pub fn agent(&self, program: &Program, case: &Case, guarded: bool) -> Agent {
        let agent = Agent::new(&program.clone().with_movement(self.rules.movement()), case.start, case.goal);
        if guarded { agent.guarded_with(self.rules.guard_patience) } else { agent }
    }
}
