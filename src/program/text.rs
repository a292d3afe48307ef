//! Programs as text: `(function left right)`, where `;` starts a comment.

use std::fmt;
use std::str::FromStr;

use super::preamble::Preamble;
use super::syntax::Tokens;
use super::tree::Flaw;
use super::{Node, Program, Words};
use crate::error::{Error, Result};
use crate::{limits, names};

/// A function whose `)` has not come yet.
struct Open {
    function: Node,
    offset: usize,
    children: usize,
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &Preamble::default())
    }
}

impl Program {
    /// Reads a program that may use `words` without defining them.
    pub(crate) fn parse_with(text: &str, words: &Words) -> Result<Self> {
        Self::parse(text, &Preamble::of(words))
    }

    /// Reads a program that may rely on the forms of `above` without repeating them.
    pub(super) fn parse(text: &str, above: &Preamble) -> Result<Self> {
        let mut tokens = Tokens::new(text);
        let preamble = above.read(&mut tokens)?;
        let words = &preamble.words;
        let fault = |offset, message: String, help: &str| Error::input(message).with_help(help).at_offset(text, offset);
        let shape = "write a function as (name left right), and an action bare";
        let mut nodes = Vec::new();
        let mut offsets = Vec::new();
        let mut open = Vec::<Open>::new();
        while let Some((offset, token)) = tokens.next() {
            if token == ")" {
                match open.pop() {
                    Some(Open { children: 2, .. }) => continue,
                    Some(Open { function, children, .. }) => {
                        return Err(fault(offset, format!("{function} takes two children, and has {children}"), shape));
                    }
                    None => return Err(fault(offset, "this `)` closes nothing".into(), "remove it")),
                }
            }
            match open.last_mut() {
                Some(Open { function, children: 2, .. }) => {
                    let message = format!("{function} takes two children, and this is a third");
                    return Err(fault(offset, message, "put a `)` before it"));
                }
                Some(parent) => parent.children += 1,
                None if nodes.is_empty() => {}
                None => {
                    let help =
                        "a program is one tree, after its definitions; keep several in a .trees file, one to a line";
                    return Err(Error::from(Flaw::AfterTheEnd(0)).with_help(help).at_offset(text, offset));
                }
            }
            let bracketed = token == "(";
            let (name_offset, name) = if bracketed { tokens.next().unwrap_or((offset, ")")) } else { (offset, token) };
            if matches!(name, "(" | ")") {
                return Err(fault(offset, "a function's name must follow `(`".into(), shape));
            }
            let node = words.node(name).map_err(|error| error.at_offset(text, name_offset))?;
            match (bracketed, node.is_terminal()) {
                (true, true) => {
                    return Err(fault(offset, format!("{node} is an action, and takes no brackets"), shape));
                }
                (false, false) => return Err(fault(offset, format!("{node} needs brackets and two children"), shape)),
                (true, false) => open.push(Open { function: node, offset, children: 0 }),
                (false, true) => {}
            }
            nodes.push(node);
            offsets.push(offset);
            if nodes.len() > limits::PROGRAM_NODES {
                return Err(Error::from(Flaw::TooManyNodes).at_offset(text, offset));
            }
        }
        if let Some(Open { function, offset, .. }) = open.pop() {
            return Err(fault(offset, format!("this ({function} is never closed"), "add a `)` after its two children"));
        }
        if nodes.is_empty() {
            return Err(fault(
                if words.is_empty() { 0 } else { text.trim_end().len() },
                "there is no program here".into(),
                "try (isBlockedAhead1 moveForward turnLeft)",
            ));
        }
        preamble.program(Self::new(nodes).map_err(|flaw| {
            let offset = flaw.node().map_or(0, |node| offsets[node]);
            Error::from(flaw).at_offset(text, offset)
        })?)
    }
}

/// The largest subtree that indented text keeps on one line.
const LARGEST_INLINE: usize = 5;

impl Program {
    /// Writes the subtree at `root` and returns the index after it. `indent` is `None` for one line.
    fn write(&self, f: &mut fmt::Formatter<'_>, root: usize, indent: Option<usize>) -> Result<usize, fmt::Error> {
        let node = self.nodes()[root];
        if node.is_terminal() {
            return write!(f, "{node}").map(|()| root + 1);
        }
        let indent = indent.filter(|_| self.subtree(root).len() > LARGEST_INLINE).map(|indent| indent + 2);
        write!(f, "({node}")?;
        let mut next = root + 1;
        for _child in 0..2 {
            match indent {
                Some(indent) => write!(f, "\n{:indent$}", "")?,
                None => f.write_str(" ")?,
            }
            next = self.write(f, next, indent)?;
        }
        f.write_str(")").map(|()| next)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if f.alternate() { "\n" } else { " " };
        for form in self.forms() {
            let is_split = f.alternate() && form.starts_with("(route ");
            let form =
                if is_split { form.replace(" (cost ", "\n  (cost ").replace(" (guess ", "\n  (guess ") } else { form };
            write!(f, "{form}{separator}")?;
        }
        TreeAlone(self).fmt(f)
    }
}

/// Displays a program without its definitions.
pub(crate) struct TreeAlone<'a>(pub &'a Program);

impl fmt::Display for TreeAlone<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = f.alternate().then_some(0);
        self.0.write(f, 0, indent).map(drop)
    }
}

/// `text` as comment lines.
pub(super) fn comment(text: &str) -> String {
    text.lines()
        .map(|line| format!("; {}", names::one_line(line)).trim_end().to_owned() + "\n")
        .collect::<Vec<_>>()
        .concat()
}
