//! The flags for words, maps and rules, which several commands share so that each means the same everywhere.

use std::path::PathBuf;

use clap::Args;

use crate::command_line::CommandLine;
use crate::error::Result;
use crate::map::{Format, Movement, Rules};
use crate::program::{NamedProgram, Words};

#[derive(Args)]
pub(super) struct WordsFlag {
    /// A file that defines terrain and senses of your own; see docs/words.md
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,
}

impl WordsFlag {
    pub fn load(&self) -> Result<Option<Words>> {
        self.words.as_ref().map(Words::load).transpose()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading maps")]
pub(super) struct MapFlags {
    /// text, csv, movingai, scen, thin, cells, png, pgm or tiled [default: told from the file]
    #[arg(long)]
    pub format: Option<Format>,
    /// Meanings for characters, as in 'A=start,B=goal,%=wall,O=0'
    #[arg(long, allow_hyphen_values = true)]
    pub legend: Option<String>,
    /// The wall layer of a Tiled map; repeat it for several
    #[arg(long, value_name = "LAYER")]
    pub walls: Vec<String>,
    #[command(flatten)]
    pub words: WordsFlag,
}

impl MapFlags {
    /// Adds these flags to another command.
    pub fn pass_on(&self, line: CommandLine) -> CommandLine {
        line.flags("format", self.format)
            .flags("legend", &self.legend)
            .flags("walls", &self.walls)
            .flags("words", self.words.words.iter().map(|path| path.display()))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// A walk is exhausted on this move [default: 8 x the map's open cells]
    #[arg(long, value_name = "N")]
    pub max_moves: Option<u64>,
    /// The price of a quarter turn [default: 0]
    #[arg(long, value_name = "N")]
    pub turn_cost: Option<u32>,
    #[command(flatten)]
    pub moving: MovementFlag,
}

#[derive(Args)]
pub(super) struct MovementFlag {
    /// four; octile, for diagonal steps at 1.414 times the cost that cut no corner; or king, for diagonal steps
    /// at the same cost that may [default: the program's, or else four]
    #[arg(long)]
    pub movement: Option<Movement>,
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        Ok(Rules { movement: self.moving.movement, ..Rules::new(self.max_moves, self.turn_cost.unwrap_or(0))? })
    }

    pub fn rules_for(&self, named: &NamedProgram) -> Result<Rules> {
        self.rules()?.for_programs(&[(&named.name, &named.program)])
    }

    /// Adds these flags to another command.
    pub fn pass_on(&self, line: CommandLine) -> CommandLine {
        line.flags("max-moves", self.max_moves)
            .flags("turn-cost", self.turn_cost)
            .flags("movement", self.moving.movement)
    }
}
