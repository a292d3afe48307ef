//! A batch of walks, with the figures of each.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::rules::Setup;
use super::{BuiltInTask, WalkSummary};
use crate::map::{Case, Rules};
use crate::program::Program;
use crate::walk::{Look, Outcome, Trace, Walk};

/// A batch of finished walks.
///
/// ```
/// use hampton::{Generator, NamedProgram, Rules, Walks};
///
/// let programs = [NamedProgram::shipped("tracker")?.program, "moveForward".parse()?];
/// let walks = Walks::of(&programs, &Generator::default().cases(12, 1)?, Rules::default())?;
/// assert!(walks.summaries()[..12].iter().all(|walk| walk.arrived()));
/// println!("The first walk steps straight back {} times.", walks.looks()[0].reversals);
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walks {
    pub(crate) programs: Vec<Program>,
    pub(crate) cases: Arc<[Case]>,
    #[cfg_attr(not(feature = "python"), expect(dead_code, reason = "only a pickle needs it"))]
    pub(crate) task: BuiltInTask,
    /// In a game, where the agent of each case sits.
    pub(crate) seats: Option<Arc<[Seat]>>,
    pub(crate) rules: Rules,
    pub(crate) summaries: Vec<WalkSummary>,
    /// Its clones share this, so that its maker can tell whether anyone has asked for them.
    pub(crate) looks: Arc<OnceLock<Vec<Look>>>,
    pub(crate) onlooker: Option<Arc<dyn Onlooker>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub game: Arc<Setup>,
    pub agent: usize,
}

impl Seat {
    pub fn all(games: &[Arc<Setup>]) -> Arc<[Self]> {
        games.iter().flat_map(|game| (0..game.cases.len()).map(|agent| Self { game: game.clone(), agent })).collect()
    }
}

/// Whatever can make a batch of walks again, more quickly than the reference, to see how they looked.
pub(crate) trait Onlooker: std::fmt::Debug + Send + Sync {
    fn looks(&self, programs: &[Program]) -> Option<Vec<Look>>;
}

impl Walks {
    /// The figures of each walk.
    pub fn summaries(&self) -> &[WalkSummary] {
        &self.summaries
    }

    /// How each walk looked. The first batch that is asked this makes its walks again. Later batches of the same
    /// evolution, or of the same [`Cases`](crate::Cases), are observed as they are made.
    pub fn looks(&self) -> &[Look] {
        // Not `get_or_init`: a thread of the pool that waited there could hold up the work that it waits for.
        if self.looks.get().is_none() {
            let quickly = self.onlooker.as_ref().and_then(|onlooker| onlooker.looks(&self.programs));
            _ = self.looks.set(quickly.unwrap_or_else(|| self.games().flat_map_iter(|it| self.look_at(it)).collect()));
        }
        self.looks.get().map_or(&[], Vec::as_slice)
    }

    /// The programs that the summaries refer to.
    pub fn programs(&self) -> &[Program] {
        &self.programs
    }

    /// The cases that the summaries refer to. Each agent of a crowd has one of its own.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Makes one walk again with the reference evaluator, which keeps its path but is several times slower.
    ///
    /// # Panics
    ///
    /// If there is no such walk.
    pub fn replay(&self, walk: usize) -> Walk {
        self.replay_together(&self.summaries[walk..=walk]).swap_remove(0)
    }

    /// Replays every walk on all threads, and keeps what `measure` makes of each, such as [`Walk::reversals`].
    pub fn measure<T: Send>(&self, measure: impl Fn(&Walk) -> T + Sync) -> Vec<T> {
        self.games().flat_map_iter(|walks| self.replay_together(walks)).map(|walk| measure(&walk)).collect()
    }

    /// Each lone walk, or the agents of each game.
    fn games(&self) -> impl ParallelIterator<Item = &[WalkSummary]> {
        self.summaries.par_chunk_by(|_, next| self.seat(next).is_some_and(|seat| seat.agent > 0))
    }

    fn seat(&self, walk: &WalkSummary) -> Option<&Seat> {
        self.seats.as_ref().map(|seats| &seats[walk.case])
    }

    /// Training may have cut a lone walk short.
    fn trace(&self, walk: &WalkSummary) -> Trace<'_> {
        let max_moves = if walk.outcome == Outcome::Exhausted { Some(walk.moves) } else { self.rules.max_moves };
        Trace::new(&self.programs[walk.program], &self.cases[walk.case], Rules { max_moves, ..self.rules })
    }

    /// The walks are one lone walk, or some agents of one game.
    fn replay_together(&self, walks: &[WalkSummary]) -> Vec<Walk> {
        let Some(Seat { game, .. }) = self.seat(&walks[0]) else { return vec![self.trace(&walks[0]).finish()] };
        let (_, all) = game.walks(&mut game.units(&self.programs[walks[0].program], false), turns_of(walks));
        walks.iter().filter_map(|walk| self.seat(walk)).map(|seat| all[seat.agent].clone()).collect()
    }

    fn look_at(&self, walks: &[WalkSummary]) -> Vec<Look> {
        let Some(Seat { game, .. }) = self.seat(&walks[0]) else { return vec![self.trace(&walks[0]).look()] };
        game.play_and_look(&mut game.units(&self.programs[walks[0].program], false), turns_of(walks), true).1
    }
}

fn turns_of(agents: &[WalkSummary]) -> u32 {
    agents.iter().map(|walk| walk.played).max().unwrap_or(0)
}
