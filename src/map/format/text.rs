//! The text format: one character a cell, or one field a cell.

use super::legend::{Legend, Symbol};
use super::lines::{Line, Lines, characters};
use super::marks::Draft;
use super::under;
use crate::error::{Error, Note, Result};
use crate::map::{Cell, Level, Map, Position, Size};

/// How a file's lines divide into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// One character a cell, and blanks around a row mean nothing.
    Packed,
    /// One character a cell, and a space is a cell. `ragged` rows have lost their trailing blanks.
    Drawn { ragged: bool },
    /// Blanks between the cells.
    Spaced,
    /// `trailing` is whether the separator also ends every row.
    Separated { separator: char, trailing: bool },
}

impl Layout {
    fn of(lines: Lines<'_>, legend: &Legend) -> Self {
        let rows = || lines.filled().map(|line| line.text);
        let separates =
            |&separator: &char| !legend.knows(separator) && rows().any(|row| row.trim().contains(separator));
        if let Some(separator) = [',', ';', '\t'].into_iter().find(separates) {
            let trailing = rows().all(|row| row.trim_end_matches(' ').ends_with(separator));
            return Self::Separated { separator, trailing };
        }
        let dot_is_ground = legend.get(".").is_none_or(|symbol| symbol == Symbol::OPEN);
        let has_ground = rows().any(|row| row.contains(|c: char| c.is_ascii_digit() || c == '.' && dot_is_ground));
        if !has_ground || legend.get(" ").is_some() {
            let length = lines.first.text.chars().count();
            Self::Drawn { ragged: rows().any(|row| row.chars().count() != length) }
        } else if rows().any(|row| row.trim().contains(char::is_whitespace)) {
            Self::Spaced
        } else {
            Self::Packed
        }
    }

    fn fields<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Packed => Box::new(characters(row.trim())),
            Self::Drawn { ragged } => Box::new(characters(if ragged { row.trim_end() } else { row })),
            Self::Spaced => Box::new(row.split_whitespace().map(without_decimals)),
            Self::Separated { separator, trailing } => {
                let row = row.trim_end_matches(' ');
                let row = row.strip_suffix(separator).filter(|_| trailing).unwrap_or(row);
                Box::new(row.split(separator).map(|field| field.trim().trim_matches('"').trim()).map(without_decimals))
            }
        }
    }

    fn count(self, row: &str) -> usize {
        if self == Self::Packed { row.trim().chars().count() } else { self.fields(row).count() }
    }

    /// Whether a line has no cell but spaces or empty fields.
    fn is_bare(self, line: Line<'_>) -> bool {
        self.fields(line.text).all(|field| field.trim().is_empty())
    }
}

/// `3` for `3.0` or `3.000e+00`, as `NumPy` and spreadsheets write it.
fn without_decimals(field: &str) -> &str {
    match field.split_once('.') {
        Some((digit, rest))
            if digit.len() == 1
                && rest.starts_with('0')
                && field.parse::<f64>().is_ok_and(|number| digit.parse() == Ok(number)) =>
        {
            digit
        }
        _ => field,
    }
}

pub(super) fn read(lines: Lines<'_>, legend: &Legend, notes: &mut Vec<Note>) -> Result<Level> {
    let layout = Layout::of(lines, legend);
    let (rows, width, fills_rows) = rows(lines, layout)?;
    check_ones(&rows, layout, legend)?;
    let mut draft = Draft::new(Size::new(width, rows.len())?, |_| Cell::OPEN);
    let mut goal_letter: Option<&str> = None;
    for (line, y) in rows.iter().copied().zip(0..) {
        let mut length = 0;
        for (field, x) in layout.fields(line.text).take(width).zip(0..) {
            let symbol = legend.symbol(if field == "\u{a0}" { " " } else { field });
            let symbol = symbol.ok_or_else(|| line.fault(field, unknown(field, &rows, layout, legend)))?;
            if symbol == Symbol::Goal
                && legend.get(field).is_none()
                && !goal_letter.get_or_insert(field).eq_ignore_ascii_case(field)
            {
                let error = Error::input("the map has both G and E, and either could be the goal")
                    .with_help("say in a legend what E is")
                    .offering(["E=enemy", "E=start", "E=goal"].map(|entry| legend.suggestion(entry)));
                return Err(line.fault(field, error));
            }
            draft.put(Position::new(x, y), symbol, |error| line.fault(field, error));
            length += 1;
        }
        if length < width && !fills_rows && !layout.is_bare(line) {
            let error = Error::input(format!("this row has {length} cells, and the longest has {width}"))
                .with_help("make every row the same length, or start a line that is no row with //");
            return Err(line.fault(&line.text[line.text.len()..], error));
        }
    }
    under::restore(&mut draft, lines, legend, notes)?;
    let level = draft.finish();
    if legend.get("1").is_none() && is_fenced_with_ones(&level.map) {
        let text = "it has no walls, and a border of `1`s; if those are walls, say so in a legend".to_owned();
        notes.push(Note { text, suggestion: Some(legend.suggestion("1=wall")) });
    }
    Ok(level)
}

/// Such a map has other penalties too, or `check_ones` would have refused it; they may be doors or coins.
fn is_fenced_with_ones(map: &Map) -> bool {
    let is_on_border = |at: &Position| at.neighbours().into_iter().any(|next| !map.is_open(next));
    map.open_cells() == map.width() * map.height()
        && map.positions().filter(is_on_border).all(|at| map.cell(at) == Cell::ground(1))
}

/// The lines that are rows, the width of the map, and whether short rows are filled with ground.
fn rows(lines: Lines<'_>, layout: Layout) -> Result<(Vec<Line<'_>>, usize, bool)> {
    let marked = || lines.filled().filter(|&line| !layout.is_bare(line));
    let (mut width, mut height, mut last) = (0, 0, 0);
    for line in marked() {
        (width, height, last) = (width.max(layout.count(line.text)), height + 1, line.number);
        Size::new(width, height).map_err(|error| error.on_line(line.number))?;
    }
    let first = marked().next().ok_or_else(|| Error::input("the file has no map in it"))?.number;
    let has_blank = |line: Line<'_>| layout.fields(line.text).any(|field| field.trim().is_empty());
    let blanks_are_ground = layout != Layout::Packed && marked().any(has_blank);
    let mut rows = Vec::new();
    for line in lines.all() {
        let inside = (first..=last).contains(&line.number);
        // Around the map, a stray blank must not open a corridor: only a whole row of them counts.
        let whole = match layout {
            Layout::Separated { .. } => layout.count(line.text) == width,
            _ => line.text.chars().count() == width,
        };
        if blanks_are_ground && inside && line.text.is_empty() {
            return Err(Error::input("this empty line could be a row of open ground, or nothing")
                .with_help("delete it, or fill it with the blanks that the other rows use as ground")
                .on_line(line.number));
        }
        if !layout.is_bare(line) || (blanks_are_ground && (inside || whole)) {
            rows.push(line);
            Size::new(width, rows.len()).map_err(|error| error.on_line(line.number))?;
        }
    }
    Ok((rows, width, blanks_are_ground && matches!(layout, Layout::Drawn { .. })))
}

fn unknown(field: &str, rows: &[Line<'_>], layout: Layout, legend: &Legend) -> Error {
    let error = legend.unknown(field, rows.iter().flat_map(|line| layout.fields(line.text)));
    if layout != Layout::Spaced || field.chars().nth(1).is_none() {
        return error;
    }
    let blanks = "blanks separate cells here, unless a legend says that they are ground";
    // If the rows have different numbers of fields, no meaning for this one would mend the map.
    let is_ragged = rows.iter().any(|line| layout.count(line.text) != layout.count(rows[0].text));
    let error = match error.help() {
        Some(help) if !is_ragged => error.clone().with_help(format!("{help}; {blanks}")),
        _ => Error::input(error.message()).with_help(blanks),
    };
    error.offering([legend.suggestion("space=0")])
}

/// Refuses a map in which `1` could be a wall or a penalty.
fn check_ones(rows: &[Line<'_>], layout: Layout, legend: &Legend) -> Result<()> {
    // Spaces count even where they separate fields: they may have been meant as ground.
    let layout = if layout == Layout::Spaced { Layout::Packed } else { layout };
    let fields = rows.iter().flat_map(|line| layout.fields(line.text).map(move |field| ((line, field), field)));
    ambiguous_one(fields, legend).map_or(Ok(()), |((line, one), error)| Err(line.fault(one, error)))
}

/// The place of the first `1` and the error, if that could be a wall or a penalty. Each field comes with its place.
pub(super) fn ambiguous_one<'a, P>(fields: impl Iterator<Item = (P, &'a str)>, legend: &Legend) -> Option<(P, Error)> {
    if legend.get("1").is_some() {
        return None;
    }
    let mut first_one = None;
    let mut has_zero = false;
    let mut other_ground = Vec::new();
    for (place, field) in fields {
        match (field, legend.symbol(field)) {
            (_, Some(Symbol::WALL)) => return None,
            ("1", _) => first_one = first_one.or(Some(place)),
            ("0" | " " | "", _) => has_zero = true,
            (_, None | Some(Symbol::Start | Symbol::Goal)) => {}
            (_, Some(Symbol::Cell(cell))) if cell.kind().is_some() => {}
            _ if other_ground.len() == 2 => return None,
            _ => other_ground.push(field),
        }
    }
    match (first_one, &other_ground[..]) {
        (Some(place), [] | ["2", "3"] | ["3", "2"]) if has_zero => {
            let with_ends = (!other_ground.is_empty()).then_some("1=wall,2=start,3=goal");
            let entries = with_ends.into_iter().chain(["1=wall", "1=1"]);
            let error = Error::input("`1` could be a wall or a penalty of 1, and the map has no other wall")
                .with_help("say in a legend which it is");
            Some((place, error.offering(entries.map(|entries| legend.suggestion(entries)))))
        }
        _ => None,
    }
}
