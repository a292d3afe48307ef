//! What a run reads beside its settings: maps, and programs to go on from.
//!
//! Files change, and maps in memory have none. So a run's folder holds a copy, which its settings name as `inputs`. The
//! copy says what it is a copy of, and stands in only for as long as the settings name the same. Once anything is read from
//! elsewhere, the settings no longer name the copy.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Note, Result};
use crate::files::{self, Stored};
use crate::gp::settings::{Setting, Settings};
use crate::limits;
use crate::map::{Level, StoredLevel};
use crate::program::{NamedProgram, Program, Words};

const FORMAT: Stored = Stored { format: "hampton-inputs", version: 1 };

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Inputs {
    /// The settings that named the maps, and said how to read them.
    read_by: BTreeMap<Setting, Value>,
    levels: Vec<StoredLevel>,
    /// Whether the run took those from a copy, and so has nothing to do with the files as they are.
    pub has_copied_maps: bool,
    /// The programs of each path.
    from: Vec<(PathBuf, Vec<Program>)>,
}

impl Inputs {
    /// The copy that the settings name. A settings file may have been copied without it, and then it has nothing.
    pub fn named_by(settings: &Settings, notes: &mut Vec<Note>) -> Result<Self> {
        let Some(path) = &settings.inputs else { return Ok(Self::default()) };
        if !path.exists() {
            notes.push(
                format!("there is no {}, so the maps and programs are read as they are now", path.display()).into(),
            );
            return Ok(Self::default());
        }
        let mut text = String::new();
        let unpacked = GzDecoder::new(&files::read(path)?[..]).take(16 * limits::FILE_BYTES).read_to_string(&mut text);
        unpacked.map_err(|cause| Error::input(format!("the file is damaged: {cause}")).in_file(path))?;
        FORMAT.parse(&text).map_err(|error| error.in_file(path))
    }

    /// Lets go of what one setting named, so that its files are read again.
    pub fn forget(&mut self, setting: Setting) {
        match setting {
            Setting::Maps => self.read_by.clear(),
            Setting::From => self.from.clear(),
            _ => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty() && self.from.is_empty()
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        let bytes = packer.write_all(FORMAT.to_json(self).as_bytes()).and_then(|()| packer.finish());
        files::write(path, bytes.map_err(|cause| Error::io("write", path, &cause))?)
    }

    pub fn levels(&self) -> Vec<Level> {
        self.levels.iter().map(|stored| stored.0.clone()).collect()
    }

    /// Comes to hold the maps that the settings name, after those that are `given` in memory.
    pub fn take_maps(&mut self, settings: &mut Settings, given: Vec<Level>, notes: &mut Vec<Note>) -> Result<()> {
        if given.is_empty() && self.was_read_by(settings) {
            self.has_copied_maps = true;
            return Ok(());
        }
        self.read_maps(settings, given, notes)
    }

    /// A copy that is older than a setting was read with that setting's default.
    fn was_read_by(&self, settings: &Settings) -> bool {
        let mut then = read_by(&Settings::default());
        then.extend(self.read_by.clone());
        !self.read_by.is_empty() && then == read_by(settings)
    }

    /// As `take_maps`, from the files as they are now.
    pub fn read_maps(&mut self, settings: &mut Settings, mut given: Vec<Level>, notes: &mut Vec<Note>) -> Result<()> {
        if given.is_empty() && settings.has_maps_in_memory() {
            return Err(Error::input("the run's maps were given in memory, and there is no copy of them")
                .with_help("give the same maps again, or use the settings.toml in the run's own folder"));
        }
        let files: Vec<PathBuf> = settings.map_files().cloned().collect();
        settings.maps =
            (!given.is_empty()).then(|| Settings::IN_MEMORY.into()).into_iter().chain(files.clone()).collect();
        let mut reader = settings.reader()?;
        given.extend(reader.read_all(&files)?);
        notes.extend(reader.finish());
        self.levels = given.into_iter().map(StoredLevel).collect();
        self.read_by = read_by(settings);
        self.has_copied_maps = false;
        settings.inputs = None;
        Ok(())
    }

    /// Comes to hold the programs that the settings name, and gives them as the run would keep them. Their definitions
    /// are added to the settings' words.
    pub fn take_programs(&mut self, settings: &mut Settings, notes: &mut Vec<Note>) -> Result<Vec<Program>> {
        let copied = std::mem::take(&mut self.from);
        for path in &settings.from {
            let programs: Vec<Program> = if let Some((_, programs)) = copied.iter().find(|(its, _)| its == path) {
                programs.clone()
            } else {
                settings.inputs = None;
                NamedProgram::load_all_with(path, &settings.words)?.into_iter().map(|named| named.program).collect()
            };
            for program in &programs {
                // A route of the words never changes, and a program's own should go on evolving.
                let words = Words { routes: <_>::default(), ..program.words() };
                settings.words = settings.words.joined(&words).map_err(|error| error.in_file(path))?;
            }
            self.from.push((path.clone(), programs));
        }
        let all = self.from.iter().flat_map(|(path, programs)| programs.iter().map(move |program| (path, program)));
        all.map(|(path, program)| fitted(path, program, settings, notes)).collect()
    }
}

fn read_by(settings: &Settings) -> BTreeMap<Setting, Value> {
    let reading = Setting::READING.iter().chain(&[Setting::Maps]).map(|&setting| (setting, settings.value(setting)));
    // The names and symbols of the terrain decide what a file's cells are.
    let kinds = settings.words.terrain.defined().iter().filter(|_| !settings.has_maps_in_memory());
    reading.chain([(Setting::Words, kinds.map(ToString::to_string).collect())]).collect()
}

/// The program as the run would keep it, if the run's operators could have made it.
fn fitted(path: &Path, program: &Program, settings: &Settings, notes: &mut Vec<Note>) -> Result<Program> {
    for kind in program.terrain().defined().iter().filter(|kind| settings.words.terrain.priced(kind.cell) != kind.cell)
    {
        notes.push(
            format!("{} has its own price for {}, and goes on under the run's", path.display(), kind.name).into(),
        );
    }
    // Read again, its senses are the run's own.
    let program = program.read_again(&settings.words, settings.movement).map_err(|error| error.in_file(path))?;
    let routes = settings.words.routes.over(program.routes());
    if program.routes().defined().any(|(name, own)| routes.get(name) != Some(own)) {
        notes.push(format!("{} has a route of its own, and goes on with that of the words", path.display()).into());
    }
    let program = program.with_routes(&routes).with_dials(settings.dials()).with_terrain(&settings.terrain()?);
    settings.task.check_words(&path.display().to_string(), &program)?;
    settings.rules()?.with_movement_of(&[(&path.display().to_string(), &program)])?;
    let program = if settings.simplify { program.simplified() } else { program };
    let (size, limit) = (program.size(), settings.max_nodes);
    let error = if let Some(word) = settings.all_senses().first_outside(&program) {
        Error::input(format!("the program uses {word}, which the senses `{}` lack", settings.senses))
            .with_help("add it to the senses")
            .suggesting("senses", settings.all_senses().widened_for(&program))
    } else if size > limit {
        Error::input(format!("the program has {size} nodes, and max-nodes is {limit}"))
            .with_help("raise the limit")
            .suggesting("max-nodes", size)
    } else {
        return Ok(program);
    };
    Err(error.in_file(path))
}
