//! What the class and properties of a tile, object or layer say that it is.

use std::rc::Rc;

use super::element::Element;
use crate::error::Result;
use crate::map::format::editors::{cell_named, is_fixed, looks_like_a_wall};
use crate::map::{Cell, Terrain};
use crate::names::excerpt;

#[derive(Clone, Default)]
pub(super) struct Meaning {
    pub class: Rc<str>,
    by_class: Option<Cell>,
    /// What a property says of its being a wall, and of the ground that it is otherwise.
    is_wall: Option<bool>,
    ground: Option<Cell>,
    /// A name, class or property that sounds like a wall, for a note if it does not become one.
    pub hint: Option<Rc<str>>,
}

impl Meaning {
    /// Only a tile's properties must make sense, because games give objects and layers all sorts.
    pub fn of(element: &Element, terrain: &Terrain) -> Result<Self> {
        let class = element.class();
        let mut meaning = Self { class: class.into(), by_class: cell_named(class, terrain), ..Self::default() };
        meaning.hint =
            [element.name(), class].into_iter().find(|name| looks_like_a_wall(name)).map(|name| excerpt(name).into());
        for property in element.properties() {
            let (name, value) = (property.name().to_lowercase(), property.get("value").unwrap_or_default().trim());
            let truth = match value.to_lowercase().as_str() {
                "true" | "1" | "yes" => Some(true),
                "false" | "0" | "no" => Some(false),
                _ => None,
            };
            let is_passage = matches!(name.as_str(), "walkable" | "passable");
            match (cell_named(&name, terrain), truth, value.parse::<u8>()) {
                (Some(Cell::WALL), Some(truth), _) => meaning.is_wall = meaning.is_wall.max(Some(truth)),
                (Some(cell), Some(truth), _) => meaning.ground = truth.then_some(cell).or(meaning.ground),
                (None, Some(truth), _) if is_passage => meaning.is_wall = meaning.is_wall.max(Some(!truth)),
                (None, _, Ok(penalty @ 0..=9)) if name == "penalty" => meaning.ground = Some(Cell::ground(penalty)),
                (None, ..) if element.tag == "tile" && name == "penalty" => {
                    return Err(property.fault("this penalty is not a whole number from 0 to 9", "correct it"));
                }
                // A plural is more likely a list or a count.
                (cell, ..)
                    if element.tag == "tile"
                        && (is_passage || cell.is_some() && (name == "collides" || !name.ends_with('s'))) =>
                {
                    return Err(
                        property.fault(&format!("`{name}` is neither true nor false"), "make it a bool property")
                    );
                }
                _ if truth != Some(false) && (looks_like_a_wall(&name) || looks_like_a_wall(value)) => {
                    meaning.hint = Some(excerpt(&format!("{} = {value}", property.name())).into());
                }
                _ => {}
            }
        }
        Ok(meaning)
    }

    /// This, and for what it leaves open, the meaning of its template or tile.
    pub fn over(&self, base: &Self) -> Self {
        let classed = if self.class.is_empty() { base } else { self };
        let by_class = if self.class.is_empty() { self.inherit(base.by_class) } else { self.by_class };
        let (is_wall, ground) = (self.is_wall.or(base.is_wall), self.ground.or(base.ground));
        Self { class: classed.class.clone(), by_class, is_wall, ground, hint: self.hint.clone().or(base.hint.clone()) }
    }

    /// What it takes of the cell of its layer, group, template or tile. To say that it is no wall outweighs theirs.
    pub fn inherit(&self, cell: Option<Cell>) -> Option<Cell> {
        cell.filter(|&cell| cell != Cell::WALL || !self.denies_wall())
    }

    /// What a tile of this meaning is.
    pub fn cell(&self) -> Option<Cell> {
        let is_wall = self.by_class == Some(Cell::WALL) || self.is_wall == Some(true);
        if is_wall { Some(Cell::WALL) } else { self.ground.or(self.by_class) }
    }

    /// What an object or a layer of this meaning is.
    pub fn fixed_cell(&self, terrain: &Terrain) -> Option<Cell> {
        self.cell().filter(|&cell| is_fixed(cell, terrain))
    }

    /// Whether a property says that it is no wall, which outweighs its collision shapes and its layer's properties.
    pub fn denies_wall(&self) -> bool {
        self.is_wall == Some(false)
    }
}
