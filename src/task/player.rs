//! Whatever plays an agent of a game.

use super::board::Board;
use super::rules::{Setup, TaskRules};
use crate::map::{Case, Position};
use crate::program::Program;
use crate::walk::Agent;

/// Whatever plays one agent.
pub(crate) trait Player {
    /// Where it is after its turn: on the same cell, or one step that is allowed from there. Where all move at once,
    /// this is only its wish, and may be a cell that another is in.
    fn play(&mut self, board: &Board<'_>, here: Position, target: Position) -> Position;

    /// The moves and quarter turns of its latest turn; `None` for the fewest that its step needs.
    fn actions(&self) -> Option<u64> {
        None
    }

    fn takeovers(&self) -> u64 {
        0
    }

    /// The cells that its routes have expanded.
    fn expansions(&self) -> u64 {
        0
    }
}

/// A program's agent, which gets the call that its task makes.
pub(crate) struct Unit {
    pub agent: Agent,
    task: &'static dyn TaskRules,
}

impl Player for Unit {
    fn play(&mut self, board: &Board<'_>, here: Position, target: Position) -> Position {
        // Its last step may have been refused.
        if board.wrapped(self.agent.position()) != here {
            self.agent.move_to(here, self.agent.heading());
        }
        self.agent.0.actions = 0;
        self.task.call().make(&mut self.agent, board, target);
        board.wrapped(self.agent.position())
    }

    fn actions(&self) -> Option<u64> {
        Some(self.agent.0.actions)
    }

    fn takeovers(&self) -> u64 {
        self.agent.takeovers()
    }

    fn expansions(&self) -> u64 {
        self.agent.0.expansions
    }
}

/// Only rivals are boxed, and each is charged the fewest actions that its step needs, as in a lone walk.
impl Player for Box<dyn Player + '_> {
    fn play(&mut self, board: &Board<'_>, here: Position, target: Position) -> Position {
        (**self).play(board, here, target)
    }

    fn takeovers(&self) -> u64 {
        (**self).takeovers()
    }
}

impl Setup {
    /// A player of this program for each case.
    pub fn units(&self, program: &Program, guarded: bool) -> Vec<Unit> {
        let mut agents: Vec<Agent> = self.cases.iter().map(|case| self.agent(program, case, guarded)).collect();
        if let Some((leader, squad)) = agents.split_first_mut().filter(|_| self.task.shares_memory()) {
            for agent in squad {
                agent.share_memory(leader);
            }
        }
        agents.into_iter().map(|agent| self.unit(agent)).collect()
    }

    pub fn unit(&self, agent: Agent) -> Unit {
        Unit { agent, task: self.task }
    }

    pub fn agent(&self, program: &Program, case: &Case, guarded: bool) -> Agent {
        let agent = Agent::new(&program.clone().with_movement(self.rules.movement()), case.start, case.goal);
        if guarded { agent.guarded_with(self.rules.guard_patience) } else { agent }
    }
}
