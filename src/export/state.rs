//! The calls that save and load an agent's state. They are made from its fields, in the layout of `walk/state.rs`.

use super::code::{Agent, BuiltIn, Connective, Expression, Method, Native, Operator, Role, Statement, Type};
use crate::map::Movement;
use crate::walk::{STATE_FIELDS, STATE_VERSION};

pub(super) const CALLS: [&str; 2] = ["save_state", "load_state"];

/// The names of the fields that a state has, in order. Take them before the agent is pruned.
pub(super) fn layout(agent: &Agent) -> Vec<String> {
    let saved = agent.fields.iter().filter(|field| field.is_saved && field.of != Type::Trail);
    let names: Vec<String> = saved.map(|field| field.name.clone()).collect();
    assert_eq!(1 + names.len(), STATE_FIELDS, "the fields are a stored format");
    names
}

/// Adds both calls. A field that the agent lacks is saved as 0, so that every agent has one layout.
pub(super) fn add_calls(agent: &mut Agent, layout: &[String], parts: usize, movement: Movement) {
    let apply = |function, argument| Expression::BuiltIn(function, vec![argument]);
    let (mut state, mut load) = (vec![Expression::Int(STATE_VERSION)], vec![Statement::Native(Native::CheckState)]);
    for (name, place) in layout.iter().zip(1..) {
        let (field, saved) = (Expression::name(Role::Field, name), apply(BuiltIn::Saved, Expression::Int(place)));
        let wrap = if name == "heading" || !movement.has_diagonals() { BuiltIn::Wrap } else { BuiltIn::WrapEighths };
        let (out, back) = match agent.field(name).map(|field| field.of) {
            None => (Expression::Int(0), None),
            Some(Type::Bool) => {
                (apply(BuiltIn::Bit, field.clone()), Some(saved.binary(Operator::Unequal, Expression::Int(0))))
            }
            Some(Type::Way) => (apply(BuiltIn::Int, field.clone()), Some(apply(wrap, apply(BuiltIn::Way, saved)))),
            Some(_) => (field.clone(), Some(saved)),
        };
        state.push(out);
        load.extend(back.map(|value| Statement::Assign(field, value)));
    }
    if agent.field("next_part").is_some() {
        let part = || Expression::name(Role::Field, "next_part");
        let ends = [(Operator::Less, 0), (Operator::AtLeast, parts as i32)];
        let is_lacking =
            Expression::chain(Connective::Or, ends.map(|(op, end)| part().binary(op, Expression::Int(end))));
        load.push(Statement::Comment(vec!["Another tree may have saved it.".to_owned()]));
        load.push(Statement::If(is_lacking, vec![Statement::Assign(part(), Expression::Int(0))], Vec::new()));
    }
    load.extend(agent.has_trail().then_some(Statement::Native(Native::LoadTrail)));
    load.push(Statement::Return(Expression::Bool(true)));

    let call = |name: &str, comment: &str, returns, body| Method {
        comment: vec![comment.to_owned()],
        is_public: true,
        name: name.to_owned(),
        returns: Some(returns),
        body,
        ..Method::default()
    };
    let comments = [
        "All that it remembers, as whole numbers for a saved game. The first is their version.",
        "Takes up a saved state. If the numbers are not one, it changes nothing and says no.",
    ];
    let save = if agent.has_trail() { Native::ReturnStateAndTrail } else { Native::ReturnState };
    let save = call(CALLS[0], comments[0], Type::State, vec![Statement::Native(save)]);
    let load =
        Method { parameters: vec![("state".to_owned(), Type::State)], ..call(CALLS[1], comments[1], Type::Bool, load) };
    let end_of_calls = agent.methods.iter().take_while(|method| method.is_public).count();
    agent.methods.splice(end_of_calls..end_of_calls, [save, load]);
    agent.state = state;
}
