//! A task with its numbers.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::BuiltInTask;
use super::rules::{Acceleration, Aim, Setup, Wording};
use super::terms::{Term, Terms};
use crate::error::{Error, Result};
use crate::limits;
use crate::map::{Case, Position, Rules, Terrain};
use crate::program::formula::Term as FormulaTerm;
use crate::program::{Node, Program};
use crate::seed::{self, Purpose};

impl BuiltInTask {
    /// The note for maps that have none.
    pub(crate) const NO_FOOD: &str =
        "the maps have no food, so it is scattered over them; a legend such as f=food names it";

    pub(crate) fn reads(self, term: Term) -> bool {
        self.rules().reads().contains(&term)
    }

    /// Why it does not read a number, if it does not.
    pub(crate) fn why_unread(self, term: Term) -> Option<String> {
        let readers: Vec<&str> = Self::ALL.iter().filter(|task| task.reads(term)).map(|task| task.name()).collect();
        (!self.reads(term)).then(|| format!("it is for the task {}", readers.join(" or ")))
    }

    /// Whether agents are to get somewhere. If not, its figure is a share of something else.
    pub(crate) fn is_journey(self) -> bool {
        self.rules().aim() == Aim::Goal
    }

    /// Whether an agent is told of a goal, a target or a pursuer.
    pub(crate) fn has_target(self) -> bool {
        self.rules().aim().has_target()
    }

    pub(crate) fn has_food(self) -> bool {
        self.rules().aim() == Aim::Food
    }

    /// Whether a word has a meaning in it.
    pub(crate) fn fits(self, node: Node) -> bool {
        self.has_target() || !node.needs_goal()
    }

    /// These kinds, and any that it needs.
    pub(crate) fn terrain(self, terrain: &Terrain) -> Result<Terrain> {
        if self.has_food() { terrain.with_food() } else { Ok(terrain.clone()) }
    }

    /// What tells two cases of one map apart.
    pub(crate) fn ends(self, case: &Case) -> (Position, Position) {
        (case.start, if self.has_target() { case.goal } else { case.start })
    }

    /// Refuses a program that has a word with no meaning in it.
    pub(crate) fn check_words(self, name: &str, program: &Program) -> Result<()> {
        let reading = |term| match term {
            FormulaTerm::Input(input) if input.reads_goal() && !self.has_target() => Some(input.name()),
            _ => None,
        };
        let node = program.nodes().iter().find(|&&node| !self.fits(node)).map(|node| node.name());
        let Some(word) = node.or_else(|| program.routes().terms().find_map(reading)) else { return Ok(()) };
        Err(Error::input(format!("{name} has {word}, and the task {self} has no goal"))
            .with_help("evolve a program for this task"))
    }
}

/// How a [`Comparison`](crate::Comparison) plays its cases out, in turns of [`move_toward`](crate::Agent::move_toward),
/// or of the task's own call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Game {
    pub(crate) task: BuiltInTask,
    pub(crate) terms: Terms,
    seed: u64,
}

impl Game {
    /// The usual speed of a target, in moves a turn.
    pub const TARGET_SPEED: f64 = Terms::USUAL.target_speed;

    pub(crate) const LONE_WALK: Self = Self { task: BuiltInTask::Walk, terms: Terms::USUAL, seed: 0 };

    /// `crowd` agents at once, which block each other. The seed decides a target's route, any food that a map lacks,
    /// and the ends of every agent but the first.
    ///
    /// # Errors
    ///
    /// If the speed is not from 0 to 1, or the crowd is 0 or over [`limits::CROWD`].
    pub fn new(task: BuiltInTask, target_speed: f64, crowd: usize, seed: u64) -> Result<Self> {
        Self::of_terms(task, Terms { crowd, target_speed, ..Terms::USUAL }, seed)
    }

    /// It leaves out what the task does not read, of which the caller must tell the user.
    pub(crate) fn of_terms(task: BuiltInTask, terms: Terms, seed: u64) -> Result<Self> {
        let keep = terms.checked()?.keep.filter(|_| task.reads(Term::Keep));
        Ok(Self { task, terms: Terms { keep, wraps: terms.wraps && task.reads(Term::Wrap), ..terms }, seed })
    }

    /// Agents that flee are to hold about this many cells from their pursuer.
    ///
    /// # Errors
    ///
    /// If the task is another, or the distance is not from 2 to 100.
    pub fn with_keep(self, cells: u32) -> Result<Self> {
        self.with(Term::Keep, Terms { keep: Some(cells), ..self.terms })
    }

    /// Joins the opposite edges of each map.
    ///
    /// # Errors
    ///
    /// If the task has a goal or a target.
    pub fn wrapping(self) -> Result<Self> {
        self.with(Term::Wrap, Terms { wraps: true, ..self.terms })
    }

    /// Gives each agent only so many moves, quarter turns and waits.
    ///
    /// # Errors
    ///
    /// If that is 0 or over [`limits::CHASE_TURNS`].
    pub fn with_max_actions(self, actions: u64) -> Result<Self> {
        Self::of_terms(self.task, Terms { max_actions: Some(actions), ..self.terms }, self.seed)
    }

    fn with(self, term: Term, terms: Terms) -> Result<Self> {
        match self.task.why_unread(term) {
            Some(reason) => Err(Error::input(format!("the task {} has no {term}", self.task)).with_help(reason)),
            None => Self::of_terms(self.task, terms, self.seed),
        }
    }

    fn acceleration(self) -> Acceleration {
        if self.terms.max_actions.is_some() { Acceleration::None } else { self.task.rules().acceleration() }
    }

    /// `None` if its one agent makes a plain walk.
    pub(crate) fn unless_lone_walk(self) -> Option<Self> {
        (self.terms.crowd > 1 || self.acceleration() != Acceleration::Walk).then_some(self)
    }

    /// The same task for one agent.
    pub(crate) fn alone(self) -> Option<Self> {
        Self { terms: Terms { crowd: 1, ..self.terms }, ..self }.unless_lone_walk()
    }

    /// The same crowd, in which each agent simply walks to a goal.
    pub(crate) fn walking(self) -> Self {
        Self { task: BuiltInTask::Walk, terms: Terms { crowd: self.terms.crowd, ..Terms::USUAL }, ..self }
    }

    /// Whether the vector evaluator can play its first agent, if that is alone.
    pub(crate) fn is_accelerated(self) -> bool {
        self.acceleration() != Acceleration::None
    }

    pub(crate) fn check(self, rules: Rules) -> Result<()> {
        if rules.turn_cost > 0 {
            return Err(Error::input("turning is free in a game, where a turn is one move or a wait")
                .with_help("leave out turn-cost"));
        }
        // Only a walk ends by itself.
        let turns = rules.max_moves.filter(|_| self.task.rules().acceleration() != Acceleration::Walk).unwrap_or(1);
        limits::check(&format!("max-moves, for the task {},", self.task), turns, 1..=limits::CHASE_TURNS)
    }

    /// Of cases that would make the same game, only the first.
    pub(crate) fn distinct(self, mut cases: Vec<Case>) -> Vec<Case> {
        let mut seen = FxHashSet::default();
        let is_first_row = |case: &Case| case.rows.as_ref().is_none_or(|rows| rows[0] == (case.start, case.goal));
        cases.retain(|case| !self.task.rules().plays_rows_together() || is_first_row(case));
        cases.retain(|case| self.task.has_target() || seen.insert((Arc::as_ptr(&case.map), case.start)));
        cases
    }

    /// What the agents do, as a clause.
    pub(crate) fn describe(self) -> String {
        let actions = self.terms.max_actions.map(|most| format!(", in {most} actions")).unwrap_or_default();
        let edges = if self.terms.wraps { ", on a map whose edges are joined" } else { "" };
        self.task.rules().describe(self.terms) + &actions + edges
    }

    pub(crate) fn wording(self) -> Wording {
        self.task.rules().wording(self.terms)
    }
}

impl Setup {
    pub fn new(Game { task, terms, seed }: Game, case: &Case, rules: Rules) -> Self {
        let ends = <[Position; 2]>::from(task.ends(case)).map(|end| case.map.index(end) as u64);
        let task = task.rules();
        let turns = rules.max_moves.or(terms.max_actions).unwrap_or_else(|| task.usual_turns(&case.map)) as u32;
        let mut setup =
            Self { task, cases: vec![case.clone()], rules, terms, turns, route: Arc::default(), food: Arc::default() };
        task.set_up(&mut setup, &mut seed::stream(seed, Purpose::Game, &ends));
        setup
    }
}
