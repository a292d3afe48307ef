//! `hampton map`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::console::{self, Console, Exit, merged, note};
use super::flags::MapFlags;
use super::inputs::Inputs;
use super::outputs::{MapOutput, PictureFlag};
use super::sketch;
use crate::error::{Error, Result};
use crate::files;
use crate::map::{Case, Cell, Family, Format, Generator, Kind, Level, Printed, Rules, Size};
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
    /// scatter, terrain, traps, rooms, caves, maze, carved, dungeon, ruins, battlefield, trail or alleys; several take turns
    /// [default: the first six]
    #[arg(value_delimiter = ',')]
    families: Vec<Family>,
    /// The size, as in 40 or 60x30
    #[arg(long, default_value_t = Size::DEFAULT)]
    size: Size,
    /// Make the maps of `compare --seed N` [default: maps that no other command makes]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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
    /// The file to write, as with -o; but a copy is kept of a file that it replaces
    #[arg(conflicts_with = "output")]
    file: Option<PathBuf>,
    #[command(flatten)]
    output: MapOutput,
    #[command(flatten)]
    reading: MapFlags,
}

impl Command {
    pub fn run(self, console: Console) -> Result<Exit> {
        match self {
            Self::Generate(args) => args.run(console),
            Self::Show(args) => args.run(console),
            Self::Convert(args) => args.run(console),
        }
        .map(|()| Exit::Done)
    }
}

impl MapOutput {
    /// Saves the map, or prints it if no file was named.
    fn deliver(&self, level: &Level, console: Console) -> Result<()> {
        let format = self.format()?;
        let json = || merged(describe(level), json!({ "losses": level.losses(format) }));
        if self.output.is_some() || console.json {
            self.save(level).and_then(|()| console.result(json, String::new))
        } else if format == Format::Png {
            Err(Error::input("a PNG is not text").with_help("name a file with -o"))
        } else {
            console::print(self.bytes(level)?)
        }
    }
}

impl Convert {
    fn run(self, console: Console) -> Result<()> {
        let output = MapOutput { output: self.file.clone().or(self.output.output), ..self.output };
        let inputs = &mut Inputs::new(&self.reading.words)?;
        let level = read_without_bad_ends(inputs, &self.reading, &self.map)?;
        output.check(inputs)?;
        // `map convert *.txt` on two maps takes the second for the output.
        if let Some(file) = self.file.filter(|file| file.is_file()) {
            note(format!(
                "{} is replaced; the old one is kept as {}",
                file.display(),
                files::keep_copy(&file)?.display()
            ));
        }
        output.deliver(&level, console)
    }
}

impl Generate {
    fn run(self, console: Console) -> Result<()> {
        let families = if self.families.is_empty() { Family::STANDARD } else { &self.families };
        crate::limits::check_two_cells(self.size.cells())?;
        let inputs = &mut Inputs::default();
        self.picture.check(inputs)?;
        if self.seed == Some(DEFAULT_SEED) {
            note(format!(
                "seed {DEFAULT_SEED} gives the maps on which `compare` and experiments test by default, so do not train on them"
            ));
        }
        let (generator, wanted) = (Generator::new(families, self.size)?, self.count.unwrap_or(1));
        let cases = || -> Result<Vec<Case>> {
            let cases = self.seed.map_or_else(|| generator.samples(wanted), |seed| generator.cases(wanted, seed))?;
            let is_rough = |case: &Case| [case.start, case.goal].iter().any(|&end| case.map.cell(end) != Cell::OPEN);
            if self.seed.is_some() && cases.iter().any(is_rough) {
                note("the start and the goal are put on plain ground, where `compare` may have a penalty");
            }
            Ok(cases.into_iter().map(Case::with_plain_ends).collect())
        };
        let (Some(_), Some(folder)) = (self.count, &self.output.output) else {
            self.output.check(inputs)?;
            let level = Level::from(cases()?.swap_remove(0));
            return self.picture.draw(|| Picture::of_level(&level)).and_then(|()| self.output.deliver(&level, console));
        };
        let format = self.output.to.unwrap_or(Format::Text);
        let extension = format.written_extension()?;
        crate::run::RunFolder::check_empty(folder)?;
        let cases = cases()?;
        files::create_folder(folder)?;
        let mut written = Vec::new();
        for (number, case) in cases.iter().enumerate() {
            let path = folder.join(format!("{}-{number:03}.{extension}", case.group));
            let level = Level::from(case.clone());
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
        let inputs = &mut Inputs::new(&self.reading.words)?;
        let level = read_without_bad_ends(inputs, &self.reading, &self.map)?;
        self.picture.check(inputs)?;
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
            let key = |kind: &Kind| format!("{} is {}\n", kind.cell, kind.describe());
            let key: String = map.terrain().defined().iter().map(key).collect();
            format!(
                "{}\n{name}: {}, {}, {walls}; {ends}\n{key}",
                sketch::map(map, &[], &marks),
                map.size(),
                count(open, "open cell")
            )
        };
        console.result(|| describe(&level), text)
    }
}

fn read_without_bad_ends(inputs: &mut Inputs, reading: &MapFlags, path: &Path) -> Result<Level> {
    let mut level = inputs.map(reading, path, None)?;
    for (end, error) in level.bad_ends.drain(..) {
        note(format!("{}, so the {} is left out", error.in_file(path).headline(), end.name()));
    }
    Ok(level)
}

/// The case that the map marks, and its optimum.
fn own_case(level: &Level) -> Option<(Case, Option<Printed>)> {
    let case = level.gives_cases().then(|| level.case(None, None, Rules::default()))?.ok()?;
    let optimum = case.optimum(Rules::default()).map(Printed);
    Some((case, optimum))
}

fn describe(level: &Level) -> Value {
    let (map, case) = (&level.map, own_case(level));
    let cells =
        |kind: Cell| map.positions().map(|at| map.cell(at)).filter(|&cell| cell == map.terrain().priced(kind)).count();
    let kinds: Value = map.terrain().own_kinds().map(|kind| (&*kind.name, cells(kind.cell))).collect();
    json!({
        "name": &*level.name, "width": map.width(), "height": map.height(), "open_cells": map.open_cells(),
        "walls": cells(Cell::WALL), "water": cells(Cell::WATER), "enemies": cells(Cell::ENEMY), "kinds": kinds,
        "start": case.as_ref().map(|case| case.0.start).or(level.start),
        "goal": case.as_ref().map(|case| case.0.goal).or(level.goals.first().copied()),
        "optimum": case.and_then(|case| case.1), "cases": level.listed.len(), "rows": level.to_rows().lines().collect::<Vec<_>>(),
    })
}
