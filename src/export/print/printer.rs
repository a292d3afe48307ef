//! What is a language's own.

use super::syntax::Syntax;
use super::text::{each, only_if};
use crate::export::code::{BuiltIn, Method, Native, Role, Type};

pub(super) trait Printer: Sized {
    const SYNTAX: Syntax;

    /// The whole file.
    fn file(&self) -> String;

    /// A method with its comment, around its printed body.
    fn method(&self, method: &Method, body: &str) -> String;

    /// A name, as code inside the agent refers to it.
    fn name(&self, role: Role, name: &str) -> String;

    fn type_name(of: Type) -> &'static str;

    /// The type of a local.
    fn local_type(&self, of: Type) -> String {
        Self::type_name(of).to_owned()
    }

    /// The pattern of a built-in function. Unless `{0}` follows a bracket, it must bind as tightly as a call.
    fn built_in(&self, function: BuiltIn) -> &str;

    fn native(&self, native: Native) -> String;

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
