//! The map as the page holds it: generating, opening and saving one.

use std::path::Path;

use base64::Engine;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{MAP_SIDE, download, programs, seed};
use crate::error::{Error, Result};
use crate::map::{Case, Cell, Family, Format, Generator, Level, Map, Position, Reader, Rules, Size, Terrain};
use crate::program::{NamedProgram, Words};
use crate::{files, limits};

#[derive(Serialize, Deserialize)]
pub(super) struct Drawing {
    name: String,
    width: usize,
    /// Row by row, in the characters of the text format.
    cells: String,
    start: Position,
    goal: Position,
}

impl Drawing {
    pub fn of(case: &Case) -> Result<Self> {
        let Case { group, map, start, goal } = case;
        check_size(map.size())?;
        let cells = map.positions().map(|at| map.cell(at).symbol()).collect();
        Ok(Self { name: group.to_string(), width: map.width(), cells, start: *start, goal: *goal })
    }

    pub fn case(&self) -> Result<Case> {
        self.case_under(&Terrain::default())
    }

    pub fn case_under(&self, terrain: &Terrain) -> Result<Case> {
        let size = Size::new(self.width, self.cells.len().checked_div(self.width).unwrap_or(0))?;
        check_size(size)?;
        let kinds: Vec<Cell> = (0..=9).map(Cell::ground).chain([Cell::WATER, Cell::ENEMY, Cell::WALL]).collect();
        let cell = |symbol| kinds.iter().copied().find(|kind| kind.symbol() == symbol);
        let cells: Option<Vec<Cell>> = self.cells.chars().map(cell).collect();
        let cells = cells
            .filter(|cells| cells.len() == size.cells())
            .ok_or_else(|| Error::input("the drawing is not a rectangle of cells"))?;
        let map = Map::of_size(size, |at| cells[at.y as usize * self.width + at.x as usize]);
        Ok(Case::new(map.repriced(terrain).unwrap_or(map), self.start, self.goal)?.in_group(self.name.as_str()))
    }
}

fn check_size(size: Size) -> Result<()> {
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
    limits::check("the cells of a generated map", size.cells(), 2..=usize::MAX)?;
    let case = match request.family {
        Some(family) => Generator::new(&[family], size)?.cases(1, seed)?.swap_remove(0),
        None => Case::new(Map::of_size(size, |_| Cell::OPEN), Position::default(), size.last())?,
    };
    let mut map = (*case.map).clone();
    for end in [case.start, case.goal] {
        map.set(end, Cell::OPEN);
    }
    Ok(json!({ "drawing": Drawing::of(&Case { map: map.into(), ..case })? }))
}

#[derive(Deserialize)]
pub(super) struct Open {
    files: Vec<Upload>,
    #[serde(default)]
    legend: String,
    #[serde(default)]
    walls: Vec<String>,
    #[serde(default)]
    wall_tiles: String,
    #[serde(default)]
    level: String,
}

#[derive(Deserialize)]
struct Upload {
    name: String,
    /// In Base64.
    content: String,
}

/// A map, perhaps with the files that it names; or a program.
pub(super) fn open(Open { files, legend, walls, wall_tiles, level }: Open) -> Result<Value> {
    let decode = |Upload { name, content }| {
        let bytes = base64::prelude::BASE64_STANDARD
            .decode(content)
            .map_err(|cause| Error::input(format!("cannot read the upload: {cause}")))?;
        Ok((Path::new(&name).file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes))
    };
    let uploads: Vec<(String, Vec<u8>)> = files.into_iter().map(decode).collect::<Result<_>>()?;
    // The main file is the one that names the others.
    let rank = |(name, bytes): &(String, Vec<u8>)| match Format::of_file(Path::new(name), bytes) {
        Ok(Some(Format::Scenario)) => 0,
        Ok(Some(Format::Tiled | Format::Ldtk | Format::Ros)) => {
            1 + u8::from(files::extension(Path::new(name)) == "ldtkl")
        }
        _ => 3,
    };
    let main = uploads.iter().min_by_key(|upload| rank(upload));
    let is_editors = main.is_some_and(|main| rank(main) < 3);
    let (name, bytes) = main.cloned().ok_or_else(|| Error::input("no file was given"))?;
    let path = Path::new(&name);
    if !is_editors && matches!(files::extension(path).as_str(), "json" | "tree") {
        let named = NamedProgram::parse(path, &files::decode(&bytes), &Words::default())
            .map_err(|error| error.in_file(path))?;
        return Ok(json!({ "program": programs::Editable::of(&named), "notes": [] }));
    }
    let reader = Reader::with_options(None, &legend, &walls, &Terrain::default())?.with_wall_tiles(&wall_tiles)?;
    let mut reader = reader.with_level(&level).keeping_bad_ends().with_uploads(uploads);
    let (mut level, mut notes) = (reader.read(path)?, reader.take_notes());
    check_size(level.map.size())?;
    notes.extend(level.bad_ends.drain(..).map(|(_, error)| error.duplicate().in_file(path).headline()));
    let (case, chosen) = level.announced_case([None; 2], Rules::default(), true)?;
    notes.extend(chosen.map(|note| note.to_string()));
    Ok(json!({ "drawing": Drawing::of(&case)?, "notes": notes }))
}

#[derive(Deserialize)]
pub(super) struct Save {
    drawing: Drawing,
    to: Format,
}

pub(super) fn save(Save { drawing, to }: &Save) -> Result<Value> {
    let level = Level::from(drawing.case()?);
    let notes: Vec<String> =
        level.losses(*to).iter().map(|loss| format!("the {to} format cannot hold {loss}")).collect();
    let name = format!("{}.{}", files::stem(Path::new(&drawing.name)), to.written_extension()?);
    Ok(download(&name, &level.to_bytes(*to)?, &notes))
}
