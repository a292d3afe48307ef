//! Reading definitions: from `(terrain ...)`, `(sense ...)`, `(helper ...)`, `(action ...)` and `(route ...)` forms to
//! kinds, senses and routes.

mod conditions;
mod definer;
mod file;
mod kinds;
mod numbers;
mod routes;

pub(super) use definer::Scope;
pub(super) use file::define;
