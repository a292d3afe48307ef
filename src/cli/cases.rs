//! The flags that choose one case, or many.

use std::path::PathBuf;

use clap::Args;

use super::console::{self, Console};
use super::flags::MapFlags;
use super::inputs::Inputs;
use super::progress;
use crate::error::Result;
use crate::gp::Setting;
use crate::map::{Case, Family, Generator, Level, Position, Rules, Size};
use crate::seed::DEFAULT_SEED;
use crate::study::Comparison;

/// One case.
#[derive(Args)]
pub(super) struct CaseFlags {
    /// A map file, or a .scen file
    map: PathBuf,
    /// The start: column, row, from 0 at the top left [default: the map's, or the top left]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Option<Position>,
    /// The goal [default: the map's, or the bottom right]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    goal: Option<Position>,
    /// Which row of a .scen file, from 1 [default: the first whose ends are open]
    #[arg(long, value_name = "N")]
    case: Option<usize>,
}

impl CaseFlags {
    pub fn read(&self, inputs: &mut Inputs, reading: &MapFlags, rules: Rules) -> Result<Case> {
        let level = inputs.map(reading, &self.map, self.case)?;
        let (case, note) = level.announced_case([self.start, self.goal], rules, false)?;
        console::notes(note.as_slice());
        Ok(case)
    }

    /// The case of a task with no goal.
    pub fn read_start(&self, console: Console, inputs: &mut Inputs, reading: &MapFlags, rules: Rules) -> Result<Case> {
        console.unused(&["goal"], "this task has no goal");
        let level = inputs.map(reading, &self.map, self.case)?;
        // The start stands in for the goal.
        let start = self.start.or(level.listed.first().map(|ends| ends.0)).or(level.start);
        let (case, _) = level.announced_case([self.start, start], rules, true)?;
        if start.is_none() {
            console::note(format!("the map names no start, so that is {}", case.start));
        }
        Ok(case)
    }
}

/// Many cases: the user's, or generated ones.
#[derive(Args)]
#[command(next_help_heading = "Cases")]
pub(super) struct CasesFlags {
    /// Map files, .scen files or folders [default: generated maps]
    #[arg(long, num_args = 1.., value_name = "MAPS")]
    maps: Vec<PathBuf>,
    /// Maps to generate [default: 600]; or pairs to draw on each map that has no ends [default: 100]
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// The families to generate [default: scatter,terrain,traps,rooms,caves,maze]
    #[arg(long, value_delimiter = ',', conflicts_with = "maps")]
    families: Vec<Family>,
    /// The size of generated maps, as in 40 or 60x30 [default: 40]
    #[arg(long, conflicts_with = "maps")]
    size: Option<Size>,
    /// The seed of generated maps, drawn pairs and random solvers
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
}

impl CasesFlags {
    pub fn are_generated(&self) -> bool {
        self.maps.is_empty()
    }

    pub fn read(&self, console: Console, inputs: &mut Inputs, reading: &MapFlags, rules: Rules) -> Result<Comparison> {
        if !self.are_generated() {
            let levels = inputs.maps(reading, &self.maps)?;
            if levels.iter().all(Level::gives_cases) {
                console.unused(&["cases"], "these maps give their own cases, and all of them are walked");
            }
            return Comparison::of_levels(&levels, self.cases.unwrap_or(Comparison::USUAL_PAIRS), self.seed, rules);
        }
        let about_files: Vec<&str> = Setting::READING.iter().map(|setting| setting.name()).collect();
        console.unused(&about_files, "the maps are generated, and no file is read");
        progress::stage("generating the maps");
        let families = if self.families.is_empty() { Family::STANDARD } else { &self.families };
        let size = self.size.unwrap_or(Size::DEFAULT);
        let count = self.cases.unwrap_or(Comparison::usual_maps(size));
        Ok(Comparison::new(
            Generator::new(families, size)?.with_terrain(&inputs.terrain).cases(count, self.seed)?,
            rules,
        ))
    }
}
