//! Senses as methods, each of which returns its definition in terms of the helpers in `runtime/looking.txt`.

use std::collections::HashMap;

use super::code::{BuiltIn, Connective, Expression, Method, Operator, Role, Statement, Type};
use super::identifiers::{Identifiers, letters};
use crate::map::{Cell, Movement};
use crate::program::{Combination, Condition, Flag, Number, Offset, Sense};

/// A condition that nests deeper than this is cut into methods, so that its lines stay short.
const DEEPEST: usize = 3;

pub(super) struct SenseMethods {
    /// The identifier of each kind of cell, by its symbol.
    kinds: HashMap<char, String>,
    movement: Movement,
    names: HashMap<Sense, String>,
    /// The sums and minima that have methods of their own.
    combinations: HashMap<Number, String>,
    pub methods: Vec<Method>,
}

impl SenseMethods {
    /// Writes these senses, and those that their definitions name.
    pub fn new(
        senses: impl Iterator<Item = Sense>,
        kinds: HashMap<char, String>,
        movement: Movement,
        identifiers: &mut Identifiers,
    ) -> Self {
        let mut this =
            Self { kinds, movement, names: HashMap::new(), combinations: HashMap::new(), methods: Vec::new() };
        for sense in senses {
            this.define(sense, identifiers);
        }
        this.methods.sort_by(|a, b| a.name.cmp(&b.name));
        this
    }

    pub fn call(&self, sense: Sense) -> Expression {
        Expression::call(&self.names[&sense])
    }

    fn define(&mut self, sense: Sense, identifiers: &mut Identifiers) {
        if self.names.contains_key(&sense) {
            return;
        }
        let name = identifiers.sense(sense.name());
        self.names.insert(sense, name.clone());
        let condition = self.condition(sense.condition(), identifiers);
        let answer = self.shallow(condition, 0, &name, identifiers);
        let is_renamed = letters(&name) != letters(sense.name());
        let comment = is_renamed.then(|| format!("The sense {}.", sense.name())).into_iter().collect();
        self.methods.push(Method { comment, ..question(name, answer) });
    }

    fn condition(&mut self, condition: &Condition, identifiers: &mut Identifiers) -> Expression {
        let mut chain = |connective, parts: &[Condition]| {
            // The order cannot change the answer, and the cheap parts may save a call of the game's look-up.
            let (cheap, dear): (Vec<_>, Vec<_>) = parts.iter().partition(|part| is_cheap(part));
            Expression::chain(connective, cheap.into_iter().chain(dear).map(|part| self.condition(part, identifiers)))
        };
        match condition {
            Condition::And(parts) => chain(Connective::And, parts),
            Condition::Or(parts) => chain(Connective::Or, parts),
            Condition::Not(inner) => self.condition(inner, identifiers).negated(),
            Condition::Wall(offset) => at("penalty", *offset).binary(Operator::Equal, Expression::blocked()),
            Condition::Blocked(step) => self.condition(&Condition::blocked_under(self.movement, *step), identifiers),
            // The game may count this agent among its units.
            Condition::Kind(symbol, Offset { forward: 0, right: 0 }) if Cell::OCCUPIED.is_of_kind(*symbol) => {
                Expression::Bool(false)
            }
            Condition::Kind(symbol, offset) => {
                at("look", *offset).binary(Operator::Equal, Expression::name(Role::Kind, &self.kinds[symbol]))
            }
            Condition::Less(left, right) => less(self.number(*left, identifiers), self.number(*right, identifiers)),
            Condition::Flag(Flag::A) => Expression::name(Role::Field, "flag_a"),
            Condition::Flag(Flag::B) => Expression::name(Role::Field, "flag_b"),
            Condition::Sense(sense) => {
                self.define(*sense, identifiers);
                self.call(*sense)
            }
        }
    }

    fn number(&mut self, number: Number, identifiers: &mut Identifiers) -> Expression {
        match number {
            Number::Constant(value) => Expression::Int(value),
            Number::Penalty(offset) => at("penalty", offset),
            Number::Visits(offset) => at("visits", offset),
            Number::FewestVisits => Expression::call("fewest_visits"),
            Number::Distance(Offset { forward: 0, right: 0 }) => Expression::call("distance"),
            Number::Distance(offset) => at("distance_from", offset),
            Number::Toward(offset) => toward(offset.forward.into(), offset.right.into()),
            Number::Record => Expression::name(Role::Field, "record"),
            Number::Combined(..) if self.combinations.contains_key(&number) => {
                Expression::call(&self.combinations[&number])
            }
            Number::Combined(combination, terms) => {
                let terms: Vec<Expression> = terms.iter().map(|&term| self.number(term, identifiers)).collect();
                let is_short = terms.len() <= 3
                    && terms.iter().all(|term| matches!(term, Expression::Call(..) | Expression::Int(_)));
                if combination == Combination::Min && is_short && matches!(terms[0], Expression::Call(..)) {
                    return terms[1..].iter().cloned().fold(terms[0].clone(), min);
                }
                let name =
                    identifiers.unique(if combination == Combination::Sum { "sum_of_terms" } else { "least_of_terms" });
                self.methods.push(combining(name.clone(), combination, &terms));
                self.combinations.insert(number, name.clone());
                Expression::call(&name)
            }
        }
    }

    /// Moves whatever nests too deep into methods that are named after `owner`.
    fn shallow(&mut self, condition: Expression, depth: usize, owner: &str, names: &mut Identifiers) -> Expression {
        match condition {
            Expression::Chain(..) if depth == DEEPEST => {
                let answer = self.shallow(condition, 0, owner, names);
                let is_same = |method: &&Method| matches!(&method.body[..], [Statement::Return(its)] if *its == answer);
                if let Some(same) = self.methods.iter().find(is_same) {
                    return Expression::call(&same.name);
                }
                let name = names.unique(&format!("{owner}_part"));
                self.methods.push(question(name.clone(), answer));
                Expression::call(&name)
            }
            Expression::Chain(connective, parts) => {
                let parts = parts.into_iter().map(|part| self.shallow(part, depth + 1, owner, names));
                Expression::Chain(connective, parts.collect())
            }
            other => other,
        }
    }
}

/// Whether a condition plainly needs neither the world nor the trail.
fn is_cheap(condition: &Condition) -> bool {
    let is_at_hand =
        |number| matches!(number, Number::Constant(_) | Number::Distance(_) | Number::Toward(_) | Number::Record);
    match condition {
        Condition::Flag(_) => true,
        Condition::Less(left, right) => is_at_hand(*left) && is_at_hand(*right),
        Condition::Not(inner) => is_cheap(inner),
        Condition::And(parts) | Condition::Or(parts) => parts.iter().all(is_cheap),
        Condition::Wall(_) | Condition::Blocked(_) | Condition::Kind(..) | Condition::Sense(_) => false,
    }
}

fn question(name: String, answer: Expression) -> Method {
    Method { name, returns: Some(Type::Bool), body: vec![Statement::Return(answer)], ..Method::default() }
}

fn min(a: Expression, b: Expression) -> Expression {
    Expression::BuiltIn(BuiltIn::Min, vec![a, b])
}

/// A method that takes in two or more terms, one by one. A sum stops at a wall's penalty, and so cannot overflow.
fn combining(name: String, combination: Combination, terms: &[Expression]) -> Method {
    let so_far = || Expression::name(Role::Local, "so_far");
    let mut body =
        vec![Statement::Let { name: "so_far".to_owned(), of: Type::Int, is_mutable: true, value: terms[0].clone() }];
    for (place, term) in terms.iter().cloned().enumerate().skip(1) {
        let next = if combination == Combination::Sum {
            body.push(Statement::Add(so_far(), term));
            min(so_far(), Expression::blocked())
        } else {
            min(so_far(), term)
        };
        body.push(if place + 1 < terms.len() { Statement::Assign(so_far(), next) } else { Statement::Return(next) });
    }
    if let [Statement::Let { is_mutable, .. }, Statement::Return(_)] = &mut body[..] {
        *is_mutable = false;
    }
    Method { name, returns: Some(Type::Int), body, ..Method::default() }
}

fn at(method: &str, offset: Offset) -> Expression {
    Expression::Call(
        method.to_owned(),
        [offset.forward, offset.right].map(|cells| Expression::Int(cells.into())).into(),
    )
}

/// A weighted sum of the goal's two offsets, with no weight of zero or one written out.
fn toward(forward: i32, right: i32) -> Expression {
    let term = |method, weight: i32| match weight.abs() {
        1 => Expression::call(method),
        size => Expression::Int(size).binary(Operator::Times, Expression::call(method)),
    };
    let (ahead, aside) = (term("goal_ahead", forward), term("goal_right", right));
    match (forward.signum(), right.signum()) {
        (0, 0) => Expression::Int(0),
        (1, 0) => ahead,
        (0, 1) => aside,
        (1, 1) => ahead.binary(Operator::Plus, aside),
        (1, -1) => ahead.binary(Operator::Minus, aside),
        (-1, 1) => aside.binary(Operator::Minus, ahead),
        _ => Expression::Negative(Box::new(toward(-forward, -right))),
    }
}

/// A comparison as a person would write it. One whose answer is plain is that answer, as linters demand.
fn less(left: Expression, right: Expression) -> Expression {
    use Expression::{Bool, Int, Negative};
    match (left, right) {
        (Int(left), Int(right)) => Bool(left < right),
        (left, right) if left == right => Bool(false),
        (Int(left), Negative(right)) => less(*right, Int(-left)),
        (Negative(left), Int(right)) => less(Int(-right), *left),
        (left @ (Int(_) | Expression::Name(..)), right) if !matches!(right, Int(_)) => {
            right.binary(Operator::Greater, left)
        }
        (left, right) => left.binary(Operator::Less, right),
    }
}

#[cfg(test)]
mod tests {
    use super::Condition::{And, Less, Or, Wall};
    use super::Number::{Constant, Record, Toward, Visits};
    use super::*;
    use crate::export::code::Agent;
    use crate::export::{Language, print};

    const AHEAD: Offset = Offset { forward: 1, right: 0 };

    fn not(inner: Condition) -> Condition {
        inner.negated()
    }

    /// A C# file with only the methods of this condition.
    fn printed(condition: &Condition) -> String {
        let identifiers = &mut Identifiers::new(&Agent::default(), []);
        let mut senses = SenseMethods::new(std::iter::empty(), HashMap::new(), Movement::Four, identifiers);
        let answer = senses.condition(condition, identifiers);
        let answer = senses.shallow(answer, 0, "is_so", identifiers);
        senses.methods.push(question("is_so".to_owned(), answer));
        print::file(Language::CSharp, &Agent { methods: senses.methods, ..Agent::default() })
    }

    #[test]
    fn conditions_read_as_a_person_would_write_them() {
        let (flag, toward) = (|| Condition::Flag(Flag::A), |forward, right| Toward(Offset { forward, right }));
        for (condition, expected) in [
            (Less(Constant(0), Visits(AHEAD)), "Visits(1, 0) > 0"),
            (not(Less(Visits(AHEAD), Constant(2))), "Visits(1, 0) >= 2"),
            (not(not(flag())), "flagA"),
            (not(Or(vec![Wall(AHEAD), flag()])), "!flagA && Penalty(1, 0) != Blocked"),
            (Less(Constant(0), toward(-1, 0)), "GoalAhead() < 0"),
            (Less(toward(-2, 1), Record), "GoalRight() - 2 * GoalAhead() < record"),
            (Less(Constant(-1), toward(0, 0)), "true"),
            (Or(vec![Less(Record, Record), flag(), flag()]), "flagA"),
            (And(vec![flag(), not(flag())]), "false"),
        ] {
            let source = printed(&condition);
            assert!(source.contains(&format!("return {expected};")), "{expected}: {source}");
        }
    }

    #[test]
    fn the_deepest_condition_keeps_to_short_lines() {
        let wider = |inner, level: i32| {
            let parts = vec![inner, Less(Constant(level), Visits(AHEAD)), Wall(Offset { forward: -8, right: -8 })];
            if level % 2 == 0 { And(parts) } else { Or(parts) }
        };
        let source = printed(&(0..32).fold(Wall(AHEAD), wider));
        assert!(source.lines().all(|line| line.len() <= 100 || line.starts_with("//")), "{source}");
    }
}
