//! `hampton workbench`.

use std::path::PathBuf;

use serde_json::json;

use super::console::{Console, Exit};
use super::interrupt;
use crate::error::Result;
use crate::workbench::Server;

/// Draw maps, step through trees and watch evolution, in a browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hampton workbench --port 8080")]
pub(super) struct Args {
    /// The port on 127.0.0.1; 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 7410)]
    port: u16,
    /// The working folder, whose runs it shows and adds to
    #[arg(long, value_name = "DIR", default_value = ".")]
    dir: PathBuf,
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let server = Server::bind(self.port, &self.dir)?;
        let (url, stop) = (server.url(), interrupt::stop_flag());
        interrupt::keep_work();
        console.result(|| json!({ "url": url }), || format!("The workbench is at {url} (Ctrl-C ends it)\n"))?;
        server.serve(&stop).map(|()| Exit::Interrupted)
    }
}
