//! Files that the user opens in the page: a map with the files that it names, a program, or words.

use std::path::Path;

use base64::Engine;
use serde::Deserialize;
use serde_json::{Value, json};

use super::drawing::{Drawing, check_size};
use super::programs::Editable;
use super::vocabulary::words_with;
use super::world::World;
use crate::error::{Error, Note, Result};
use crate::files;
use crate::map::format::scenario;
use crate::map::{Format, Reader, Rules};
use crate::program::Words;

#[derive(Deserialize)]
pub(super) struct Open {
    files: Vec<Upload>,
    #[serde(flatten)]
    reading: Reading,
    #[serde(flatten)]
    world: World,
    /// The chosen tree, whose kinds of terrain a map may have too.
    program: Option<Editable>,
}

/// What the commands take as flags of the same names.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Reading {
    format: Option<Format>,
    legend: String,
    walls: Vec<String>,
    wall_tiles: String,
    ground: Vec<String>,
    ground_tiles: String,
    level: String,
    skip_unreadable: bool,
    case: Option<usize>,
}

#[derive(Deserialize)]
struct Upload {
    name: String,
    /// In Base64.
    content: String,
}

impl Upload {
    fn decode(self) -> Result<(String, Vec<u8>)> {
        let bytes = base64::prelude::BASE64_STANDARD
            .decode(self.content)
            .map_err(|cause| Error::input(format!("cannot read the upload: {cause}")))?;
        Ok((Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes))
    }
}

/// Of files that are opened together, the main one names the others, and has the lowest rank.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Scenario,
    Project,
    LevelOfProject,
    Other,
}

fn rank((name, bytes): &(String, Vec<u8>)) -> Rank {
    match Format::of_file(Path::new(name), bytes) {
        Ok(Some(Format::Scenario)) => Rank::Scenario,
        _ if files::extension(Path::new(name)) == "ldtkl" => Rank::LevelOfProject,
        Ok(Some(Format::Tiled | Format::Ldtk | Format::Ros)) => Rank::Project,
        _ => Rank::Other,
    }
}

pub(super) fn open(Open { files, reading, world, program }: Open) -> Result<Value> {
    let uploads: Vec<(String, Vec<u8>)> = files.into_iter().map(Upload::decode).collect::<Result<_>>()?;
    let main = uploads.iter().min_by_key(|upload| rank(upload)).ok_or_else(|| Error::input("no file was given"))?;
    let name = main.0.clone();
    let text = files::decode(&main.1);
    let (path, rank) = (Path::new(&name), rank(main));
    let has_comments = rank == Rank::Other && !text.contains('\0');
    match files::extension(path).as_str() {
        // A tree or words open with their mistakes, which their editor then shows.
        "json" | "tree" if rank == Rank::Other => {
            Ok(json!({ "program": Editable::of_file(path, &text)?, "notes": [] }))
        }
        "words" => Ok(json!({ "words": { "name": files::stem(path), "text": text }, "notes": [] })),
        _ => world.despite_mistakes(|words| {
            let cases = (rank == Rank::Scenario).then(|| scenario::count_rows(&text));
            let comments = if has_comments { text.as_str() } else { "" };
            open_map(path, uploads, &reading, &words_with(words, program.as_ref()), cases, comments)
        }),
    }
}

/// `cases` is the number of a scenario's rows.
fn open_map(
    path: &Path,
    uploads: Vec<(String, Vec<u8>)>,
    Reading { format, legend, walls, wall_tiles, ground, ground_tiles, level, skip_unreadable, case }: &Reading,
    words: &Words,
    cases: Option<usize>,
    comments: &str,
) -> Result<Value> {
    let reader = Reader::with_options(*format, legend, [walls, ground], &words.terrain)?;
    let reader = reader.with_wall_tiles(wall_tiles)?.with_ground_tiles(ground_tiles)?;
    let given: Vec<String> = uploads.iter().map(|(name, _)| name.clone()).collect();
    let mut reader =
        reader.with_level(level).skipping_unreadable(*skip_unreadable).keeping_bad_ends().with_uploads(uploads);
    let mut level = match case {
        Some(_) if cases.is_none() => {
            return Err(Error::input("only a .scen file has cases to choose from").in_file(path));
        }
        Some(number) => reader.read_row(path, *number)?,
        None => reader.read(path)?,
    };
    check_size(level.map.size())?;
    let mut notes = reader.finish();
    let is_unused = |name: &&String| reader.used_files().iter().all(|used| !used.ends_with(name));
    notes.extend(
        given.iter().filter(is_unused).map(|name| format!("{name} was not used; open one map at a time").into()),
    );
    let bad_ends = std::mem::take(&mut level.bad_ends);
    notes.extend(bad_ends.iter().map(|(_, error)| Note::from(error.clone().in_file(path).headline())));
    if !bad_ends.is_empty() {
        level.listed.clear();
    }
    let (chosen, announcement) = level.announced_case([None; 2], Rules::default(), true)?;
    notes.extend(announcement);
    notes.extend(cases.filter(|&cases| cases > 1).map(|cases| {
        let which = case.map_or("the first that has open ends".to_owned(), |number| format!("case {number}"));
        Note::from(format!("{}: it has {cases} cases, and this is {which}", path.display()))
    }));
    Ok(json!({
        "drawing": Drawing::of(&chosen)?.with_comments_of(comments), "notes": notes.iter().map(|note| &note.text).collect::<Vec<_>>(),
        "suggestions": notes.iter().filter_map(|note| note.suggestion.as_ref()).collect::<Vec<_>>(),
    }))
}
