//! A Python function as a walker of a comparison.

use std::cell::RefCell;
use std::sync::Arc;

use pyo3::prelude::*;

use super::job::Caller;
use super::view::{Viewer, ways};
use crate::error::Result;
use crate::map::Position;
use crate::study::Policy;
use crate::task::{Board, Finish, Player, Setup};
use crate::walk::Walk;

pub(super) struct PythonPolicy {
    /// It begins a game: it takes the view and the number of actions, and returns the function that chooses them.
    pub begin: Arc<Py<PyAny>>,
    pub view: usize,
    pub caller: Caller,
}

struct Puppet<'a, 'py> {
    viewer: Viewer,
    choose: &'a Bound<'py, PyAny>,
    minds_units: bool,
    /// After an exception, all wait until the game is over.
    raised: &'a RefCell<Option<PyErr>>,
}

impl Player for Puppet<'_, '_> {
    fn play(&mut self, board: &Board<'_>, here: Position, target: Position) -> Position {
        let py = self.choose.py();
        if self.raised.borrow().is_some() {
            return here;
        }
        match self.choose.call1((self.viewer.observe(py, board, here, target),)).and_then(|action| action.extract()) {
            Ok(action) => self.viewer.step(board, here, action, self.minds_units),
            Err(error) => {
                self.raised.replace(Some(error));
                here
            }
        }
    }
}

impl Policy for PythonPolicy {
    fn play(&self, setup: &Setup) -> Result<(Vec<Finish>, Vec<Walk>)> {
        let begin = self.begin.clone();
        let view = self.view;
        let setup = setup.clone();
        self.caller.call(move |py| {
            let (movement, raised) = (setup.rules.movement(), RefCell::default());
            let choose = begin.bind(py).call1((view, ways(movement).len() + 1))?;
            let puppet = |start| Puppet {
                viewer: Viewer::new(view, setup.task.aim().has_target(), movement, start),
                choose: &choose,
                minds_units: !setup.task.moves_at_once(),
                raised: &raised,
            };
            let mut puppets: Vec<_> = setup.cases.iter().map(|case| puppet(case.start)).collect();
            let played = setup.walks(&mut puppets, setup.turns);
            raised.take().map_or(Ok(played), Err)
        })
    }
}
