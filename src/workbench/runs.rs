//! The runs in the working folder.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::Workbench;
use super::job::curve;
use super::programs::Editable;
use crate::error::Result;
use crate::files;
use crate::gp::{Archive, Elite, FrontMember, Settings};
use crate::program::{CHAMPION_FILE, CHECKPOINT_FILE, NamedProgram, Scores};
use crate::run::{INPUTS_FILE, RunFolder};
use crate::search::History;
use crate::task::{Game, Wording};

#[derive(Deserialize)]
pub(super) struct Run {
    name: PathBuf,
}

const FRONT_FILE: &str = "front.json";

impl Workbench {
    /// The folders of runs, in `runs` or beside it, newest name first. One that has no results yet is `unfinished`.
    pub(super) fn runs(&self) -> Value {
        let within = |parent: &'static str| {
            let entries = std::fs::read_dir(self.folder.join(parent)).into_iter().flatten().flatten();
            entries.map(move |entry| Path::new(parent).join(entry.file_name()).to_string_lossy().into_owned())
        };
        let has = |run: &str, file| self.inside(&Path::new(run).join(file)).is_ok_and(|path| path.is_file());
        let mut names: Vec<String> = within(RunFolder::PARENT).chain(within("")).collect();
        names.sort_by(|a, b| b.cmp(a));
        let (finished, mut unfinished): (Vec<_>, Vec<_>) = names.into_iter().partition(|run| has(run, FRONT_FILE));
        unfinished.retain(|run| has(run, CHECKPOINT_FILE));
        json!({ "runs": finished, "unfinished": unfinished })
    }

    pub(super) fn folder_of(&self, Run { name }: &Run) -> Result<PathBuf> {
        for file in [CHAMPION_FILE, FRONT_FILE, CHECKPOINT_FILE, INPUTS_FILE] {
            self.inside(&name.join(file))?;
        }
        self.inside(name)
    }

    /// What [`runs`](Self::runs) calls a run's folder.
    pub(super) fn name_of(&self, folder: &Path) -> String {
        folder.strip_prefix(&self.folder).unwrap_or(folder).to_string_lossy().into_owned()
    }

    pub(super) fn run(&self, run: &Run) -> Result<Value> {
        let folder = self.folder_of(run)?;
        let (settings, history) = RunFolder::read_progress(&folder)?;
        let (champion, front) = if folder.join(FRONT_FILE).is_file() {
            (Some(NamedProgram::load(folder.join(CHAMPION_FILE))?), RunFolder::read_front(&folder)?)
        } else {
            (None, Vec::new())
        };
        let archive = RunFolder::read_archive(&folder)?;
        let mut status = describe(&folder, champion.as_ref(), &front, archive.as_ref(), &settings, &history);
        status["name"] = self.name_of(&folder).into();
        // A run does not store whether it held maps out, so this claims no more than is sure.
        status["test_covers"] = if settings.maps.is_empty() {
            "cases of the kinds that it trained on; this says nothing of other kinds".into()
        } else {
            "cases on the run's own maps; this says nothing of other maps".into()
        };
        Ok(status)
    }
}

/// What a run's agents do, and the words for their figures. It has a game unless that is a lone walk.
pub(super) fn task_of(settings: &Settings) -> Value {
    let game = settings.game(0).ok().flatten();
    let Wording { succeeds, figure, .. } = game.map_or(Wording::USUAL, Game::wording);
    json!({ "succeeds": succeeds, "figure": figure, "game": game.map(|game| (game.task, game.terms)) })
}

/// A tree of the front, with its validation figures.
pub(super) fn member(named: &NamedProgram, validation: Scores) -> Value {
    json!({ "program": Editable::of(named), "nodes": named.program.size(), "validation": validation })
}

/// A run that is not going, in the fields of one that is. One that was killed has no champion.
pub(super) fn describe(
    out: &Path,
    champion: Option<&NamedProgram>,
    front: &[FrontMember],
    archive: Option<&Archive>,
    settings: &Settings,
    history: &History,
) -> Value {
    let describe = |tree: &FrontMember| {
        let mut described =
            member(&NamedProgram { name: files::stem(out), ..tree.named_after(champion?) }, tree.validation);
        described["test"] = json!(tree.test);
        Some(described)
    };
    let elite = |elite: &Elite| {
        let mut described = describe(&elite.tree)?;
        described["figures"] = json!(elite.test_figures);
        described["cell"] = json!(elite.cell);
        Some(described)
    };
    let gallery = |Archive { axes, resolution, members, .. }: &Archive| json!({ "axes": axes, "resolution": resolution, "members": members.iter().filter_map(elite).collect::<Vec<_>>() });
    let origin = champion.and_then(|champion| champion.origin.as_ref());
    let can_resume = origin.is_none_or(|origin| origin.generations < settings.generations.unwrap_or(history.steps()));
    json!({
        "out": out.to_string_lossy(), "command": origin.map(|origin| &origin.command), "can_resume": can_resume,
        "generations": history.steps(), "curve": curve(history.samples()),
        "champion": champion.map(|champion| champion.program.size()),
        "task": task_of(settings), "archive": archive.map(gallery),
        "front": front.iter().filter_map(describe).collect::<Vec<_>>(),
    })
}
