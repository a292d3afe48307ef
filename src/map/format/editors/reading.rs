//! From a painted level to its map: whether the cells that nothing marks are ground or wall.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::advice::{Adviser, advisable_walls, marked_ground};
use super::canvas::{Canvas, Placed, Region, Scene};
use super::choices::{Choices, Selection};
use super::job::Job;
use super::remarks::{Remark, Remarks};
use super::thing::{Sort, Thing, Vocabulary};
use super::words::{listed, sounds_like_the};
use crate::error::{Error, Note, Result};
use crate::map::format::marks::{Draft, End};
use crate::map::{Cell, Level};
use crate::names;

/// A level that has its walls, and waits for its ends.
pub struct Read {
    pub draft: Draft,
    /// The labels of everything in it.
    labels: BTreeSet<Rc<str>>,
}

impl Read {
    pub fn finish(self, notes: &mut Vec<Note>) -> Level {
        let mut remarks = Remarks::default();
        for end in End::BOTH.into_iter().filter(|&end| !self.draft.has(end)) {
            let alike = self.labels.iter().filter(|label| sounds_like_the(end, label));
            alike.for_each(|label| remarks.add(Remark::like_the(end), label));
        }
        notes.extend(remarks.take());
        self.draft.finish()
    }
}

/// `choices` are those that hold for this file.
pub fn read(scene: &dyn Scene, vocabulary: &Vocabulary, choices: &Choices, job: &mut Job<'_>) -> Result<Read> {
    let mut canvas = scene.paint(choices, job.budget)?;
    job.notes.extend(canvas.remarks.take());
    let tiles = || canvas.placed.iter().filter_map(|placed| placed.thing.tile.as_ref());
    job.offered.ranges.extend(choices.ranges().filter(|range| tiles().any(|tile| tile.is_in(range))).cloned());

    let bare = canvas.open_cells(false);
    let walls_off = if choices.is_empty() {
        is_floor_only(&Adviser { scene, vocabulary, canvas: &canvas, budget: job.spare_budget }, &bare, job.choices)?
    } else {
        !choices.ground.is_empty()
    };
    job.notes.extend(notes(&canvas, &bare, walls_off));
    if walls_off {
        canvas.wall_off();
    }
    let labels = canvas.placed.iter().flat_map(|placed| &placed.thing.meaning.labels).cloned().collect();
    Ok(Read { draft: canvas.draft, labels })
}

fn has_floor(canvas: &Canvas<'_>) -> bool {
    canvas.placed.iter().any(|placed| placed.thing.marked_by().is_floor)
}

/// Whether, by the file's own marks, all but its floor is wall. It fails if they do not settle that. `given` is what the
/// user has named for other files.
fn is_floor_only(adviser: &Adviser<'_>, bare: &Region<'_>, given: &Choices) -> Result<bool> {
    let Adviser { vocabulary, canvas, .. } = adviser;
    let mut undecided = canvas.placed.iter().filter(|placed| !placed.thing.marked_by().blocks());
    if let Some(fault) = undecided.find_map(|placed| placed.thing.meaning.fault()) {
        return Err(fault.offering(adviser.supported()));
    }
    let marks_walls = vocabulary.wall_tile.is_some() || vocabulary.wall_object.is_some();
    if has_floor(canvas) && bare.cells > 0 {
        // A solid crate does not say that empty cells are ground, but unmarked tiles among solid objects may well be.
        let has_tiles = !canvas.has_values() && bare.things.iter().any(|thing| thing.sort == Sort::Tile);
        let is_ambiguous = vocabulary.wall_tile.is_some() || marks_walls && has_tiles;
        let question = if is_ambiguous { Some(adviser.ask_about(bare)) } else { adviser.doubt_the_floor(bare) };
        return question.map_or(Ok(true), Err);
    }
    if marks_walls {
        return Ok(false);
    }
    let is_blank = canvas.placed.iter().all(|placed| placed.thing.is_object());
    let is_all_floor = has_floor(canvas) && wall_labels(&canvas.open_cells(true).things).is_empty();
    if is_all_floor || vocabulary.has_floor && is_blank {
        return Ok(true);
    }
    let wanted: Vec<&String> = given.walls.names.iter().chain(&given.ground.names).collect();
    let message = if wanted.is_empty() {
        "nothing says which cells are walls".to_owned()
    } else {
        format!("there is no layer {}, and nothing else says which cells are walls", listed(wanted))
    };
    Err(adviser.advise(Error::input(message)))
}

fn wall_labels<'a>(things: &[&'a Thing]) -> BTreeSet<&'a Rc<str>> {
    things.iter().filter_map(|thing| thing.wall_label()).collect()
}

/// What was assumed, and what may have been lost by it. Each suggestion keeps the reading, and adds to it.
fn notes(canvas: &Canvas<'_>, bare: &Region<'_>, walls_off: bool) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut choices = canvas.choices.clone();
    let marked = marked_ground(canvas);
    let cells = names::count(bare.cells, "cell");
    if walls_off && choices.is_empty() {
        let text =
            format!("only what is marked {} is taken as ground, and the rest as wall: {cells}", listed(&marked.names));
        notes.extend((bare.cells > 0 && !marked.is_empty()).then(|| text.into()));
        choices = choices.with_ground(&marked);
    } else if !walls_off && has_floor(canvas) && bare.cells > 0 {
        let text = format!("what is marked neither as wall nor as floor is taken as ground: {cells}");
        notes.push(Note { text, suggestion: Some(choices.with_ground(&marked).suggestion()) });
    }

    let mut open = canvas.open_cells(true).things;
    let closed = if walls_off { &bare.things[..] } else { &[] };
    open.extend(bare.things.iter().filter(|_| !walls_off));
    let mut like_walls = wall_labels(&open);
    if !like_walls.is_empty() {
        // A cell remembers only one thing, so others may lie under these.
        let unused = canvas.placed.iter().filter(|placed| placed.cells > 0 && !placed.brush.is_used());
        like_walls.extend(unused.filter_map(|placed| placed.thing.wall_label()));
        let plain = Selection::of_names(advisable_walls(canvas, like_walls.iter().copied()));
        let suggestion = (!plain.is_empty()).then(|| choices.with_walls(&plain).suggestion());
        notes.push(Note { text: format!("these are not taken as walls: {}", listed(like_walls)), suggestion });
    }
    let like_ground = Selection::of_names(closed.iter().filter_map(|thing| thing.ground_label()));
    if !like_ground.is_empty() {
        let text = format!("these are not taken as ground: {}", listed(&like_ground.names));
        notes.push(Note { text, suggestion: Some(choices.with_ground(&like_ground).suggestion()) });
    }

    notes.extend(unmarked(canvas, open, closed, walls_off).take());
    notes
}

/// On what nothing marks, the marks that have no effect, and the properties that make no sense. `open` has what lies on
/// open cells, and `closed` what has become wall.
fn unmarked<'a>(canvas: &'a Canvas<'_>, mut open: Vec<&'a Thing>, closed: &[&'a Thing], walls_off: bool) -> Remarks {
    let mut remarks = Remarks::default();
    let mut add_layer =
        |remark, thing: &Thing| thing.layer.labels.iter().take(1).for_each(|it| remarks.add(remark, it));
    // Beside values, tiles are only a picture.
    if walls_off && canvas.choices.is_empty() && !canvas.has_values() {
        let tiles = open.iter().filter(|thing| thing.sort == Sort::Tile && thing.wall_label().is_none());
        tiles.for_each(|thing| add_layer(Remark::TilesOnFloor, thing));
    }
    let bridges = canvas.placed.iter().filter(|placed| placed.is_on_a_wall && placed.thing.marked_by().is_floor);
    bridges.for_each(|placed| add_layer(Remark::FloorOnWalls, &placed.thing));

    // A value that lies under another is not remembered by its cell.
    let unused = canvas.placed.iter().filter(|placed| !walls_off && !placed.brush.is_used());
    open.extend(unused.map(|placed| &placed.thing));
    let as_ground =
        open.iter().filter(|thing| thing.wall_label().is_none()).map(|thing| (Remark::ValuesAsGround, thing));
    let as_walls =
        closed.iter().filter(|thing| thing.ground_label().is_none()).map(|thing| (Remark::ValuesAsWalls, thing));
    for (remark, thing) in as_ground.chain(as_walls).filter(|(_, thing)| thing.sort == Sort::Value) {
        thing.meaning.labels.iter().take(1).for_each(|label| remarks.add(remark, label));
    }
    for Placed { thing, .. } in canvas.placed.iter().filter(|placed| placed.brush.cell.is_none_or(Cell::is_open)) {
        thing.meaning.unreadable.iter().for_each(|(label, ..)| remarks.add(Remark::UnreadableProperty, label));
    }
    remarks
}
