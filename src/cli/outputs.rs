//! The flags that name what a command writes: a picture, a map or a search's folder.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::{self, Console, note};
use super::inputs::Inputs;
use super::progress;
use crate::error::{Error, Result};
use crate::map::{Case, Format, Level};
use crate::picture::Picture;
use crate::run::RunFolder;
use crate::search::History;
use crate::walk::Walk;
use crate::{files, names};

#[derive(Args)]
pub(super) struct PictureFlag {
    /// Also draw the result, as .svg or .png; run, solve and compare can also animate it, as .gif
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl PictureFlag {
    /// Call this before long work.
    pub fn check(&self, inputs: &mut Inputs) -> Result<()> {
        self.picture.iter().try_for_each(|path| Picture::is_png(path).and_then(|_| inputs.check_output(path)))
    }

    /// As `check`, for a command that can animate.
    pub fn check_for_walks(&self, inputs: &mut Inputs) -> Result<()> {
        if let Some(path) = self.animation() { inputs.check_output(path) } else { self.check(inputs) }
    }

    fn animation(&self) -> Option<&Path> {
        self.picture.as_deref().filter(|path| files::extension(path) == "gif")
    }

    /// An animation of the walks, or else the still picture.
    pub fn draw_walks(&self, case: &Case, walks: &[(&str, &Walk)], still: impl FnOnce() -> Picture) -> Result<()> {
        self.draw_either(|| Picture::animate(case, walks), still)
    }

    pub fn draw_either(&self, gif: impl FnOnce() -> Result<Vec<u8>>, still: impl FnOnce() -> Picture) -> Result<()> {
        let Some(path) = self.animation() else { return self.draw(still) };
        progress::stage("drawing");
        files::write(path, gif()?)
    }

    pub fn is_wanted(&self) -> bool {
        self.picture.is_some()
    }

    pub fn draw(&self, picture: impl FnOnce() -> Picture) -> Result<()> {
        let Some(path) = &self.picture else { return Ok(()) };
        progress::stage("drawing");
        picture().save(path)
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
    pub fn check(&self, inputs: &mut Inputs) -> Result<()> {
        let Some(out) = &self.out else { return Ok(()) };
        RunFolder::check_empty(out).and_then(|()| files::create_folder(out))?;
        inputs.check_output(&out.join("history.csv"))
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

/// Where a command saves a map.
#[derive(Args)]
pub(super) struct MapOutput {
    /// Save the map here: .txt, .csv, .map or .png
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The format to save in: text, csv, movingai or png [default: told from the extension]
    #[arg(long, value_name = "FORMAT", value_parser = writable_format)]
    pub to: Option<Format>,
}

fn writable_format(name: &str) -> Result<Format> {
    name.parse().map_err(|_| names::not_among("map format", name, Format::WRITABLE.map(|known| known.0.name())))
}

impl MapOutput {
    pub fn format(&self) -> Result<Format> {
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
    pub fn check(&self, inputs: &mut Inputs) -> Result<()> {
        self.format().and_then(|_| self.output.iter().try_for_each(|path| inputs.check_output(path)))
    }

    /// As `check`, for a command that does not print the map in this format when no file is named.
    pub fn check_for_saving(&self, console: Console, inputs: &mut Inputs) -> Result<()> {
        if self.output.is_none() {
            console.unused(&["to"], "no file is named with -o");
        }
        self.check(inputs)
    }

    /// Saves the map if a file was named, and says what is lost.
    pub fn save(&self, level: &Level) -> Result<()> {
        let Some(output) = &self.output else { return Ok(()) };
        files::write(output, self.bytes(level)?)
    }

    pub fn bytes(&self, level: &Level) -> Result<Vec<u8>> {
        let format = self.format()?;
        level.losses(format).iter().for_each(|loss| note(format!("the {format} format cannot hold {loss}")));
        level.to_bytes(format)
    }
}
