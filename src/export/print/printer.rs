//! What is a language's own.

use super::syntax::Syntax;
use super::text::{commented, each, only_if};
use crate::export::code::{Agent, Method, Role, Type};

pub(super) trait Printer: Sized {
    const SYNTAX: Syntax;
    /// The first value of a list, for a printer that takes its fields from a `Writer`.
    const EMPTY_LIST: &'static str = "{}";

    /// The whole file.
    fn file(&self) -> String;

    /// A method with its comment, around its printed body.
    fn method(&self, method: &Method, body: &str) -> String;

    /// A name, as code inside the agent refers to it.
    fn name(&self, role: Role, name: &str) -> String;

    /// A name, as the game refers to it.
    fn outside_name(&self, role: Role, name: &str) -> String {
        self.name(role, name)
    }

    fn type_name(of: Type) -> &'static str;

    /// What follows a name to give its type, where that is how a language does it.
    fn annotation(of: Type) -> String {
        format!(": {}", Self::type_name(of))
    }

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

impl Agent {
    /// A type as a printer names it, where another agent has this one's class.
    pub(super) fn type_name<P: Printer>(&self, of: Type) -> &str {
        if of == Type::Agent { self.class() } else { P::type_name(of) }
    }
}
