//! A task with its numbers.

use super::Task;
use super::rules::{Acceleration, Setup};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Case, Rules};
use crate::seed::{self, Purpose};

/// How a [`Comparison`](crate::Comparison) plays its cases out, in turns of [`move_toward`](crate::Agent::move_toward).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Game {
    pub(crate) task: Task,
    pub(crate) target_speed: f64,
    pub(crate) crowd: usize,
    seed: u64,
}

impl Game {
    /// The usual speed of a target, in moves a turn.
    pub const TARGET_SPEED: f64 = 0.5;

    /// `crowd` agents at once, which block each other. In a chase they all hunt one target, and otherwise each has a
    /// goal of its own. The seed decides the target's route, and the ends of every agent but the first.
    ///
    /// # Errors
    ///
    /// If the speed is not from 0 to 1, or the crowd is 0 or over [`limits::CROWD`].
    pub fn new(task: Task, target_speed: f64, crowd: usize, seed: u64) -> Result<Self> {
        Self::check_speed(target_speed)?;
        Self::check_crowd(crowd).map(|()| Self { task, target_speed, crowd, seed })
    }

    pub(crate) fn check_speed(target_speed: f64) -> Result<()> {
        limits::check("target-speed", target_speed, 0.0..=1.0)
    }

    pub(crate) fn check_crowd(crowd: usize) -> Result<()> {
        limits::check("crowd", crowd, 1..=limits::CROWD)
    }

    /// `None` if its one agent makes a plain walk.
    pub(crate) fn unless_lone_walk(self) -> Option<Self> {
        (self.crowd > 1 || self.task.rules().acceleration() != Acceleration::Walk).then_some(self)
    }

    /// The same task for one agent.
    pub(crate) fn alone(self) -> Option<Self> {
        Self { crowd: 1, ..self }.unless_lone_walk()
    }

    /// Whether the vector evaluator can play its first agent, if that is alone.
    pub(crate) fn is_accelerated(self) -> bool {
        self.task.rules().acceleration() != Acceleration::None
    }

    pub(crate) fn check(self, rules: Rules) -> Result<()> {
        if rules.turn_cost > 0 {
            return Err(Error::input("turning is free in a chase or a crowd, where a game turn is one move or a wait")
                .with_help("leave out turn-cost"));
        }
        let turns = rules.max_moves.filter(|_| self.task.rules().has_target()).unwrap_or(1);
        limits::check(&format!("max-moves, in a {},", self.task), turns, 1..=limits::CHASE_TURNS)
    }

    /// What the agents do, as a clause.
    pub(crate) fn describe(self) -> String {
        self.task.rules().describe(self.crowd, self.target_speed)
    }
}

impl Setup {
    pub fn new(game: Game, case: &Case, rules: Rules) -> Self {
        let task = game.task.rules();
        let turns = rules.max_moves.unwrap_or_else(|| task.usual_turns(&case.map)) as u32;
        let mut setup = Self { task, cases: vec![case.clone()], rules, turns, route: <_>::default() };
        let ends = [case.start, case.goal].map(|end| case.map.index(end) as u64);
        task.set_up(&mut setup, game.crowd, game.target_speed, &mut seed::stream(game.seed, Purpose::Game, &ends));
        setup
    }
}
