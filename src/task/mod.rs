//! What agents are asked to do, and how well they did it.
//!
//! A [`BuiltInTask`] names some `TaskRules`. A [`Game`] is a task with its numbers, and turns a case into a `Setup`.
//! Any `Player`s can then `play` that on a `Board`, under the task's `Referee`. One agent that walks to its goal needs
//! none of that, and is simply walked. Either way, the figures of each agent are a [`WalkSummary`].
//!
//! A user's [`Task`] has a state of its own in the place of a map, so it plays `Episodes`, and has no rivals.
//!
//! # Adding a task
//!
//! Write a file here that implements `TaskRules`, and list it in `list.rs`. `collect.rs` is a short one to copy. It
//! runs on the reference evaluator, unless its `acceleration` says that the fast one can play it.

mod board;
mod call;
mod cases;
mod chase;
mod collect;
mod collisions;
mod explore;
mod figure;
mod finish;
mod flee;
mod flood;
mod game;
mod list;
mod mapf;
mod own;
mod play;
mod player;
mod rally;
mod rules;
mod summary;
mod terms;
mod walk;
mod walks;

pub(crate) use board::Board;
pub(crate) use call::Call;
pub use cases::Cases;
pub(crate) use explore::SIGHT;
pub(crate) use figure::{Figure, Measure};
pub(crate) use finish::{Finish, Merit};
pub(crate) use flood::Flood;
pub use game::Game;
pub use list::BuiltInTask;
pub use own::Task;
pub(crate) use own::{Ending, Episodes, OwnTask};
#[cfg(feature = "python")]
pub(crate) use play::Play;
pub(crate) use player::Player;
pub(crate) use rules::{Aim, Effort, Screening, Setup, Wording, still_to_go};
pub use summary::WalkSummary;
pub(crate) use terms::{Term, Terms};
pub(crate) use walks::Seat;
pub use walks::Walks;
