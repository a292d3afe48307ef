//! The `hampton` command. Only this module prints, exits or handles signals.

mod compare;
mod console;
mod evolve;
mod explain;
mod export;
mod flags;
mod hardest;
mod labyrinth;
mod map;
mod sketch;
mod table;
mod verify;
mod walk;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::console::{Console, Exit};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;

/// Evolves pathfinders by genetic programming: small trees that cross maps they have never seen.
#[derive(Parser)]
#[command(name = "hampton", version, max_term_width = 100, after_help = "Start with: hampton evolve")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object and nothing else
    #[arg(long, global = true, help_heading = "Everywhere")]
    json: bool,
    /// Worker threads; they never change a result [default: every core]
    #[arg(long, global = true, value_name = "N", help_heading = "Everywhere")]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    Evolve(evolve::Args),
    Run(walk::RunArgs),
    Solve(walk::SolveArgs),
    Compare(compare::Args),
    Verify(verify::Args),
    Hardest(hardest::Args),
    Explain(explain::Args),
    Export(export::Args),
    /// Generate, show and convert maps
    #[command(subcommand)]
    Map(map::Command),
    Labyrinth(labyrinth::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    console::handle_interrupts();
    let exit = run(cli).unwrap_or_else(|error| {
        console::report(&error);
        if error.kind() == ErrorKind::Input { Exit::BadInput } else { Exit::MachineFailed }
    });
    ExitCode::from(exit as u8)
}

fn run(Cli { command, json, threads }: Cli) -> Result<Exit> {
    limits::check("threads", threads.unwrap_or(1), 1..=limits::THREADS)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(8 << 20).build();
    let pool = pool.map_err(|cause| Error::machine(format!("cannot start threads: {cause}")).with_help("try fewer with --threads"))?;
    let console = Console { json };
    pool.install(|| match command {
        Command::Evolve(args) => args.run(console),
        Command::Run(args) => args.run(console),
        Command::Solve(args) => args.run(console),
        Command::Compare(args) => args.run(console),
        Command::Verify(args) => args.run(console),
        Command::Hardest(args) => args.run(console),
        Command::Explain(args) => args.run(console),
        Command::Export(args) => args.run(console),
        Command::Map(command) => command.run(console),
        Command::Labyrinth(args) => args.run(console),
    })
}
