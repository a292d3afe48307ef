//! Flags that several commands share, so that each means the same everywhere.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{self, note};
use crate::error::{Error, Result};
use crate::files;
use crate::gp::RunFolder;
use crate::map::{Case, Family, Format, Generator, Level, Position, Reader, Rules, Size};
use crate::picture::Picture;
use crate::search::{History, Method};
use crate::seed::DEFAULT_SEED;
use crate::solve::SolverSettings;
use crate::study::Comparison;
use crate::walk::Walk;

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
}

impl MapFlags {
    fn with_reader<T>(&self, read: impl FnOnce(&mut Reader) -> Result<T>) -> Result<T> {
        let mut reader = Reader::with_options(self.format, self.legend.as_deref().unwrap_or_default(), &self.walls)?;
        let result = read(&mut reader);
        notes(&reader.take_notes());
        result
    }

    pub fn read(&self, path: &Path) -> Result<Level> {
        self.with_reader(|reader| reader.read(path))
    }

    pub fn read_all(&self, paths: &[PathBuf]) -> Result<Vec<Level>> {
        if let Some(run) = paths.iter().find(|path| path.join("best.json").is_file()) {
            return Err(Error::input("this is a run's folder, where maps are needed")
                .with_help("name the program before the maps")
                .in_file(run));
        }
        self.with_reader(|reader| reader.read_all(paths))
    }
}

/// Shows notes, but not a screenful of them.
pub(super) fn notes(notes: &[String]) {
    const MOST: usize = 12;
    notes.iter().take(MOST).for_each(note);
    if notes.len() > MOST {
        note(format!("and {} more notes", notes.len() - MOST));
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
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        Rules::new(self.max_moves, self.turn_cost.unwrap_or(0))
    }
}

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
    /// Which case of a .scen file, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    case: usize,
}

impl CaseFlags {
    pub fn read(&self, maps: &MapFlags, rules: Rules) -> Result<Case> {
        if self.map.is_dir() {
            return Err(Error::input("this is a folder, where one map is needed").in_file(&self.map));
        }
        let levels = maps.read_all(std::slice::from_ref(&self.map))?;
        let listed: Vec<_> =
            levels.iter().flat_map(|level| level.listed.iter().map(move |&ends| (level, ends))).collect();
        crate::limits::check("case", self.case, 1..=listed.len().max(1))?;
        match listed.get(self.case - 1) {
            Some(&(level, (start, goal))) => level.case(self.start.or(Some(start)), self.goal.or(Some(goal)), rules),
            None => levels[0].case(self.start, self.goal, rules),
        }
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
    pub fn read(&self, maps: &MapFlags, rules: Rules) -> Result<Comparison> {
        if !self.maps.is_empty() {
            return Comparison::of_levels(&maps.read_all(&self.maps)?, self.cases.unwrap_or(100), self.seed, rules);
        }
        let families = if self.families.is_empty() { Family::STANDARD } else { &self.families };
        let size = self.size.unwrap_or(Size::DEFAULT);
        let count = self.cases.unwrap_or(600.min(crate::limits::TOTAL_CELLS / size.cells()));
        Ok(Comparison::new(Generator::new(families, size)?.cases(count, self.seed)?, rules))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Solver settings")]
pub(super) struct SolverFlags {
    /// fog-astar: how far it sees along straight lines; a program sees 5
    #[arg(long, value_name = "CELLS", default_value_t = SolverSettings::default().sight)]
    sight: usize,
    /// fog-astar: the penalty that it expects of an unseen cell
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().unseen_penalty)]
    unseen_penalty: u8,
    /// path-ga, fake-walls, swarm: published or improved
    #[arg(long, default_value_t)]
    method: Method,
    /// Paths [default: 100], genomes [1000 published, 40 improved] or agents [50]
    #[arg(long, value_name = "N")]
    population: Option<usize>,
    /// Generations, epochs or rounds at most [default: see docs/methods.md]
    #[arg(long, value_name = "N")]
    generations: Option<u64>,
    /// path-ga: the chance of mutation [0.1 published, 0.9 improved]. fake-walls: the cells touched [0.02]
    #[arg(long, value_name = "RATE", allow_negative_numbers = true)]
    mutation: Option<f64>,
    /// path-ga, published: the share kept unchanged. swarm: the share of agents that teach
    #[arg(long, value_name = "RATE", allow_negative_numbers = true, default_value_t = SolverSettings::default().elites)]
    elites: f64,
    /// fake-walls: the chance that a new or mutated cell is a wall
    #[arg(long, value_name = "RATE", allow_negative_numbers = true, default_value_t = SolverSettings::default().wall_rate)]
    wall_rate: f64,
    /// swarm: the networks that vote
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().networks)]
    networks: usize,
    /// swarm: the units in each hidden layer
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().hidden)]
    hidden: usize,
    /// swarm: the rows in a batch
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().batch)]
    batch: usize,
    /// swarm: the most epochs of training after a round
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().epochs)]
    epochs: usize,
    /// swarm: the share of rows held out for early stopping
    #[arg(long, value_name = "RATE", allow_negative_numbers = true, default_value_t = SolverSettings::default().held_out)]
    held_out: f64,
    /// swarm: the epochs without a gain that end training
    #[arg(long, value_name = "N", default_value_t = SolverSettings::default().patience)]
    patience: usize,
}

impl SolverFlags {
    pub fn settings(&self, seed: u64) -> Result<SolverSettings> {
        let &Self { sight, unseen_penalty, method, population, generations, mutation, elites, .. } = self;
        let &Self { wall_rate, networks, hidden, batch, epochs, held_out, patience, .. } = self;
        let settings = SolverSettings {
            seed,
            sight,
            unseen_penalty,
            method,
            population,
            generations,
            mutation,
            elites,
            wall_rate,
            networks,
            hidden,
            batch,
            epochs,
            held_out,
            patience,
        };
        settings.check().map(|()| settings)
    }
}

#[derive(Args)]
pub(super) struct PictureFlag {
    /// Also draw the result, as .svg or .png; or animate walks on one map, as .gif
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl PictureFlag {
    /// Call this before long work.
    pub fn check(&self) -> Result<()> {
        self.picture.iter().try_for_each(|path| Picture::is_png(path).and(files::check_writable(path)))
    }

    /// As `check`, for a command that can animate.
    pub fn check_for_walks(&self) -> Result<()> {
        self.animation().map_or_else(|| self.check(), files::check_writable)
    }

    fn animation(&self) -> Option<&Path> {
        self.picture.as_deref().filter(|path| files::extension(path) == "gif")
    }

    /// An animation of the walks, or else the still picture.
    pub fn draw_walks(&self, case: &Case, walks: &[(&str, &Walk)], still: impl FnOnce() -> Picture) -> Result<()> {
        self.animation().map_or_else(|| self.draw(still), |path| files::write(path, Picture::animate(case, walks)?))
    }

    pub fn is_wanted(&self) -> bool {
        self.picture.is_some()
    }

    pub fn draw(&self, picture: impl FnOnce() -> Picture) -> Result<()> {
        self.picture.as_ref().map_or(Ok(()), |path| picture().save(path))
    }
}

/// Where a search's results go.
#[derive(Args)]
pub(super) struct SearchFlags {
    /// Stop the search after this long, as in 60s or 5m
    #[arg(long, value_parser = crate::search::parse_time)]
    pub time: Option<std::time::Duration>,
    /// A new folder for the search's history, its chart, its picture and any map that it made
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl SearchFlags {
    /// Call this before long work.
    pub fn check(&self) -> Result<()> {
        let Some(out) = &self.out else { return Ok(()) };
        RunFolder::check_free(out).map_err(|error| error.with_help("choose a new or empty folder for --out"))?;
        files::create_folder(out).and_then(|()| files::check_writable(&out.join("history.csv")))
    }

    pub fn save(
        &self,
        title: &str,
        history: Option<&History>,
        map: Option<&Level>,
        picture: impl FnOnce() -> Picture,
    ) -> Result<()> {
        let Some(out) = &self.out else { return Ok(()) };
        map.map_or(Ok(()), |level| files::write(&out.join("map.txt"), level.to_text()))?;
        if let Some(history) = history {
            files::write(&out.join("history.csv"), history.to_csv())?;
            Picture::of_history(title, history).save(out.join("history.svg"))?;
        }
        picture().save(out.join("picture.svg"))?;
        console::tell(&format!("Saved in {}", out.display()));
        Ok(())
    }
}
