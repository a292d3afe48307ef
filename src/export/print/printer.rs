//! What is a language's own.

use super::syntax::Syntax;
use super::text::{commented, each, only_if};
use crate::export::code::{Method, Native, Role, Type};

pub(super) trait Printer: Sized {
    const SYNTAX: Syntax;

    /// The whole file.
    fn file(&self) -> String;

    /// A method with its comment, around its printed body.
    fn method(&self, method: &Method, body: &str) -> String;

    /// A name, as code inside the agent refers to it.
    fn name(&self, role: Role, name: &str) -> String;

    fn type_name(of: Type) -> &'static str;

    /// The pattern of a native statement. `{0}` is the version of a saved state, `{1}` the count of its numbers before
    /// the trail, and `{2}` the lines of those numbers. `{3}` is the lines that give each kind of cell its penalty.
    fn native(native: Native) -> impl AsRef<str>;

    /// A pattern or a type, with the agent's own name wherever the language needs that.
    fn named(&self, pattern: &str) -> String {
        pattern.to_owned()
    }

    /// The comment on a declaration.
    fn documentation(comment: &[String], _is_public: bool) -> String {
        commented(Self::SYNTAX.comment, comment)
    }

    /// Returns the result of the method at `index`, where the first is the default.
    fn dispatch(&self, index: &str, methods: &[String]) -> String {
        let call = |number: usize| self.call(&methods[number], &[]);
        let cases = each(1..methods.len(), |number| format!("case {number}: return {};\n", call(number)));
        Self::block(&format!("switch ({index})"), &format!("{cases}default: return {};\n", call(0)))
    }

    fn call(&self, method: &str, arguments: &[String]) -> String {
        format!("{}({})", self.name(Role::Method, method), arguments.join(", "))
    }

    fn indent(text: &str) -> String {
        each(text.lines(), |line| format!("{}{line}\n", only_if(!line.is_empty(), Self::SYNTAX.indent)))
    }

    /// A statement or a declaration with a block.
    fn block(head: &str, body: &str) -> String {
        format!("{head}{}\n{}{}", Self::SYNTAX.open, Self::indent(body), Self::SYNTAX.close)
    }
}
