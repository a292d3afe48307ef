//! What the characters of a text map mean.

use std::str::FromStr;

use crate::error::{Error, Result};
use crate::map::Cell;
use crate::names;

/// What one character or field stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Cell(Cell),
    Start,
    Goal,
}

impl Symbol {
    pub const WALL: Self = Self::Cell(Cell::WALL);
    pub const OPEN: Self = Self::Cell(Cell::OPEN);

    /// The text format's own meaning.
    pub fn standard(field: &str) -> Option<Self> {
        match field.as_bytes() {
            b"X" | b"x" | b"#" => Some(Self::WALL),
            b"." | b" " | b"" => Some(Self::OPEN),
            &[digit @ b'0'..=b'9'] => Some(Self::Cell(Cell::ground(digit - b'0'))),
            b"~" => Some(Self::Cell(Cell::WATER)),
            b"V" | b"v" => Some(Self::Cell(Cell::ENEMY)),
            b"S" | b"s" => Some(Self::Start),
            b"G" | b"g" | b"E" | b"e" => Some(Self::Goal),
            _ => (field == "█").then_some(Self::WALL),
        }
    }
}

/// Meanings for the characters of a text map, beside or in place of the usual ones.
///
/// It reads as `A=start,B=goal,%=wall,O=0`. A meaning is `wall`, `water`, `enemy`, `start`, `goal`,
/// `ground` or a penalty. A key is a character, a whole field such as `-1`, or `space`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    entries: Vec<(String, Symbol)>,
}

impl Legend {
    /// The user's meaning. A letter stands for both of its cases, unless the other has its own entry.
    pub(super) fn get(&self, field: &str) -> Option<Symbol> {
        let exact = self.entries.iter().rfind(|(key, _)| key == field);
        exact.or_else(|| self.entries.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(field))).map(|entry| entry.1)
    }

    /// The user's meaning, or else the text format's.
    pub(super) fn symbol(&self, field: &str) -> Option<Symbol> {
        self.get(field).or_else(|| Symbol::standard(field))
    }

    pub(super) fn knows(&self, character: char) -> bool {
        self.symbol(character.encode_utf8(&mut [0; 4])).is_some()
    }
}

/// The error for a character or field that has no meaning.
pub(super) fn unknown(field: &str) -> Error {
    let shown = names::excerpt(field);
    if field.contains(['\0', '\u{fffd}']) {
        return Error::input("this is not UTF-8 text").with_help("save the map as UTF-8, or name its format");
    }
    let what = if field.chars().count() == 1 { "character" } else { "field" };
    Error::input(format!("unknown {what} `{shown}`"))
        .with_help("say in a legend what it is: wall, start, goal, water, enemy, or a penalty 0 to 9")
        .suggesting("legend", format!("{shown}=wall"))
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (mut entries, mut rest) = (Vec::new(), text);
        while let Some(first) = rest.chars().next() {
            // The key has at least one character, so that `,` and `=` can be keys too.
            let Some((more, after)) = rest[first.len_utf8()..].split_once('=') else {
                return Err(Error::input(format!("`{}` in the legend has no `=`", names::excerpt(rest)))
                    .with_help("write CHARACTER=MEANING, as in 'A=start,B=goal,%=wall,O=0'"));
            };
            let key = match rest[..first.len_utf8() + more.len()].trim() {
                "" | "space" => " ",
                key => key,
            };
            let meaning;
            (meaning, rest) = after.split_once(',').unwrap_or((after, ""));
            entries.push((key.to_owned(), symbol_named(meaning.trim())?));
        }
        Ok(Self { entries })
    }
}

fn symbol_named(name: &str) -> Result<Symbol> {
    let named = [
        ("wall", Symbol::WALL),
        ("ground", Symbol::OPEN),
        ("water", Symbol::Cell(Cell::WATER)),
        ("enemy", Symbol::Cell(Cell::ENEMY)),
        ("start", Symbol::Start),
        ("goal", Symbol::Goal),
    ];
    match name.parse() {
        Ok(penalty @ 0..=9) => Ok(Symbol::Cell(Cell::ground(penalty))),
        _ => names::find("meaning", name, &named)
            .map_err(|error| error.with_help("use wall, ground, water, enemy, start, goal, or a penalty from 0 to 9")),
    }
}
