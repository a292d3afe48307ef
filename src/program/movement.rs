//! The movement that programs walk under.

use super::{Node, Program, Reads};
use crate::error::{Error, Result};
use crate::map::{Movement, Rules};

impl Rules {
    /// As `with_movement_of`, for programs that are about to walk a map. Nothing there answers for a game.
    pub(crate) fn for_programs(self, programs: &[(&str, &Program)]) -> Result<Self> {
        for (name, program) in programs {
            if let Some(word) = program.nodes().iter().find(|node| node.reads().any_of(Reads::GAME)) {
                return Err(Error::input(format!("{name} has {word}, which no built-in task has"))
                    .with_help("play it in the Rust or Python program that has its task, or export it to a game"));
            }
        }
        self.with_movement_of(programs)
    }

    /// These rules for some named programs. Where the rules name no movement, it is the one that all of them record.
    pub(crate) fn with_movement_of(self, programs: &[(&str, &Program)]) -> Result<Self> {
        let Some(&(first_name, first)) = programs.first() else { return Ok(self) };
        let other = programs.iter().find(|(_, program)| program.movement() != first.movement());
        if let Some((name, program)) = other.filter(|_| self.movement.is_none()) {
            let (its, firsts) = (program.movement(), first.movement());
            return Err(Error::input(format!("{first_name} has the movement {firsts}, and {name} has {its}"))
                .with_help("choose one movement for all of them")
                .suggesting("movement", its.max(firsts)));
        }
        let rules = self.or_movement(first.movement());
        programs.iter().try_for_each(|(name, program)| check_moves(program.nodes(), name, rules.movement()))?;
        Ok(rules)
    }
}

/// Refuses a diagonal move under four-way movement. `owner` is what the error says has the nodes.
pub(super) fn check_moves(nodes: &[Node], owner: &str, movement: Movement) -> Result<()> {
    let Some(node) = nodes.iter().find(|node| !movement.has_diagonals() && node.is_diagonal_move()) else {
        return Ok(());
    };
    Err(Error::input(format!("{owner} has {node}, and the movement `four` has no diagonal steps"))
        .with_help("choose the movement octile or king")
        .suggesting("movement", Movement::Octile))
}
