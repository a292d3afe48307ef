//! LDtk's projects, and the levels that it saves in files of their own.
//!
//! A layer's name, such as `Collision` or `Solids`, makes walls of all that is in it. In an `IntGrid`, that spares values
//! such as `water`, `ladder` and `door`, and it ends once any value is marked or named as wall. Beside an `IntGrid`,
//! another layer called `Walls` is taken as a picture.
//!
//! What one level marks holds for the project, so a level that happens to have no wall is open, with a note. A note
//! also lists the values that were taken as ground or as wall without a mark. Where layers have different grids, the
//! map uses the finest grid among the layers that add cells to it.
//!
//! An entity covers only its own area, and not the points in its fields.

mod level;
mod lexicon;
mod project;

use serde::de::DeserializeOwned;

use self::level::LdtkLevel;
use self::lexicon::Lexicon;
use self::project::{LevelData, Project};
use super::editors::{Job, Offered, Parsed, broken_json, is_same};
use crate::error::{Error, Result};
use crate::{files, limits, names};

/// Each level, or the one that was asked for. A level that cannot be read does not stop the others.
pub(super) fn read(bytes: &[u8], job: &mut Job<'_>) -> Result<Parsed> {
    let Project { defs, mut levels, worlds } = project_of(bytes, job)?;
    let has_several_worlds = worlds.len() > 1;
    for world in worlds {
        // Two worlds may each have a level of one name.
        let prefix = if has_several_worlds { format!("{}/", world.identifier) } else { String::new() };
        levels.extend(
            world.levels.into_iter().map(|level| LevelData { identifier: prefix.clone() + &level.identifier, ..level }),
        );
    }
    if levels.is_empty() {
        return Err(Error::input("the project has no level"));
    }
    let pictures = defs.tilesets.iter().filter_map(|tileset| tileset.rel_path.as_ref());
    let named_files = pictures.chain(levels.iter().filter_map(|level| level.external_rel_path.as_ref()));
    job.files.used.extend(named_files.map(|name| files::named_in(job.path, name)));

    let names = levels.iter().flat_map(|level| names_of(level).map(str::to_owned)).collect();
    job.offer(&Offered { levels: names, ..Offered::default() })?;
    let count = levels.len();
    if let Some(wanted) = &job.choices.level {
        levels.retain(|level| names_of(level).any(|name| is_same(name, wanted)));
    }

    // What any level marks holds for them all, so each is looked through before the first is painted.
    let names: Vec<String> = levels.iter().map(|level| names::excerpt(&level.identifier)).collect();
    let levels: Vec<Result<LevelData>> = levels.into_iter().map(|level| with_layers(level, job)).collect();
    let mut lexicon = Lexicon::new(&defs, job);
    let levels =
        levels.iter().map(|data| LdtkLevel::new(data.as_ref().map_err(Error::clone)?, &mut lexicon, job.budget));
    let levels: Vec<Result<LdtkLevel<'_>>> = levels.collect();
    lexicon.add_defined_entities(levels.len() < count || files::extension(job.path) == "ldtkl")?;
    let choices = job.choices_in(&lexicon.vocabulary)?;

    let mut cells = 0;
    let mut parsed = Parsed::default();
    for (index, (level, name)) in levels.into_iter().zip(names).enumerate() {
        let level = level.and_then(|level| level.read(&lexicon.vocabulary, &choices, job));
        parsed.notes.extend(job.notes.drain(..).map(|note| (index, note.about(&name))));
        cells += level.as_ref().map_or(0, |level| level.map.size().cells());
        limits::check("the cells of all the levels", cells, 0..=limits::TOTAL_CELLS)?;
        job.budget.spend(1)?;
        parsed.levels.push(level.map_err(|error| error.about(&name)));
    }
    Ok(parsed)
}

/// Its whole name, and that without its world's.
fn names_of(level: &LevelData) -> impl Iterator<Item = &str> {
    [level.identifier.as_str(), level.identifier.rsplit('/').next().unwrap_or_default()].into_iter()
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_str(&files::decode(bytes)).map_err(|cause| broken_json(&cause, "LDtk"))
}

/// A level's own file stands for a project of that one level. The names of its values are in the project's file, which
/// is named after the level's folder.
fn project_of(bytes: &[u8], job: &mut Job<'_>) -> Result<Project> {
    if files::extension(job.path) != "ldtkl" {
        return parse(bytes);
    }
    let mut path = std::path::absolute(job.path).unwrap_or_default();
    path.pop();
    path.as_mut_os_string().push(".ldtk");
    let project = if job.files.has(&path) {
        parse(&job.files.read(&path)?).map_err(|error| error.in_file(&path))?
    } else {
        Project::default()
    };
    Ok(Project { defs: project.defs, levels: vec![parse(bytes)?], worlds: Vec::new() })
}

/// The level with its layers, which may be in a file of their own.
fn with_layers(level: LevelData, job: &mut Job<'_>) -> Result<LevelData> {
    let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) else { return Ok(level) };
    let path = files::named_in(job.path, name);
    if !job.files.has(&path) {
        return Err(Error::input(format!("cannot find its file `{}`", names::excerpt(name)))
            .with_help("keep the folder of levels beside the project"));
    }
    let bytes = job.files.read(&path)?;
    job.budget.spend(bytes.len())?;
    Ok(LevelData { identifier: level.identifier, ..parse(&bytes).map_err(|error: Error| error.in_file(&path))? })
}
