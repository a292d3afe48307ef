//! `(route NAME (cost FORMULA) (guess FORMULA))`.

use super::definer::Definer;
use crate::error::{Error, Result};
use crate::program::formula::{Formula, Input, LARGEST, ONE, Operation, Term};
use crate::program::syntax::Form;
use crate::program::{Route, RouteName, RouteSet};
use crate::{limits, names};

const SHAPE: &str = "write, say, (route A (cost price) (guess (* meanPrice distance)))";

impl Definer<'_> {
    /// Adds the route that a form defines.
    pub(super) fn route(&self, form: &Form<'_>, routes: &mut RouteSet) -> Result<()> {
        let formula = |word: &str| match form.items().iter().find(|part| part.begins_with(word)).map(Form::items) {
            Some([_, formula]) if form.items().len() == 4 => self.formula(formula),
            _ => Err(self.fault(form, "a route has a name, one cost and one guess", SHAPE)),
        };
        let route = Route { cost: formula("cost")?, guess: formula("guess")? };
        let name = self.route_name(&form.items()[1])?;
        if routes.get(name).is_some() {
            return Err(self.fault(form, format!("route {name} is defined twice"), "remove or rename one"));
        }
        routes.set(name, route);
        Ok(())
    }

    pub(super) fn route_name(&self, form: &Form<'_>) -> Result<RouteName> {
        form.to_string().parse().map_err(|error: Error| error.at_offset(self.text, form.offset))
    }

    fn formula(&self, form: &Form<'_>) -> Result<Formula> {
        let placed = |error: Error| error.at_offset(self.text, form.offset);
        match (form.word(), form.items()) {
            (Some(word), _) if word.starts_with(|c: char| !c.is_alphabetic()) => self.constant(form, word),
            (Some(word), _) if self.terrain.named(word).is_some() && word.parse::<Input>().is_err() => {
                Err(self.fault(form, format!("{word} is a kind, where a number is needed"), format!("write (kind {word})")))
            }
            (Some(word), _) => word.parse().map(Term::Input).map(Formula::leaf).map_err(placed),
            (None, [head, name]) if head.is("kind") => {
                let name = name.to_string();
                let unknown = || names::unknown("kind", &name, self.terrain.kinds().map(|kind| &*kind.name));
                let kind = self.terrain.named(&name).ok_or_else(unknown).map_err(placed)?;
                Ok(Formula::leaf(Term::kind(&kind.name)))
            }
            (None, [head, first, rest @ ..]) if !rest.is_empty() => {
                let operation: Operation = head.to_string().parse().map_err(placed)?;
                rest.iter().try_fold(self.formula(first)?, |so_far, operand| {
                    let formula = Formula::apply(operation, &so_far, &self.formula(operand)?);
                    let fits = limits::check("the terms of this formula", formula.size(), 1..=limits::FORMULA_TERMS);
                    fits.map(|()| formula).map_err(|error| placed(error.with_help("make it shorter")))
                })
            }
            (None, _) => Err(self.fault(
                form,
                "this part of a formula does not have the right parts",
                "write an operation and two numbers or more, as in (+ price 2), or (kind NAME); a number has no brackets",
            )),
        }
    }

    fn constant(&self, form: &Form<'_>, word: &str) -> Result<Formula> {
        let hundredths = word.parse::<f64>().ok().map(|number| number * f64::from(ONE));
        let is_exact = |number: &f64| (number - number.round()).abs() < 1e-6;
        let hundredths = hundredths.filter(is_exact).filter(|number| (0.0..=f64::from(LARGEST)).contains(number));
        hundredths.map(|number| Formula::leaf(Term::Constant(number.round() as i32))).ok_or_else(|| {
            let help = format!("give one from 0 to {}, with at most two decimals; (- A B) subtracts", LARGEST / ONE);
            self.fault(form, format!("`{}` is not a number of a formula", names::excerpt(word)), help)
        })
    }
}
