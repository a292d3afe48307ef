//! Programs as text: `(function left right)`, where `;` starts a comment.

use std::fmt;
use std::str::FromStr;

use super::tree::Flaw;
use super::{Node, Program};
use crate::error::{Error, Result};
use crate::{limits, names};

/// Brackets and words, each with its byte offset.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[offset..].trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            let start = text.len() - rest.len();
            let length = match rest.chars().next()? {
                ';' => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                '(' | ')' => 1,
                _ => rest.find(|c: char| c.is_whitespace() || "();,".contains(c)).unwrap_or(rest.len()),
            };
            offset = start + length;
            if !rest.starts_with(';') {
                return Some((start, &rest[..length]));
            }
        }
    })
}

/// Whether the text has nothing but comments and blanks.
pub(super) fn is_blank(text: &str) -> bool {
    tokens(text).next().is_none()
}

/// A function whose `)` has not come yet.
struct Open {
    function: Node,
    offset: usize,
    children: usize,
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let fault = |offset, message: String, help: &str| Error::input(message).with_help(help).at_offset(text, offset);
        let shape = "write a function as (name left right), and an action bare";
        let (mut nodes, mut offsets, mut open) = (Vec::new(), Vec::new(), Vec::<Open>::new());
        let mut tokens = tokens(text);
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
                    let help = "a program is one tree; keep several in a .trees file, one to a line";
                    return Err(Error::from(Flaw::AfterTheEnd(0)).with_help(help).at_offset(text, offset));
                }
            }
            let bracketed = token == "(";
            let (name_offset, name) = if bracketed { tokens.next().unwrap_or((offset, ")")) } else { (offset, token) };
            if matches!(name, "(" | ")") {
                return Err(fault(offset, "a function's name must follow `(`".into(), shape));
            }
            let node: Node = name.parse().map_err(|error: Error| error.at_offset(text, name_offset))?;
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
            return Err(fault(0, "there is no program here".into(), "try (isBlockedAhead1 moveForward turnLeft)"));
        }
        Self::new(nodes).map_err(|flaw| {
            let offset = flaw.node().map_or(0, |node| offsets[node]);
            Error::from(flaw).at_offset(text, offset)
        })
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
        let indent = f.alternate().then_some(0);
        self.write(f, 0, indent).map(drop)
    }
}

/// `text` as comment lines.
pub(super) fn comment(text: &str) -> String {
    text.lines()
        .map(|line| format!("; {}", names::one_line(line)).trim_end().to_owned() + "\n")
        .collect::<Vec<_>>()
        .concat()
}

/// For serde's `with`: a program as one line of text, which is far shorter than a list of its nodes.
pub(crate) mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::Program;

    pub fn serialize<S: Serializer>(program: &Program, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(program)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Program, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// As [`as_text`], for a list.
pub(crate) mod all_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::Program;

    pub fn serialize<S: Serializer>(programs: &[Program], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(programs.iter().map(Program::to_string))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Program>, D::Error> {
        Vec::<String>::deserialize(deserializer)?.iter().map(|text| text.parse().map_err(de::Error::custom)).collect()
    }
}
