//! The printer of each language, and the names that they keep for themselves.

use super::printer::Printer;
use super::{c::C, csharp::CSharp, gdscript::GdScript, javascript::JavaScript, lua::Lua, python::Python, rust::Rust};
use crate::export::Language;
use crate::export::code::Agent;

pub(in crate::export) fn file(language: Language, agent: &Agent) -> String {
    match language {
        Language::Rust => Rust::new(agent).file(),
        Language::CSharp => CSharp(agent).file(),
        Language::JavaScript => JavaScript(agent).file(),
        Language::Python => Python(agent).file(),
        Language::GdScript => GdScript(agent).file(),
        Language::Lua => Lua(agent).file(),
        Language::C => C::new(agent).file(),
    }
}

/// The names that any printer keeps for itself. A kind avoids them all, to have one name everywhere.
pub(in crate::export) fn reserved<'a>() -> impl Iterator<Item = &'a str> {
    let all =
        [Rust::SYNTAX, CSharp::SYNTAX, JavaScript::SYNTAX, Python::SYNTAX, GdScript::SYNTAX, Lua::SYNTAX, C::SYNTAX];
    all.into_iter().flat_map(|syntax| syntax.reserved.split_whitespace()).chain(["Agent", "Step", "Move", "Wall"])
}

/// Whether some language's file uses a type or a value of this name, which a class would hide.
pub(in crate::export) fn is_type(name: &str) -> bool {
    const TYPES: &str = "Array Callable Cell ClassVar Crowd Default Enum False FILE Fn Int32Array List Map None NULL Number \
                         Object Option RangeError Real Sequence Some Trail True TypeError ValueError Vec Word World";
    TYPES.split_whitespace().any(|taken| taken == name)
}
