//! Routes: how an agent weighs the way ahead. `walk/runtime/lookahead.rs` has the search that they steer.

use std::array::from_fn;
use std::sync::Arc;

use super::formula::{Formula, Input, Term};
use super::primitives::{Reads, RouteName};
use crate::names;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Route {
    /// How dear a step into a cell seems.
    pub cost: Formula,
    /// How dear the rest of the way seems from a cell.
    pub guess: Formula,
}

impl Route {
    /// That of the textbook, which a route is until it is defined.
    pub fn plain() -> Self {
        Self { cost: Formula::leaf(Term::Input(Input::Price)), guess: Formula::leaf(Term::Input(Input::Distance)) }
    }

    pub fn formulas(&self) -> [&Formula; 2] {
        [&self.cost, &self.guess]
    }
}

/// The routes that are defined. Cloning it is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RouteSet([Option<Arc<Route>>; RouteName::ALL.len()]);

impl RouteSet {
    pub fn get(&self, name: RouteName) -> Option<&Route> {
        self.0[name as usize].as_deref()
    }

    pub fn set(&mut self, name: RouteName, route: Route) {
        self.0[name as usize] = Some(Arc::new(route));
    }

    pub fn defined(&self) -> impl Iterator<Item = (RouteName, &Route)> {
        RouteName::ALL.iter().filter_map(|&name| Some((name, self.get(name)?)))
    }

    pub fn is_empty(&self) -> bool {
        self.defined().next().is_none()
    }

    /// These, and those of `others` that these lack.
    pub fn over(&self, others: &Self) -> Self {
        Self(from_fn(|at| self.0[at].as_ref().or(others.0[at].as_ref()).cloned()))
    }

    /// Just the routes on which some answers depend. `make` gives any that these lack.
    pub fn read_by(&self, reads: Reads, mut make: impl FnMut() -> Route) -> Self {
        let is_read = |at: usize| reads.any_of(Reads::route(RouteName::ALL[at]));
        Self(from_fn(|at| is_read(at).then(|| self.0[at].clone().unwrap_or_else(|| Arc::new(make())))))
    }

    /// Those that are not the plain one.
    pub fn unusual(&self) -> Self {
        Self(self.0.clone().map(|route| route.filter(|route| **route != Route::plain())))
    }

    /// The terms of all their formulas.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.defined().flat_map(|(_, route)| route.formulas()).flat_map(Formula::terms).copied()
    }

    pub fn simplified(&self) -> Self {
        let simplified = |route: &Route| Route { cost: route.cost.simplified(), guess: route.guess.simplified() };
        Self(self.0.each_ref().map(|route| route.as_deref().map(simplified).map(Arc::new)))
    }

    /// Each formula after what it is, in lines that fit a picture.
    pub fn captions(&self) -> Vec<String> {
        let captions = self.defined().flat_map(|(name, Route { cost, guess })| {
            [format!("route {name}, cost: {cost}"), format!("route {name}, guess: {guess}")]
        });
        captions.flat_map(|caption| names::wrapped(&caption, 90)).collect()
    }

    /// Each definition, on one line.
    pub fn forms(&self) -> impl Iterator<Item = String> {
        self.defined().map(|(name, Route { cost, guess })| format!("(route {name} (cost {cost}) (guess {guess}))"))
    }
}
