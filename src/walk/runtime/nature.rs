//! All that the agent needs to know of its program, its movement and its guard.

use serde::Serialize;

use crate::map::Way;
use crate::program::formula::{Input, ONE, Term};
use crate::program::{Action, Node, Reads};
use crate::walk::tree::Tree;

/// The usual patience, in actions and in game turns. `docs/results.md` has the measurements behind it.
const PATIENCE: i32 = 1024;
const PATIENCE_IN_TURNS: i32 = 256;

/// These never change, so an exported file has them as constants.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Nature {
    pub is_guarded: bool,
    // A user who gives a patience wants the wait, even from a tree that is plainly in a loop.
    pub heeds_loops: bool,
    /// It has lost patience after this many actions that get no nearer the goal than before.
    pub patience: i32,
    /// The actions that a game turn counts as.
    pub turn_weight: i32,
    pub has_diagonals: bool,
    pub minds_corners: bool,
    /// The eighths from each way that it can step to the next.
    pub stride: usize,
    pub keeps_trail: bool,
    pub reads_flags: bool,
    /// A tree that starts more often than this on one cell is in a loop.
    pub spins: i32,
    /// The places from which the tree can run.
    pub parts: usize,
    /// Whether there are any but its root.
    pub resumes: bool,
    /// Whether the tree has an action that is neither a move nor a turn.
    pub idles: bool,
    pub has_routes: bool,
    /// The routes that share its lookahead.
    pub route_count: i32,
    pub reads_kinds: bool,
    pub reads_clock: bool,
    pub reads_stillness: bool,
    /// The cost of getting to a diagonal neighbour over open ground, in hundredths.
    pub diagonal_price: i32,
    /// Its dials, until the game turns them.
    pub first_view: i32,
    pub first_lookahead: i32,
    pub first_memory: i32,
}

impl Nature {
    /// With no guard.
    pub fn of(Tree { program, parts, .. }: &Tree) -> Self {
        let (movement, reads) = (program.movement(), program.reads());
        let dials = program.dials().unwrap_or_default();
        let is_idle = |action: Action| !action.is_move() && action.quarters() == 0;
        Self {
            is_guarded: false,
            heeds_loops: false,
            patience: PATIENCE,
            turn_weight: PATIENCE / PATIENCE_IN_TURNS,
            has_diagonals: movement.has_diagonals(),
            minds_corners: movement.has_diagonals() && !movement.cuts_corners(),
            stride: Way::ALL.len() / movement.ways().len(),
            keeps_trail: reads.any_of(Reads::TRAIL),
            reads_flags: reads.any_of(Reads::FLAGS),
            // There are four headings, and two flags have four states.
            spins: if reads.any_of(Reads::FLAGS) { 16 } else { 4 },
            parts: parts.len(),
            resumes: parts.len() > 1,
            idles: program.nodes().iter().any(|node| matches!(node, Node::Act(action) if is_idle(*action))),
            has_routes: reads.any_of(Reads::ROUTES),
            route_count: reads.routes().count() as i32,
            reads_kinds: program.routes().terms().any(|term| matches!(term, Term::Kind(_))),
            reads_clock: program.routes().terms().any(|term| term == Term::Input(Input::Fresh)),
            reads_stillness: program.routes().terms().any(|term| term == Term::Input(Input::Still)),
            diagonal_price: (movement.diagonal_cost().value() * f64::from(ONE)) as i32,
            first_view: dials.view as i32,
            first_lookahead: dials.lookahead as i32,
            first_memory: dials.memory as i32,
        }
    }

    /// With a guard. A user's patience counts turns and actions alike.
    pub fn guarded(self, patience: Option<u32>) -> Self {
        match patience {
            None => Self { is_guarded: true, heeds_loops: true, ..self },
            Some(turns) => {
                Self { is_guarded: true, heeds_loops: false, patience: turns.cast_signed(), turn_weight: 1, ..self }
            }
        }
    }
}
