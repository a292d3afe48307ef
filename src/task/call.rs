//! The calls that a game can make of an agent in each turn.

use super::board::Board;
use crate::map::Position;
use crate::names::named_enum;
use crate::walk::Agent;

named_enum! {
    /// Each has the name of its method, in [`Agent`] and in an exported file.
    pub(crate) enum Call as "call" {
        MoveToward = "move_toward",
        MoveAway = "move_away",
        GatherAt = "gather_at",
        Explore = "explore",
    }
}

impl Call {
    pub(super) fn make(self, agent: &mut Agent, board: &Board<'_>, target: Position) {
        match self {
            Self::MoveToward => agent.move_toward(board, target),
            Self::MoveAway => agent.move_away(board, target),
            Self::GatherAt => agent.gather_at(board, target),
            Self::Explore => agent.explore(board),
        };
    }
}
