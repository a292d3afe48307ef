//! What the user has named, and what the files offer to be named.

use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use super::words::{is_same, listed};
use crate::error::{Error, Note, Result, Suggestion};
use crate::names;

#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub walls: Selection,
    pub ground: Selection,
    pub level: Option<String>,
}

/// Some of the things in a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub names: Vec<String>,
    pub tiles: Vec<TileRange>,
}

/// Some tiles of one tileset, by the IDs that the editor shows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileRange {
    /// `None` for a map's only one.
    pub tileset: Option<String>,
    pub first: u32,
    pub last: u32,
}

/// What one file or several have, for the user to choose from.
#[derive(Clone, Debug, Default)]
pub struct Offered {
    pub layers: BTreeSet<String>,
    /// Those of everything that may be in a layer.
    pub names: BTreeSet<String>,
    pub tilesets: BTreeSet<String>,
    pub levels: BTreeSet<String>,
    /// Those of the user's ranges that have a tile in a level.
    pub ranges: BTreeSet<TileRange>,
}

impl Offered {
    pub fn extend(&mut self, other: &Self) {
        self.layers.extend(other.layers.iter().cloned());
        self.names.extend(other.names.iter().cloned());
        self.tilesets.extend(other.tilesets.iter().cloned());
        self.levels.extend(other.levels.iter().cloned());
        self.ranges.extend(other.ranges.iter().cloned());
    }

    fn has_name(&self, name: &str) -> bool {
        has(&self.layers, name) || has(&self.names, name)
    }

    /// Every name that walls and ground can be given.
    pub fn menu(&self) -> String {
        let others: Vec<&String> = self.names.difference(&self.layers).collect();
        let layers = format!("the layers {}", listed(&self.layers));
        match (self.layers.is_empty(), others.is_empty()) {
            (false, false) => format!("{layers} and the names {}", listed(others)),
            (false, true) => layers,
            (true, _) => listed(others),
        }
    }
}

fn has<'a>(names: impl IntoIterator<Item = &'a String>, name: &str) -> bool {
    names.into_iter().any(|known| is_same(known, name))
}

impl Choices {
    /// Each selection, with its options for names and for tiles.
    pub fn selections(&self) -> [(&Selection, &'static str, &'static str); 2] {
        [(&self.walls, "walls", "wall-tiles"), (&self.ground, "ground", "ground-tiles")]
    }

    /// Whether the user has left the walls to the file.
    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.ground.is_empty()
    }

    pub fn ranges(&self) -> impl Iterator<Item = &TileRange> {
        self.walls.tiles.iter().chain(&self.ground.tiles)
    }

    pub fn with_walls(&self, more: &Selection) -> Self {
        Self { walls: self.walls.and(more), ..self.clone() }
    }

    pub fn with_ground(&self, more: &Selection) -> Self {
        Self { ground: self.ground.and(more), ..self.clone() }
    }

    /// Those that a file has. The others are for other files.
    pub fn within(&self, offered: &Offered) -> Self {
        let kept = |mut selection: Selection| {
            selection.names.retain(|name| offered.has_name(name));
            selection.tiles.retain(|range| range.tileset.as_ref().is_none_or(|name| has(&offered.tilesets, name)));
            selection
        };
        Self { walls: kept(self.walls.clone()), ground: kept(self.ground.clone()), level: None }
    }

    /// Refuses a name that is not offered. Where nothing of a kind is, the choice is for other formats, and gets a note
    /// elsewhere.
    pub fn check(&self, offered: &Offered) -> Result<()> {
        let missing = |what: &str, name: &str, menu: String| {
            let error = Error::input(format!("there is no {what} `{}`", names::excerpt(name)));
            Err(error.with_help(format!("choose from {menu}")))
        };
        if let Some(name) = self.level.iter().find(|name| !offered.levels.is_empty() && !has(&offered.levels, name)) {
            return missing("level", name, listed(&offered.levels));
        }
        let mut wanted = self.walls.names.iter().chain(&self.ground.names);
        if let Some(name) = wanted.find(|name| !offered.layers.is_empty() && !offered.has_name(name)) {
            let message = format!("there is no layer `{}`, and nothing else has that name", names::excerpt(name));
            return Err(Error::input(message).with_help(format!("choose from {}", offered.menu())));
        }
        let mut wanted = self.ranges().filter_map(|range| range.tileset.as_ref());
        if let Some(name) = wanted.find(|name| !offered.tilesets.is_empty() && !has(&offered.tilesets, name)) {
            return missing("tileset", name, listed(&offered.tilesets));
        }
        let name_in_both = self.walls.names.iter().find(|name| self.ground.has_name(name)).cloned();
        let range_in_both = self.walls.tiles.iter().find(|range| self.ground.tiles.contains(range));
        name_in_both.or(range_in_both.map(TileRange::to_string)).map_or(Ok(()), |both| {
            let error = Error::input(format!("`{}` is named both as wall and as ground", names::excerpt(&both)));
            Err(error.with_help("leave one of them out"))
        })
    }

    /// The notes on tiles that were named and that no level has.
    pub fn unused_tiles(&self, offered: &Offered) -> Vec<Note> {
        let note = |(selection, _, option): (&Selection, _, _)| {
            let mut unused = selection.tiles.clone();
            unused.retain(|range| !offered.layers.is_empty() && !offered.ranges.contains(range));
            let list = TileRange::spell_all(&unused);
            let text = format!("none of the {option} {list} is in a level; their IDs count from 0 in each tileset");
            (!unused.is_empty()).then(|| text.into())
        };
        self.selections().into_iter().filter_map(note).collect()
    }

    pub fn suggestion(&self) -> Suggestion {
        let mut options = Vec::new();
        for (selection, for_names, for_tiles) in self.selections() {
            options.extend(selection.names.iter().map(|name| (for_names, names::one_line(name))));
            options.extend((!selection.tiles.is_empty()).then(|| (for_tiles, TileRange::spell_all(&selection.tiles))));
        }
        Suggestion { options, gives: None }
    }
}

impl Selection {
    pub fn of_names<'a>(names: impl IntoIterator<Item = &'a Rc<str>>) -> Self {
        let names: BTreeSet<&Rc<str>> = names.into_iter().collect();
        Self { names: names.into_iter().map(ToString::to_string).collect(), tiles: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.tiles.is_empty()
    }

    pub fn has_name(&self, name: &str) -> bool {
        has(&self.names, name)
    }

    fn and(&self, more: &Self) -> Self {
        let mut both = self.clone();
        both.names.extend(more.names.iter().filter(|name| !self.has_name(name)).cloned());
        both.tiles.extend_from_slice(&more.tiles);
        both
    }
}

impl TileRange {
    /// Reads a list such as `1,4-9` or `cave:1,4-9,props:2`, where a tileset holds until the next.
    pub fn parse_all(option: &str, text: &str) -> Result<Vec<Self>> {
        let mut ranges = Vec::new();
        let mut tileset = None;
        for item in text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()) {
            let (name, ids) =
                item.rsplit_once(':').map_or((None, item), |(name, ids)| (Some(name.trim().to_owned()), ids));
            tileset = name.or(tileset);
            let (first, last) = ids.split_once('-').unwrap_or((ids, ids));
            let ids = first.trim().parse().ok().zip(last.trim().parse().ok()).filter(|(first, last)| first <= last);
            let (first, last) = ids.ok_or_else(|| {
                Error::input(format!("`{}` in {option} is no tile or range of tiles", names::excerpt(item))).with_help(
                    "give the IDs that the editor shows, as in 1,4-9; with several tilesets, as in cave:1,4-9,props:2",
                )
            })?;
            ranges.push(Self { tileset: tileset.clone(), first, last });
        }
        Ok(ranges)
    }

    /// The shortest list that [`parse_all`](Self::parse_all) reads as these tiles.
    pub fn spell_all(ranges: &[Self]) -> String {
        let mut joined = ranges.to_vec();
        joined.sort();
        joined.dedup_by(|next, earlier| {
            let joins = next.tileset == earlier.tileset && next.first <= earlier.last.saturating_add(1);
            if joins {
                earlier.last = earlier.last.max(next.last);
            }
            joins
        });
        let mut items = Vec::new();
        for of_tileset in joined.chunk_by(|one, next| one.tileset == next.tileset) {
            items.push(of_tileset[0].to_string());
            items.extend(of_tileset[1..].iter().map(|range| Self { tileset: None, ..*range }.to_string()));
        }
        items.join(",")
    }
}

impl fmt::Display for TileRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tileset, first, last } = self;
        let tileset = tileset.as_ref().map(|name| names::one_line(name) + ":").unwrap_or_default();
        if first == last { write!(f, "{tileset}{first}") } else { write!(f, "{tileset}{first}-{last}") }
    }
}
