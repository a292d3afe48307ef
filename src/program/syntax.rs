//! The brackets, words and quoted symbols that programs and definitions are written in.

use std::fmt;

use crate::error::{Error, Result};
use crate::{limits, names};

/// The words that begin a definition.
const HEADS: [&str; 9] = ["terrain", "sense", "helper", "route", "action", "movement", "view", "lookahead", "memory"];

/// Brackets, words and quoted text, each with its byte offset. `;` starts a comment.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.text[self.offset..].trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            let start = self.text.len() - rest.len();
            let line = || &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())];
            let length = match rest.chars().next()? {
                ';' => line().len(),
                '(' | ')' => 1,
                // A quotation has at least one character, so that `"""` is one token.
                '"' => {
                    let mut inside = rest.char_indices().skip(1).take_while(|&(_, c)| c != '\n' && c != '\r');
                    inside
                        .find(|&(at, c)| c == '"' && !rest[at + 1..].starts_with('"'))
                        .map_or_else(|| line().len(), |(at, _)| at + 1)
                }
                _ => rest.find(|c: char| c.is_whitespace() || matches!(c, '(' | ')' | ';' | ',')).unwrap_or(rest.len()),
            };
            self.offset = start + length;
            if !rest.starts_with(';') {
                return Some((start, &rest[..length]));
            }
        }
    }
}

/// A word, or a list in brackets.
pub(super) struct Form<'a> {
    /// Where it begins in the text.
    pub offset: usize,
    pub shape: Shape<'a>,
}

pub(super) enum Shape<'a> {
    Word(&'a str),
    List(Vec<Form<'a>>),
}

impl<'a> Form<'a> {
    pub fn word(&self) -> Option<&'a str> {
        if let Shape::Word(word) = self.shape { Some(word) } else { None }
    }

    /// Whether it is this word, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.word().is_some_and(|own| own.eq_ignore_ascii_case(word))
    }

    pub fn begins_with(&self, word: &str) -> bool {
        self.items().first().is_some_and(|head| head.is(word))
    }

    /// The name that it gives, if it defines a sense, a helper or an action.
    pub fn sense_name(&self) -> Option<&Self> {
        self.items().get(1).filter(|_| ["sense", "helper", "action"].iter().any(|head| self.begins_with(head)))
    }

    pub fn items(&self) -> &[Self] {
        if let Shape::List(items) = &self.shape { items } else { &[] }
    }
}

impl fmt::Display for Form<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.shape {
            Shape::Word(word) => f.write_str(word),
            Shape::List(items) => write!(f, "({})", items.iter().map(Form::to_string).collect::<Vec<_>>().join(" ")),
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// Reads a text that has nothing but definitions.
    pub fn only_definitions(mut self) -> Result<Vec<Form<'a>>> {
        let forms = self.definitions(|_, _| false)?;
        let Some((offset, token)) = self.next() else { return Ok(forms) };
        let head = self.next().filter(|_| token == "(").map_or(token, |head| head.1);
        let help = match names::nearest(head, &HEADS[..5]) {
            Some(nearest) => format!("did you mean `({nearest} ...)`?"),
            None => {
                "write each as (terrain ...), (sense ...), (helper ...), (route ...) or (action ...), and begin any other line with ;"
                    .into()
            }
        };
        Err(Error::input(format!("`{}` does not begin a definition", names::excerpt(head)))
            .with_help(help)
            .at_offset(self.text, offset))
    }

    /// Reads the definitions that come next. `is_sense` says whether a word is a sense after some definitions, and so
    /// begins a tree. That is how `helper` or `route` can begin a definition and yet be no reserved word.
    pub fn definitions(&mut self, is_sense: impl Fn(&str, &[Form<'a>]) -> bool) -> Result<Vec<Form<'a>>> {
        let mut forms = Vec::new();
        loop {
            let mut ahead = self.clone();
            let (Some((offset, "(")), Some((_, head))) = (ahead.next(), ahead.next()) else { return Ok(forms) };
            if !HEADS.iter().any(|word| word.eq_ignore_ascii_case(head)) || is_sense(head, &forms) {
                return Ok(forms);
            } else if forms.len() == limits::SENSES + limits::KINDS + HEADS.len() {
                let message = format!(
                    "there are more definitions than the limit of {} senses and {} kinds",
                    limits::SENSES,
                    limits::KINDS
                );
                return Err(Error::input(message).with_help("leave some out").at_offset(self.text, offset));
            }
            self.next();
            // A test of the longest kind, `(< (penalty 1 0) (penalty 0 1))`, has ten forms.
            forms.push(self.list(offset, 0, &mut (12 * limits::SENSE_TESTS))?);
        }
    }

    /// The rest of the list whose `(` is at `offset`. `room` is the forms that the definition may still have.
    fn list(&mut self, offset: usize, level: usize, room: &mut usize) -> Result<Form<'a>> {
        if level > limits::SENSE_LEVELS + 1 {
            return Err(too_deep().at_offset(self.text, offset));
        }
        let mut items = Vec::new();
        while let Some((at, token)) = self.next() {
            *room = room.checked_sub(1).ok_or_else(|| too_many_tests().at_offset(self.text, at))?;
            items.push(match token {
                ")" => return Ok(Form { offset, shape: Shape::List(items) }),
                "(" => self.list(at, level + 1, room)?,
                word if word.starts_with('"') && (word.len() == 1 || !word.ends_with('"')) => {
                    return Err(Error::input("this quotation is never closed")
                        .with_help("add a `\"`")
                        .at_offset(self.text, at));
                }
                word => Form { offset: at, shape: Shape::Word(word) },
            });
        }
        Err(Error::input("this `(` is never closed")
            .with_help("add a `)` at the end of its definition")
            .at_offset(self.text, offset))
    }
}

pub(super) fn too_deep() -> Error {
    Error::input(format!(
        "the sense is over the limit of {} levels, with the senses that it names",
        limits::SENSE_LEVELS
    ))
    .with_help("nest it less deeply: `and` and `or` take any number of parts")
}

pub(super) fn too_many_tests() -> Error {
    Error::input(format!("the sense is over the limit of {} tests, with the senses that it names", limits::SENSE_TESTS))
        .with_help("split it into several senses")
}
