//! `hampton export`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::console::{self, Console, Exit};
use super::flags::{DialFlags, MovementFlag, WordsFlag};
use super::inputs::Inputs;
use crate::error::{Error, Result};
use crate::files;
use crate::map::Rules;
use crate::program::NamedProgram;
use crate::target::{Request, Target};

/// Write programs as source code for a game, as a picture, or for another tool
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton export tracker --name Goblin -o GoblinBrain.cs\n  hampton export ranger scout tracker -o monsters.py"
)]
pub(super) struct Args {
    /// A .json or .tree file, a run's folder, or a shipped program. Source code can hold several.
    #[arg(required = true)]
    programs: Vec<PathBuf>,
    /// csharp, rust, javascript, python, gdscript, lua, c, json, tree, dot, svg or png [default: told from the output's extension]
    #[arg(long, value_name = "FORMAT", required_unless_present = "output")]
    to: Option<Target>,
    /// Include the guard, which arrives wherever a route exists [default for source code]
    #[arg(long)]
    guard: bool,
    /// Leave the guard out
    #[arg(long, conflicts_with_all = ["guard", "guard_patience"])]
    no_guard: bool,
    /// Make the guard wait this many game turns for progress, even in a loop [default: 256, and no wait in a loop]
    #[arg(long, value_name = "N")]
    guard_patience: Option<u32>,
    /// The name of the class; in C, every name begins with it [default: Agent]
    #[arg(long)]
    name: Option<String>,
    /// Remove dead and redundant code first; champions of the standard recipe have none
    #[arg(long)]
    simplify: bool,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    moving: MovementFlag,
    #[command(flatten)]
    words: WordsFlag,
    #[command(flatten)]
    dials: DialFlags,
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let by_extension = || files::extension(self.output.as_ref()?).parse().ok();
        let target = self.to.or_else(by_extension).ok_or_else(|| {
            Error::input("the output's name does not say what to write")
                .with_help("add --to csharp, rust, javascript, python, gdscript, lua, c, json, tree, dot, svg or png")
        })?;
        let programs = self.programs.iter().map(|path| self.read(path)).collect::<Result<Vec<_>>>()?;
        let programs = self.dials.applied_to_all(console, programs)?;
        let guard = (self.guard || self.no_guard).then_some(self.guard);
        let bytes = target.write(&programs, Request { guard, guard_patience: self.guard_patience, name: self.name })?;
        match &self.output {
            Some(output) => {
                files::write(output, &bytes)?;
                console.result(|| json!({ "output": output.to_string_lossy(), "bytes": bytes.len() }), String::new)?;
            }
            None if target == Target::Png && (console.json || std::io::stdout().is_terminal()) => {
                return Err(Error::input("a PNG is not text").with_help("name a file with -o"));
            }
            None if console.json && target != Target::Json => {
                console.result(|| json!({ "text": files::decode(&bytes) }), String::new)?;
            }
            None => console::print(bytes)?,
        }
        Ok(Exit::Done)
    }

    /// Each program is read apart from the others, so that it keeps its own prices and movement.
    fn read(&self, path: &Path) -> Result<NamedProgram> {
        let inputs = &mut Inputs::new(&self.words)?;
        let named = inputs.program(path)?;
        let rules = Rules { movement: self.moving.movement, ..Rules::default() };
        let movement = rules.with_movement_of(&[(&named.name, &named.program)])?.movement();
        let named = named.with_movement(movement);
        self.output.iter().try_for_each(|output| inputs.check_output(output))?;
        let program = if self.simplify { named.program.simplified() } else { named.program.clone() };
        Ok(named.changed_to(program))
    }
}
