//! Gymnasium's environments as a task. `python/hampton/_task.py` holds the environments, and the trees run here.
//!
//! A step in Python costs a thousand times as much as a tree's decision. So the trees that have done just the same so
//! far in an episode share one environment, and where they part, the others wait to replay it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use serde_json::json;

use super::job::{PresentCaller, on_threads};
use crate::error::Result;
use crate::gp::Parts;
use crate::map::{Cell, Position};
use crate::program::Program;
use crate::study::Explanation;
use crate::task::{Ending, Episodes, OwnTask};
use crate::walk::{Agent, World};

/// What the package makes of a `Task`.
#[derive(FromPyObject)]
pub(super) struct Environments {
    name: String,
    senses: Vec<String>,
    actions: Vec<String>,
    max_steps: usize,
    slots: usize,
    /// It takes a list of `Command`s, and returns a `Reply` to each.
    advance: Py<PyAny>,
}

/// An environment's slot, a seed if it is to be reset first, and the actions to take.
type Command = (usize, Option<u64>, Vec<usize>);
/// The answers to the senses, the return so far, whether the episode is over, and whether it is a success.
type Reply = (Vec<bool>, f64, bool, bool);

impl Environments {
    pub fn into_parts(self, caller: &PresentCaller) -> Parts {
        let senses = self.senses.iter().map(|name| format!("(sense {name} (game))\n"));
        let words = senses.chain(self.actions.iter().map(|name| format!("(action {name})\n"))).collect();
        let name = self.name.clone();
        let gym = Gym { environments: Arc::new(self), words, caller: caller.clone(), in_use: Mutex::default() };
        Parts::default().with_episodes(&name, Arc::new(gym))
    }
}

struct Gym {
    environments: Arc<Environments>,
    words: String,
    caller: PresentCaller,
    in_use: Mutex<()>,
}

/// The trees that have taken the same actions from one seed, each with the number of its episode.
struct Party {
    seed: u64,
    history: Vec<usize>,
    members: Vec<(usize, Agent)>,
}

struct Observation<'a> {
    names: &'a [String],
    answers: &'a [bool],
}

impl World for Observation<'_> {
    fn cell(&self, _: Position) -> Cell {
        Cell::WALL
    }

    fn answer(&self, sense: &str) -> bool {
        self.names.iter().zip(self.answers).any(|(name, &answer)| answer && name == sense)
    }
}

impl Gym {
    /// The parties that one becomes after its next actions. A tree that takes none would never take one, so it ends.
    fn split(&self, party: Party, (answers, earned, is_over, succeeded): &Reply, endings: &mut [Ending]) -> Vec<Party> {
        let Environments { senses, actions, max_steps, .. } = &*self.environments;
        let mut by_action = BTreeMap::<usize, Vec<_>>::new();
        for (number, mut agent) in party.members {
            let action = (!is_over && party.history.len() < *max_steps).then(|| {
                agent.explore(&Observation { names: senses, answers });
                actions.iter().position(|name| agent.game_action() == Some(name))
            });
            match action.flatten() {
                Some(action) => by_action.entry(action).or_default().push((number, agent)),
                None => {
                    endings[number] = Ending { error: 1.0 - earned, succeeded: *succeeded, runs: agent.into_runs() }
                }
            }
        }
        let next =
            |(action, members)| Party { seed: party.seed, history: [&party.history[..], &[action]].concat(), members };
        by_action.into_iter().map(next).collect()
    }
}

impl Episodes for Gym {
    fn vocabulary(&self) -> [&str; 2] {
        [&self.words, "mind"]
    }

    fn play(&self, episodes: &[(&Program, u64)]) -> Result<Vec<Ending>> {
        let _alone = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        let mut by_seed = BTreeMap::<u64, Vec<_>>::new();
        for (number, &(program, seed)) in episodes.iter().enumerate() {
            let agent = Agent::new(program, Position::default(), Position::default()).counting();
            by_seed.entry(seed).or_default().push((number, agent));
        }
        let first = |(seed, members)| Party { seed, history: Vec::new(), members };
        let mut waiting: Vec<Party> = by_seed.into_iter().map(first).collect();
        let mut slots: Vec<Option<Party>> = std::iter::repeat_with(|| None).take(self.environments.slots).collect();
        let mut endings = vec![Ending::default(); episodes.len()];
        loop {
            let command = |(number, slot): (usize, &mut Option<Party>)| -> Option<Command> {
                if let Some(party) = slot {
                    return Some((number, None, Vec::from_iter(party.history.last().copied())));
                }
                let party = slot.insert(waiting.pop()?);
                Some((number, Some(party.seed), party.history.clone()))
            };
            let commands: Vec<Command> = slots.iter_mut().enumerate().filter_map(command).collect();
            if commands.is_empty() {
                return Ok(endings);
            }
            let environments = self.environments.clone();
            let replies: Vec<Reply> =
                self.caller.get()?.call(move |py| environments.advance.call1(py, (commands,))?.extract(py))?;
            for (slot, reply) in slots.iter_mut().filter(|slot| slot.is_some()).zip(&replies) {
                let mut parties = slot.take().map_or_else(Vec::new, |party| self.split(party, reply, &mut endings));
                *slot = parties.pop();
                waiting.append(&mut parties);
            }
        }
    }
}

/// A program's scores as JSON, and its explanation.
#[pyfunction]
pub(super) fn play(
    py: Python<'_>,
    task: Environments,
    program: &super::program::Program,
    episodes: usize,
    seed: u64,
) -> PyResult<(String, String)> {
    let program = program.0.program.clone();
    on_threads(py, 1, move |caller| {
        let present = PresentCaller::default();
        present.set(caller);
        let task: Option<OwnTask> = task.into_parts(&present).task()?;
        let endings = task.map_or(Ok(Vec::new()), |task| task.try_out(&program, episodes, seed))?;
        Ok((json!(Ending::scores(&endings)).to_string(), Explanation::of_endings(&program, endings).to_string()))
    })
}
