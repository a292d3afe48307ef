//! `hampton export`.

use std::io::IsTerminal;
use std::path::PathBuf;

use serde_json::json;

use super::console::{self, Console, Exit};
use super::flags::{GuardFlags, MovementFlag, WordsFlag};
use super::inputs::Inputs;
use crate::error::{Error, Result};
use crate::export::SourceOptions;
use crate::files;
use crate::map::Rules;
use crate::program::NamedProgram;
use crate::target::Target;

/// Write a program as source code for a game, as a picture, or for another tool
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hampton export tracker --to csharp --guard --name Goblin -o Goblin.cs")]
pub(super) struct Args {
    /// A .json or .tree file, a run's folder, or a shipped program
    program: PathBuf,
    /// csharp, rust, javascript, python, gdscript, lua, c, json, tree, dot, svg or png [default: told from the output's extension]
    #[arg(long, value_name = "FORMAT", required_unless_present = "output")]
    to: Option<Target>,
    #[command(flatten)]
    guard: GuardFlags,
    /// The name of the class, and in C# of its namespace; in C, every name begins with it [default: Agent]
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
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let by_extension = || files::extension(self.output.as_ref()?).parse().ok();
        let target = self.to.or_else(by_extension).ok_or_else(|| {
            Error::input("the output's name does not say what to write")
                .with_help("add --to csharp, rust, javascript, python, gdscript, lua, c, json, tree, dot, svg or png")
        })?;
        let inputs = &mut Inputs::new(&self.words)?;
        let mut named = inputs.program(&self.program)?;
        let rules = Rules { movement: self.moving.movement, ..Rules::default() };
        let movement = rules.for_programs(&[(&named.name, &named.program)])?.movement();
        named = named.with_movement(movement);
        self.output.iter().try_for_each(|output| inputs.check_output(output))?;
        if self.simplify && named.program.simplified() != named.program {
            // The origin's scores were another tree's.
            named = NamedProgram::new(&named.name, named.program.simplified());
        }
        let options =
            SourceOptions { guarded: self.guard.is_on(), guard_patience: self.guard.guard_patience, name: self.name };
        let bytes = target.write(&named, &options)?;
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
}
