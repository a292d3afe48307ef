//! Putting several programs under one set of prices, so that their figures can be compared.

use std::path::Path;

use super::{NamedProgram, Words};
use crate::error::{Error, Note, Result};
use crate::map::{Kind, Terrain};

impl Words {
    /// Adds the programs' kinds to `terrain`, where the first price of each kind stands, and puts every program under
    /// it. Each program comes with the path that errors and notes give it.
    pub(crate) fn price_alike(
        &self,
        programs: &mut [(&Path, NamedProgram)],
        terrain: &mut Terrain,
    ) -> Result<Vec<Note>> {
        for (path, NamedProgram { program, .. }) in &*programs {
            let joined = self.joined(&program.words()).and_then(|_| terrain.joined(program.terrain()));
            let is_redefined = |&(name, route): &_| program.routes().get(name).is_some_and(|own| own != route);
            if let Some((name, _)) = self.routes.defined().find(is_redefined) {
                return Err(Error::input(format!(
                    "route {name} has two meanings: the program's, and that of the words"
                ))
                .with_help("take it out of the words; to change a route, edit the program")
                .in_file(path));
            }
            *terrain = joined.map_err(|error| error.in_file(path))?;
        }
        let mut notes: Vec<Note> = Vec::new();
        for (path, NamedProgram { program, .. }) in programs {
            for kind in program.terrain().kinds().filter(|kind| terrain.priced(kind.cell) != kind.cell) {
                let judged = Kind { cell: terrain.priced(kind.cell), ..kind.clone() };
                let note =
                    format!("{} has {}, and is taken here with {}", path.display(), kind.describe(), judged.describe());
                notes.extend((notes.iter().all(|other| other.text != note)).then(|| note.into()));
            }
            *program = program.clone().with_terrain(terrain);
        }
        Ok(notes)
    }
}
