//! A ROS map: a YAML file that names a picture, and says how its shades are read.
//!
//! As in Nav2's map server, a colour becomes the grey 0.299 R + 0.587 G + 0.114 B, and a cell is free if its occupancy
//! is at most `free_thresh`. Transparent cells are walls except in the mode `raw`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::Rgba;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::Marker;

use super::picture;
use crate::error::{Error, Note, Result};
use crate::files::{self, FileSource};
use crate::map::{Cell, Level};
use crate::names;

/// The shade in which ROS saves cells that the robot has not seen.
const UNKNOWN: u8 = 205;

/// How a pixel's shade becomes the chance that its cell is occupied.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

const MODES: [(&str, Mode); 3] = [("trinary", Mode::Trinary), ("scale", Mode::Scale), ("raw", Mode::Raw)];

/// The keys at the top of the file that have plain values, each with its place.
struct Keys(BTreeMap<String, (String, Marker)>);

fn at(error: Error, place: Marker) -> Error {
    error.at(place.line(), place.col() + 1)
}

impl Keys {
    /// It reads events and builds no document, so that aliases cannot multiply the file.
    fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser::new_from_str(text);
        let mut keys = BTreeMap::new();
        let mut depth = 0;
        let mut key = None;
        loop {
            let (event, place) = parser.next_token().map_err(|cause| {
                at(
                    Error::input(format!("broken YAML: {}", cause.info())).with_help("write each line as key: value"),
                    *cause.marker(),
                )
            })?;
            match event {
                Event::StreamEnd | Event::DocumentEnd => return Ok(Self(keys)),
                Event::Scalar(text, ..) if depth == 1 => match key.take() {
                    Some(key) => _ = keys.insert(key, (text, place)),
                    None => key = Some(text.to_lowercase()),
                },
                Event::MappingStart(..) | Event::SequenceStart(..) => (depth, key) = (depth + 1, None),
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                _ => key = None,
            }
        }
    }

    fn get<T>(&self, key: &str, default: T, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        let Some((text, place)) = self.0.get(key) else { return Ok(default) };
        let error =
            || Error::input(format!("{key} is `{}`", names::excerpt(text))).with_help(format!("make it {wanted}"));
        parse(&text.to_lowercase()).ok_or_else(|| at(error(), *place))
    }

    fn picture(&self, path: &Path, files: &FileSource) -> Result<PathBuf> {
        let (name, place) = self.0.get("image").ok_or_else(|| {
            Error::input("this YAML names no image, so it is no ROS map").with_help("add a line such as image: map.pgm")
        })?;
        Ok(files.find("image", name, path, None).map_err(|error| at(error, *place))?.swap_remove(0))
    }
}

/// Whether some YAML names an image. If it is broken, a line that begins so is enough, and the reader says what is wrong.
pub(super) fn fits(text: &str) -> bool {
    Keys::parse(text)
        .map_or_else(|_| text.lines().any(|line| line.starts_with("image")), |keys| keys.0.contains_key("image"))
}

/// The picture that a ROS map names, if it is one.
pub(super) fn picture_of(path: &Path, bytes: &[u8], files: &FileSource) -> Option<PathBuf> {
    Keys::parse(&files::decode(bytes)).and_then(|keys| keys.picture(path, files)).ok()
}

/// The note for a picture that is read by itself, though a YAML file of its name lies beside it.
pub(super) fn unused_beside(picture: &Path, files: &FileSource) -> Option<Note> {
    let yaml =
        ["yaml", "yml"].map(|extension| picture.with_extension(extension)).into_iter().find(|path| files.has(path))?;
    Some(
        format!("{} was not used; name it in place of the picture for its negate, mode and thresholds", yaml.display())
            .into(),
    )
}

/// The luma of Rec. 601, rounded as the image library of ROS rounds it: to 16 bits, and then down to 8.
fn grey(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(u32::from);
    let deep = (257 * (299 * red + 587 * green + 114 * blue) + 500) / 1000;
    (deep / 257) as u8
}

pub(super) fn read(bytes: &[u8], path: &Path, files: &mut FileSource, notes: &mut Vec<Note>) -> Result<Level> {
    let keys = Keys::parse(&files::decode(bytes))?;
    let image = keys.picture(path, files)?;
    let mode =
        keys.get("mode", Mode::Trinary, "trinary, scale or raw", |text| names::find("mode", text, &MODES).ok())?;
    let negate = keys.get("negate", false, "0 or 1", |text| {
        text.parse().ok().or(text.parse::<u8>().ok().map(|number| number != 0))
    })?;
    let threshold = |key, default| {
        keys.get(key, default, "a number from 0 to 1", |text| {
            text.parse().ok().filter(|share| (0.0..=1.0).contains(share))
        })
    };
    // ROS compares in single precision, which decides a shade that is just on a threshold.
    let free: f32 = threshold("free_thresh", 0.196)?;
    let occupied = threshold("occupied_thresh", 0.65)?;
    let penalty = |part: f32| Cell::ground((9.0 * part).ceil() as u8);

    let mut opens_unknown = false;
    let painted = picture::paint(&files.read(&image)?, |Rgba([red, green, blue, alpha])| {
        let shade = f32::from(grey([red, green, blue]));
        let occupancy = if negate { shade / 255.0 } else { 1.0 - shade / 255.0 };
        let cell = match mode {
            Mode::Raw if shade < 100.0 => penalty(shade / 100.0),
            // What is not known to be free is a wall.
            _ if alpha < 255 => Cell::WALL,
            Mode::Trinary | Mode::Scale if occupancy <= free => Cell::OPEN,
            Mode::Scale if occupancy < occupied => penalty((occupancy - free) / (occupied - free)),
            _ => Cell::WALL,
        };
        opens_unknown |= mode == Mode::Trinary && cell.is_open() && [red, green, blue] == [UNKNOWN; 3];
        cell
    });
    let mut draft = painted.map_err(|error| error.in_file(&image))?;
    if opens_unknown {
        notes.push(
            format!(
                "with free_thresh {free}, the grey of unseen cells is ground, as it is to ROS; 0.196 makes it wall"
            )
            .into(),
        );
    }
    if negate && mode == Mode::Raw {
        notes.push("negate changes nothing in the mode raw".to_owned().into());
    }
    draft.use_border_gaps(notes);
    Ok(draft.finish())
}
