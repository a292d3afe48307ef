//! Reading an experiment's TOML file. Every mistake is found here, with its line, before any run starts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use toml::Spanned;

use super::{Experiment, Test, Variant};
use crate::error::{Error, Result};
use crate::files::{self, Stored};
use crate::gp::{Changes, Entries, Settings, toml_error};
use crate::limits::{self, check};
use crate::program::NamedProgram;
use crate::solve::{Solver, SolverSettings};
use crate::study::Walker;
use crate::{names, seed};

const FORMAT: Stored = Stored { format: "hampton-experiment", version: 1 };

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    seeds: Option<Spanned<Value>>,
    maps: Option<Spanned<Vec<PathBuf>>>,
    test_maps: Option<Spanned<Vec<PathBuf>>>,
    test_cases: Option<Spanned<usize>>,
    success: Option<Spanned<f64>>,
    #[serde(default)]
    rivals: Vec<Spanned<String>>,
    #[serde(default)]
    settings: Entries,
    #[serde(default, alias = "variant")]
    variants: Vec<Spanned<Entries>>,
    #[serde(default)]
    grid: BTreeMap<Spanned<String>, Spanned<Vec<Spanned<Value>>>>,
}

/// A variant in the making: its name, its settings, and where it was written.
type Draft = (String, Changes, usize);

/// The file's text, and the folder that its paths start from.
struct Source<'a> {
    text: &'a str,
    folder: &'a Path,
}

impl Experiment {
    /// `out` is the experiment's folder: by default, `x.runs` beside `x.toml`.
    pub fn load(path: &Path, out: Option<&Path>) -> Result<Self> {
        let source = Source { text: &files::read_text(path)?, folder: path.parent().unwrap_or(Path::new("")) };
        let folder = out.map_or_else(|| path.with_extension("runs"), Path::to_owned);
        source.experiment(files::stem(path), folder).map_err(|error| error.in_file(path))
    }
}

impl Source<'_> {
    fn experiment(&self, name: String, folder: PathBuf) -> Result<Experiment> {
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
        let rivals =
            file.rivals.into_iter().filter_map(|name| self.read(Some(name), |name| self.rival(&name)).transpose());
        let rivals = rivals.collect::<Result<_>>()?;

        let mut shared = self.changes(&file.settings)?;
        shared.extend(self.read(file.maps, |maps| self.paths(&maps))?.map(|maps| ("maps".to_owned(), json!(maps))));
        let maps = self.read(file.test_maps, |maps| self.paths(&maps))?.unwrap_or_default();
        let test = Test { settings: Settings::default().changed(&shared)?, maps, cases };

        let mut drafts: Vec<Draft> =
            file.variants.into_iter().map(|variant| self.draft(variant)).collect::<Result<_>>()?;
        if drafts.is_empty() {
            drafts.push((if file.grid.is_empty() { "default" } else { "" }.to_owned(), Changes::new(), 0));
        }
        for (name, values) in file.grid {
            let runs = drafts.len() * values.get_ref().len() * seeds.len();
            check("the number of runs", runs, 1..=limits::RUNS)
                .map_err(|error| error.at_offset(self.text, values.span().start))?;
            drafts = self.crossed(&drafts, &name, values.into_inner())?;
        }
        check("the number of runs", drafts.len() * seeds.len(), 1..=limits::RUNS)?;
        check("the number of variants", drafts.len(), 1..=limits::VARIANTS)?;
        let mut variants = Vec::new();
        for (name, changes, offset) in drafts {
            variants.push(
                variant(name, &shared, changes, &test, &variants)
                    .map_err(|error| error.at_offset(self.text, offset))?,
            );
        }
        Ok(Experiment { name, variants, seeds, rivals, test, success, folder })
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

    fn changes(&self, entries: &Entries) -> Result<Changes> {
        let place = |name: &str| entries.get(name).map_or(0, |value| value.span().start);
        let mut changes = Settings::changes_of(entries.clone(), self.text)?;
        if changes.contains_key("seed") {
            return Err(Error::input("every variant runs on the same seeds")
                .with_help("list them as `seeds` at the top")
                .at_offset(self.text, place("seed")));
        }
        let Settings { maps, from, .. } = Settings::default().changed(&changes)?;
        if let Some(value) = changes.get_mut("maps") {
            *value = json!(self.paths(&maps).map_err(|error| error.at_offset(self.text, place("maps")))?);
        }
        if let Some(value) = changes.get_mut("from") {
            *value = from.iter().map(|path| json!(self.program(&path.to_string_lossy()))).collect();
        }
        Ok(changes)
    }

    fn draft(&self, variant: Spanned<Entries>) -> Result<Draft> {
        let (offset, mut entries) = (variant.span().start, variant.into_inner());
        let Some(Value::String(name)) = entries.remove("name").map(Spanned::into_inner) else {
            return Err(Error::input("this variant has no name")
                .with_help("add name = \"...\"")
                .at_offset(self.text, offset));
        };
        Ok((name, self.changes(&entries)?, offset))
    }

    /// Each draft with each value of one setting of the grid.
    fn crossed(&self, drafts: &[Draft], setting: &Spanned<String>, values: Vec<Spanned<Value>>) -> Result<Vec<Draft>> {
        let mut options = Vec::new();
        for value in values {
            let label = format!(
                "{setting}={}",
                value.get_ref().as_str().map_or_else(|| value.get_ref().to_string(), str::to_owned)
            );
            options.push((label, value.span().start, self.changes(&Entries::from([(setting.clone(), value)]))?));
        }
        let with = |(name, changes, _): &Draft, (label, offset, more): &(String, usize, Changes)| {
            (format!("{name} {label}").trim().to_owned(), overlaid(changes, more.clone()), *offset)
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

/// A limit of time or generations in `more` replaces both of `changes`.
fn overlaid(changes: &Changes, more: Changes) -> Changes {
    let is_limit = |name: &String| name == "time" || name == "generations";
    let has_limit = more.keys().any(is_limit);
    changes.clone().into_iter().filter(|(name, _)| !(has_limit && is_limit(name))).chain(more).collect()
}

fn variant(name: String, shared: &Changes, changes: Changes, test: &Test, earlier: &[Variant]) -> Result<Variant> {
    let settings = Settings::from_changes(&overlaid(shared, changes))?;
    if earlier.iter().any(|other| other.name == name) {
        return Err(
            Error::input(format!("a second variant is called `{}`", names::excerpt(&name))).with_help("rename one")
        );
    } else if !settings.maps.is_empty() && test.maps.is_empty() {
        return Err(Error::input("a variant trains on your own maps, and no maps are held out to test it on")
            .with_help("add test-maps = [\"...\"] at the top of the file"));
    }
    let plain: String =
        name.chars().take(40).map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect();
    // Names that differ only in letter case or punctuation must not share a folder.
    let hash = seed::mix(seed::fingerprint(name.bytes().map(u64::from)), seed::Purpose::Split, &[]) as u32;
    let slug =
        if plain == name && !plain.is_empty() { plain } else { format!("{}-{hash:08x}", plain.trim_matches('-')) };
    Ok(Variant { name, slug, settings })
}
