//! What a reader has assumed or left out, gathered so that each kind makes one note.

use std::collections::{BTreeMap, BTreeSet};

use super::meaning::Meaning;
use super::words::{listed, sounds_like_a_wall};
use crate::error::Note;
use crate::map::format::marks::End;

/// Each is about some named things.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    MissingTileset,
    MissingTemplate,
    MissingTypes,
    MissingProject,
    UnreadableProperty,
    PropertyOfLevel,
    WallsByLayer,
    ValuesAsGround,
    ValuesAsWalls,
    TilesOnFloor,
    FloorOnWalls,
    Marker,
    Picture,
    Points,
    Shifted,
    Parallax,
    Animation,
    LargeTiles,
    Shapes,
    UprightShapes,
    UprightOffset,
    LikeTheStart,
    LikeTheGoal,
}

impl Remark {
    pub fn like_the(end: End) -> Self {
        if end == End::Start { Self::LikeTheStart } else { Self::LikeTheGoal }
    }

    fn text(self, names: &str) -> String {
        let missing = |what| format!("cannot find the {what} {names}, so any walls or ends that it gives are missing");
        let lacking = |end| format!("it has no {end}; to make {names} one, place an object named `{end}` there");
        match self {
            Self::MissingTileset => missing("tileset"),
            Self::MissingTemplate => missing("template"),
            Self::MissingTypes => missing("file of object types"),
            Self::MissingProject => {
                format!("no .tiled-project was found, so any defaults or values of the type {names} are missing")
            }
            Self::UnreadableProperty => format!("the property {names} cannot be read, and is passed over"),
            Self::PropertyOfLevel => format!("{names} is said of the whole level, and is not read"),
            Self::WallsByLayer => format!("the name of their layer makes walls of these values: {names}"),
            Self::ValuesAsGround => format!("these values are taken as ground: {names}"),
            Self::ValuesAsWalls => format!("these values are taken as walls: {names}"),
            Self::TilesOnFloor => format!("unmarked tiles in the layer {names} are no walls where there is floor"),
            Self::FloorOnWalls => format!("floor in the layer {names} lies on walls, and does not open them"),
            Self::Marker => format!("points and texts in the layer {names} cover no cell"),
            Self::Picture => format!("the layer {names} is a picture, and covers no cell"),
            Self::Points => format!("the points in the fields of {names} are not read; each covers only its own area"),
            Self::Shifted => format!(
                "the offset of the tiles in the layer {names} is rounded to whole cells, and those that it moves off the map are left out"
            ),
            Self::Parallax => format!("the layer {names} scrolls at its own speed, and is read as if it did not"),
            Self::Animation => format!("the walls in the animations of tiles in the layer {names} are not read"),
            Self::LargeTiles => format!(
                "tiles in the layer {names} are larger than the grid, and each covers only the cell that it is placed in"
            ),
            Self::Shapes => format!("the collision shapes of tiles in the layer {names} are taken as walls"),
            Self::UprightShapes => {
                format!("each tile with collision shapes in the layer {names} is a wall in the cell that it stands on")
            }
            Self::UprightOffset => {
                format!("tiles in the layer {names} stay in their cells, whatever their tileset's offset")
            }
            Self::LikeTheStart => lacking("start"),
            Self::LikeTheGoal => lacking("goal"),
        }
    }
}

#[derive(Default)]
pub struct Remarks(BTreeMap<Remark, BTreeSet<String>>);

impl Remarks {
    pub fn add(&mut self, remark: Remark, name: &str) {
        self.0.entry(remark).or_default().insert(name.to_owned());
    }

    /// A level's own properties may tell its game which layers or tiles are walls.
    pub fn add_of_level(&mut self, level: &Meaning) {
        for label in level.labels.iter().filter(|label| sounds_like_a_wall(label)) {
            self.add(Remark::PropertyOfLevel, label);
        }
    }

    /// Gives its notes, and forgets them.
    pub fn take(&mut self) -> impl Iterator<Item = Note> {
        std::mem::take(&mut self.0).into_iter().map(|(remark, names)| remark.text(&listed(names)).into())
    }
}
