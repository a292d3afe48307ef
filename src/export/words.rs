//! The senses and actions that an agent leaves to its game.

use rustc_hash::FxHashMap;

use super::code::{Agent, BuiltIn, Enum, Expression, Role, Type};
use super::identifiers::Identifiers;
use crate::program::NamedProgram;

/// The variant of `Word` for each name. A name means one thing to a game, whichever program has it.
#[derive(Default)]
pub(super) struct GameWords(FxHashMap<String, String>);

impl GameWords {
    /// Adds the enum, if the programs have any such word.
    pub fn add(agent: &mut Agent, programs: &[NamedProgram], identifiers: &mut Identifiers) -> Self {
        let mut found = Vec::new();
        for node in programs.iter().flat_map(|named| named.program.nodes()) {
            let meaning = if node.is_terminal() { "An action: carry it out." } else { "A sense: answer it." };
            found.extend(node.game_words().into_iter().map(|name| (name, meaning)));
        }
        found.sort_unstable();
        found.dedup_by_key(|word| word.0);
        let variants: Vec<_> = found
            .iter()
            .map(|&(name, meaning)| (vec![meaning.to_owned()], identifiers.variant("word", name)))
            .collect();
        let names = found.iter().zip(&variants).map(|(word, variant)| (word.0.to_owned(), variant.1.clone())).collect();
        if !variants.is_empty() {
            let comment = vec!["What the agent leaves to the game.".to_owned()];
            agent.enums.push(Enum { comment, of: Type::Word, variants });
        }
        Self(names)
    }

    pub fn call(&self, name: &str) -> Expression {
        Expression::BuiltIn(BuiltIn::CallGame, vec![Expression::name(Role::Variant(Type::Word), &self.0[name])])
    }
}
