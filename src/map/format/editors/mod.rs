//! What the readers of level editors' files share.
//!
//! A reader describes each tile, value and object as a `Thing`, lists them all in a `Vocabulary`, and says where each
//! lies by painting it on a `Canvas`. Which of them are walls, and what to tell the user, is decided here, so the
//! rules are the same for every editor.

mod advice;
mod canvas;
mod choices;
mod job;
mod meaning;
mod reading;
mod remarks;
mod thing;
mod words;

pub(super) use canvas::{Brush, Canvas, Scene};
pub(super) use choices::{Choices, Offered, TileRange};
pub(super) use job::{Job, Parsed, broken_json};
pub(super) use meaning::{Description, Meaning, Property, Source, Spot};
pub(super) use reading::read;
pub(super) use remarks::{Remark, Remarks};
pub(super) use thing::{Sort, Thing, TileId, Vocabulary};
pub(super) use words::{Mark, end_named, is_same, listed, mark_named, sounds_like_a_passage, sounds_like_the_player};
