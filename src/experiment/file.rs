//! Reading an experiment's TOML file. Every mistake is found here, with its line, before any run starts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use toml::Spanned;

use super::identity::has_editions;
use super::test::Test;
use super::variant::{Draft, Variant, test_settings, variant};
use crate::error::{Error, Note, Place, Result};
use crate::files::{self, Stored};
use crate::gp::{Changes, Entries, Parts, Setting, toml_error, unquoted};
use crate::limits::{self, check};
use crate::map::{Movement, Rules};
use crate::names;
use crate::program::{NamedProgram, Words};
use crate::solve::{Solver, SolverSettings};
use crate::study::Walker;
use crate::task::{BuiltInTask, Terms};

const FORMAT: Stored = Stored { format: "hampton-experiment", version: 1 };
const LINK: Stored = Stored { format: "hampton-experiment-link", version: 1 };
const LINK_FILE: &str = "experiment.json";

/// Many seeds of several variants, from a TOML file that `docs/experiments.md` describes.
///
/// ```no_run
/// use hampton::{Control, Experiment, Parts};
///
/// let experiment = Experiment::load("experiments/memory.toml", None, Parts::default())?;
/// experiment.run(&mut Control::default())?;
/// for variant in experiment.results()?.variants {
///     println!("{}: {:.3}", variant.name, variant.efficiency);
/// }
/// # Ok::<(), hampton::Error>(())
/// ```
pub struct Experiment {
    pub(crate) variants: Vec<Variant>,
    pub(crate) name: String,
    pub(crate) seeds: Vec<u64>,
    pub(super) rivals: Vec<Walker>,
    pub(crate) test: Test,
    /// A run succeeds if its champion arrives on at least this share of the test cases.
    pub(crate) success: f64,
    pub(crate) folder: PathBuf,
    pub(super) parts: Parts,
    /// Its own file, and then those of the programs that it names.
    pub(super) files: Vec<PathBuf>,
    /// On settings that all variants share and none reads.
    pub(super) notes: Vec<Note>,
}

/// Where the file of a folder of runs is, if it is not the one beside it.
#[derive(Serialize, Deserialize)]
struct Link {
    file: PathBuf,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    seeds: Option<Spanned<Value>>,
    maps: Option<Spanned<Vec<PathBuf>>>,
    test_maps: Option<Spanned<Vec<PathBuf>>>,
    test_cases: Option<Spanned<usize>>,
    test_seed: Option<u64>,
    test_turn_cost: Option<Spanned<u32>>,
    test_max_moves: Option<Spanned<Value>>,
    test_movement: Option<Movement>,
    test_task: Option<BuiltInTask>,
    test_target_speed: Option<Spanned<f64>>,
    test_crowd: Option<Spanned<usize>>,
    test_keep: Option<u32>,
    test_wrap: Option<bool>,
    test_max_actions: Option<u64>,
    test_words: Option<Spanned<PathBuf>>,
    success: Option<Spanned<f64>>,
    #[serde(default)]
    rivals: Vec<Spanned<String>>,
    #[serde(default)]
    settings: Entries,
    #[serde(default, alias = "variant")]
    variants: Vec<Spanned<Entries>>,
    #[serde(default)]
    grid: Grid,
}

type Grid = BTreeMap<Spanned<String>, Spanned<Vec<Spanned<Value>>>>;

/// The file, its text, and the folder that its paths start from.
struct Source<'a> {
    path: &'a Path,
    text: &'a str,
    folder: &'a Path,
    /// Whether it has runs of an earlier release, and so goes on meaning what it meant then.
    is_old: bool,
}

impl Experiment {
    /// The file of the experiment whose runs a folder holds.
    pub(crate) fn file_of(folder: &Path) -> Result<PathBuf> {
        let link = folder.join(LINK_FILE);
        let file = if link.exists() { LINK.load::<Link>(&link)?.file } else { beside(folder) };
        if file.is_file() {
            return Ok(file);
        }
        Err(Error::input(format!("this is a folder, and there is no experiment {} for it", file.display()))
            .with_help("name the experiment's TOML file, and give the folder as its out")
            .in_file(folder))
    }

    pub(super) fn link_to_file(&self) -> Result<()> {
        let file = self.files[0].canonicalize().ok().filter(|file| file.to_str().is_some());
        let elsewhere = file.filter(|file| !files::is_same(file, &beside(&self.folder)));
        elsewhere.map_or(Ok(()), |file| files::write(&self.folder.join(LINK_FILE), LINK.to_json(&Link { file })))
    }

    /// Reads its file. `out` is its folder: by default, `x.runs` beside `x.toml`. Every variant has the parts, and
    /// the words and the senses of any task among them.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or has a mistake.
    pub fn load(path: impl AsRef<Path>, out: Option<&Path>, parts: Parts) -> Result<Self> {
        let path = path.as_ref();
        let runs = out.map_or_else(|| path.with_extension("runs"), Path::to_owned);
        let folder = path.parent().unwrap_or(Path::new(""));
        let source = Source { path, text: &files::read_text(path)?, folder, is_old: has_editions(&runs) };
        source.experiment(files::stem(path), runs, parts).map_err(|error| error.in_file(path))
    }
}

/// `x.toml`, for the folder `x.runs`.
fn beside(folder: &Path) -> PathBuf {
    let named = if folder.file_name().is_some() { Ok(folder.components().collect()) } else { folder.canonicalize() };
    named.unwrap_or_default().with_extension("toml")
}

impl Source<'_> {
    fn experiment(&self, name: String, folder: PathBuf, parts: Parts) -> Result<Experiment> {
        let top: toml::Table = toml::from_str(self.text).map_err(|cause| toml_error(&cause, self.text))?;
        FORMAT.check_version(
            top.get("version")
                .and_then(toml::Value::as_integer)
                .map_or(1, |number| number.try_into().unwrap_or(u32::MAX)),
        )?;
        let file: File = toml::from_str(self.text).map_err(|cause| toml_error(&cause, self.text))?;

        let seeds = self.read(file.seeds, seeds)?.unwrap_or_else(|| (1..=10).collect());
        let success =
            self.read(file.success, |share| check("success", share, 0.0..=1.0).map(|()| share))?.unwrap_or(0.99);
        let cases =
            self.read(file.test_cases, |cases| check("test-cases", cases, 1..=limits::CASES).map(|()| cases))?;
        let programs = file.rivals.iter().map(|name| self.program(name.get_ref()));
        let mut files: Vec<PathBuf> =
            [self.path.into()].into_iter().chain(programs.filter_map(|path| NamedProgram::file_of(&path))).collect();
        let rivals =
            file.rivals.into_iter().filter_map(|name| self.read(Some(name), |name| self.rival(&name)).transpose());
        let rivals: Vec<Walker> = rivals.collect::<Result<_>>()?;

        let mut shared = self.changes(file.settings)?.with_task_of(&parts)?;
        shared.given.parts = Some(parts.names()).filter(|names| !names.is_empty());
        if parts.task()?.is_some() && !rivals.is_empty() {
            return Err(
                Error::input("a task of your own has no rivals").with_help("add a variant with recipe = \"random\"")
            );
        }
        let is_old = self.is_old;
        if is_old {
            shared.legacy.imply_edition(shared.given.senses.as_ref());
            shared.legacy.inherits_nothing = true;
        }
        shared.given.maps = self.read(file.maps, |maps| self.paths(&maps))?.or(shared.given.maps);
        let maps = self.read(file.test_maps, |maps| self.paths(&maps))?.unwrap_or_default();
        let drafts = self.drafts(file.variants, file.grid, seeds.len())?;
        let mut variants = Vec::new();
        for draft in &drafts {
            let place = Place::of(self.path, self.text, draft.offset);
            variants
                .push(variant(draft, &shared, !maps.is_empty(), &variants).map_err(|error| error.at_place(&place))?);
        }
        files.extend(
            variants.iter().flat_map(|variant| &variant.settings.from).filter_map(|path| NamedProgram::file_of(path)),
        );

        let mut chosen = Changes::default();
        chosen.given.turn_cost = self.read(file.test_turn_cost, |cost| Rules::new(None, cost).map(|_| cost))?;
        chosen.given.max_moves = self.read(file.test_max_moves, |moves| max_moves(&moves))?;
        chosen.given.movement = file.test_movement;
        chosen.given.task = file.test_task;
        chosen.given.target_speed = self.read(file.test_target_speed, |speed| {
            Terms { target_speed: speed, ..Terms::USUAL }.checked().map(|_| speed)
        })?;
        chosen.given.crowd =
            self.read(file.test_crowd, |crowd| Terms { crowd, ..Terms::USUAL }.checked().map(|_| crowd))?;
        chosen.given.keep = file.test_keep.map(Some);
        chosen.given.wrap = file.test_wrap;
        chosen.given.max_actions = file.test_max_actions.map(Some);
        chosen.given.words = self.read(file.test_words, |path| Words::load(self.folder.join(path)))?;
        let settings = test_settings(chosen, &shared, &drafts, &mut variants)?;
        // To an earlier release, the number at the top was of pairs on each test map.
        let pairs = cases.filter(|_| is_old && !maps.is_empty());
        let in_all = cases.or(shared.given.test_cases.filter(|_| !is_old));
        let test = Test { settings, maps, cases: in_all, pairs, seed: file.test_seed.unwrap_or(1) };
        test.check(&variants, &rivals)?;

        let is_unread = |&setting: &Setting| {
            let is_for_the_test = setting.is_about_cases();
            !is_for_the_test && variants.iter().all(|variant| variant.settings.why_unread(setting).is_some())
        };
        let mut notes: Vec<Note> = variants[0].settings.unread(shared.named().filter(is_unread)).collect();
        if is_old {
            let note = "an earlier release began this experiment, so new variants and runs have its defaults too";
            notes.push(note.to_owned().into());
        }
        notes.extend(shared.legacy.note(variants[0].settings.recipe));
        if let Some(cases) = cases.filter(|&cases| shared.given.test_cases.is_some_and(|other| other != cases)) {
            notes.push(format!("test-cases is given twice, and the report has the {cases} at the top").into());
        }
        Ok(Experiment { variants, name, seeds, rivals, test, success, folder, parts, files, notes })
    }

    /// The variants, each with every combination of the grid.
    fn drafts(&self, variants: Vec<Spanned<Entries>>, grid: Grid, seeds: usize) -> Result<Vec<Draft>> {
        let mut drafts: Vec<Draft> = variants.into_iter().map(|variant| self.draft(variant)).collect::<Result<_>>()?;
        if drafts.is_empty() {
            let name = if grid.is_empty() { "default" } else { "" }.to_owned();
            drafts.push(Draft { name, changes: Changes::default(), factors: Vec::new(), offset: 0 });
        } else if let [only] = &mut drafts[..] {
            only.factors.clear();
        }
        for (name, values) in grid {
            check("the number of runs", drafts.len() * values.get_ref().len() * seeds, 1..=limits::RUNS)
                .map_err(|error| error.at_offset(self.text, values.span().start))?;
            drafts = self.crossed(&drafts, &name, values.into_inner())?;
        }
        check("the number of runs", drafts.len() * seeds, 1..=limits::RUNS)?;
        check("the number of variants", drafts.len(), 1..=limits::VARIANTS).map(|()| drafts)
    }

    /// Interprets a value that may be absent, and gives an error its place.
    fn read<T, U>(&self, value: Option<Spanned<T>>, interpret: impl FnOnce(T) -> Result<U>) -> Result<Option<U>> {
        let Some(value) = value else { return Ok(None) };
        let offset = value.span().start;
        interpret(value.into_inner())
            .map(Some)
            .map_err(|error| if error.file().is_some() { error } else { error.at_offset(self.text, offset) })
    }

    fn paths(&self, paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let find = |path: &PathBuf| {
            let missing = Error::input(format!("there is no {}", path.display()))
                .with_help("give its path from this file's folder");
            Some(self.folder.join(path)).filter(|path| path.exists()).ok_or(missing)
        };
        paths.iter().map(find).collect()
    }

    /// A file beside the experiment, or else the name of a shipped program.
    fn program(&self, name: &str) -> PathBuf {
        Some(self.folder.join(name))
            .filter(|path| path.exists() || name.contains(['.', '/']))
            .unwrap_or_else(|| name.into())
    }

    fn rival(&self, name: &str) -> Result<Walker> {
        match name.parse::<Solver>() {
            Ok(solver) => Ok(Walker::solver(solver, &SolverSettings::default())),
            Err(_) if self.folder.join(name).exists() || NamedProgram::shipped(name).is_ok() => Ok(Walker::program(
                &NamedProgram { name: name.to_owned(), ..NamedProgram::load(self.program(name))? },
                false,
            )),
            Err(_) => {
                let solvers = Solver::ALL.iter().map(|solver| solver.name());
                Err(names::unknown("solver or program", name, solvers.chain(NamedProgram::shipped_names())))
            }
        }
    }

    fn changes(&self, entries: Entries) -> Result<Changes> {
        let mut changes = Changes::of_table(entries, self.path, self.text, self.folder)?;
        if changes.given.seed.is_some() {
            let error =
                Error::input("every variant runs on the same seeds").with_help("list them as `seeds` at the top");
            return Err(changes.placed(Setting::Seed, error));
        }
        let maps = changes.given.maps.as_ref().map(|maps| self.paths(maps)).transpose();
        changes.given.maps = maps.map_err(|error| changes.placed(Setting::Maps, error))?;
        for path in changes.given.from.iter_mut().flatten() {
            *path = self.program(&path.to_string_lossy());
        }
        Ok(changes)
    }

    fn draft(&self, variant: Spanned<Entries>) -> Result<Draft> {
        let (offset, mut entries) = (variant.span().start, variant.into_inner());
        let name = entries.remove("name").and_then(|name| Some(name.get_ref().as_str()?.to_owned()));
        // One that an earlier release let through has runs in a folder that is named after it.
        let Some(name) = name.filter(|name| !name.trim().is_empty() || self.is_old) else {
            return Err(Error::input("this variant has no name")
                .with_help("add name = \"...\"")
                .at_offset(self.text, offset));
        };
        Ok(Draft { factors: vec![("variant".to_owned(), name.clone())], name, changes: self.changes(entries)?, offset })
    }

    /// Each draft with each value of one setting of the grid.
    fn crossed(&self, drafts: &[Draft], setting: &Spanned<String>, values: Vec<Spanned<Value>>) -> Result<Vec<Draft>> {
        let mut options = Vec::new();
        for value in values {
            let level = unquoted(value.get_ref());
            let (offset, changes) = (value.span().start, self.changes(Entries::from([(setting.clone(), value)]))?);
            options.push(Draft {
                name: format!("{setting}={level}"),
                changes,
                factors: vec![(setting.to_string(), level)],
                offset,
            });
        }
        let with = |draft: &Draft, option: &Draft| Draft {
            name: format!("{} {}", draft.name, option.name).trim().to_owned(),
            changes: option.changes.clone().over(draft.changes.clone()),
            factors: [&draft.factors[..], &option.factors].concat(),
            offset: option.offset,
        };
        Ok(drafts.iter().flat_map(|draft| options.iter().map(move |option| with(draft, option))).collect())
    }
}

fn seeds(value: Value) -> Result<Vec<u64>> {
    if let Some(count) = value.as_u64() {
        return check("seeds", count, 1..=limits::RUNS as u64).map(|()| (1..=count).collect());
    }
    let wrong =
        || Error::input("these are not different whole numbers").with_help("write seeds = 30, or seeds = [1, 2, 3]");
    let seeds: Vec<u64> = serde_json::from_value(value).map_err(|_| wrong())?;
    let distinct = seeds.iter().collect::<std::collections::BTreeSet<_>>().len();
    if distinct == seeds.len().max(1) { Ok(seeds) } else { Err(wrong()) }
}

fn max_moves(value: &Value) -> Result<Option<u64>> {
    match value.as_u64() {
        Some(moves) => Rules::new(Some(moves), 0).map(|_| Some(moves)),
        None if value == "default" => Ok(None),
        None => Err(Error::input("this is not a number of moves").with_help("write a whole number, or \"default\"")),
    }
}
