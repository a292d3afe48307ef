//! The settings, programs and maps that a call is given.

use std::path::{Path, PathBuf};

use crate::error::{Error, Note, Result};
use crate::gp::{Changes, Setting, Settings};
use crate::map::{Level, Reader, Rules, Terrain};
use crate::program::{Dial, NamedProgram};
use crate::solve::Solver;
use crate::study::Comparison;

/// The settings of a walk, of reading maps, of drawing cases and of a game.
pub(super) const RULES: &[Setting] = &[Setting::MaxMoves, Setting::TurnCost, Setting::Movement];
pub(super) const DIALS: &[Setting] = Setting::DIALS;
pub(super) const READING: &[Setting] = Setting::READING;
pub(super) const DRAWING: &[Setting] = &[Setting::Seed, Setting::Families, Setting::Size];
pub(super) const GAME: &[Setting] =
    &[Setting::Task, Setting::TargetSpeed, Setting::Crowd, Setting::Keep, Setting::Wrap, Setting::MaxActions];

pub(super) enum MapSource {
    Level(Box<Level>),
    Path(PathBuf),
}

/// The settings of a JSON object.
pub(super) fn changes(json: &str) -> Result<Changes> {
    let values = serde_json::from_str(json).map_err(|cause| Error::input(format!("a setting is wrong: {cause}")))?;
    Changes::of_values(values)
}

/// As `changes`, for a call that reads only some groups of settings. Every call reads the words.
pub(super) fn changes_among(json: &str, read: &[&[Setting]]) -> Result<Changes> {
    let (given, read) = (changes(json)?, [read.concat(), vec![Setting::Words]].concat());
    if let Some(other) = given.named().find(|setting| !read.contains(setting)) {
        let names: std::collections::BTreeSet<_> =
            read.iter().map(|setting| setting.name().replace('-', "_")).collect();
        return Err(Error::input(format!("this call has no setting {}", other.name().replace('-', "_")))
            .with_help(format!("it takes {}", Vec::from_iter(names).join(", "))));
    }
    Ok(given)
}

/// What walks take place in. Give it the programs, and then ask for the maps.
#[derive(Clone)]
pub(super) struct World {
    pub settings: Settings,
    pub rules: Rules,
    pub notes: Vec<Note>,
    given: Changes,
    /// The prices of the words, and then of the first program that has one.
    terrain: Terrain,
}

impl World {
    pub fn new(json: &str, read: &[&[Setting]]) -> Result<Self> {
        let given = changes_among(json, read)?;
        let settings = given.resolve_world()?;
        let rules = Rules { movement: given.given.movement, ..settings.rules()? };
        Ok(Self { terrain: settings.words.terrain.clone(), settings, rules, notes: Vec::new(), given })
    }

    /// The programs under the prices that all are judged by. They settle the movement, if the settings do not.
    pub fn programs<'a>(&mut self, programs: impl IntoIterator<Item = &'a NamedProgram>) -> Result<Vec<NamedProgram>> {
        let turned = |named: &'a NamedProgram| Ok((Path::new(&named.name), named.clone().turned(self.dials())?));
        let mut programs: Vec<_> = programs.into_iter().map(turned).collect::<Result<_>>()?;
        self.notes.extend(self.settings.words.price_alike(&mut programs, &mut self.terrain)?);
        self.terrain = self.settings.task.terrain(&self.terrain)?;
        let names: Vec<_> = programs.iter().map(|(_, named)| (named.name.as_str(), &named.program)).collect();
        self.rules = self.rules.for_programs(&names)?;
        Ok(programs.into_iter().map(|(_, named)| named).collect())
    }

    /// The rules, before any program has settled their movement.
    pub fn given_rules(&self) -> Rules {
        Rules { movement: self.given.given.movement, ..self.rules }
    }

    /// The dials that the call gives.
    pub fn dials(&self) -> [Option<usize>; 3] {
        [self.given.given.view, self.given.given.lookahead, self.given.given.memory]
    }

    /// Notes the dials that were given, if nothing of the call has any.
    pub fn note_idle_dials(&mut self, programs: &[NamedProgram], solvers: &[Solver]) {
        let is_read = |dial| {
            programs.iter().any(|named| named.program.has_routes()) || solvers.iter().any(|it| it.has_dial(dial))
        };
        let idle = Dial::ALL.iter().zip(self.dials()).filter(|&(&dial, value)| value.is_some() && !is_read(dial));
        self.notes.extend(idle.map(|(dial, _)| format!("{dial} changes nothing: no program has a route").into()));
    }

    pub fn reader(&self) -> Result<Reader> {
        self.settings.reader_under(&self.terrain)
    }

    pub fn levels(&mut self, maps: &[MapSource]) -> Result<Vec<Level>> {
        let (mut reader, mut levels) = (self.reader()?, Vec::new());
        self.settings.maps.clear();
        // Paths are read together, so that each map takes whichever of the named layers it has.
        for run in maps.chunk_by(|one, next| matches!((one, next), (MapSource::Path(_), MapSource::Path(_)))) {
            let first_path = self.settings.maps.len();
            for map in run {
                match map {
                    MapSource::Level(level) => levels.push(level.priced(&self.terrain)),
                    MapSource::Path(path) => self.settings.maps.push(path.clone()),
                }
            }
            levels.extend(reader.read_all(&self.settings.maps[first_path..])?);
        }
        self.notes.extend(reader.finish().into_iter().chain(self.settings.unread(self.given.named())));
        Ok(levels)
    }

    /// The cases that `hampton compare` would walk. `count` is its `--cases`.
    pub fn cases(&mut self, maps: Option<&[MapSource]>, count: Option<usize>) -> Result<Comparison> {
        let (levels, seed) = (self.levels(maps.unwrap_or_default())?, self.settings.seed);
        if maps.is_none() {
            let count = count.unwrap_or(Comparison::usual_maps(self.settings.size));
            let cases = self.settings.generator()?.with_terrain(&self.terrain).cases(count, seed)?;
            return Ok(Comparison::new(cases, self.rules));
        }
        if count.is_some() && levels.iter().all(Level::gives_cases) {
            let text = "cases changes nothing: these maps give their own cases, and all of them are walked";
            self.notes.push(text.to_owned().into());
        }
        Comparison::of_levels(&levels, count.unwrap_or(Comparison::USUAL_PAIRS), seed, self.rules)
    }
}
