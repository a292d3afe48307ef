//! What agents are asked to do, and how well they did it.
//!
//! A [`Task`] names some `TaskRules`. A [`Game`] is a task with its numbers, and turns a case into a `Setup`, through
//! which any `Player`s can then `play`. One agent that walks to its goal needs none of that, and is simply walked.
//! Either way, the figures of each agent are a [`WalkSummary`].

mod chase;
mod game;
mod list;
mod play;
mod rules;
mod summary;
mod walk;
mod walks;

pub use game::Game;
pub use list::Task;
pub(crate) use play::{Crowd, Finish, Player};
pub(crate) use rules::{Effort, Setup, still_to_go};
pub use summary::WalkSummary;
pub(crate) use walks::Seat;
pub use walks::Walks;
