//! The runs in the working folder.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::Workbench;
use super::job::curve;
use super::programs::Editable;
use crate::error::Result;
use crate::files;
use crate::gp::{FrontMember, RunFolder};
use crate::program::{NamedProgram, Origin, Scores};
use crate::search::History;

#[derive(Deserialize)]
pub(super) struct Run {
    name: PathBuf,
}

impl Workbench {
    /// The folders of finished runs, in `runs` or beside it, newest name first.
    pub(super) fn runs(&self) -> Value {
        let within = |parent: &'static str| {
            let entries = std::fs::read_dir(self.folder.join(parent)).into_iter().flatten().flatten();
            entries.map(move |entry| Path::new(parent).join(entry.file_name()))
        };
        let is_finished = |run: &PathBuf| self.inside(&run.join("front.json")).is_ok_and(|front| front.is_file());
        let mut names: Vec<String> = within(RunFolder::PARENT)
            .chain(within(""))
            .filter(is_finished)
            .map(|run| run.to_string_lossy().into_owned())
            .collect();
        names.sort_by(|a, b| b.cmp(a));
        json!({ "runs": names })
    }

    pub(super) fn run(&self, Run { name }: &Run) -> Result<Value> {
        for file in ["best.json", "front.json", "checkpoint.json"] {
            self.inside(&name.join(file))?;
        }
        let folder = self.inside(name)?;
        let champion = NamedProgram::load(folder.join("best.json"))?;
        Ok(describe(&folder, &champion, &RunFolder::read_front(&folder)?, &RunFolder::read_history(&folder)?))
    }
}

/// A tree of the front, with its validation figures.
pub(super) fn member(named: &NamedProgram, validation: Scores) -> Value {
    json!({ "program": Editable::of(named), "nodes": named.program.size(), "validation": validation })
}

/// A run that has ended, in the fields of one that is live.
pub(super) fn describe(out: &Path, champion: &NamedProgram, front: &[FrontMember], history: &History) -> Value {
    let describe = |tree: &FrontMember| {
        let mut described =
            member(&NamedProgram { name: files::stem(out), ..tree.named_after(champion) }, tree.validation);
        described["test"] = json!(tree.test);
        described
    };
    json!({
        "out": out.to_string_lossy(), "command": champion.origin.as_ref().map(Origin::pinned_command),
        "generations": history.steps(), "curve": curve(history.samples()), "champion": champion.program.size(),
        "front": front.iter().map(describe).collect::<Vec<_>>(),
    })
}
