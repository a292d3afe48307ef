//! The lines of a typed map, without its comments, its title or the empty lines around it.

use super::Legend;
use crate::error::{Error, Note, Result};
use crate::map::Level;
use crate::names;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn is_comment(self) -> bool {
        comment_in(self.text).is_some()
    }

    /// Places an error at `part`, which is a slice of this line.
    pub fn fault(self, part: &str, error: Error) -> Error {
        let offset = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        error.at(self.number, self.text.get(..offset).map_or(0, |before| before.chars().count()) + 1)
    }
}

/// What follows the `//` of a comment line. A spreadsheet may have put the line in quotes.
pub(crate) fn comment_in(line: &str) -> Option<&str> {
    line.trim_start().trim_start_matches('"').strip_prefix("//")
}

/// Every line with its number, whichever of the three line endings it has.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.lines().flat_map(|line| line.split('\r')).zip(1..).map(|(text, number)| Line { number, text })
}

/// Each character of `text` as a slice of it.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.char_indices().map(|(offset, character)| &text[offset..offset + character.len_utf8()])
}

/// The fields of a line of numbers, whatever separates them.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split([';', ',', '\t', ' ', '"']).filter(|field| !field.is_empty())
}

/// The lines of a file from some line on. They are found afresh on each pass, so that a file of
/// millions of short lines takes no memory.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    text: &'a str,
    /// The first line that has anything on it.
    pub first: Line<'a>,
    skipped: usize,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        Self::below(text, 0).ok_or_else(|| Error::input("the file has no map in it"))
    }

    fn below(text: &'a str, skipped: usize) -> Option<Self> {
        let lines = Self { text, first: Line { number: 0, text }, skipped };
        Some(Self { first: lines.filled().next()?, ..lines })
    }

    /// Every line but comments.
    pub fn all(self) -> impl Iterator<Item = Line<'a>> + Clone {
        numbered(self.text).skip(self.skipped).filter(|line| !line.is_comment())
    }

    /// The comments of the whole file.
    pub fn comments(self) -> impl Iterator<Item = Line<'a>> {
        numbered(self.text).filter(|line| line.is_comment())
    }

    pub fn filled(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.all().filter(|line| !line.is_blank())
    }

    /// Reads the map with `read`, without its first line if that is a title.
    pub fn read_below_title(
        self,
        legend: &Legend,
        notes: &mut Vec<Note>,
        read: impl Fn(Self, &mut Vec<Note>) -> Result<Level>,
    ) -> Result<Level> {
        let title = self.first;
        let Some(rest) = Self::below(self.text, title.number) else { return read(self, notes) };
        let skipped = format!("line {} is taken as a title: {}", title.number, names::excerpt(title.text.trim()));
        if is_wording(title.text, rest.first.text, legend) {
            notes.push(skipped.into());
            return read(rest, notes);
        }
        let Some(sizes) = two_sizes(title.text).or_else(|| one_size(title.text, rest)) else {
            return read(self, notes);
        };
        let mut rest_notes = vec![skipped.into()];
        let fits = |level: &Level| {
            let (width, height) = (level.map.width(), level.map.height());
            // A thin-wall maze may give its size in rooms.
            [(width, height), (height, width), (width / 2, height / 2), (height / 2, width / 2)].contains(&sizes)
        };
        match (read(self, notes), read(rest, &mut rest_notes)) {
            (Ok(_), Ok(below)) if fits(&below) && below.map.width() == 2 && sizes.0.min(sizes.1) > 1 => {
                Err(Error::input("this line could be the map's two sizes, or its first row")
                    .with_help("start it with // if it is the sizes; put a title above it if it is a row")
                    .on_line(title.number))
            }
            (Ok(whole), _) => Ok(whole),
            (Err(_), Ok(below)) if fits(&below) => {
                notes.append(&mut rest_notes);
                Ok(below)
            }
            (Err(_), Ok(below)) if title.text.contains([' ', ',', ';', '\t']) => {
                Err(Error::input(format!("this line is no row, and the map below it is {}", below.map.size()))
                    .with_help("correct the two sizes or the rows, or start the line with //")
                    .on_line(title.number))
            }
            (Err(error), Ok(_)) | (Err(_), Err(error)) => Err(error),
        }
    }
}

/// Whether `line` is words, and not a row like `next` with something wrong in it.
fn is_wording(line: &str, next: &str, legend: &Legend) -> bool {
    let matters = |c: &char| !c.is_whitespace() && !",;\"".contains(*c);
    let mut strangers = line.chars().filter(|c| matters(c) && !legend.knows(*c));
    let several_strangers = strangers.next().is_some_and(|first| strangers.any(|other| other != first));
    let is_word = |word: &str| word.chars().nth(1).is_some() && !word.chars().all(|c| legend.knows(c));
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(is_word);
    let letters = line.chars().filter(|c| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x')).count();
    let mostly_letters = 2 * letters > line.chars().filter(matters).count();
    let as_long_as_a_row = line.trim().chars().count() == next.trim().chars().count();
    several_strangers && has_word && (mostly_letters || !as_long_as_a_row) && !is_row_of_fields(line, next, legend)
}

/// Whether `line` has as many fields as `next`, and most of them are cells, as with one `NaN`.
fn is_row_of_fields(line: &str, next: &str, legend: &Legend) -> bool {
    let cells = numbers(line).filter(|field| legend.symbol(field).is_some() || field.parse::<f64>().is_ok()).count();
    let fields = |row: &str, separator: char| row.trim().split(separator).count();
    let fits = |separator| fields(line, separator) == fields(next, separator) && fields(next, separator) > 1;
    [',', ';', '\t', ' '].into_iter().any(fits) && cells >= 2 && 2 * cells >= numbers(line).count()
}

fn two_sizes(line: &str) -> Option<(usize, usize)> {
    let mut sizes = numbers(line).flat_map(|field| field.split(['x', '×'])).filter(|size| !size.is_empty());
    let pair = (sizes.next()?.parse().ok()?, sizes.next()?.parse().ok()?);
    sizes.next().is_none().then_some(pair)
}

/// One number above a square map. It must be the number of rows, or of rows of rooms, since it could be a row itself.
fn one_size(line: &str, rest: Lines<'_>) -> Option<(usize, usize)> {
    let mut fields = numbers(line);
    let (side, rows) = (fields.next()?.parse::<usize>().ok()?, rest.filled().count());
    (fields.next().is_none() && [rows, rows / 2].contains(&side)).then_some((side, side))
}
