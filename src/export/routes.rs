//! The programs' routes as methods. `walk/formulas.rs` has the same ones for the library.

use super::code::{Agent, BRAIN, BuiltIn, Connective, Expression, Method, OCCUPIED, Operator, Role, Statement, Type};
use super::identifiers::{Identifiers, snake_case};
use crate::map::Kind;
use crate::names;
use crate::program::NamedProgram;
use crate::program::formula::{Formula, Operation, Term};

/// The methods that the runtime calls.
pub(super) const METHODS: [&str; 4] = ["route_cost", "route_guess", "is_route_asked", "number_of_kind"];
/// The longest line of a comment.
const WIDTH: usize = 100;

/// Call this once the agent has its kinds.
pub(super) fn add(agent: &mut Agent, programs: &[NamedProgram], identifiers: &mut Identifiers) {
    let mut choices = [Vec::new(), Vec::new()];
    let mut asked = Vec::new();
    for (named, number) in programs.iter().zip(0..) {
        let is_brain = || Expression::name(Role::Field, BRAIN).binary(Operator::Equal, Expression::Int(number));
        let is_route = |route: Expression, name| {
            let is_it = route.binary(Operator::Equal, Expression::Int(name as i32));
            Expression::chain(Connective::And, (programs.len() > 1).then(is_brain).into_iter().chain([is_it]))
        };
        let owner = if programs.len() > 1 { format!("_of_program_{}", number + 1) } else { String::new() };
        for (name, route) in named.program.routes().defined() {
            asked.push(is_route(Expression::name(Role::Local, "route"), name));
            for ((word, formula), choices) in ["cost", "guess"].into_iter().zip(route.formulas()).zip(&mut choices) {
                let method = identifiers.unique(&format!("{word}_on_route_{}{owner}", snake_case(name.name())));
                let call = Expression::Call(method.clone(), Vec::new());
                choices.push((is_route(Expression::name(Role::Field, "route_in_mind"), name), call));
                agent.methods.push(formula_method(&method, &formula.simplified()));
            }
        }
    }
    for (name, choices) in METHODS.into_iter().zip(choices) {
        agent.methods.push(number_method(name, chosen(choices)));
    }
    agent.methods.push(Method {
        name: METHODS[2].to_owned(),
        parameters: vec![("route".to_owned(), Type::Int)],
        returns: Some(Type::Bool),
        body: vec![Statement::Return(Expression::chain(Connective::Or, asked))],
        ..Method::default()
    });
    let is_kind =
        |name: &str| Expression::name(Role::Local, "cell").binary(Operator::Equal, Expression::name(Role::Kind, name));
    let kinds = agent.kinds.iter().filter(|kind| kind.name != OCCUPIED);
    let kinds = kinds.map(|kind| (is_kind(&kind.name), Expression::Int(-kind.code)));
    let body = chosen(kinds.chain([(Expression::Bool(true), Expression::Int(0))]).collect());
    agent.methods.push(Method { parameters: vec![("cell".to_owned(), Type::Cell)], ..number_method(METHODS[3], body) });
}

fn number_method(name: &str, body: Vec<Statement>) -> Method {
    Method { name: name.to_owned(), returns: Some(Type::Int), body, ..Method::default() }
}

/// Returns the value of the first condition that holds, or else the last value.
fn chosen(mut choices: Vec<(Expression, Expression)>) -> Vec<Statement> {
    let last = choices.pop().map(|(_, value)| Statement::Return(value));
    let choice = |(condition, value)| Statement::If(condition, vec![Statement::Return(value)], Vec::new());
    choices.into_iter().map(choice).chain(last).collect()
}

/// It makes one operation in each line, under a comment that has the formula as it was written.
fn formula_method(name: &str, formula: &Formula) -> Method {
    let mut body = Vec::new();
    let result = value(formula, &mut body);
    body.push(Statement::Return(result));
    Method { comment: names::wrapped(&format!("In hundredths: {formula}"), WIDTH), ..number_method(name, body) }
}

/// The expression of a formula's last operation. `body` gains the locals that it names.
fn value(formula: &Formula, body: &mut Vec<Statement>) -> Expression {
    let Some((operation, a, b)) = formula.split() else {
        return match formula.terms()[0] {
            Term::Constant(number) => Expression::Int(number),
            Term::Input(input) => Expression::Call(format!("read_{}", snake_case(input.name())), Vec::new()),
            Term::Kind(name) => Expression::Call("read_kind".to_owned(), vec![Expression::Int(-Kind::code(name))]),
            Term::Apply(_) => unreachable!("an operation has operands"),
        };
    };
    let mut operand = |part: Formula| {
        let value = value(&part, body);
        if part.size() == 1 {
            return value;
        }
        let name = format!("part_{}", body.len() + 1);
        body.push(Statement::Let { name: name.clone(), of: Type::Int, is_mutable: false, value });
        Expression::Name(Role::Local, name)
    };
    let (a, b) = (operand(a), operand(b));
    let largest = Expression::name(Role::Constant, "largest_number");
    match operation {
        Operation::Plus => Expression::BuiltIn(BuiltIn::Min, vec![largest, a.binary(Operator::Plus, b)]),
        Operation::Minus => Expression::BuiltIn(BuiltIn::Max, vec![a.binary(Operator::Minus, b), Expression::Int(0)]),
        Operation::Times => Expression::BuiltIn(BuiltIn::Scaled, vec![a, b]),
        // Rust cannot tell the type of a bare constant that comes first.
        Operation::Min | Operation::Max => {
            let operands = if matches!(a, Expression::Int(_)) { vec![b, a] } else { vec![a, b] };
            Expression::BuiltIn(if operation == Operation::Min { BuiltIn::Min } else { BuiltIn::Max }, operands)
        }
    }
}
