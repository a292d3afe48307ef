//! The kinds of terrain and the senses that the user has, as the page's brushes and editors show them.

use serde::Deserialize;
use serde_json::{Value, json};

use super::programs::Editable;
use super::world::World;
use crate::error::Result;
use crate::map::Kind;
use crate::picture::colour_of;
use crate::program::{Condition, Number, Offset, Sense, Words};

/// The words, with those of a tree. A tree with a mistake adds none; its own view shows that mistake.
pub(super) fn words_with(words: &Words, tree: Option<&Editable>) -> Words {
    let joined = tree.and_then(|tree| words.joined(&tree.program(words).ok()?.program.words()).ok());
    joined.unwrap_or_else(|| words.clone())
}

#[derive(Deserialize)]
pub(super) struct Vocabulary {
    #[serde(flatten)]
    world: World,
    program: Editable,
}

/// The kinds for the brushes, the senses for their editor, and the movement that holds.
pub(super) fn describe(Vocabulary { world, program }: &Vocabulary) -> Result<Value> {
    let own = world.words()?;
    let all = words_with(&own, Some(program));
    let kind = |kind: &Kind| {
        json!({
            "name": &*kind.name, "symbol": kind.cell.symbol(), "penalty": kind.cell.penalty(),
            "colour": colour_of(kind.cell, &all.terrain).to_string(),
            "missing_form": own.terrain.named(&kind.name).is_none().then(|| kind.to_string()),
        })
    };
    let movement = world.movement.or_else(|| Some(program.program(&own).ok()?.program.movement())).unwrap_or_default();
    let sense = |sense: &Sense| {
        let mut tests = Vec::new();
        add_tests(sense.condition(), &all, &mut tests);
        json!({ "name": sense.name(), "tests": tests })
    };
    let kinds: Vec<_> = all.terrain.kinds().map(kind).collect();
    let senses: Vec<_> = all.senses.iter().map(sense).collect();
    Ok(json!({ "kinds": kinds, "senses": senses, "movement": movement, "reach": crate::limits::SENSE_REACH }))
}

/// Adds each cell that a condition may look at, with what it asks of that cell.
fn add_tests(condition: &Condition, words: &Words, tests: &mut Vec<(i8, i8, String)>) {
    let mut add = |Offset { forward, right }, test: &str| {
        let test = (forward, right, test.to_owned());
        if !tests.contains(&test) {
            tests.push(test);
        }
    };
    match *condition {
        Condition::Wall(offset) => add(offset, "wall"),
        Condition::Blocked(offset) => add(offset, "blocked"),
        Condition::Route(name, offset) => add(offset, &format!("route {name}")),
        Condition::Kind(symbol, offset) => {
            let kind = words.terrain.kinds().find(|kind| kind.cell.is_of_kind(symbol));
            add(offset, kind.map_or("occupied", |kind| &kind.name));
        }
        Condition::Less(a, b) => {
            for number in [a.leaves(), b.leaves()].concat() {
                match number {
                    Number::Penalty(offset) => add(offset, "penalty"),
                    Number::Visits(offset) => add(offset, "visits"),
                    Number::Distance(offset) => add(offset, "distance"),
                    Number::Toward(offset) => add(offset, "toward"),
                    Number::FewestVisits => {
                        (0..4)
                            .for_each(|turns| add(Offset { forward: 1, right: 0 }.after_right_turns(turns), "visits"));
                    }
                    Number::Constant(_) | Number::Record | Number::Combined(..) => {}
                }
            }
        }
        _ => condition.parts().iter().for_each(|part| add_tests(part, words, tests)),
    }
}
