//! Objects, and what they take from their templates, tiles and classes.

use std::rc::Rc;

use super::data::Gid;
use super::element::Element;
use super::outline::Outline;
use super::project::Project;
use super::tileset::{Tileset, Tilesets};
use crate::error::Result;
use crate::map::format::editors::{Description, Job, Meaning, end_named};
use crate::map::format::marks::End;

#[derive(Clone, Default)]
pub(super) struct Object {
    /// What it says of itself, for the objects whose template it is.
    description: Rc<Description>,
    pub meaning: Rc<Meaning>,
    pub class: Option<Rc<str>>,
    pub end: Option<End>,
    /// A tile object's tile, and the tilesets that its number refers to: the map's or its template's.
    pub tile: Option<(Gid, Rc<Tilesets>)>,
    pub outline: Outline,
}

impl Object {
    /// Whatever the element leaves out is the template's.
    pub fn read(
        element: &Element,
        template: &Self,
        tilesets: &Rc<Tilesets>,
        project: &Project,
        job: &Job<'_>,
    ) -> Result<Self> {
        let gid = Some(Gid(element.number("gid", Some(0))?)).filter(|gid| gid.number() != 0);
        let tile = gid.map(|gid| (gid, tilesets.clone())).or_else(|| template.tile.clone());
        let description = project.describe(element, job.budget)?;
        let own = [&description, &*template.description];
        let all = match tile.as_ref().map(|(gid, tilesets)| tilesets.find(*gid)) {
            Some((tileset, id)) => {
                tileset.under(&[own[0], own[1], &tileset.tile(id).description], "object tile", project)
            }
            None => project.with_defaults(&own, "object"),
        };
        let meaning = Meaning::of(&all, job.terrain, job.budget)?.of_object(job.terrain).into();
        let name = own.iter().find_map(|description| description.names.first());
        let class = all.iter().find_map(|description| description.classes.first());
        let end = name.into_iter().chain(class).find_map(|name| end_named(name));
        let class = class.map(|class| class.as_str().into());
        let outline = Outline::read(element, &template.outline)?;
        Ok(Self { description: description.into(), meaning, class, end, tile, outline })
    }

    /// The number of its tile, its tileset, and its ID there.
    pub fn own_tile(&self) -> Option<(Gid, &Tileset, u32)> {
        let (gid, tilesets) = self.tile.as_ref()?;
        let (tileset, id) = tilesets.find(*gid);
        Some((*gid, tileset, id))
    }

    /// Whether its tile has collision shapes that hold for it.
    pub fn has_shapes(&self) -> bool {
        !self.meaning.denies_wall && self.own_tile().is_some_and(|(_, tileset, id)| !tileset.tile(id).shapes.is_empty())
    }
}
