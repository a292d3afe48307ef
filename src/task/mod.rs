//! Games: agents that chase a moving target, or block each other, and act once a turn.
//!
//! A [`Game`] turns a case into a `Setup`, which has every agent's start and the target's route. `play` then runs
//! any `Player`s through it.

mod play;
mod setup;

pub(crate) use play::{Crowd, Finish, Player};
pub(crate) use setup::Setup;

use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Map, Rules};
use crate::names::named_enum;

named_enum! {
    /// What an agent is to do.
    #[derive(Default)]
    pub enum Task as "task" {
        /// Reach a goal that stays where it is.
        #[default]
        Walk = "walk",
        /// Get beside a target that roams the map.
        Chase = "chase",
    }
}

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
        limits::check("target-speed", target_speed, 0.0..=1.0)?;
        limits::check("crowd", crowd, 1..=limits::CROWD).map(|()| Self { task, target_speed, crowd, seed })
    }

    /// One agent and a goal that stays need no game.
    pub(crate) fn unless_lone_walk(self) -> Option<Self> {
        (self.is_chase() || self.crowd > 1).then_some(self)
    }

    /// The same task for one agent.
    pub(crate) fn alone(self) -> Option<Self> {
        Self { crowd: 1, ..self }.unless_lone_walk()
    }

    pub(crate) fn is_chase(self) -> bool {
        self.task == Task::Chase
    }

    pub(crate) fn check(self, rules: Rules) -> Result<()> {
        if rules.turn_cost > 0 {
            return Err(Error::input("turning is free in a chase or a crowd, where a game turn is one move or a wait")
                .with_help("leave out turn-cost"));
        }
        let turns = rules.max_moves.filter(|_| self.is_chase()).unwrap_or(1);
        limits::check("max-moves, in a chase,", turns, 1..=limits::CHASE_TURNS)
    }

    /// The turns that a game on this map lasts at most.
    pub(crate) fn turns(self, rules: Rules, map: &Map) -> u32 {
        let usual = if self.is_chase() { 2 * (map.width() + map.height()) as u64 } else { rules.max_moves(map) };
        rules.max_moves.unwrap_or(usual) as u32
    }

    /// What the agents do, in words.
    #[cfg(feature = "cli")]
    pub(crate) fn describe(self) -> String {
        let (crowd, speed) = (self.crowd, self.target_speed);
        match self.task {
            Task::Chase if crowd == 1 => format!("one agent chases a target that moves at speed {speed}"),
            Task::Chase => format!("{crowd} agents chase a target that moves at speed {speed}"),
            Task::Walk => format!("{crowd} agents each walk to a goal of their own"),
        }
    }
}
