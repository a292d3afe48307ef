//! The numbers of a run. `config` has their defaults, their limits and their forms as text.

mod table;
mod weights;

pub use table::{Fitness, Recipe, SelectionScheme, Settings};
pub(crate) use table::{Given, PartKind, Setting, unquoted};
pub use weights::{Operator, OperatorWeights};
