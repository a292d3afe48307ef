//! Reading definitions: from `(terrain ...)`, `(sense ...)` and `(helper ...)` forms to kinds and senses.

mod conditions;
mod definer;
mod file;
mod kinds;
mod numbers;

pub(super) use definer::Scope;
pub(super) use file::define;
