//! What the characters of a text map mean.

use std::str::FromStr;

use crate::error::{Error, Result, Suggestion};
use crate::map::{Cell, Terrain};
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
    #[inline]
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
/// It reads as `A=start,B=goal,%=wall,O=0`. A meaning is `wall`, `water`, `enemy`, `food`, `start`, `goal`,
/// `ground` or a penalty; with [`Words::legend`](crate::Words::legend), also a kind of your own.
/// A key is a character, a whole field such as `-1`, or `space`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    pub(super) entries: Vec<(String, Symbol)>,
    /// Each entry as the user wrote it.
    written: Vec<String>,
    /// The user's kinds, whose symbols need no entry.
    pub(super) terrain: Terrain,
}

impl Legend {
    /// A legend whose meanings may be the names of these kinds.
    pub(crate) fn parse(text: &str, terrain: &Terrain) -> Result<Self> {
        let mut legend = Self { terrain: terrain.clone(), ..Self::default() };
        let mut rest = text;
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
            if meaning.trim().eq_ignore_ascii_case("food") {
                legend.terrain = legend.terrain.with_food()?;
            }
            legend.entries.push((key.to_owned(), symbol_named(meaning.trim(), &legend.terrain)?));
            legend.written.push(format!("{}={}", if key == " " { "space" } else { key }, meaning.trim()));
        }
        Ok(legend)
    }

    /// This legend with some more entries.
    pub(super) fn suggestion(&self, more: &str) -> Suggestion {
        Suggestion::new("legend", [&self.written[..], &[more.to_owned()]].concat().join(","))
    }

    /// The user's meaning. A letter stands for both of its cases, unless the other has its own entry.
    #[inline]
    pub(super) fn get(&self, field: &str) -> Option<Symbol> {
        let exact = self.entries.iter().rfind(|(key, _)| key == field);
        exact.or_else(|| self.entries.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(field))).map(|entry| entry.1)
    }

    /// The user's meaning, or else the text format's.
    #[inline]
    pub(super) fn symbol(&self, field: &str) -> Option<Symbol> {
        self.get(field).or_else(|| Symbol::standard(field)).or_else(|| self.kind(field))
    }

    /// The user's kind that has this symbol, or else has it in the other case.
    pub(super) fn kind(&self, field: &str) -> Option<Symbol> {
        let (symbol, kinds) = (field.parse::<char>().ok()?, self.terrain.defined());
        let exact = kinds.iter().find(|kind| kind.symbol == symbol);
        exact
            .or_else(|| kinds.iter().find(|kind| kind.symbol.eq_ignore_ascii_case(&symbol)))
            .map(|kind| Symbol::Cell(kind.cell))
    }

    /// Why a kind of terrain cannot have this symbol, if it cannot.
    pub(crate) fn objection_to(symbol: char) -> Option<&'static str> {
        match Symbol::standard(symbol.encode_utf8(&mut [0; 4])) {
            _ if symbol.is_whitespace() || names::one_line(&symbol.to_string()).contains('\u{fffd}') => {
                Some("it cannot be seen in a map")
            }
            _ if ",;\"".contains(symbol) => Some("it separates or quotes cells"),
            _ if symbol == '/' => Some("two of it begin a comment"),
            Some(Symbol::Start) => Some("it is the start"),
            Some(Symbol::Goal) => Some("it is the goal"),
            Some(Symbol::WALL) => Some("it is a wall"),
            Some(Symbol::Cell(Cell::WATER)) => Some("it is water"),
            Some(Symbol::Cell(Cell::ENEMY)) => Some("it is an enemy"),
            Some(Symbol::Cell(_)) => Some("it is ground"),
            None => None,
        }
    }

    pub(super) fn knows(&self, character: char) -> bool {
        self.symbol(character.encode_utf8(&mut [0; 4])).is_some()
    }

    /// The error for a character or field that has no meaning. Its advice goes by what the map's `fields` lack.
    pub(super) fn unknown<'a>(&self, field: &str, fields: impl IntoIterator<Item = &'a str>) -> Error {
        let shown = names::excerpt(field);
        if field.contains(['\0', '\u{fffd}']) {
            return Error::input("this is not UTF-8 text").with_help("save the map as UTF-8, or name its format");
        }
        let mut uses = 0;
        let mut known = Vec::new();
        for other in fields {
            uses += usize::from(other == field);
            known.extend(self.symbol(other).filter(|symbol| !known.contains(symbol)));
        }
        let ends = [(Symbol::Start, "start"), (Symbol::Goal, "goal")].into_iter();
        let mut meanings: Vec<&str> =
            ends.filter(|end| uses == 1 && !known.contains(&end.0)).map(|end| end.1).collect();
        let has_ground = known.iter().any(|symbol| matches!(symbol, Symbol::Cell(cell) if cell.is_open()));
        meanings.extend(match (known.contains(&Symbol::WALL), has_ground) {
            (false, true) => &["wall"][..],
            (true, false) => &["ground"],
            _ => &["wall", "ground"],
        });
        let what = if field.chars().count() == 1 { "character" } else { "field" };
        Error::input(format!("unknown {what} `{shown}`"))
            .with_help("say in a legend what it is: wall, start, goal, water, enemy, food, or a penalty 0 to 9; or define it as terrain in a words file")
            .offering(meanings.iter().map(|meaning| self.suggestion(&format!("{shown}={meaning}"))))
    }

    /// Whether its last entry is for a start or a goal.
    pub(super) fn ends_with_an_end(&self) -> bool {
        matches!(self.entries.last(), Some((_, Symbol::Start | Symbol::Goal)))
    }
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &Terrain::default())
    }
}

fn symbol_named(name: &str, terrain: &Terrain) -> Result<Symbol> {
    let kinds = terrain.kinds().map(|kind| (&*kind.name, Symbol::Cell(kind.cell)));
    let ends = [("start", Symbol::Start), ("goal", Symbol::Goal)];
    let named: Vec<_> =
        [("wall", Symbol::WALL), ("ground", Symbol::OPEN)].into_iter().chain(kinds).chain(ends).collect();
    match name.parse() {
        Ok(penalty @ 0..=9) => Ok(Symbol::Cell(Cell::ground(penalty))),
        _ => names::find("meaning", name, &named).map_err(|error| {
            let choices: Vec<&str> = named.iter().map(|meaning| meaning.0).collect();
            error.with_help(format!("use {}, or a penalty from 0 to 9", choices.join(", ")))
        }),
    }
}
