//! Objects, and what they take from their templates and tiles.

use std::rc::Rc;

use super::data::Gid;
use super::element::Element;
use super::meaning::Meaning;
use super::outline::Outline;
use super::tileset::{Tile, Tilesets};
use crate::error::Result;
use crate::map::Terrain;
use crate::map::format::editors::end_named;
use crate::map::format::marks::End;

#[derive(Clone, Default)]
pub(super) struct Object {
    pub name: Rc<str>,
    /// With its template's, but not yet its tile's.
    pub meaning: Meaning,
    /// A tile object's tile, and the tilesets that its number refers to: the map's or its template's.
    pub tile: Option<(Gid, Rc<Tilesets>)>,
    pub outline: Outline,
}

impl Object {
    /// Whatever the element leaves out is the template's.
    pub fn read(element: &Element, template: &Self, tilesets: &Rc<Tilesets>, terrain: &Terrain) -> Result<Self> {
        let gid = Some(Gid(element.number("gid", Some(0))?)).filter(|gid| gid.number() != 0);
        Ok(Self {
            name: element.get("name").filter(|name| !name.is_empty()).map_or_else(|| template.name.clone(), Rc::from),
            meaning: Meaning::of(element, terrain)?.over(&template.meaning),
            tile: gid.map(|gid| (gid, tilesets.clone())).or_else(|| template.tile.clone()),
            outline: Outline::read(element, &template.outline)?,
        })
    }

    /// Its meaning, with what it inherits from its tile.
    pub fn whole_meaning(&self) -> Meaning {
        self.own_tile().map_or_else(|| self.meaning.clone(), |tile| self.meaning.over(&tile.meaning))
    }

    pub fn own_tile(&self) -> Option<&Tile> {
        self.tile.as_ref().map(|(gid, tilesets)| tilesets.find(*gid)).map(|(tileset, id)| tileset.tile(id))
    }

    /// `meaning` is the whole one.
    pub fn end(&self, meaning: &Meaning) -> Option<End> {
        end_named(&self.name).or_else(|| end_named(&meaning.class))
    }
}
