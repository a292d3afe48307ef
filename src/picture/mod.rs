//! Pictures of maps, trees and results, as SVG and PNG.

mod animation;
mod archive;
mod bands;
mod bars;
mod charts;
mod document;
mod games;
mod maps;
mod svg;
mod terrain;
mod tree;

pub use document::Picture;
pub(crate) use games::Replay;
pub(crate) use terrain::colour_of;
