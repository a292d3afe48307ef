//! Programs as the page holds them: the shipped ones, their outlines, and their exports.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::download;
use crate::error::{Error, Result};
use crate::export::SourceOptions;
use crate::map::Family;
use crate::program::{NamedProgram, Node, Program, Words, levels};
use crate::solve::Solver;
use crate::target::Target;

/// A program as text that the user can edit.
#[derive(Serialize, Deserialize)]
pub(super) struct Editable {
    name: String,
    text: String,
    /// The JSON of an evolved program. Its origin holds for as long as the text is the same tree.
    #[serde(default)]
    stored: Option<String>,
}

impl Editable {
    pub fn of(named: &NamedProgram) -> Self {
        Self {
            name: named.name.clone(),
            text: format!("{:#}\n", named.program),
            stored: named.origin.as_ref().map(|_| named.to_json()),
        }
    }

    pub fn program(&self) -> Result<NamedProgram> {
        let program: Program = self.text.parse()?;
        if !program.movement().is_four() || program.nodes().iter().any(|node| node.is_diagonal_move()) {
            return Err(Error::input("the workbench moves four ways only")
                .with_help("draw this program's walk with: hampton run PROGRAM MAP --picture walk.gif"));
        }
        let stored =
            self.stored.as_ref().and_then(|json| NamedProgram::parse(Path::new(".json"), json, &Words::default()).ok());
        let origin = stored.filter(|stored| stored.program == program).and_then(|stored| stored.origin);
        Ok(NamedProgram { name: self.name.clone(), origin, program })
    }
}

/// What the page's menus offer.
pub(super) fn catalogue() -> Result<Value> {
    let shipped = |name| {
        let plain = Editable::of(&NamedProgram::shipped(name)?);
        Ok(Editable { text: NamedProgram::shipped_tree(name).map_or(plain.text, str::to_owned), ..plain })
    };
    let programs: Vec<Editable> = NamedProgram::shipped_names().map(shipped).collect::<Result<_>>()?;
    let (solvers, exports) = (Solver::classical().collect::<Vec<_>>(), Target::ALL.map(|target| target.1));
    Ok(json!({
        "programs": programs, "families": Family::ALL, "standard_families": Family::STANDARD,
        "default_families": crate::gp::Settings::default().families,
        "solvers": solvers, "exports": exports, "upload_bytes": super::BODY_BYTES / 4 * 3,
    }))
}

/// Each node in prefix order, with its level and the word on the branch that leads to it.
pub(super) fn outline(program: &Program) -> Vec<Value> {
    let (nodes, right) = (program.nodes(), program.right_children());
    let mut branches = vec![""; nodes.len()];
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| !node.is_terminal()) {
        [branches[index + 1], branches[right[index]]] = node.branch_labels();
    }
    let describe = |((node, level), branch): ((&Node, usize), &str)| {
        let kind = match node {
            Node::Ask(_) | Node::Sense(_) => "question",
            Node::Both => "both",
            Node::Act(_) => "action",
        };
        json!({ "name": node, "kind": kind, "level": level, "branch": branch })
    };
    nodes.iter().zip(levels(nodes)).zip(branches).map(describe).collect()
}

#[derive(Deserialize)]
pub(super) struct Export {
    program: Editable,
    to: String,
    guard: bool,
}

pub(super) fn export(Export { program, to, guard }: &Export) -> Result<Value> {
    let (named, target) = (program.program()?, to.parse::<Target>()?);
    let is_source = matches!(target, Target::Source(_));
    let extension = Target::ALL.iter().find(|known| known.0 == target).map_or("", |known| known.2);
    let name = if target == Target::Source(crate::Language::CSharp) {
        "Agent"
    } else if is_source {
        "agent"
    } else {
        &named.name
    };
    let options = SourceOptions { guarded: *guard && is_source, ..SourceOptions::default() };
    Ok(download(&format!("{name}.{extension}"), &target.write(&named, &options)?, &[]))
}
