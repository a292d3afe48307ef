//! The `hampton` command. Only this module prints, exits or handles signals.

mod cases;
mod cluster;
mod compare;
mod console;
mod evolve;
mod experiment;
mod explain;
mod export;
mod flags;
mod games;
mod hardest;
mod inputs;
mod interrupt;
mod labyrinth;
mod map;
mod outputs;
mod paper;
mod pick;
mod progress;
mod shell;
mod sketch;
mod solver_flags;
mod standings;
mod table;
mod verify;
mod walk;
mod watch;
#[cfg(feature = "workbench")]
mod workbench;

use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::console::{Console, Exit};
use crate::error::{ErrorKind, Result};
use crate::limits;
use crate::threads::thread_pool;

/// Evolves small, readable agents for grids, by genetic programming.
#[derive(Parser)]
#[command(name = "hampton", version, max_term_width = 100, after_help = "Example:\n  hampton evolve")]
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
    Export(export::Args),
    Run(walk::RunArgs),
    Verify(verify::Args),
    Pick(pick::Args),
    /// Generate, show and convert maps
    #[command(subcommand, after_help = "Example:\n  hampton map generate caves")]
    Map(map::Command),
    #[cfg(feature = "workbench")]
    Workbench(workbench::Args),
    Compare(compare::Args),
    Explain(explain::Args),
    Hardest(hardest::Args),
    /// Run many seeds of several variants, and compare them with statistics
    #[command(subcommand, after_help = "Example:\n  hampton experiment run memory.toml")]
    Experiment(experiment::Command),
    Solve(walk::SolveArgs),
    Labyrinth(labyrinth::Args),
    Completions(shell::Completions),
    Man(shell::Man),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    interrupt::install();
    progress::start(console::has_colour(&std::io::stderr()));
    let exit = run(cli, typed_flags(&matches).leak()).unwrap_or_else(|error| {
        console::report(&error);
        if error.kind() == ErrorKind::Input { Exit::BadInput } else { Exit::MachineFailed }
    });
    progress::finish();
    ExitCode::from(exit as u8)
}

fn typed_flags(matches: &ArgMatches) -> Vec<String> {
    let typed =
        matches.ids().map(clap::Id::as_str).filter(|id| matches.value_source(id) == Some(ValueSource::CommandLine));
    let inner = matches.subcommand().map(|(_, matches)| typed_flags(matches));
    typed.map(|id| id.replace('_', "-")).chain(inner.into_iter().flatten()).collect()
}

fn run(Cli { command, json, threads }: Cli, typed: &'static [String]) -> Result<Exit> {
    limits::check("threads", threads.unwrap_or(1), 1..=limits::THREADS)?;
    let pool = thread_pool(threads.unwrap_or(0))?;
    let console = Console { json, typed };
    pool.install(|| match command {
        Command::Evolve(args) => args.run(console),
        Command::Pick(args) => args.run(console),
        Command::Run(args) => args.run(console),
        Command::Solve(args) => args.run(console),
        Command::Compare(args) => args.run(console),
        Command::Verify(args) => args.run(console),
        Command::Hardest(args) => args.run(console),
        Command::Explain(args) => args.run(console),
        Command::Export(args) => args.run(console),
        Command::Map(command) => command.run(console),
        Command::Labyrinth(args) => args.run(console),
        Command::Experiment(command) => command.run(console),
        #[cfg(feature = "workbench")]
        Command::Workbench(args) => args.run(console),
        Command::Completions(args) => args.run(Cli::command()),
        Command::Man(args) => args.run(Cli::command()),
    })
}
