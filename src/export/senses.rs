//! Senses as methods, each of which returns its definition in terms of the primitives in `walk/runtime/looking.rs`.
//!
//! A method is told which way to face. So a sense that is another one turned or mirrored is a call of that one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{BuiltIn, Connective, Expression, Method, Operator, Role, Statement, Type};
use super::identifiers::{Identifiers, letters};
use super::kinds::KindNames;
use super::uses::Uses;
use super::words::GameWords;
use crate::map::{Cell, Heading};
use crate::program::{Combination, Condition, Flag, NamedProgram, Number, Offset, Sense};

/// A condition that nests deeper than this is cut into methods, so that its lines stay short.
const DEEPEST: usize = 4;
const FACING: &str = "facing";

#[derive(Default)]
pub(super) struct SenseMethods {
    kinds: KindNames,
    pub words: GameWords,
    /// The call of each sense, and of each sum, minimum and part of a condition that has a method of its own.
    senses: FxHashMap<Sense, Expression>,
    combinations: FxHashMap<Number, Expression>,
    parts: FxHashMap<Expression, Expression>,
    /// The senses that definitions name, and their signatures under each turn and reflection, with the calls for those.
    noted: FxHashSet<Sense>,
    symmetries: FxHashMap<u64, Expression>,
    /// Whether the definition in hand names any. If not, there is no need to look for them in it.
    names_senses: bool,
    pub methods: Vec<Method>,
}

impl SenseMethods {
    /// Writes the senses of these programs, and those that their definitions name.
    pub fn new(
        programs: &[NamedProgram],
        kinds: Vec<KindNames>,
        words: GameWords,
        identifiers: &mut Identifiers,
    ) -> Self {
        let mut this = Self { words, ..Self::default() };
        for (named, kinds) in programs.iter().zip(kinds) {
            // A signature has a kind's symbol in it, which may mean another kind in another program.
            this = Self { kinds, noted: FxHashSet::default(), symmetries: FxHashMap::default(), ..this };
            for sense in named.program.senses() {
                this.define(sense, identifiers);
            }
        }
        this.methods.sort_by(|a, b| a.name.cmp(&b.name));
        this
    }

    pub fn call(&self, sense: Sense, facing: &Expression) -> Expression {
        with_facing(&self.senses[&sense], facing)
    }

    fn define(&mut self, sense: Sense, identifiers: &mut Identifiers) {
        if self.senses.contains_key(&sense) {
            return;
        }
        for named in sense.named_senses() {
            self.define(named, identifiers);
            self.note_symmetries(named);
        }
        self.names_senses = sense.named_senses().next().is_some();
        let condition = self.condition(sense.condition(), identifiers);
        // It is another sense, turned or mirrored.
        if matches!(condition, Expression::Call(..)) && is_compound(sense.condition()) {
            self.senses.insert(sense, condition);
            return;
        }
        let name = identifiers.sense(sense.name());
        let answer = self.shallow(condition, 0, &name, identifiers);
        let is_renamed = letters(&name) != letters(sense.name());
        let comment = is_renamed.then(|| format!("The sense {}.", sense.name())).into_iter().collect();
        let call = self.add(Method { comment, ..question(name, answer) });
        self.senses.insert(sense, call);
    }

    fn note_symmetries(&mut self, sense: Sense) {
        if !is_compound(sense.condition()) || !self.noted.insert(sense) {
            return;
        }
        let turns: [&[&str]; 4] = [&[], &["to_right"], &["to_right", "to_right"], &["to_left"]];
        for is_mirrored in [false, true] {
            for (quarters, tables) in turns.into_iter().enumerate() {
                let moved = |at: Offset| if is_mirrored { at.mirrored() } else { at }.after_right_turns(4 - quarters);
                let tables = tables.iter().copied().chain(is_mirrored.then_some("mirrored"));
                let facing = tables.fold(facing(), |facing, table| Expression::Element(table.into(), facing.into()));
                let call = self.call(sense, &facing);
                self.symmetries.entry(sense.condition().moved_signature(&moved)).or_insert(call);
            }
        }
    }

    /// Adds a method, which takes a facing if it needs one. Returns its call.
    fn add(&mut self, mut method: Method) -> Expression {
        let takes_facing = Uses::of(&method.body).has(Role::Local, FACING);
        method.parameters.extend(takes_facing.then(|| (FACING.to_owned(), Type::Index)));
        let call = Expression::Call(method.name.clone(), Vec::from_iter(takes_facing.then(facing)));
        self.methods.push(method);
        call
    }

    fn condition(&mut self, condition: &Condition, identifiers: &mut Identifiers) -> Expression {
        if self.names_senses
            && is_compound(condition)
            && let Some(call) = self.symmetries.get(&condition.signature())
        {
            return call.clone();
        }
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
            Condition::Blocked(step) => primitive("is_barred", [step.way(Heading::East).index() as i32]),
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
            Condition::Route(name, step) => {
                primitive("is_route_way", [*name as i32, step.way(Heading::East).index() as i32])
            }
            Condition::Sight(reach) => Expression::Call("can_see_target".to_owned(), vec![Expression::Int(*reach)]),
            Condition::Game(name) => self.words.call(name),
            Condition::Sense(sense) => self.call(*sense, &facing()),
        }
    }

    fn number(&mut self, number: Number, identifiers: &mut Identifiers) -> Expression {
        match number {
            Number::Constant(value) => Expression::Int(value),
            Number::Penalty(offset) => at("penalty", offset),
            Number::Visits(offset) => at("visits", offset),
            Number::FewestVisits => Expression::Call("fewest_visits".to_owned(), Vec::new()),
            Number::Distance(Offset { forward: 0, right: 0 }) => Expression::Call("distance".to_owned(), Vec::new()),
            Number::Distance(offset) => at("distance_from", offset),
            Number::Toward(offset) => toward(offset.forward.into(), offset.right.into()),
            Number::Record => Expression::name(Role::Field, "record"),
            Number::Combined(..) if self.combinations.contains_key(&number) => self.combinations[&number].clone(),
            Number::Combined(combination, terms) => {
                let terms: Vec<Expression> = terms.iter().map(|&term| self.number(term, identifiers)).collect();
                let name = identifiers.unique(if combination == Combination::Sum { "sum" } else { "least" });
                let call = self.add(combining(name, combination, &terms));
                self.combinations.insert(number, call.clone());
                call
            }
        }
    }

    /// Moves whatever nests too deep into methods that are named after `owner`.
    fn shallow(&mut self, condition: Expression, depth: usize, owner: &str, names: &mut Identifiers) -> Expression {
        match condition {
            Expression::Chain(..) if depth == DEEPEST => {
                let answer = self.shallow(condition, 0, owner, names);
                if let Some(call) = self.parts.get(&answer) {
                    return call.clone();
                }
                let call = self.add(question(names.unique(&format!("{owner}_part")), answer.clone()));
                self.parts.insert(answer, call.clone());
                call
            }
            Expression::Chain(connective, parts) => {
                let parts = parts.into_iter().map(|part| self.shallow(part, depth + 1, owner, names));
                Expression::Chain(connective, parts.collect())
            }
            other => other,
        }
    }
}

/// Whether a call is shorter than the condition itself.
fn is_compound(condition: &Condition) -> bool {
    match condition {
        Condition::And(_) | Condition::Or(_) => true,
        Condition::Not(inner) => is_compound(inner),
        Condition::Less(left, right) => [left, right].iter().any(|it| matches!(it, Number::Combined(..))),
        _ => false,
    }
}

/// Whether a condition plainly needs neither the world nor the trail.
fn is_cheap(condition: &Condition) -> bool {
    let is_at_hand =
        |number| matches!(number, Number::Constant(_) | Number::Distance(_) | Number::Toward(_) | Number::Record);
    match condition {
        Condition::Flag(_) | Condition::Route(..) => true,
        Condition::Less(left, right) => is_at_hand(*left) && is_at_hand(*right),
        Condition::Not(inner) => is_cheap(inner),
        Condition::And(parts) | Condition::Or(parts) => parts.iter().all(is_cheap),
        _ => false,
    }
}

fn question(name: String, answer: Expression) -> Method {
    Method { name, returns: Some(Type::Bool), body: vec![Statement::Return(answer)], ..Method::default() }
}

fn facing() -> Expression {
    Expression::name(Role::Local, FACING)
}

/// A call, with another facing in the place of its caller's own.
fn with_facing(call: &Expression, other: &Expression) -> Expression {
    match call {
        Expression::Call(method, parts) => {
            Expression::Call(method.clone(), parts.iter().map(|part| with_facing(part, other)).collect())
        }
        Expression::Element(table, index) => Expression::Element(table.clone(), with_facing(index, other).into()),
        Expression::Name(Role::Local, _) => other.clone(),
        _ => call.clone(),
    }
}

fn min(a: Expression, b: Expression) -> Expression {
    Expression::BuiltIn(BuiltIn::Min, vec![a, b])
}

/// A method that takes in two or more terms, one by one. A sum stops at a wall's penalty, and so cannot overflow.
fn combining(name: String, combination: Combination, terms: &[Expression]) -> Method {
    let combine = |so_far: Expression, term: &Expression| match combination {
        Combination::Sum => min(so_far.binary(Operator::Plus, term.clone()), Expression::blocked()),
        Combination::Min => min(so_far, term.clone()),
    };
    let is_plain = |term: &Expression| matches!(term, Expression::Call(..) | Expression::Int(_));
    let fits_a_line = terms.iter().all(is_plain) && matches!(terms, [_, _] | [_, _, Expression::Int(_)]);
    let body = if fits_a_line {
        vec![Statement::Return(terms[1..].iter().fold(terms[0].clone(), combine))]
    } else {
        let so_far = || Expression::name(Role::Local, "so_far");
        let (value, is_mutable) = (terms[0].clone(), terms.len() > 2);
        let mut body = vec![Statement::Let { name: "so_far".to_owned(), of: Type::Int, is_mutable, value }];
        body.extend(terms[1..terms.len() - 1].iter().map(|term| Statement::Assign(so_far(), combine(so_far(), term))));
        body.push(Statement::Return(combine(so_far(), &terms[terms.len() - 1])));
        body
    };
    Method { name, returns: Some(Type::Int), body, ..Method::default() }
}

fn primitive<const N: usize>(method: &str, numbers: [i32; N]) -> Expression {
    Expression::Call(method.to_owned(), [facing()].into_iter().chain(numbers.map(Expression::Int)).collect())
}

fn at(method: &str, offset: Offset) -> Expression {
    primitive(method, [offset.forward.into(), offset.right.into()])
}

/// A weighted sum of the goal's two offsets, with no weight of zero or one written out.
fn toward(forward: i32, right: i32) -> Expression {
    let term = |method, weight: i32| match weight.abs() {
        1 => primitive(method, []),
        size => Expression::Int(size).binary(Operator::Times, primitive(method, [])),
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
        let mut senses = SenseMethods::default();
        let answer = senses.condition(condition, identifiers);
        let answer = senses.shallow(answer, 0, "is_so", identifiers);
        senses.methods.push(question("is_so".to_owned(), answer));
        print::file(Language::CSharp, &Agent { methods: senses.methods, ..Agent::default() })
    }

    #[test]
    fn conditions_read_as_a_person_would_write_them() {
        let (flag, toward) = (|| Condition::Flag(Flag::A), |forward, right| Toward(Offset { forward, right }));
        for (condition, expected) in [
            (Less(Constant(0), Visits(AHEAD)), "Visits(facing, 1, 0) > 0"),
            (not(Less(Visits(AHEAD), Constant(2))), "Visits(facing, 1, 0) >= 2"),
            (not(not(flag())), "flagA"),
            (not(Or(vec![Wall(AHEAD), flag()])), "!flagA && Penalty(facing, 1, 0) != Blocked"),
            (Less(Constant(0), toward(-1, 0)), "GoalAhead(facing) < 0"),
            (Less(toward(-2, 1), Record), "GoalRight(facing) - 2 * GoalAhead(facing) < record"),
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
        assert!(source.lines().all(|line| line.len() <= 120 || line.starts_with("//")), "{source}");
    }
}
