//! The workbench: a local server, and the page that it serves.
//!
//! The page only draws. It sends the map, the tree and the words with each question, so every rule runs here, and it
//! keeps them as files in the working folder. The server itself holds just the evolution, searches and hunts that are
//! going on.

mod course;
mod documents;
mod drawing;
mod evolution;
mod heat;
mod hunt;
mod job;
mod programs;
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
