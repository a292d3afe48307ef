//! The forms that may come before a tree: its words, its movement and its dials.

use super::syntax::{Form, Tokens};
use super::{Dial, Dials, Node, Program, Words};
use crate::error::{Error, Result};
use crate::map::Movement;

#[derive(Clone, Default)]
pub(super) struct Preamble {
    pub words: Words,
    pub movement: Movement,
    /// `None` where they go unsaid.
    pub dials: Option<Dials>,
}

impl Preamble {
    pub fn of(words: &Words) -> Self {
        Self { words: words.clone(), ..Self::default() }
    }

    /// This, and the forms that come next.
    pub fn read(&self, tokens: &mut Tokens<'_>) -> Result<Self> {
        let text = tokens.text;
        let forms = self.words.forms_above_tree(tokens)?;
        let (movements, definitions): (Vec<_>, Vec<_>) =
            forms.into_iter().partition(|form| form.begins_with("movement"));
        let (dials, definitions): (Vec<_>, Vec<_>) = definitions.into_iter().partition(|form| dial_of(form).is_some());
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
        Ok(Self {
            words: self.words.with_forms(text, &definitions)?,
            movement: movement.unwrap_or(self.movement),
            dials: self.dials_with(text, &dials)?,
        })
    }

    fn dials_with(&self, text: &str, forms: &[Form<'_>]) -> Result<Option<Dials>> {
        let mut dials = self.dials;
        let mut given = Vec::new();
        for (form, dial) in forms.iter().filter_map(|form| Some((form, dial_of(form)?))) {
            let value = if let [_, value] = form.items() { value.to_string().parse().ok() } else { None };
            let turned = match value {
                Some(value) if !given.contains(&dial) => dials.unwrap_or_default().with(dial, value),
                _ => Err(Error::input(format!("the {dial} is not given as one whole number"))
                    .with_help(format!("write, say, ({dial} {}), once", Dials::default().get(dial)))),
            };
            dials = Some(turned.map_err(|error| error.at_offset(text, form.offset))?);
            given.push(dial);
        }
        Ok(dials)
    }

    /// Each form, on one line.
    pub fn forms(&self) -> Vec<String> {
        let movement = self.movement.if_unusual().map(|movement| format!("(movement {movement})"));
        let dials = self.dials.into_iter().flat_map(Dials::in_words).map(|dial| format!("({dial})"));
        movement.into_iter().chain(dials).chain(self.words.forms()).collect()
    }

    pub fn program(&self, tree: Program) -> Result<Program> {
        let terrain = self.words.terrain_for(tree.nodes())?;
        let tree = tree.with_routes(&self.words.routes).with_dials(self.dials.unwrap_or_default());
        Ok(tree.with_terrain(&terrain).with_movement(self.movement))
    }

    /// A program from the names of its nodes, in prefix order.
    pub fn program_of_names(&self, names: &[String]) -> Result<Program> {
        let nodes: Vec<Node> = names.iter().map(|name| self.words.node(name)).collect::<Result<_>>()?;
        self.program(Program::new(nodes)?)
    }
}

fn dial_of(form: &Form<'_>) -> Option<Dial> {
    Dial::ALL.iter().copied().find(|dial| form.begins_with(dial.name()))
}

impl Program {
    /// The forms that come before its tree, each on one line.
    pub(crate) fn forms(&self) -> Vec<String> {
        Preamble { words: self.words(), movement: self.movement(), dials: self.dials() }.forms()
    }
}
