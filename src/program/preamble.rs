//! The forms that may come before a tree: its words, and its movement.

use super::syntax::Tokens;
use super::{Node, Program, Words};
use crate::error::{Error, Result};
use crate::map::Movement;

#[derive(Clone, Default)]
pub(super) struct Preamble {
    pub words: Words,
    pub movement: Movement,
}

impl Preamble {
    pub fn of(words: &Words) -> Self {
        Self { words: words.clone(), movement: Movement::Four }
    }

    /// This, and the forms that come next.
    pub fn read(&self, tokens: &mut Tokens<'_>) -> Result<Self> {
        let text = tokens.text;
        let forms = self.words.forms_above_tree(tokens)?;
        let (movements, definitions): (Vec<_>, Vec<_>) =
            forms.into_iter().partition(|form| form.begins_with("movement"));
        let mut movement = None;
        for form in movements {
            let fault = |message| Error::input(message).with_help("write (movement octile) or (movement king), once");
            let named = match (form.items(), movement) {
                ([_, name], None) => {
                    name.to_string().parse().map_err(|error: Error| error.at_offset(text, name.offset))
                }
                (_, None) => Err(fault("this movement does not have the right parts").at_offset(text, form.offset)),
                _ => Err(fault("the movement is given twice").at_offset(text, form.offset)),
            };
            movement = Some(named?);
        }
        Ok(Self { words: self.words.with_forms(text, &definitions)?, movement: movement.unwrap_or(self.movement) })
    }

    /// Each form, on one line.
    pub fn forms(&self) -> Vec<String> {
        let movement = self.movement.if_unusual().map(|movement| format!("(movement {movement})"));
        movement.into_iter().chain(self.words.forms()).collect()
    }

    pub fn program(&self, tree: Program) -> Program {
        tree.with_terrain(&self.words.terrain).with_movement(self.movement)
    }

    /// A program from the names of its nodes, in prefix order.
    pub fn program_of_names(&self, names: &[String]) -> Result<Program> {
        let nodes: Vec<Node> = names.iter().map(|name| self.words.node(name)).collect::<Result<_>>()?;
        Ok(self.program(Program::new(nodes)?))
    }
}

impl Program {
    /// The forms that come before its tree, each on one line.
    pub(crate) fn forms(&self) -> Vec<String> {
        Preamble { words: self.words(), movement: self.movement() }.forms()
    }
}
