//! How each target language spells the few statements that a tree needs.

use super::Language;

/// In each pattern, `{}` is the one thing that varies.
pub(super) struct Dialect {
    /// The fixed part of the file. See `source.rs` for its markup.
    pub template: &'static str,
    pub comment: &'static str,
    pub indent: &'static str,
    /// How many levels a method is indented.
    pub depth: usize,
    /// The lines that open a method: a question, and a part of the tree.
    pub question: &'static [&'static str],
    pub part: &'static [&'static str],
    pub open_if: &'static [&'static str],
    /// The line that closes a block, if the language has one.
    pub close: Option<&'static str>,
    pub statement: &'static str,
    /// A `return`, and one that ends its method.
    pub early_return: &'static str,
    pub last_return: &'static str,
    /// A case of the dispatch on the part to resume; `{}` is its number, then its call.
    pub case: &'static str,
    pub not: &'static str,
    pub and: &'static str,
    pub equals: &'static str,
    pub booleans: [&'static str; 2],
}

const RUST: Dialect = Dialect {
    template: include_str!("templates/agent.rs.in"),
    comment: "// ",
    indent: "    ",
    depth: 1,
    question: &["fn {}(&self, world: &World) -> bool {"],
    part: &["fn {}(&mut self, world: &World) -> Step {"],
    open_if: &["if {} {"],
    close: Some("}"),
    statement: "{};",
    early_return: "return {};",
    last_return: "{}",
    case: "{} => {},",
    not: "!",
    and: "&&",
    equals: "==",
    booleans: ["false", "true"],
};

const C_SHARP: Dialect = Dialect {
    template: include_str!("templates/Agent.cs.in"),
    depth: 2,
    question: &["private bool {}()", "{"],
    part: &["private Step {}()", "{"],
    open_if: &["if ({})", "{"],
    last_return: "return {};",
    case: "case {}: return {};",
    ..RUST
};

const JAVASCRIPT: Dialect = Dialect {
    template: include_str!("templates/agent.js.in"),
    indent: "  ",
    depth: 1,
    question: &["{}() {"],
    part: &["{}() {"],
    open_if: &["if ({}) {"],
    equals: "===",
    ..C_SHARP
};

const PYTHON: Dialect = Dialect {
    template: include_str!("templates/agent.py.in"),
    comment: "# ",
    question: &["def {}(self) -> bool:"],
    part: &["def {}(self) -> Step:"],
    open_if: &["if {}:"],
    close: None,
    statement: "{}",
    early_return: "return {}",
    last_return: "return {}",
    case: "{}: {},",
    not: "not ",
    and: "and",
    booleans: ["False", "True"],
    ..RUST
};

impl Language {
    pub(super) fn dialect(self) -> &'static Dialect {
        match self {
            Self::Rust => &RUST,
            Self::CSharp => &C_SHARP,
            Self::JavaScript => &JAVASCRIPT,
            Self::Python => &PYTHON,
        }
    }

    /// The name of a private method or field, from its name in snake case.
    pub(super) fn member(self, name: &str, is_method: bool) -> String {
        let is_public = matches!(name, "x" | "y");
        match self {
            Self::CSharp => camel_case(name, is_method || is_public),
            Self::JavaScript if !is_public => format!("#{}", camel_case(name, false)),
            Self::Python if !is_public => format!("_{name}"),
            _ => name.to_owned(),
        }
    }

    pub(super) fn this(self) -> &'static str {
        match self {
            Self::Rust | Self::Python => "self.",
            Self::JavaScript => "this.",
            Self::CSharp => "",
        }
    }

    /// A constant, from its name in capitals. Those that begin `STEP_` are members of `Step`.
    pub(super) fn constant(self, name: &str) -> String {
        match (self, name.strip_prefix("STEP_")) {
            (Self::Rust, Some(step)) => format!("Step::{}", camel_case(step, true)),
            (Self::CSharp, Some(step)) => format!("Step.{}", camel_case(step, true)),
            (_, Some(step)) => format!("Step.{step}"),
            (Self::CSharp, None) => camel_case(name, true),
            (_, None) => name.to_owned(),
        }
    }
}

fn camel_case(snake: &str, capital_first: bool) -> String {
    let word = |(number, word): (usize, &str)| {
        let (first, rest) = word.split_at(1);
        (if number > 0 || capital_first { first.to_uppercase() } else { first.to_lowercase() }) + &rest.to_lowercase()
    };
    snake.split('_').enumerate().map(word).collect()
}
