//! Pictures of maps, trees and results, as SVG and PNG.

mod animation;
#[cfg(feature = "cli")]
mod bands;
mod bars;
mod charts;
mod document;
#[cfg(feature = "cli")]
mod games;
mod maps;
mod svg;
mod terrain;
mod tree;

pub use document::Picture;
#[cfg(feature = "cli")]
pub(crate) use games::Replay;
#[cfg(feature = "workbench")]
pub(crate) use terrain::colour_of;
