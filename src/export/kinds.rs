//! The kinds of cell that a game may show an agent, with their codes and prices.

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Agent, CellKind, Constant, Expression, Method, OCCUPIED, Operator, Role, Statement, Type};
use super::identifiers::Identifiers;
use crate::map::{Cell, Kind};
use crate::program::NamedProgram;

pub(super) const PENALTY_OF_KIND: &str = "penalty_of_kind";
const OCCUPIED_CODE: i32 = -128;

/// The identifier of each of one program's kinds, by its symbol.
pub(super) type KindNames = FxHashMap<char, String>;

/// A kind is known by its name. To a program that does not define it, it has the price of the first that does.
pub(super) fn add(agent: &mut Agent, programs: &[NamedProgram], names: &mut Identifiers) -> Vec<KindNames> {
    let (mut kinds, mut by_name) = (Vec::new(), FxHashMap::default());
    let mut identifier = |kind: &Kind| {
        let name = by_name.entry(kind.name.to_lowercase()).or_insert_with(|| {
            kinds.push((kind.clone(), names.kind(&kind.name)));
            kinds[kinds.len() - 1].1.clone()
        });
        (kind.cell.symbol(), name.clone())
    };
    let occupied = || (Cell::OCCUPIED.symbol(), OCCUPIED.to_owned());
    let of_program =
        |named: &NamedProgram| named.program.terrain().kinds().map(&mut identifier).chain([occupied()]).collect();
    let by_symbol = programs.iter().map(of_program).collect();
    let (mut codes, mut body) = (FxHashSet::default(), Vec::new());
    for (kind, name) in kinds {
        let own_price =
            |named: &NamedProgram| named.program.terrain().named(&kind.name).unwrap_or(&kind).cell.penalty();
        let penalties: Vec<Option<u8>> = programs.iter().map(own_price).collect();
        let values: Vec<Expression> = penalties.iter().copied().map(penalty).collect();
        let (price, meaning) = if penalties.iter().all(|&other| other == penalties[0]) {
            (values[0].clone(), vec![in_words(penalties[0])])
        } else {
            let table = names.unique(&format!("{name}_penalty"));
            agent.constants.push(Constant { comment: Vec::new(), name: table.clone(), of: Type::Int, values });
            let line = |(&penalty, number)| format!("{} for program {number}", in_words(penalty));
            (Expression::of_brain(&table), penalties.iter().zip(1..).map(line).collect())
        };
        let is_it = Expression::name(Role::Local, "cell").binary(Operator::Equal, Expression::name(Role::Kind, &name));
        body.push(Statement::If(is_it, vec![Statement::Return(price)], Vec::new()));
        let code =
            (i32::MIN..=Kind::code(&kind.name)).rev().find(|&code| codes.insert(code)).expect("there are few kinds");
        agent.kinds.push(CellKind { name, code, meaning });
    }
    body.push(Statement::Return(Expression::blocked()));
    agent.methods.push(Method {
        comment: vec!["A cell that it does not know is a wall.".to_owned()],
        name: PENALTY_OF_KIND.to_owned(),
        parameters: vec![("cell".to_owned(), Type::Cell)],
        returns: Some(Type::Int),
        body,
    });
    let meaning = vec!["another unit or a closed door, which it goes round or waits for".to_owned()];
    agent.kinds.push(CellKind { name: OCCUPIED.to_owned(), code: OCCUPIED_CODE, meaning });
    by_symbol
}

fn penalty(penalty: Option<u8>) -> Expression {
    penalty.map_or_else(Expression::blocked, |penalty| Expression::Int(penalty.into()))
}

fn in_words(penalty: Option<u8>) -> String {
    penalty.map_or("a wall".to_owned(), |penalty| format!("penalty {penalty}"))
}
