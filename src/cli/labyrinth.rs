//! `hampton labyrinth`.

use serde_json::json;

use super::console::{Console, Exit};
use super::inputs::Inputs;
use super::outputs::{MapOutput, PictureFlag, SearchFlags};
use super::{sketch, watch};
use crate::error::Result;
use crate::labyrinth::{FoundLabyrinth, LabyrinthMethod, LabyrinthSettings as Settings};
use crate::map::{Position, Size};
use crate::picture::Picture;

/// Search for the labyrinth that is hardest for breadth-first search
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hampton labyrinth --goal 10,10 --target 1738 --picture labyrinth.png -o labyrinth.txt"
)]
pub(super) struct Args {
    /// Rooms each way, as in 30 or 40x20
    #[arg(long, default_value_t = Settings::default().size)]
    size: Size,
    /// The start's room
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, default_value_t)]
    start: Position,
    /// The goal's room [default: the bottom right]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    goal: Option<Position>,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// The most candidates to score
    #[arg(long, value_name = "N", default_value_t = Settings::default().iterations)]
    iterations: u64,
    /// Stop on reaching this score
    #[arg(long, value_name = "SCORE")]
    target: Option<u64>,
    /// improved; or the article's: published (also called guided), or plain
    #[arg(long, default_value_t)]
    method: LabyrinthMethod,
    #[command(flatten)]
    output: MapOutput,
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    numbers: Numbers,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The article's numbers", allow_negative_numbers = true)]
struct Numbers {
    /// Passages that the plain mutation closes
    #[arg(long, value_name = "N", default_value_t = Settings::default().removals)]
    removals: usize,
    /// The side of the guided mutation's box
    #[arg(long, value_name = "N", default_value_t = Settings::default().box_size)]
    box_size: usize,
    /// The chance that it closes a passage in the box
    #[arg(long, value_name = "RATE", default_value_t = Settings::default().remove_rate)]
    remove_rate: f64,
    /// The chance that it opens a wall in the box
    #[arg(long, value_name = "RATE", default_value_t = Settings::default().add_rate)]
    add_rate: f64,
    /// How far below the best a candidate may score and still be tried
    #[arg(long, value_name = "N", default_value_t = Settings::default().threshold)]
    threshold: u64,
    /// The same, for a candidate with a shorter path
    #[arg(long, value_name = "N", default_value_t = Settings::default().shorter_threshold)]
    shorter_threshold: u64,
    /// The chance that such a candidate is tried
    #[arg(long, value_name = "RATE", default_value_t = Settings::default().accept_rate)]
    accept_rate: f64,
    /// Return to the best after this many iterations without matching it
    #[arg(long, value_name = "N", default_value_t = Settings::default().patience)]
    patience: u64,
}

impl Args {
    pub fn run(self, console: Console) -> Result<Exit> {
        let Self { size, start, goal, seed, iterations, target, method, .. } = self;
        let Numbers { removals, box_size, remove_rate, add_rate, threshold, shorter_threshold, accept_rate, patience } =
            self.numbers;
        let settings = Settings {
            size,
            start,
            goal,
            seed,
            iterations,
            target,
            method,
            removals,
            box_size,
            remove_rate,
            add_rate,
            threshold,
            shorter_threshold,
            accept_rate,
            patience,
        };
        settings.check()?;
        if method == LabyrinthMethod::Improved {
            console.unused(&["removals"], "it is for the article's methods");
        }
        if matches!(method, LabyrinthMethod::Improved | LabyrinthMethod::Plain) {
            console.unused(&["box-size", "remove-rate", "add-rate"], "it is for the published method");
        }
        if method == LabyrinthMethod::Plain {
            console.unused(
                &["threshold", "shorter-threshold", "accept-rate"],
                "the plain method tries no worse candidate",
            );
        }
        let inputs = &mut Inputs::default();
        self.output.check_for_saving(console, inputs)?;
        self.picture.check(inputs).and_then(|()| self.search.check(inputs))?;
        let FoundLabyrinth { labyrinth, found_at, history, stopped } =
            settings.search(&mut watch::search("iteration", "score", self.search.time))?;

        let (level, picture) = (labyrinth.to_level(), || Picture::of_labyrinth(&labyrinth));
        self.output.save(&level)?;
        self.picture.draw(picture)?;
        self.search.save(&format!("Labyrinth search, {method}"), Some(&history), Some(&level), picture)?;
        let score = labyrinth.score();
        let path = labyrinth.path();
        let expanded = labyrinth.expanded();
        let json = || {
            json!({
                "score": score, "iterations": history.steps(), "found_at": found_at, "passages": labyrinth.passages(),
                "path": path, "expanded": expanded.len(),
            })
        };
        let text = || {
            let cells = labyrinth.path_on_map();
            let ends = [(cells[0], 'S'), (cells[cells.len() - 1], 'G')];
            format!(
                "{}\nscore {score}: a path of {} moves, and {} of {} rooms expanded\nfound in iteration {found_at} of {}\n",
                sketch::map(&level.map, &cells, &ends),
                path.len() - 1,
                expanded.len(),
                size.cells(),
                history.steps(),
            )
        };
        console.result(json, text).map(|()| stopped.into())
    }
}
