//! What the fields give to a saved state, as `walk/layout.rs` makes it for the library.

use super::code::{Agent, BuiltIn, Constant, Expression, Field, Method, Operator, Role, Statement, Type};
use crate::walk::runtime::LIMITS;
use crate::walk::runtime::constants::{FURTHEST, MOST};

/// Adds `read_fields`, and the table of limits.
pub(super) fn add_reading(agent: &mut Agent) {
    let read = |(field, at): (&Field, i32)| {
        let saved =
            Expression::Call("saved".to_owned(), vec![Expression::name(Role::Local, "state"), Expression::Int(at)]);
        let value = match field.of {
            Type::Bool => saved.binary(Operator::Unequal, Expression::Int(0)),
            Type::Index => Expression::BuiltIn(BuiltIn::Index, vec![saved]),
            _ => saved,
        };
        Statement::Assign(Expression::name(Role::Field, &field.name), value)
    };
    let body = agent.fields.iter().filter(|field| field.is_saved).zip(1..).map(read).collect();
    let parameters = vec![("state".to_owned(), Type::State)];
    agent.methods.push(Method { name: "read_fields".to_owned(), parameters, body, ..Method::default() });

    let limit = |&limit: &i32| match limit {
        FURTHEST => Expression::name(Role::Constant, "furthest"),
        MOST => Expression::name(Role::Constant, "most"),
        _ => Expression::Int(limit),
    };
    agent.constants.push(Constant {
        comment: vec!["The limit of each number of a state. Only a coordinate may be negative.".to_owned()],
        name: "limits".to_owned(),
        of: Type::Int,
        values: LIMITS.iter().map(limit).collect(),
    });
}

/// The numbers that a pruned agent saves. A field that it lacks is 0, so that every agent has one layout.
pub(super) fn numbers(agent: &Agent, all_fields: &[Field]) -> Vec<Expression> {
    let number = |field: &Field| {
        let value = Expression::name(Role::Field, &field.name);
        match agent.field(&field.name).map(|field| field.of) {
            None => Expression::Int(0),
            Some(Type::Bool) => Expression::BuiltIn(BuiltIn::Bit, vec![value]),
            Some(Type::Index) => Expression::BuiltIn(BuiltIn::Int, vec![value]),
            Some(_) => value,
        }
    };
    let saved = all_fields.iter().filter(|field| field.is_saved).map(number);
    [Expression::name(Role::Constant, "state_version")].into_iter().chain(saved).collect()
}
