//! Python functions as the parts of an evolution. The package has wrapped each, to check what it returns.

use std::sync::Arc;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::job::PresentCaller;
use super::level::Level;
use super::program::Program;
use super::walks::Walks;
use super::world;
use crate::error::Result;
use crate::gp::{
    self, CaseSource, Draw, FitnessFunction, Member, Operator, OperatorWeights, Parts, Selection, Setting, Variation,
};
use crate::map::{Case, Rules};
use crate::program::{self, Node};
use crate::seed::Stream;
use crate::study::Comparison;

/// Each function, with its name.
#[derive(FromPyObject)]
pub(super) struct Functions {
    fitness: Option<(String, Py<PyAny>)>,
    selection: Option<(String, Py<PyAny>)>,
    operators: Vec<(String, f64, Py<PyAny>)>,
    source: Option<(String, Py<PyAny>)>,
}

impl Functions {
    pub fn added_to(self, parts: Parts, caller: &PresentCaller, rules: Rules, threads: usize) -> Parts {
        let part = |function| Part { function: Arc::new(function), caller: caller.clone(), rules, threads };
        let Self { fitness, selection, operators, source } = self;
        let parts = fitness.into_iter().fold(parts, |all, (name, f)| all.with_fitness(&name, part(f)));
        let parts = selection.into_iter().fold(parts, |all, (name, f)| all.with_selection(&name, part(f)));
        let parts = source.into_iter().fold(parts, |all, (name, f)| all.with_cases(&name, part(f)));
        operators.into_iter().fold(parts, |all, (name, weight, f)| all.with_operator(&name, weight, part(f)))
    }
}

struct Part {
    function: Arc<Py<PyAny>>,
    caller: PresentCaller,
    rules: Rules,
    threads: usize,
}

impl Part {
    fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let function = self.function.clone();
        self.caller.get()?.call(move |py| call(function.bind(py)))
    }
}

impl FitnessFunction for Part {
    fn errors(&self, walks: &crate::task::Walks) -> Result<Vec<f64>> {
        let walks = Walks { walks: Arc::new(walks.clone()), names: Vec::new(), threads: self.threads };
        self.call(move |function| {
            Ok(function.call1((walks,))?.extract::<PyReadonlyArray1<'_, f64>>()?.as_slice()?.to_vec())
        })
    }
}

impl Selection for Part {
    fn select(&self, population: &gp::Population, stream: &mut Stream) -> Result<usize> {
        Ok(self.select_all(population, std::slice::from_mut(stream))?[0])
    }

    fn select_all(&self, population: &gp::Population, streams: &mut [Stream]) -> Result<Vec<usize>> {
        let arguments = (Population(population.clone()), streams.len(), streams.first_mut().map_or(0, Stream::bits));
        self.call(move |function| function.call1(arguments)?.extract())
    }
}

impl Variation for Part {
    fn vary(
        &self,
        parent: &program::Program,
        mate: &program::Program,
        primitives: &gp::PrimitiveSet,
        stream: &mut Stream,
    ) -> Result<Option<program::Program>> {
        let [parent, mate] = [parent, mate].map(|tree| Program::from(tree.clone()));
        let arguments = (parent, mate, PrimitiveSet(primitives.clone()), stream.bits());
        self.call(move |function| {
            let child: Option<Py<Program>> = function.call1(arguments)?.extract()?;
            Ok(child.map(|child| child.get().0.program.clone()))
        })
    }
}

impl CaseSource for Part {
    fn cases(&self, Draw { set, era, count }: Draw, stream: &mut Stream) -> Result<Vec<Case>> {
        let arguments = (set.name(), era, count, stream.bits());
        let levels = self.call(move |function| {
            let levels: Vec<Py<Level>> = function.call1(arguments)?.extract()?;
            Ok(levels.iter().map(|level| level.get().0.clone()).collect::<Vec<_>>())
        })?;
        let pairs = count.div_ceil(levels.len().max(1));
        Ok(Comparison::of_levels(&levels, pairs, stream.bits(), self.rules)?.cases().to_vec())
    }
}

#[pyclass(frozen, module = "hampton._native")]
pub(super) struct Population(pub gp::Population);

#[pymethods]
impl Population {
    fn programs(&self) -> Vec<Program> {
        self.0.members().iter().map(|member| member.program.clone().into()).collect()
    }

    /// For each member in turn: its nodes, depth, arrivals, efficiency and mean error, and then its errors.
    fn figures<'py>(&self, py: Python<'py>) -> (usize, Bound<'py, PyArray1<f64>>) {
        let figures = |Member { program, errors, error, scores }: &Member| {
            let first = [program.size() as f64, program.depth() as f64, scores.arrived as f64, scores.efficiency];
            [&first[..], &[*error], errors].concat()
        };
        (self.0.members().len(), PyArray1::from_iter(py, self.0.members().iter().flat_map(figures)))
    }
}

#[pyclass(frozen, module = "hampton._native")]
pub(super) struct PrimitiveSet(gp::PrimitiveSet);

#[pymethods]
impl PrimitiveSet {
    #[new]
    fn new(settings: &str) -> Result<Self> {
        let read =
            [Setting::Senses, Setting::MaxNodes, Setting::Simplify, Setting::Movement, Setting::Task, Setting::Crowd];
        let changes = world::changes_among(settings, &[&read, Setting::DIALS])?;
        changes.resolve()?.primitives().map(Self)
    }

    #[staticmethod]
    fn operators() -> Vec<&'static str> {
        Operator::ALL.iter().map(|operator| operator.name()).collect()
    }

    /// The child that one operator makes, or with no name, that all of them do as in a run.
    fn vary(
        &self,
        py: Python<'_>,
        name: Option<&str>,
        parents: [Py<Program>; 2],
        seed: u64,
    ) -> Result<Option<Program>> {
        let ([parent, mate], stream) =
            (parents.each_ref().map(|parent| &parent.get().0.program), &mut Stream::new(seed));
        let child = py.detach(|| match name {
            Some(name) => name.parse::<Operator>()?.vary(parent, mate, &self.0, stream),
            None => OperatorWeights::default().vary(parent, mate, &self.0, stream),
        })?;
        Ok(child.filter(|child| child.size() <= self.0.max_nodes()).map(Program::from))
    }

    fn first_tree(&self, seed: u64) -> Program {
        self.0.first_tree(&mut Stream::new(seed)).into()
    }

    fn questions(&self) -> Vec<&'static str> {
        self.0.questions().iter().map(|node| node.name()).collect()
    }

    fn actions(&self) -> Vec<Program> {
        self.0.actions().iter().filter_map(|&node| Some(program::Program::new(vec![node]).ok()?.into())).collect()
    }

    fn max_nodes(&self) -> usize {
        self.0.max_nodes()
    }

    fn random_tree(&self, levels: usize, seed: u64) -> Program {
        self.0.random_tree(levels, &mut Stream::new(seed)).into()
    }

    fn join(&self, function: &str, left: &Program, right: &Program) -> PyResult<Program> {
        let question = self.0.questions().iter().copied().find(|node| node.name().eq_ignore_ascii_case(function));
        Program::joined(question.map_or_else(|| function.parse::<Node>(), Ok)?, left, right)
    }
}
