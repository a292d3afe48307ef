//! The workbench: a local server, and the page that it serves.
//!
//! The page only draws. It sends the map, the tree and the words with each question, so every rule runs here, and it
//! keeps them as files in the working folder. The server itself holds just the evolution, searches and games that are
//! going on.
//!
//! Each map, tree or set of words is a `Document` in `shelf.js`, which saves itself as a file. A file's revision goes
//! with each save, so that no tab replaces another's work. Each view implements `View` in `state.js`. When anything
//! changes, `refresh.js` asks the view again, and drops any answer to an earlier question.

mod course;
mod documents;
mod drawing;
mod evolution;
mod heat;
mod job;
mod play;
mod programs;
mod receipt;
mod replay;
mod routes;
mod runs;
mod search;
mod server;
mod state;
mod steps;
mod uploads;
mod vocabulary;
mod walks;
mod wire;
mod world;

pub(crate) use self::server::Server;
use self::state::Workbench;
use self::wire::{BODY_BYTES, download, read, seed};
