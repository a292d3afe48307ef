//! `hampton completions` and `hampton man`.

use super::console::{self, Exit};
use crate::error::{Error, Result};

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hampton completions bash > ~/.local/share/bash-completion/completions/hampton")]
pub(super) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut command: clap::Command) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "hampton", &mut script);
        console::print(script).map(|()| Exit::Done)
    }
}

/// Print the man page, or write one for every command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hampton man | man -l -\n  hampton man --out ~/.local/share/man/man1")]
pub(super) struct Man {
    /// The folder for the pages
    #[arg(long, value_name = "DIR")]
    out: Option<std::path::PathBuf>,
}

impl Man {
    pub fn run(self, command: clap::Command) -> Result<Exit> {
        if let Some(out) = &self.out {
            crate::files::create_folder(out)?;
            clap_mangen::generate_to(command, out).map_err(|cause| Error::io("write", out, &cause))?;
        } else {
            let mut page = Vec::new();
            // Writing into memory has no way to fail.
            _ = clap_mangen::Man::new(command).render(&mut page);
            console::print(page)?;
        }
        Ok(Exit::Done)
    }
}
