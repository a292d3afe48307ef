//! Objects: the start and goal, and rectangles of wall or of a user's kind.

use roxmltree::Node;

use super::spend;
use super::xml::{Element, fault};
use crate::error::Result;
use crate::map::format::legend::Symbol;
use crate::map::format::marks::Draft;
use crate::map::{Cell, Position};

/// How pixels become cells.
pub(super) struct Grid {
    tile: [f64; 2],
    origin: Position,
}

impl Grid {
    pub fn of(map: Node<'_, '_>, origin: Position) -> Result<Self> {
        let side = |name| map.number(name, Some(std::num::NonZeroU32::MIN)).map(|side| side.get().into());
        Ok(Self { tile: [side("tilewidth")?, side("tileheight")?], origin })
    }

    /// An object's left, top, right and bottom, in cells.
    fn edges(&self, object: Node<'_, '_>) -> Result<[f64; 4]> {
        let pixels = |node: Node<'_, '_>, name| node.number::<f64>(name, Some(0.0));
        let (mut x, mut y) = (pixels(object, "x")?, pixels(object, "y")?);
        let (width, height) = (pixels(object, "width")?, pixels(object, "height")?);
        for layer in object.ancestors().filter(Node::is_element) {
            (x, y) = (x + pixels(layer, "offsetx")?, y + pixels(layer, "offsety")?);
        }
        // A tile placed as an object hangs from its bottom left corner.
        y -= if object.has_attribute("gid") { height } else { 0.0 };
        let column = |x: f64| x / self.tile[0] - f64::from(self.origin.x);
        let row = |y: f64| y / self.tile[1] - f64::from(self.origin.y);
        Ok([column(x), row(y), column(x + width), row(y + height)])
    }
}

fn end_of(object: Node<'_, '_>) -> Option<Symbol> {
    let is = |word: &str| object.is_named(word) || object.class().eq_ignore_ascii_case(word);
    is("start").then_some(Symbol::Start).or(is("goal").then_some(Symbol::Goal))
}

pub(super) fn mark_ends(layer: Node<'_, '_>, grid: &Grid, draft: &mut Draft) -> Result<()> {
    for (object, end) in layer.children_named("object").filter_map(|object| Some((object, end_of(object)?))) {
        let [left, top, right, bottom] = grid.edges(object)?;
        let at = Position::new(left.midpoint(right).floor() as i32, top.midpoint(bottom).floor() as i32);
        if !draft.map.is_open(at) {
            let name = if end == Symbol::Start { "start" } else { "goal" };
            let place = if draft.map.contains(at) { "on a wall" } else { "off the map" };
            return Err(fault(object, &format!("the {name} at {at} is {place}"), "move the object onto open ground"));
        }
        draft.mark(at, end).map_err(|error| fault(object, error.message(), "keep one object named start"))?;
    }
    Ok(())
}

/// Paints every cell that a rectangle covers any real part of, if `cell_of` says what the rectangle is.
pub(super) fn paint(
    layer: Node<'_, '_>,
    cell_of: impl Fn(Node<'_, '_>) -> Option<Cell>,
    grid: &Grid,
    draft: &mut Draft,
    budget: &mut usize,
) -> Result<()> {
    // A rectangle drawn by hand overshoots a little.
    const SLACK: f64 = 0.1;
    for object in layer.children_named("object").filter(|&object| end_of(object).is_none()) {
        let Some(cell) = cell_of(object) else { continue };
        let shaped = object.children().any(|child| child.is_element() && !child.has_tag_name("properties"));
        if shaped || object.has_attribute("template") || object.number("rotation", Some(0.0))? != 0.0 {
            return Err(fault(
                object,
                "only upright rectangles can be walls or terrain",
                "redraw this object, or paint it as tiles",
            ));
        }
        let [left, top, right, bottom] = grid.edges(object)?;
        let span = |from: f64, to: f64, cells: usize| {
            let slack = SLACK.min((to - from) / 4.0);
            ((from + slack).floor() as i32).max(0)..((to - slack).ceil() as i32).min(cells as i32)
        };
        let (columns, rows) = (span(left, right, draft.map.width()), span(top, bottom, draft.map.height()));
        spend(budget, columns.len() * rows.len(), object)?;
        for y in rows {
            columns.clone().for_each(|x| draft.cover(Position::new(x, y), cell));
        }
    }
    Ok(())
}
