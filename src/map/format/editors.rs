//! What the readers of level editors' files share: what the user has named, and what names mean.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

use super::marks::End;
use super::shapes::Budget;
use crate::error::{Error, Note, Result};
use crate::files::FileSource;
use crate::map::{Cell, Level, Terrain};
use crate::names;

const WALL_WORDS: [&str; 5] = ["wall", "solid", "blocked", "collides", "collision"];
/// The most names that a message lists.
const MOST_LISTED: usize = 20;

/// One file that is being read.
pub(super) struct Job<'a> {
    pub path: &'a Path,
    pub choices: &'a Choices,
    pub terrain: &'a Terrain,
    pub budget: &'a Budget,
    pub files: &'a mut FileSource,
    pub notes: &'a mut Vec<Note>,
    /// Where there are several files, each need have only some of what the user has named. This gathers what they have.
    pub offered: Option<&'a mut Offered>,
}

/// What the user has named.
#[derive(Clone, Debug, Default)]
pub(super) struct Choices {
    pub walls: Vec<String>,
    pub wall_tiles: Vec<TileRange>,
    pub level: Option<String>,
}

/// The names that files have, for the user to choose from.
#[derive(Clone, Debug, Default)]
pub(super) struct Offered {
    pub layers: BTreeSet<String>,
    pub tilesets: BTreeSet<String>,
    pub levels: BTreeSet<String>,
}

impl Job<'_> {
    /// Refuses a name that the file does not have, unless another file may have it.
    pub fn offer(&mut self, names: Offered) -> Result<()> {
        let Some(all) = &mut self.offered else { return self.choices.check(&names) };
        all.layers.extend(names.layers);
        all.tilesets.extend(names.tilesets);
        all.levels.extend(names.levels);
        Ok(())
    }
}

impl Choices {
    /// Whether the user has named this layer, value or entity as wall.
    pub fn is_wall(&self, name: &str) -> bool {
        self.walls.iter().any(|wanted| is_same(name, wanted))
    }

    /// Where nothing of a kind is offered, the choice is for other formats, and gets a note elsewhere.
    pub fn check(&self, offered: &Offered) -> Result<()> {
        let tilesets = self.wall_tiles.iter().filter_map(|range| range.tileset.as_ref());
        for (what, wanted, offered) in [
            ("layer", self.walls.iter().collect::<Vec<_>>(), &offered.layers),
            ("tileset", tilesets.collect(), &offered.tilesets),
            ("level", self.level.iter().collect(), &offered.levels),
        ] {
            let is_missing = |name: &&String| !offered.is_empty() && !offered.iter().any(|known| is_same(known, name));
            if let Some(missing) = wanted.into_iter().find(is_missing) {
                return Err(Error::input(format!("there is no {what} `{}`", names::excerpt(missing)))
                    .with_help(format!("choose from {}", listed(offered))));
            }
        }
        Ok(())
    }
}

/// Some tiles of one tileset, by the IDs that the editor shows.
#[derive(Clone, Debug)]
pub(super) struct TileRange {
    /// `None` for a map's only one.
    pub tileset: Option<String>,
    pub ids: RangeInclusive<u32>,
}

impl TileRange {
    /// Reads a list such as `1,4-9` or `cave:1,4-9,props:2`, where a tileset holds until the next.
    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        let (mut ranges, mut tileset) = (Vec::new(), None);
        for item in text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()) {
            let (name, ids) =
                item.rsplit_once(':').map_or((None, item), |(name, ids)| (Some(name.trim().to_owned()), ids));
            tileset = name.or(tileset);
            let (first, last) = ids.split_once('-').unwrap_or((ids, ids));
            let ids = first.trim().parse().ok().zip(last.trim().parse().ok()).filter(|(first, last)| first <= last);
            let (first, last) = ids.ok_or_else(|| {
                Error::input(format!("`{}` in wall-tiles is no tile or range of tiles", names::excerpt(item)))
                    .with_help(
                        "give the IDs that Tiled shows, as in 1,4-9; with several tilesets, as in cave:1,4-9,props:2",
                    )
            })?;
            ranges.push(Self { tileset: tileset.clone(), ids: first..=last });
        }
        Ok(ranges)
    }
}

pub(super) fn is_same(name: &str, other: &str) -> bool {
    let lower = |name: &str| name.trim().to_lowercase();
    name.trim().eq_ignore_ascii_case(other.trim()) || !name.is_ascii() && lower(name) == lower(other)
}

/// The cell that a class, property or value of this name stands for. The name may be a plural.
pub(super) fn cell_named(name: &str, terrain: &Terrain) -> Option<Cell> {
    let name = name.trim().to_lowercase();
    let cell =
        |name: &str| terrain.named(name).map(|kind| kind.cell).or(WALL_WORDS.contains(&name).then_some(Cell::WALL));
    cell(&name).or_else(|| cell(name.strip_suffix('s')?))
}

/// Whether an object or a whole layer may stand for this cell. Water and enemies are often the names of things that
/// move, so those count only for tiles.
pub(super) fn is_fixed(cell: Cell, terrain: &Terrain) -> bool {
    cell == Cell::WALL || terrain.own_kinds().any(|kind| kind.cell == cell)
}

pub(super) fn end_named(name: &str) -> Option<End> {
    End::BOTH.into_iter().find(|end| name.trim().eq_ignore_ascii_case(end.name()))
}

pub(super) fn looks_like_a_wall(name: &str) -> bool {
    contains_any(name, &["wall", "colli", "solid", "block", "obstac", "barrier", "impass"])
}

pub(super) fn looks_like(end: End, name: &str) -> bool {
    match end {
        End::Start => contains_any(name, &["start", "spawn", "player", "hero", "entrance"]),
        End::Goal => contains_any(name, &["goal", "exit", "finish", "target"]) || is_same(name, "end"),
    }
}

fn contains_any(name: &str, parts: &[&str]) -> bool {
    let name = name.to_lowercase();
    parts.iter().any(|part| name.contains(part))
}

/// The first few of some names from a file, in quotes.
pub(super) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter().map(|name| format!("'{}'", names::excerpt(name.as_ref())));
    let shown = names.by_ref().take(MOST_LISTED).collect::<Vec<_>>().join(", ");
    if names.next().is_some() { shown + " and more" } else { shown }
}

/// The note on what looks like an end that the level lacks.
pub(super) fn unused_ends<'a>(end: End, names: impl Iterator<Item = &'a str>) -> Option<Note> {
    let alike: BTreeSet<&str> = names.filter(|name| looks_like(end, name)).collect();
    let end = end.name();
    (!alike.is_empty())
        .then(|| format!("it has no {end}; to make {} one, place an object named `{end}` there", listed(alike)).into())
}

/// The levels of one file. Only a project has several, and each of those is read or refused by itself.
#[derive(Default)]
pub(super) struct Parsed {
    pub levels: Vec<Result<Level>>,
    /// Each with the index of the level that it is about.
    pub notes: Vec<(usize, Note)>,
}

pub(super) fn broken_json(cause: &serde_json::Error, editor: &str) -> Error {
    let (line, column) = (cause.line(), cause.column());
    Error::input(format!(
        "broken JSON: {}",
        names::one_line(&cause.to_string().chars().take(200).collect::<String>())
            .replace(&format!(" at line {line} column {column}"), "")
    ))
    .with_help(format!("save the file again from {editor}"))
    .at(line.max(1), column.max(1))
}
