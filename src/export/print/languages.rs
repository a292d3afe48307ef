//! The printer of each language, and the names that they keep for themselves.

use super::printer::Printer;
use super::{c, csharp, gdscript, javascript, lua, python, rust};
use crate::export::Language;
use crate::export::code::Agent;

pub(in crate::export) fn file(language: Language, agent: &Agent) -> String {
    match language {
        Language::Rust => rust::Rust::new(agent).file(),
        Language::CSharp => csharp::CSharp(agent).file(),
        Language::JavaScript => javascript::JavaScript(agent).file(),
        Language::Python => python::Python(agent).file(),
        Language::GdScript => gdscript::GdScript(agent).file(),
        Language::Lua => lua::Lua(agent).file(),
        Language::C => c::C::new(agent).file(),
    }
}

/// The names that any printer keeps for itself. A kind avoids them all, to have one name everywhere.
pub(in crate::export) fn reserved<'a>() -> impl Iterator<Item = &'a str> {
    let all =
        [rust::SYNTAX, csharp::SYNTAX, javascript::SYNTAX, python::SYNTAX, gdscript::SYNTAX, lua::SYNTAX, c::SYNTAX];
    all.into_iter().flat_map(|syntax| syntax.reserved.split_whitespace()).chain(["Agent", "Step", "Move", "Wall"])
}

/// Whether some language's file uses a type or a value of this name, which a class would hide.
pub(in crate::export) fn is_type(name: &str) -> bool {
    const TYPES: &str = "Array Callable Cell ClassVar Crowd Default Enum False FILE List Map None NULL Number Object \
                         Option Some True TypeError Vec Vector2 World";
    TYPES.split_whitespace().any(|taken| taken == name)
}
