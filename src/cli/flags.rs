//! The flags for words, maps and rules, which several commands share so that each means the same everywhere.

use std::path::PathBuf;

use clap::Args;

use super::console::{Console, note};
use crate::command_line::CommandLine;
use crate::error::Result;
use crate::gp::{Changes, Given, Setting, Settings};
use crate::map::{Format, Movement, Reader, Rules, Terrain};
use crate::program::{Dial, NamedProgram, Words};
use crate::task::{BuiltInTask, Game, Term, Terms};

#[derive(Args)]
pub(super) struct WordsFlag {
    /// A file that defines terrain and senses of your own; see docs/words.md
    #[arg(long, value_name = "FILE", help_heading = None)]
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
    /// text, csv, movingai, scen, thin, cells, num, png, pgm, ros, tiled, ldtk or pogema [default: told from the file]
    #[arg(long)]
    pub format: Option<Format>,
    /// Meanings for characters, as in 'A=start,B=goal,%=wall,O=0'
    #[arg(long, allow_hyphen_values = true)]
    pub legend: Vec<String>,
    /// A layer, value, class or tag that is wall in a Tiled or LDtk map; repeat it for several
    #[arg(long, value_name = "NAME")]
    pub walls: Vec<String>,
    /// The tiles that are walls, by the IDs that the editor shows, as in 1,4-9 or cave:1,4-9,props:2
    #[arg(long, value_name = "IDS")]
    pub wall_tiles: Vec<String>,
    /// A layer, value, class or tag that is ground, which makes all else wall; repeat it for several
    #[arg(long, value_name = "NAME")]
    pub ground: Vec<String>,
    /// The tiles that are ground, which makes all else wall
    #[arg(long, value_name = "IDS")]
    pub ground_tiles: Vec<String>,
    /// One level of an LDtk project [default: all of them, or the first where one map is needed]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Go on without the maps that cannot be read, where there are several
    #[arg(long)]
    pub skip_unreadable: bool,
    #[command(flatten)]
    pub words: WordsFlag,
}

impl MapFlags {
    pub fn reader(&self, terrain: &Terrain) -> Result<Reader> {
        Reader::with_options(self.format, &self.legend.join(","), [&self.walls, &self.ground], terrain)?
            .with_level(self.level.as_deref().unwrap_or_default())
            .skipping_unreadable(self.skip_unreadable)
            .with_wall_tiles(&self.wall_tiles.join(","))?
            .with_ground_tiles(&self.ground_tiles.join(","))
    }

    /// Adds these flags to another command.
    pub fn pass_on(&self, line: CommandLine) -> CommandLine {
        let line = if self.skip_unreadable { line.switch("skip-unreadable") } else { line };
        line.flags("format", self.format)
            .flags("legend", &self.legend)
            .flags("walls", &self.walls)
            .flags("wall-tiles", &self.wall_tiles)
            .flags("ground", &self.ground)
            .flags("ground-tiles", &self.ground_tiles)
            .flags("level", &self.level)
            .flags("words", self.words.words.iter().map(|path| path.display()))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    #[command(flatten)]
    pub moving: MovementFlag,
    /// A walk is exhausted on this move [default: 8 x the map's open cells; in other tasks, 2 x (width + height)]
    #[arg(long, value_name = "N")]
    pub max_moves: Option<u64>,
    /// The price of a quarter turn [default: 0]
    #[arg(long, value_name = "N")]
    pub turn_cost: Option<u32>,
}

#[derive(Args)]
pub(super) struct MovementFlag {
    /// four; octile, whose diagonal steps cost 1.414 times as much and cut no corner; or king, whose diagonal steps
    /// cost the same and may cut corners [default: the program's, or else four]
    #[arg(long)]
    pub movement: Option<Movement>,
}

#[derive(Args)]
#[command(next_help_heading = "Looking ahead")]
pub(super) struct DialFlags {
    /// See every cell within this radius that no wall hides [default: the program's own, usually 5]
    #[arg(long, value_name = "R")]
    pub view: Option<usize>,
    /// Expand at most this many cells in one turn [default: the program's own, usually 64; for rtaa and da-rtaa, 32]
    #[arg(long, value_name = "N")]
    pub lookahead: Option<usize>,
    /// Remember at most this many cells [default: the program's own, usually 16384]
    #[arg(long, value_name = "N")]
    pub memory: Option<usize>,
}

impl DialFlags {
    pub fn values(&self) -> [Option<usize>; 3] {
        [self.view, self.lookahead, self.memory]
    }

    /// The programs with these dials, for a command in which nothing else has any.
    pub fn applied_to_all(&self, console: Console, programs: Vec<NamedProgram>) -> Result<Vec<NamedProgram>> {
        if !programs.iter().any(|named| named.program.has_routes()) {
            console.unused(&["view", "lookahead", "memory"], "only a program with routes has it");
        }
        programs.into_iter().map(|named| named.turned(self.values())).collect()
    }

    pub fn applied_to_one(&self, console: Console, named: NamedProgram) -> Result<NamedProgram> {
        Ok(self.applied_to_all(console, vec![named])?.swap_remove(0))
    }

    /// Adds these flags to another command.
    pub fn pass_on(&self, line: CommandLine) -> CommandLine {
        Dial::ALL.iter().zip(self.values()).fold(line, |line, (dial, value)| line.flags(dial.name(), value))
    }
}

#[derive(Args)]
pub(super) struct GuardFlags {
    /// Add the guard, which arrives wherever a route exists, and so walk as an exported agent does
    #[arg(long)]
    guard: bool,
    /// Add a guard that waits this many game turns for progress, even in a loop [default: 256, and no wait in a loop]
    #[arg(long, value_name = "N")]
    pub guard_patience: Option<u32>,
}

impl GuardFlags {
    pub fn is_on(&self) -> bool {
        self.guard || self.guard_patience.is_some()
    }

    /// The rules, with the guard's patience.
    pub fn added_to(&self, rules: Rules) -> Result<Rules> {
        self.guard_patience.map_or(Ok(rules), |patience| rules.with_guard_patience(patience))
    }
}

/// `evolve`, `compare`, `run` and `explain` have these.
#[derive(Args)]
#[command(next_help_heading = "Tasks")]
pub(super) struct GameFlags {
    /// walk to a goal, chase a target that roams the map, flee from a pursuer, explore the floor, collect the food,
    /// rally as a squad, or mapf, in which all move at once to goals of their own [default: walk, or the
    /// task of a program that was evolved to flee, explore or collect]
    #[arg(long)]
    pub task: Option<BuiltInTask>,
    /// The moves in a turn of a target or a pursuer, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "SPEED", allow_negative_numbers = true)]
    pub target_speed: Option<f64>,
    /// This many agents at once, which block each other [default: 1]
    #[arg(long, value_name = "N")]
    pub crowd: Option<usize>,
    /// For flee: hold about this many cells from the pursuer, as an archer does
    #[arg(long, value_name = "N")]
    pub keep: Option<u32>,
    /// For explore and collect: join the opposite edges of the map; --wrap=false undoes that for a program's own game
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    pub wrap: Option<bool>,
    /// End the game after this many moves, quarter turns and waits
    #[arg(long, value_name = "N")]
    pub max_actions: Option<u64>,
}

impl GameFlags {
    pub fn task(&self) -> BuiltInTask {
        self.task.unwrap_or_default()
    }

    /// These flags and those of the rules, as settings.
    pub fn given(&self, rules: &RuleFlags) -> Given {
        Given {
            task: self.task,
            target_speed: self.target_speed,
            crowd: self.crowd,
            keep: self.keep.map(Some),
            wrap: self.wrap,
            max_actions: self.max_actions.map(Some),
            max_moves: rules.max_moves.map(Some),
            turn_cost: rules.turn_cost,
            movement: rules.moving.movement,
            ..Given::default()
        }
    }

    /// A program that was evolved with no goal would fail every walk, so it plays its own game unless another task is
    /// named.
    pub fn inherit(&mut self, rules: &mut RuleFlags, programs: &[NamedProgram]) -> Result<()> {
        let mut runs = Settings::of_runs(programs);
        runs.retain(|run| run.is_own_game(self.task));
        let typed = Changes { given: self.given(rules), ..Changes::default() };
        let all = typed.clone().with_game_of(&runs)?;
        let inherited: Vec<&str> = all.named().filter(|&it| !typed.given.has(it)).map(Setting::name).collect();
        if !inherited.is_empty() {
            let (task, inherited) = (runs[0].task, inherited.join(", "));
            note(format!("this plays {task} as in the program's own run, from which it takes: {inherited}"));
        }
        let Given { task, target_speed, crowd, keep, wrap, max_actions, max_moves, .. } = all.given;
        *self = Self { task, target_speed, crowd, keep: keep.flatten(), wrap, max_actions: max_actions.flatten() };
        rules.max_moves = max_moves.flatten();
        Ok(())
    }

    /// `None` for one agent that walks to its goal.
    pub fn game(&self, console: Console, rules: Rules, seed: u64) -> Result<Option<Game>> {
        for &term in Term::ALL {
            self.task().why_unread(term).inspect(|reason| console.unused(&[term.name()], reason));
        }
        let terms = Terms {
            crowd: self.crowd.unwrap_or(1),
            target_speed: self.target_speed.unwrap_or(Game::TARGET_SPEED),
            keep: self.keep,
            wraps: self.wrap.unwrap_or_default(),
            max_actions: self.max_actions,
        };
        let game = Game::of_terms(self.task(), terms, seed)?;
        game.unless_lone_walk().map(|game| game.check(rules).map(|()| game)).transpose()
    }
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
