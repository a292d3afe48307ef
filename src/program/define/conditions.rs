//! `(sense NAME CONDITION)`, `(helper NAME CONDITION)` and `(action NAME)`.

use super::definer::Definer;
use super::numbers::NUMBERS;
use crate::error::Result;
use crate::map::{Cell, Kind};
use crate::program::condition::{Definition, Role};
use crate::program::syntax::{Form, too_deep, too_many_tests};
use crate::program::{Condition, Flag, Offset, Sense};
use crate::{limits, names};

const CONDITIONS: [&str; 14] = [
    "and", "or", "not", "<", "wall", "occupied", "blocked", "ray", "flag", "route", "sight", "game", "turned",
    "mirrored",
];

/// What a definition has turned out to need.
#[derive(Default)]
struct Needs {
    kinds: Vec<Kind>,
    senses: Vec<Sense>,
    deepest: usize,
    tests: usize,
}

impl<'a> Definer<'a> {
    /// Makes the sense that a form defines. `level` is how deep it lies in the sense that names it.
    pub(super) fn sense(&mut self, form: &'a Form<'a>, level: usize) -> Result<Sense> {
        if let Some(&made) = self.made.get(&form.offset) {
            return Ok(made);
        }
        let name = form.items()[1].word().unwrap_or_default();
        let mut needs = Needs::default();
        self.making.push(name);
        let (role, condition) = match form.items().get(2) {
            None => (Role::Action, Condition::Game(name.into())),
            Some(condition) => {
                let role = if form.begins_with("helper") { Role::Helper } else { Role::Sense };
                (role, self.condition(condition, level + 1, &mut needs)?)
            }
        };
        self.making.pop();
        let sense = Sense::new(Definition {
            name: name.to_owned(),
            group: self.outer.group,
            role,
            form: form.to_string(),
            reads: condition.reads(),
            condition,
            kinds: needs.kinds,
            senses: needs.senses,
            // However a built-in sense is written, it must not put a stored definition over the limit.
            levels: if self.outer.group.is_some() { 1 } else { needs.deepest.saturating_sub(level) },
            tests: needs.tests,
        });
        self.made.insert(form.offset, sense);
        Ok(sense)
    }

    fn condition(&mut self, form: &'a Form<'a>, level: usize, needs: &mut Needs) -> Result<Condition> {
        self.count(form, level, 0, needs)?;
        if let Some(name) = form.word() {
            let sense = self.named_sense(form, name, level)?;
            if sense.definition().role == Role::Action {
                return Err(self.fault(
                    form,
                    format!("{name} is an action, where a yes or no is needed"),
                    "name a sense",
                ));
            }
            needs.senses.extend(Some(sense).filter(|sense| !needs.senses.contains(sense)));
            self.count(form, level + sense.definition().levels, sense.definition().tests, needs)?;
            return Ok(Condition::Sense(sense));
        }
        let head = form.items().first().and_then(Form::word).unwrap_or_default().to_lowercase();
        let rest = form.items().get(1..).unwrap_or_default();
        let mut parts = || rest.iter().map(|part| self.condition(part, level + 1, needs)).collect::<Result<Vec<_>>>();
        match (head.as_str(), rest.len()) {
            ("and" | "or", 1) => Ok(parts()?.swap_remove(0)),
            ("and", 2..) => parts().map(Condition::And),
            ("or", 2..) => parts().map(Condition::Or),
            ("not", 1) => Ok(parts()?.swap_remove(0).negated()),
            ("mirrored", 1) => Ok(parts()?[0].moved(&Offset::mirrored)),
            ("turned", 2) => {
                let quarters = self.whole(&rest[0], 3, "a number of quarter turns to the right")?;
                Ok(self.condition(&rest[1], level + 1, needs)?.turned(quarters.rem_euclid(4) as usize))
            }
            _ => self.test(form, &head, needs).and_then(|test| self.count(form, level, 1, needs).map(|()| test)),
        }
    }

    fn count(&self, form: &Form<'_>, level: usize, tests: usize, needs: &mut Needs) -> Result<()> {
        needs.deepest = needs.deepest.max(level);
        needs.tests += tests;
        match (level > limits::SENSE_LEVELS, needs.tests > limits::SENSE_TESTS) {
            (true, _) => Err(too_deep().at_offset(self.text, form.offset)),
            (_, true) => Err(too_many_tests().at_offset(self.text, form.offset)),
            _ => Ok(()),
        }
    }

    fn named_sense(&mut self, form: &Form<'_>, name: &str, level: usize) -> Result<Sense> {
        if let Some(first) = self.making.iter().position(|other| other.eq_ignore_ascii_case(name)) {
            let circle = format!("{} needs {name}", self.making[first..].join(" needs "));
            return Err(self.fault(
                form,
                format!("{name} is defined through itself: {circle}"),
                "define one of them without the others",
            ));
        } else if let Some(&definition) = self.forms.get(&name.to_lowercase()) {
            return self.sense(definition, level);
        }
        self.outer.sense(name).ok_or_else(|| {
            if form.is("wall") || form.is("occupied") || self.terrain.named(name).is_some() {
                return self.fault(
                    form,
                    format!("{name} needs a cell to test"),
                    format!("write ({name} 1 0) for the cell ahead"),
                );
            }
            let mut known: Vec<&str> = self.forms.values().filter_map(|form| form.items()[1].word()).collect();
            known.sort_unstable();
            let known = known.into_iter().chain(self.outer.senses.iter().map(|sense| sense.name()));
            names::unknown("sense", name, known).at_offset(self.text, form.offset)
        })
    }

    fn test(&self, form: &Form<'_>, head: &str, needs: &mut Needs) -> Result<Condition> {
        let shape = |help: &str| Err(self.fault(form, format!("this {head} does not have the right parts"), help));
        match (head, form.items()) {
            ("", _) => Err(self.fault(form, "a name must follow `(`", "write a test such as (wall 1 0)")),
            ("<", [_, a, b]) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                needs.tests += a.leaves().len() + b.leaves().len() - 2;
                Ok(Condition::Less(a, b))
            }
            ("<", _) => shape("compare two numbers, as in (< (penalty 1 0) 5)"),
            (">" | "<=" | ">=" | "=", _) => Err(self.fault(
                form,
                format!("there is no {head}"),
                "compare with <: swap the two numbers for >, and add not for <= or >=",
            )),
            ("and" | "or", _) => shape("give it some conditions"),
            ("not" | "mirrored", _) => shape("give it one condition"),
            ("turned", _) => {
                shape("give it quarter turns to the right and a condition, as in (turned -1 isWaterAhead3)")
            }
            ("flag", [_, flag]) if flag.is("a") => Ok(Condition::Flag(Flag::A)),
            ("flag", [_, flag]) if flag.is("b") => Ok(Condition::Flag(Flag::B)),
            ("flag", _) => shape("write (flag A) or (flag B)"),
            ("route", [_, name, forward, right]) => match self.offset(forward, right)? {
                step if step.is_neighbour() => Ok(Condition::Route(self.route_name(name)?, step)),
                _ => shape("name one of the eight neighbours, as in (route A 1 -1)"),
            },
            ("route", _) if self.terrain.named(head).is_none() => shape("write (route NAME F S), as in (route A 1 0)"),
            ("game", [_]) => Ok(Condition::Game(self.making.last().copied().unwrap_or_default().into())),
            ("sight", [_, reach]) => match self.whole(reach, limits::SENSE_REACH as i32, "a reach of sight")? {
                reach @ 1.. => Ok(Condition::Sight(reach)),
                _ => shape("give a reach of at least 1, as in (sight 5)"),
            },
            ("game", _) if self.terrain.named(head).is_none() => shape("write (game) alone"),
            ("sight", _) if self.terrain.named(head).is_none() => shape("write (sight N), for a reach of N cells"),
            ("blocked", [_, forward, right]) => match self.offset(forward, right)? {
                step if step.is_neighbour() => Ok(Condition::Blocked(step)),
                _ => shape("name one of the eight neighbours, as in (blocked 1 -1); `wall` tests any cell"),
            },
            ("blocked", _) => shape("write (blocked F S), as in (blocked 1 -1)"),
            ("ray", [_, kind, forward, right]) => {
                self.ray(form, self.cell_test(kind, needs)?, self.offset(forward, right)?)
            }
            ("ray", _) => shape("write (ray KIND F S), as in (ray water 3 0)"),
            (_, [kind, forward, right]) => Ok(self.cell_test(kind, needs)?(self.offset(forward, right)?)),
            (_, items) => self
                .cell_test(&items[0], needs)
                .and_then(|_| shape(&format!("write ({head} F S) for the cell F ahead and S to the right"))),
        }
    }

    /// The test of a cell that a word names: `wall`, `occupied`, or a kind.
    fn cell_test(&self, form: &Form<'_>, needs: &mut Needs) -> Result<impl Fn(Offset) -> Condition + use<>> {
        let name = &form.to_string();
        let is_it = |other: &str| other.eq_ignore_ascii_case(name);
        let kind = self.terrain.named(name);
        if kind.is_none() && !is_it("wall") && !is_it("occupied") {
            return Err(if NUMBERS.into_iter().any(is_it) {
                self.fault(
                    form,
                    format!("{name} is a number, where a yes or no is needed"),
                    "compare it with another, as in (< (penalty 1 0) 5)",
                )
            } else if self.forms.contains_key(&name.to_lowercase()) || self.outer.sense(name).is_some() {
                self.fault(form, format!("{name} is a sense, and takes no brackets"), "write its name alone")
            } else {
                let known = CONDITIONS.into_iter().chain(self.terrain.kinds().map(|kind| &*kind.name));
                names::unknown("kind or test", name, known).at_offset(self.text, form.offset)
            });
        }
        needs
            .kinds
            .extend(kind.filter(|&kind| self.terrain.defined().contains(kind) && !needs.kinds.contains(kind)).cloned());
        let symbol = kind.map(|kind| kind.cell).or(is_it("occupied").then_some(Cell::OCCUPIED)).map(Cell::symbol);
        Ok(move |offset| symbol.map_or(Condition::Wall(offset), |symbol| Condition::Kind(symbol, offset)))
    }

    /// Some cell on the line to `end` passes the test, with no wall before it.
    fn ray(&self, form: &Form<'_>, test: impl Fn(Offset) -> Condition, end: Offset) -> Result<Condition> {
        let length = end.forward.abs().max(end.right.abs());
        let cell = |far: i8| Offset { forward: far * end.forward.signum(), right: far * end.right.signum() };
        if length == 0 || cell(length) != end {
            return Err(self.fault(
                form,
                "a ray must run straight or diagonally",
                "end it at a cell such as 3 0, 0 -3 or 3 3",
            ));
        }
        Ok(if length > 1 && matches!(test(end), Condition::Wall(_)) {
            Condition::Or((1..=length).map(cell).map(test).collect())
        } else {
            let or_beyond = |beyond, near: Offset| {
                Condition::Or(vec![test(near), Condition::And(vec![Condition::Wall(near).negated(), beyond])])
            };
            (1..length).rev().map(cell).fold(test(end), or_beyond)
        })
    }
}
