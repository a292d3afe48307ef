//! What the three searches have in common.

use crate::map::Position;
use crate::search::{Scene, Search};
use crate::walk::Outcome;

/// What a solver's picture shows beside the path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traces {
    pub fake_walls: Vec<Position>,
    pub searched: Vec<Position>,
    /// For some rounds of a swarm, the round's number and each agent's track.
    pub rounds: Vec<(u64, Vec<Vec<Position>>)>,
}

/// A search that holds a path to the goal, once it has found one.
pub(super) trait PathSearch: Search {
    const STEP: &str;
    fn measure(&self) -> &str;
    /// The path, or why there is none.
    fn found(&mut self) -> (Result<Vec<Position>, Outcome>, Traces);
}

pub(super) fn scene(search: &mut impl PathSearch) -> Scene {
    let (path, Traces { fake_walls, searched, mut rounds }) = search.found();
    let tracks = rounds.pop().map(|round| round.1).unwrap_or_default();
    Scene { path: path.unwrap_or_default(), fake_walls, searched, tracks, ..Scene::default() }
}
