//! Growing the formulas of routes, and the operators that change them.

use rand::RngExt;

use super::grow::PrimitiveSet;
use crate::gp::Operator;
use crate::limits;
use crate::program::formula::{Formula, LARGEST, ONE, Operation, Term};
use crate::program::{Route, RouteSet};
use crate::seed::{Random, pick};

/// Sums and products are most of what a formula needs.
const OPERATIONS: [Operation; 11] = {
    use Operation::{Max, Min, Minus, Plus, Times};
    [Plus, Plus, Plus, Plus, Times, Times, Times, Times, Minus, Min, Max]
};

impl PrimitiveSet {
    pub(super) fn route(&self, random: &mut Random) -> Route {
        Route { cost: self.formula(3, random), guess: self.formula(3, random) }
    }

    /// The routes with one of them changed. Those that the run's words define stay as they are.
    pub(super) fn change_route(
        &self,
        operator: Operator,
        routes: &RouteSet,
        mate: &RouteSet,
        random: &mut Random,
    ) -> RouteSet {
        let free: Vec<_> = routes.defined().filter(|&(name, _)| self.fixed_routes.get(name).is_none()).collect();
        if free.is_empty() {
            return routes.clone();
        }
        let (name, route) = *pick(&free, random);
        let mut formulas = route.formulas().map(Formula::clone);
        let which = random.random_range(0..2);
        let donor = mate.get(name).unwrap_or(route).formulas()[which];
        let new = self.change_formula(operator, &formulas[which], donor, random);
        if new.size() <= limits::FORMULA_TERMS {
            formulas[which] = new;
        }
        // A cost and a guess are weighed against each other, so their constants may have to move together.
        if operator == Operator::Tune && random.random_bool(0.3) {
            formulas[1 - which] = tuned(&formulas[1 - which], random);
        }
        let [cost, guess] = formulas;
        let mut routes = routes.clone();
        routes.set(name, Route { cost, guess });
        routes
    }

    fn change_formula(&self, operator: Operator, formula: &Formula, donor: &Formula, random: &mut Random) -> Formula {
        let root =
            if operator == Operator::Extend && random.random() { 0 } else { random.random_range(0..formula.size()) };
        let old = formula.part(root);
        let has_constants = formula.terms().iter().any(|term| matches!(term, Term::Constant(_)));
        let new = match (operator, old.split()) {
            (Operator::Tune, _) if has_constants && random.random_bool(0.75) => return tuned(formula, random),
            (Operator::Tune, _) => scaled(nudged(ONE, 0.6, random), &old),
            (Operator::Extend, _) => self.extended(&old, random),
            (Operator::Blend, _) if random.random_bool(0.3) => return donor.clone(),
            (Operator::Blend, _) => donor.part(random.random_range(0..donor.size())),
            (Operator::Trim, Some((_, a, b))) => pick(&[a, b], random).clone(),
            (Operator::Trim, None) => Formula::leaf(Term::Constant(0)),
            (_, Some((_, a, b))) if random.random() => Formula::apply(*pick(&OPERATIONS, random), &a, &b),
            _ => self.formula(random.random_range(1..=2), random),
        };
        formula.with_part(root, &new)
    }

    /// Mostly a small term is added or taken away, so that the child is much like its parent.
    fn extended(&self, old: &Formula, random: &mut Random) -> Formula {
        let mut new = self.reading(random);
        if random.random_bool(0.25) {
            return Formula::apply(*pick(&OPERATIONS, random), old, &new);
        }
        if random.random_bool(0.35) {
            new = Formula::apply(Operation::Times, &new, &self.reading(random));
        }
        let operation = if random.random_bool(0.8) { Operation::Plus } else { Operation::Minus };
        Formula::apply(operation, old, &scaled(constant(random) / 2, &new))
    }

    /// A formula of at most this many levels.
    fn formula(&self, levels: usize, random: &mut Random) -> Formula {
        if levels > 1 && random.random_bool(0.55) {
            let operation = *pick(&OPERATIONS, random);
            return Formula::apply(operation, &self.formula(levels - 1, random), &self.formula(levels - 1, random));
        }
        if random.random_bool(0.15) { Formula::leaf(Term::Constant(constant(random))) } else { self.reading(random) }
    }

    /// One of the numbers of a cell. The kinds together are as likely as one of the others.
    fn reading(&self, random: &mut Random) -> Formula {
        Formula::leaf(match self.inputs.get(random.random_range(0..=self.inputs.len())) {
            Some(&input) => Term::Input(input),
            None => Term::kind(&pick(&self.terrain.kinds().collect::<Vec<_>>(), random).name),
        })
    }
}

/// From 0.12 to 8, with each doubling as likely as any other.
fn constant(random: &mut Random) -> i32 {
    let least = (ONE / 8) << random.random_range(0..6);
    random.random_range(least..2 * least)
}

fn scaled(factor: i32, formula: &Formula) -> Formula {
    Formula::apply(Operation::Times, &Formula::leaf(Term::Constant(factor)), formula)
}

/// One of the constants is moved, and each of the others may be.
fn tuned(formula: &Formula, random: &mut Random) -> Formula {
    let constant =
        |(place, term): (usize, &Term)| if let Term::Constant(value) = *term { Some((place, value)) } else { None };
    let constants: Vec<(usize, i32)> = formula.terms().iter().enumerate().filter_map(constant).collect();
    let chosen = random.random_range(0..constants.len().max(1));
    let reach = *pick(&[0.2, 0.5, 1.2], random);
    let mut formula = formula.clone();
    for (number, &(place, value)) in constants.iter().enumerate() {
        if number == chosen || random.random_bool(0.25) {
            formula = formula.with_part(place, &Formula::leaf(Term::Constant(nudged(value, reach, random))));
        }
    }
    formula
}

/// A number times or over a factor of up to `1 + reach`. It moves by at least a hundredth.
fn nudged(value: i32, reach: f64, random: &mut Random) -> i32 {
    let factor = 1.0 + reach * random.random_range(0.3..1.0);
    let moved = if random.random() {
        (f64::from(value) * factor).floor() + 1.0
    } else {
        (f64::from(value) / factor).ceil() - 1.0
    };
    (moved as i32).clamp(0, LARGEST)
}
