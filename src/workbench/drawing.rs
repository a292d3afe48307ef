//! The map as the page holds it: generating and saving one, and its file in the working folder.

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::World;
use super::{download, seed};
use crate::error::{Error, Result};
use crate::map::format::{comment_in, under};
use crate::map::{
    Case, Cell, Family, Format, Generator, Kind, Legend, Level, Map, Position, Reader, Rules, Size, Terrain,
};
use crate::{files, limits, names};

/// Cells along one side of a map.
const MAP_SIDE: usize = 1024;

#[derive(Serialize, Deserialize)]
pub(super) struct Drawing {
    name: String,
    width: usize,
    /// Row by row, in the characters of the text format.
    cells: String,
    start: Position,
    goal: Position,
    /// The user's own lines of comment, each with its line break.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comments: String,
}

impl Drawing {
    pub fn of(case: &Case) -> Result<Self> {
        let Case { group, map, start, goal, .. } = case;
        check_size(map.size())?;
        let cells = map.positions().map(|at| map.cell(at).symbol()).collect();
        Ok(Self {
            name: group.to_string(),
            width: map.width(),
            cells,
            start: *start,
            goal: *goal,
            comments: String::new(),
        })
    }

    pub fn with_comments_of(self, text: &str) -> Self {
        Self { comments: comments_of(text), ..self }
    }

    /// Koza's trail, for the ant.
    pub fn santa_fe() -> Result<Self> {
        Ok(Self::from_file(Path::new("santa-fe"), include_str!("../../maps/ant/santa-fe.txt"))?.0)
    }

    pub fn case(&self, terrain: &Terrain) -> Result<Case> {
        let symbols: Vec<char> = self.cells.chars().collect();
        let size = Size::new(self.width, symbols.len().checked_div(self.width).unwrap_or(0))?;
        check_size(size)?;
        if symbols.len() != size.cells() {
            return Err(Error::input("the drawing is not a rectangle of cells"));
        }
        let kinds = cells_by_symbol(terrain);
        if let Some((at, symbol)) = size.positions().zip(&symbols).find(|(_, symbol)| !kinds.contains_key(symbol)) {
            let symbol = names::one_line(&symbol.to_string());
            return Err(Error::input(format!("the map has `{symbol}` at {at}, and no terrain has that symbol"))
                .with_help(format!("erase it, or define it in Words, as in (terrain mud \"{symbol}\" 3)")));
        }
        let map = Map::of_size(size, |at| kinds[&symbols[at.y as usize * self.width + at.x as usize]]);
        Ok(Case::new(map.repriced(terrain).unwrap_or(map), self.start, self.goal)?.in_group(self.name.as_str()))
    }

    /// A text map that the commands read, and from which [`from_file`](Self::from_file) gets the same drawing. With no
    /// comments of its own, it has those of the `earlier` text of its file.
    pub fn to_file(&self, earlier: &str) -> Result<String> {
        let case = self.case(&any_terrain(&self.cells))?;
        Ok(comments_of(if self.comments.is_empty() { earlier } else { &self.comments }) + &Level::from(case).to_text())
    }

    /// The drawing, with any notes on how the file was read.
    pub fn from_file(path: &Path, text: &str) -> Result<(Self, Vec<String>)> {
        let cells = text.lines().filter_map(|line| if is_comment(line) { under::cells_in(line) } else { Some(line) });
        let mut reader = Reader::default().with_terrain(&any_terrain(&cells.collect::<String>()));
        let (case, chosen) = reader.parse(path, text.as_bytes())?.announced_case([None; 2], Rules::default(), true)?;
        let notes = reader.take_notes().into_iter().chain(chosen.map(|note| note.to_string())).collect();
        Ok((Self::of(&case.in_group(files::stem(path)))?.with_comments_of(text), notes))
    }
}

fn is_comment(line: &str) -> bool {
    comment_in(line).is_some()
}

fn comments_of(text: &str) -> String {
    let own = text.lines().filter(|line| is_comment(line) && under::cells_in(line).is_none());
    own.flat_map(|line| [line, "\n"]).collect()
}

fn cells_by_symbol(terrain: &Terrain) -> FxHashMap<char, Cell> {
    let cells = (0..=9).map(Cell::ground).chain([Cell::WALL]).chain(terrain.kinds().map(|kind| kind.cell));
    cells.map(|cell| (cell.symbol(), cell)).collect()
}

/// A kind for each symbol in `text` that a user could define. With it, a map is kept and loaded whatever the words
/// say, even while they have a mistake.
fn any_terrain(text: &str) -> Terrain {
    let symbols: BTreeSet<char> = text.chars().collect();
    let kind = |symbol: char| Kind { name: symbol.to_string().into(), symbol, cell: Cell::of_kind(symbol, Some(0)) };
    let own = symbols.into_iter().filter(|&symbol| Legend::objection_to(symbol).is_none());
    Terrain::new(own.take(limits::KINDS).map(kind).collect())
}

pub(super) fn check_size(size: Size) -> Result<()> {
    limits::check("the side of a map in the workbench", size.width.max(size.height), 1..=MAP_SIDE).map_err(|error| {
        error.with_help(format!("the page takes {MAP_SIDE} cells a side, and the commands {}", limits::MAP_SIDE))
    })
}

#[derive(Deserialize)]
pub(super) struct Generate {
    /// `None` for open ground.
    family: Option<Family>,
    size: String,
    seed: String,
}

/// The map that `map generate` would write.
pub(super) fn generate(request: &Generate) -> Result<Value> {
    let (size, seed) = (request.size.parse()?, seed(&request.seed)?);
    check_size(size)?;
    limits::check_two_cells(size.cells())?;
    let case = match request.family {
        Some(family) => Generator::new(&[family], size)?.cases(1, seed)?.swap_remove(0),
        None => Case::new(Map::of_size(size, |_| Cell::OPEN), Position::default(), size.last())?,
    };
    Ok(json!({ "drawing": Drawing::of(&case.with_plain_ends())? }))
}

#[derive(Deserialize)]
pub(super) struct Save {
    drawing: Drawing,
    to: Format,
    #[serde(flatten)]
    world: World,
}

pub(super) fn save(Save { drawing, to, world }: &Save) -> Result<Value> {
    let level = world.despite_mistakes(|words| drawing.case(&words.terrain).map(Level::from))?;
    let notes: Vec<String> =
        level.losses(*to).iter().map(|loss| format!("the {to} format cannot hold {loss}")).collect();
    let name = format!("{}.{}", files::stem(Path::new(&drawing.name)), to.written_extension()?);
    let comments = if *to == Format::Text { comments_of(&drawing.comments) } else { String::new() };
    Ok(download(&name, &[comments.into_bytes(), level.to_bytes(*to)?].concat(), &notes))
}
