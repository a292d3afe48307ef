//! `hampton map`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::console::{Console, Exit, merged, note};
use super::flags::{MapFlags, PictureFlag};
use super::sketch;
use crate::error::{Error, Result};
use crate::files;
use crate::map::{Case, Cell, Family, Format, Generator, Level, Rules, Size};
use crate::names::count;
use crate::picture::Picture;
use crate::seed::DEFAULT_SEED;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Generate(Generate),
    Show(Show),
    Convert(Convert),
}

/// Generate seeded maps, each with a start and a goal that have a route
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hampton map generate caves --size 60x30 --seed 7\n  hampton map generate --count 60 -o levels"
)]
pub(super) struct Generate {
    /// scatter, terrain, traps, rooms, caves, maze or carved; several take turns [default: the first six]
    #[arg(value_delimiter = ',')]
    families: Vec<Family>,
    /// The size, as in 40 or 60x30
    #[arg(long, default_value_t = Size::DEFAULT)]
    size: Size,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Make this many maps, in the folder that -o names
    #[arg(long, value_name = "N", requires = "output")]
    count: Option<usize>,
    #[command(flatten)]
    output: MapOutput,
    #[command(flatten)]
    picture: PictureFlag,
}

/// Show a map as it is read
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hampton map show maps/dungeon.tmx --picture dungeon.png")]
pub(super) struct Show {
    /// A map file of any format
    map: PathBuf,
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    reading: MapFlags,
}

/// Write a map as text, CSV, Moving AI or PNG, and say what that format cannot hold
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hampton map convert maps/dungeon.tmx -o dungeon.csv")]
pub(super) struct Convert {
    /// A map file of any format
    map: PathBuf,
    /// The file to write; the same as -o
    #[arg(conflicts_with = "output")]
    file: Option<PathBuf>,
    #[command(flatten)]
    output: MapOutput,
    #[command(flatten)]
    reading: MapFlags,
}

/// Where a command saves a map.
#[derive(clap::Args)]
pub(super) struct MapOutput {
    /// Save the map here: .txt, .csv, .map or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to save in: text, csv, movingai or png [default: told from the extension]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
}

impl MapOutput {
    fn format(&self) -> Result<Format> {
        let path = self.output.as_deref().unwrap_or(Path::new(""));
        let by_extension = Format::WRITABLE.iter().find(|known| known.1 == files::extension(path)).map(|known| known.0);
        match self.to.or(by_extension).or(Format::of_extension(path)).unwrap_or(Format::Text) {
            _ if self.to.is_none() && files::extension(path) == "svg" => {
                Err(Error::input("an SVG is no map file").with_help("draw one with --picture"))
            }
            format => format.written_extension().map(|_| format),
        }
    }

    /// Call this before long work.
    pub fn check(&self) -> Result<()> {
        self.format().and_then(|_| self.output.as_deref().map_or(Ok(()), files::check_writable))
    }

    /// Saves the map if a file was named, and says what is lost.
    pub fn save(&self, level: &Level) -> Result<()> {
        let Some(output) = &self.output else { return Ok(()) };
        files::write(output, self.bytes(level)?)
    }

    fn bytes(&self, level: &Level) -> Result<Vec<u8>> {
        let format = self.format()?;
        level.losses(format).iter().for_each(|loss| note(format!("the {format} format cannot hold {loss}")));
        level.to_bytes(format)
    }

    /// Saves the map, or prints it if no file was named.
    fn deliver(&self, level: &Level, console: Console) -> Result<()> {
        let format = self.format()?;
        let json = || merged(describe(level), json!({ "losses": level.losses(format) }));
        if self.output.is_some() || console.json {
            self.save(level).and_then(|()| console.result(json, String::new))
        } else if format == Format::Png {
            Err(Error::input("a PNG is not text").with_help("name a file with -o"))
        } else {
            super::console::print(self.bytes(level)?)
        }
    }
}

impl Command {
    pub fn run(self, console: Console) -> Result<Exit> {
        match self {
            Self::Generate(args) => args.run(console),
            Self::Show(args) => args.run(console),
            Self::Convert(Convert { map, file, output, reading }) => {
                let output = MapOutput { output: file.or(output.output), ..output };
                output.check().and_then(|()| output.deliver(&reading.read(&map)?, console))
            }
        }
        .map(|()| Exit::Done)
    }
}

impl Generate {
    fn run(self, console: Console) -> Result<()> {
        let families = if self.families.is_empty() { Family::STANDARD } else { &self.families };
        crate::limits::check("the cells of a generated map", self.size.cells(), 2..=usize::MAX)?;
        self.picture.check()?;
        let cases = || Generator::new(families, self.size)?.cases(self.count.unwrap_or(1), self.seed);
        let (Some(_), Some(folder)) = (self.count, &self.output.output) else {
            self.output.check()?;
            let level = Level::from(cases()?.swap_remove(0));
            return self.picture.draw(|| Picture::of_level(&level)).and_then(|()| self.output.deliver(&level, console));
        };
        let format = self.output.to.unwrap_or(Format::Text);
        let extension = format.written_extension()?;
        crate::gp::RunFolder::check_free(folder).map_err(|error| error.with_help("choose a new or empty folder"))?;
        let cases = cases()?;
        files::create_folder(folder)?;
        let mut written = Vec::new();
        for (number, case) in cases.iter().enumerate() {
            let (path, level) =
                (folder.join(format!("{}-{number:03}.{extension}", case.group)), Level::from(case.clone()));
            if number == 0 {
                self.picture.draw(|| Picture::of_level(&level))?;
                level
                    .losses(format)
                    .iter()
                    .for_each(|loss| note(format!("the {format} format cannot hold, for one, {loss}")));
            }
            files::write(&path, level.to_bytes(format)?)?;
            written.push(path.to_string_lossy().into_owned());
        }
        console.result(
            || json!({ "files": written }),
            || format!("Wrote {} to {}\n", count(cases.len(), "map"), folder.display()),
        )
    }
}

impl Show {
    fn run(self, console: Console) -> Result<()> {
        self.picture.check()?;
        let level = self.reading.read(&self.map)?;
        self.picture.draw(|| Picture::of_level(&level))?;
        let text = || {
            let marks: Vec<_> =
                level.goals.iter().map(|&goal| (goal, 'G')).chain(level.start.map(|start| (start, 'S'))).collect();
            let (map, open) = (&level.map, level.map.open_cells());
            let ends = match own_case(&level) {
                _ if !level.listed.is_empty() => format!("{} listed", count(level.listed.len(), "case")),
                Some((case, Some(optimum))) => format!("start {}, goal {}, optimum {optimum}", case.start, case.goal),
                Some((case, None)) => format!("start {}, goal {}, and no route between them", case.start, case.goal),
                None => format!(
                    "{} start, {} goal",
                    level.start.map_or("no", |_| "a"),
                    level.goals.first().map_or("no", |_| "a")
                ),
            };
            let (walls, name) = (count(map.size().cells() - open, "wall"), crate::names::one_line(&level.name));
            format!(
                "{}\n{name}: {}, {}, {walls}; {ends}\n",
                sketch::map(map, &[], &marks),
                map.size(),
                count(open, "open cell")
            )
        };
        console.result(|| describe(&level), text)
    }
}

/// The case that the map marks, and its optimum.
fn own_case(level: &Level) -> Option<(Case, Option<u64>)> {
    let case = level.gives_cases().then(|| level.case(None, None, Rules::default()))?.ok()?;
    let optimum = case.optimum(Rules::default());
    Some((case, optimum))
}

fn describe(level: &Level) -> Value {
    let (map, case) = (&level.map, own_case(level));
    let cells = |kind: Cell| map.positions().filter(|&at| map.cell(at) == kind).count();
    json!({
        "name": &*level.name, "width": map.width(), "height": map.height(), "open_cells": map.open_cells(),
        "walls": cells(Cell::WALL), "water": cells(Cell::WATER), "enemies": cells(Cell::ENEMY),
        "start": case.as_ref().map(|case| case.0.start).or(level.start),
        "goal": case.as_ref().map(|case| case.0.goal).or(level.goals.first().copied()),
        "optimum": case.and_then(|case| case.1), "cases": level.listed.len(), "rows": level.to_text().lines().collect::<Vec<_>>(),
    })
}
