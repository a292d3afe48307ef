//! What the classes and properties of a tile, value, object or layer say that it is.
//!
//! An object or an entity is never water or an enemy, because those are often the classes of things that move. One that
//! is walkable is no obstacle, but lays no floor. No higher layer covers a wall, so a bridge over one stays closed,
//! with a note.
//!
//! In a game that is seen from the side, `floor` may be solid. A level that marks only floor is therefore refused, with
//! both readings, if its player or start is not on the floor. One that has neither is refused if the floor is all that
//! a layer such as `Collisions` has.

use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::words::{Mark, mark_named, sounds_like_a_wall, sounds_like_floor};
use crate::error::{Error, Place, Result};
use crate::map::format::shapes::Budget;
use crate::map::{Cell, Terrain};
use crate::names::excerpt;

const WALL: Mark = Mark::Cell(Cell::WALL);

pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

/// A place in a file. Its line is counted only if there is an error.
#[derive(Clone)]
pub struct Spot {
    pub source: Rc<Source>,
    pub offset: usize,
}

impl Spot {
    /// Places the error here, unless it has a file already.
    pub fn placed(&self, error: Error) -> Error {
        error.at_place(&Place::of(&self.source.path, &self.source.text, self.offset))
    }
}

#[derive(Clone)]
pub struct Property {
    /// Its name, after those of the properties that it is a member of.
    pub path: String,
    pub name: String,
    pub value: String,
    /// Where it is, if it must make sense. Games give objects and layers all sorts, so only a tile's own must.
    pub spot: Option<Spot>,
}

impl Property {
    pub fn new(name: &str, value: &str) -> Self {
        Self { path: name.to_owned(), name: name.trim().to_owned(), value: value.trim().to_owned(), spot: None }
    }

    fn truth(&self) -> Option<bool> {
        match self.value.to_lowercase().as_str() {
            "true" | "t" | "1" | "yes" | "y" => Some(true),
            "false" | "f" | "0" | "no" | "n" | "none" => Some(false),
            _ => None,
        }
    }

    /// What a user calls it.
    fn label(&self) -> Rc<str> {
        let Self { name, value, .. } = self;
        let is_bare = value.is_empty() || self.truth() == Some(true) && !name.eq_ignore_ascii_case("penalty");
        if is_bare { name.as_str().into() } else { format!("{name}={value}").into() }
    }

    /// Whether a user may want to choose things by it. Most numbers and texts would only bury the useful names.
    fn is_telling(&self) -> bool {
        let words = if self.value.contains(' ') { self.name.as_str().into() } else { self.label() };
        self.truth() == Some(true) || sounds_like_a_wall(&words) || sounds_like_floor(&words)
    }

    fn claim(&self, terrain: &Terrain) -> Claim {
        let name = self.name.to_lowercase();
        match (mark_named(&name, terrain), self.truth()) {
            (None, _) if name == "penalty" => match self.value.parse() {
                Ok(penalty @ 0..=9) => Claim::Ground(Cell::ground(penalty)),
                _ => Claim::Unreadable("is not a whole number from 0 to 9"),
            },
            (Some(Mark::Cell(Cell::WALL)), Some(truth)) => Claim::Wall(truth),
            (Some(Mark::Cell(cell)), Some(true)) => Claim::Ground(cell),
            // `floor = 1` is a storey, and what is no floor need not be a wall.
            (Some(Mark::Floor), _) if name.contains("floor") && !self.value.eq_ignore_ascii_case("true") => Claim::None,
            (Some(Mark::Floor), Some(true)) => Claim::Floor,
            (Some(Mark::Floor), Some(false)) => Claim::Wall(true),
            // A plural is more likely a list or a count.
            (Some(_), None) if name == "collides" || !name.ends_with('s') => {
                Claim::Unreadable("is neither true nor false")
            }
            _ => Claim::None,
        }
    }
}

/// What one property says.
enum Claim {
    None,
    Wall(bool),
    Floor,
    Ground(Cell),
    Unreadable(&'static str),
}

/// What a file says of something in one place: on the thing itself, or on its template, tile or class.
#[derive(Clone, Default)]
pub struct Description {
    /// Names that a user can choose it by, and that say nothing by themselves.
    pub names: Vec<String>,
    /// Names that say what it is: a class, tags, or the names of a value.
    pub classes: Vec<String>,
    pub properties: Vec<Property>,
}

impl Description {
    pub fn of_classes<'a>(classes: impl IntoIterator<Item = &'a str>) -> Self {
        let classes = classes.into_iter().filter(|class| !class.is_empty()).map(str::to_owned).collect();
        Self { classes, ..Self::default() }
    }

    fn spend_on(&self, budget: &Budget) -> Result<()> {
        let names = self.names.iter().chain(&self.classes).map(String::len);
        let properties = self.properties.iter().map(|property| property.path.len() + property.value.len());
        names.chain(properties).try_for_each(|bytes| budget.keep_text(bytes))
    }
}

#[derive(Clone, Default)]
pub struct Meaning {
    /// Every name that a user can choose it by, the most particular first.
    pub labels: Vec<Rc<str>>,
    pub cell: Option<Cell>,
    pub is_floor: bool,
    /// The label that says what it is.
    pub mark: Option<Rc<str>>,
    /// Whether it says that it is no wall, which outweighs its collision shapes and its layer.
    pub denies_wall: bool,
    /// The label of a property that makes no sense, and why.
    pub unreadable: Option<(Rc<str>, &'static str, Spot)>,
}

impl Meaning {
    /// Each description overrides the class and the properties of those after it.
    pub fn of(descriptions: &[&Description], terrain: &Terrain, budget: &Budget) -> Result<Self> {
        budget.keep_record()?;
        let mut merger = Merger::default();
        for description in descriptions {
            description.spend_on(budget)?;
            merger.add_names(description, terrain);
            merger.add_properties(description, terrain);
        }
        Ok(merger.finish())
    }

    #[must_use]
    pub fn marked(self, mark: Mark, label: Rc<str>) -> Self {
        let cell = if let Mark::Cell(cell) = mark { Some(cell) } else { None };
        Self { cell, is_floor: mark == Mark::Floor, mark: Some(label), ..self }
    }

    /// What it means for a layer. Water and enemies are often the names of things that move, so only tiles are those.
    #[must_use]
    pub fn of_layer(self, terrain: &Terrain) -> Self {
        let is_fixed = |&cell: &Cell| cell == Cell::WALL || terrain.own_kinds().any(|kind| kind.cell == cell);
        let cell = self.cell.filter(is_fixed);
        Self { cell, mark: self.mark.filter(|_| cell.is_some() || self.is_floor), ..self }
    }

    /// What it means for an object. One that is walkable is merely no obstacle, and lays no floor.
    #[must_use]
    pub fn of_object(self, terrain: &Terrain) -> Self {
        Self { is_floor: false, ..self }.of_layer(terrain)
    }

    /// A layer's meaning, with what it takes from its group.
    pub fn within(mut self, group: &Self, budget: &Budget) -> Result<Self> {
        budget.keep(group.labels.len())?;
        self.labels.extend_from_slice(&group.labels);
        if self.mark.is_none() && self.takes_after(group) {
            self.cell = group.cell;
            self.is_floor = group.is_floor;
            self.mark.clone_from(&group.mark);
            self.denies_wall |= group.denies_wall;
        }
        Ok(self)
    }

    /// Whether it is what its layer or group is. To say that it is no wall outweighs theirs.
    pub fn takes_after(&self, layer: &Self) -> bool {
        layer.cell != Some(Cell::WALL) || !(self.denies_wall || self.is_floor)
    }

    pub fn blocks(&self) -> bool {
        !self.cell.is_none_or(Cell::is_open)
    }

    pub fn fault(&self) -> Option<Error> {
        let (label, why, spot) = self.unreadable.as_ref()?;
        let (name, _) = label.split_once('=').unwrap_or((label, ""));
        let error = Error::input(format!("`{}` {why}", excerpt(name))).with_help("correct it, or name the walls");
        Some(spot.placed(error))
    }
}

/// Gathers the descriptions of one thing, from the most particular on.
#[derive(Default)]
struct Merger<'a> {
    meaning: Meaning,
    /// The paths of the properties so far.
    overridden: FxHashSet<&'a str>,
    has_class: bool,
    /// What the first description to speak of it says of its being a wall.
    is_wall: Option<bool>,
    /// Each with its label.
    by_property: Vec<(Mark, Rc<str>)>,
    by_class: Vec<(Mark, Rc<str>)>,
}

impl<'a> Merger<'a> {
    fn add_names(&mut self, Description { names, classes, .. }: &Description, terrain: &Terrain) {
        let names = names.iter().filter(|name| !name.trim().is_empty());
        self.meaning.labels.extend(names.map(|name| name.as_str().into()));
        for class in classes.iter().filter(|_| !self.has_class) {
            let label: Rc<str> = class.as_str().into();
            let mark = mark_named(class, terrain).filter(|&mark| mark != WALL || self.is_wall != Some(false));
            self.by_class.extend(mark.map(|mark| (mark, label.clone())));
            self.meaning.labels.push(label);
        }
        self.has_class |= !classes.is_empty();
    }

    fn add_properties(&mut self, Description { properties, .. }: &'a Description, terrain: &Terrain) {
        let mut is_wall = None;
        for property in properties.iter().filter(|property| !self.overridden.contains(property.path.as_str())) {
            let label = property.label();
            let mark = match property.claim(terrain) {
                Claim::Wall(truth) if self.is_wall.is_none() => {
                    is_wall = is_wall.max(Some(truth));
                    Some(if truth { WALL } else { Mark::NoWall })
                }
                Claim::Floor if self.is_wall != Some(true) => {
                    is_wall = is_wall.max(Some(false));
                    Some(Mark::Floor)
                }
                Claim::Ground(cell) => Some(Mark::Cell(cell)),
                Claim::Unreadable(why) if self.meaning.unreadable.is_none() => {
                    self.meaning.unreadable = property.spot.clone().map(|spot| (label.clone(), why, spot));
                    None
                }
                _ => None,
            };
            self.by_property.extend(mark.map(|mark| (mark, label.clone())));
            self.meaning.labels.extend((mark.is_some() || property.is_telling()).then_some(label));
        }
        self.overridden.extend(properties.iter().map(|property| property.path.as_str()));
        self.is_wall = self.is_wall.or(is_wall);
    }

    /// A wall outweighs any other cell, that outweighs plain floor, and floor says more than being no wall.
    fn finish(self) -> Meaning {
        let meaning = Meaning { denies_wall: self.is_wall == Some(false), ..self.meaning };
        let marks = self.by_property.into_iter().chain(self.by_class);
        match marks.min_by_key(|&(mark, _)| (mark != WALL, mark == Mark::NoWall, mark == Mark::Floor)) {
            Some((mark, label)) => meaning.marked(mark, label),
            None => meaning,
        }
    }
}
