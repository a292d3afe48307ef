//! A program, as Python holds it.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;

use super::IllegalTree;
use super::job::{on_threads, wait_for};
use super::level::Level;
use super::walk::Walk;
use super::world::{self, DIALS, RULES, World};
use crate::error::{Error, Result};
use crate::files;
use crate::map::Position;
use crate::program::{self, NamedProgram, Node};
use crate::study::Walker;
use crate::target::{Request, Target};

#[pyclass(frozen, module = "hampton._native")]
pub(super) struct Program(pub NamedProgram);

impl From<program::Program> for Program {
    fn from(program: program::Program) -> Self {
        Self(NamedProgram::new("tree", program))
    }
}

fn words_of(settings: &str) -> Result<program::Words> {
    Ok(world::changes(settings)?.given.words.unwrap_or_default())
}

impl Program {
    pub fn joined(function: Node, left: &Self, right: &Self) -> PyResult<Self> {
        let tree = program::Program::join(function, &left.0.program, &right.0.program);
        if function.is_terminal() { Ok(tree?.into()) } else { Self::if_legal(tree) }
    }

    fn if_legal(tree: Result<program::Program>) -> PyResult<Self> {
        tree.map(Self::from).map_err(|error| IllegalTree::new_err(error.to_string()))
    }
}

#[pymethods]
impl Program {
    /// From a tree or JSON.
    #[staticmethod]
    fn parse(text: &str, settings: &str) -> Result<Self> {
        if let Ok(NamedProgram { name, .. }) = NamedProgram::shipped(text) {
            return Err(Error::input(format!("`{name}` is a program's name, and not its text"))
                .with_help(format!("use Program.load({name:?})")));
        }
        NamedProgram::parse(Path::new("tree"), text, &words_of(settings)?).map(Self)
    }

    #[staticmethod]
    fn is_action(text: &str) -> bool {
        text.trim().parse::<program::Action>().is_ok()
    }

    #[staticmethod]
    fn load(path: PathBuf, settings: &str) -> Result<Vec<Self>> {
        Ok(NamedProgram::load_all_with(&path, &words_of(settings)?)?.into_iter().map(Self).collect())
    }

    #[staticmethod]
    fn join(function: &str, left: &Self, right: &Self, settings: &str) -> PyResult<Self> {
        Self::joined(words_of(settings)?.node(function)?, left, right)
    }

    fn name(&self) -> &str {
        &self.0.name
    }

    fn named(&self, name: String) -> Self {
        Self(NamedProgram { name, ..self.0.clone() })
    }

    fn text(&self) -> String {
        self.0.program.to_string()
    }

    fn json(&self) -> String {
        self.0.to_json()
    }

    fn nodes(&self) -> Vec<&'static str> {
        self.0.program.nodes().iter().map(|node| node.name()).collect()
    }

    fn size(&self) -> usize {
        self.0.program.size()
    }

    fn depth(&self) -> usize {
        self.0.program.depth()
    }

    fn cut(&self, root: usize) -> Result<Self> {
        self.0.program.cut(root).map(Self::from)
    }

    fn graft(&self, root: usize, branch: &Self) -> PyResult<Self> {
        // A wrong index is a mistake, and not a child to pass over.
        self.0.program.node_at(root)?;
        Self::if_legal(self.0.program.graft(root, &branch.0.program))
    }

    fn simplified(&self, py: Python<'_>) -> PyResult<Self> {
        let NamedProgram { name, program, .. } = self.0.clone();
        wait_for(py, move |_| Ok(Self(NamedProgram::new(&name, program.simplified()))))
    }

    fn turned(&self, py: Python<'_>, settings: &str) -> PyResult<Self> {
        let mut world = World::new(settings, &[DIALS])?;
        let named = self.0.clone().turned(world.dials())?;
        world.note_idle_dials(std::slice::from_ref(&named), &[]);
        super::warn(py, world.notes).map(|()| Self(named))
    }

    /// The bytes of an export, which are also written to `path` if there is one.
    fn export(
        &self,
        py: Python<'_>,
        to: &str,
        path: Option<PathBuf>,
        others: Vec<Py<Self>>,
        options: (Option<bool>, Option<u32>, Option<String>),
    ) -> PyResult<Vec<u8>> {
        let (target, (guard, guard_patience, name)) = (to.parse::<Target>()?, options);
        let programs: Vec<_> =
            [self.0.clone()].into_iter().chain(others.into_iter().map(|it| it.get().0.clone())).collect();
        on_threads(py, 1, move |_| {
            let bytes = target.write(&programs, Request { guard, guard_patience, name })?;
            path.as_deref().map_or(Ok(()), crate::run::RunFolder::check_not_replaced)?;
            path.iter().try_for_each(|path| files::write(path, &bytes)).map(|()| bytes)
        })
    }

    fn walk(
        program: Py<Self>,
        py: Python<'_>,
        level: Py<Level>,
        ends: [Option<[i32; 2]>; 2],
        guarded: bool,
        settings: &str,
    ) -> PyResult<Walk> {
        let mut world = World::new(settings, &[RULES, DIALS])?;
        let named = world.programs([&program.get().0])?.remove(0);
        world.note_idle_dials(std::slice::from_ref(&named), &[]);
        let level = level.get().0.priced(named.program.terrain());
        let ([start, goal], rules) = (ends.map(|end| end.map(Position::from)), world.rules);
        super::warn(py, world.notes)?;
        let (case, note) = py.detach(|| level.announced_case([start, goal], rules, false))?;
        // The manual gives the corners as the default, so only another choice is worth a warning.
        let is_usual = |end: Option<Position>, at: Position, corner: Position| end == Some(at) || at == corner;
        let is_as_expected = is_usual(start.or(level.start), case.start, Position::default())
            && (level.goals.contains(&case.goal) || is_usual(goal, case.goal, case.map.size().last()));
        super::warn(py, note.filter(|_| !is_as_expected).into_iter().collect())?;
        on_threads(py, 1, move |_| {
            let walk = Walker::program(&named, guarded).walk(&case, rules)?;
            Ok(Walk { optimum: case.optimum(rules), name: named.name, case, walk })
        })
    }
}
