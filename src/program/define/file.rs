//! All the definitions of one text.
//!
//! They may come in any order. So every name is collected first, then the kinds are made, and each sense is made when
//! it is first needed.

use rustc_hash::FxHashMap;

use super::definer::{Definer, Scope};
use crate::error::Result;
use crate::map::Terrain;
use crate::program::syntax::Form;
use crate::program::{RouteSet, Sense};
use crate::{limits, names};

const LONGEST_NAME: usize = 60;
/// The words of definitions and legends, and the core of every tree. Any other name may be defined, even a built-in one.
/// A word that joined this list would make the files that define it unreadable.
const KEYWORDS: &str = "terrain sense movement and or not wall occupied blocked ray flag turned mirrored penalty visits \
                        fewestVisits distance toward record ground start goal moveForward turnLeft turnRight doBoth";

/// The kinds, the senses, helpers and actions in their order, and the routes that some forms of `text` define.
pub(in crate::program) fn define(
    text: &str,
    forms: &[Form<'_>],
    outer: &Scope,
) -> Result<(Terrain, Vec<Sense>, RouteSet)> {
    let mut definer = Definer {
        text,
        outer,
        terrain: Terrain::default(),
        forms: FxHashMap::default(),
        made: FxHashMap::default(),
        making: Vec::new(),
    };
    let mut kinds = Vec::new();
    let mut senses = Vec::new();
    let mut seen = FxHashMap::default();
    for form in forms.iter().filter(|form| !form.begins_with("route")) {
        let (name, place) = definer.new_name(form)?;
        let is_kind = form.begins_with("terrain");
        // A kind is named after a bracket and a sense never is, so one of each may share a name.
        if let Some(first) = seen.insert((is_kind, name.to_lowercase()), form.offset) {
            let line = text[..first].matches('\n').count() + 1;
            let message = format!("{name} is defined twice; the first is on line {line}");
            return Err(definer.fault(place, message, "remove or rename one"));
        }
        if is_kind {
            kinds.push(definer.kind(form, name, &kinds)?);
        } else {
            definer.forms.insert(name.to_lowercase(), form);
            senses.push(form);
        }
        let over = [("kinds", kinds.len(), limits::KINDS), ("senses", senses.len(), limits::SENSES)];
        if let Some((what, _, limit)) = over.into_iter().find(|&(_, count, limit)| count > limit) {
            return Err(definer.fault(form, format!("this is over the limit of {limit} {what}"), "leave some out"));
        }
    }
    let terrain = Terrain::new(kinds);
    definer.terrain = terrain.over(&outer.terrain);
    let mut routes = RouteSet::default();
    forms.iter().filter(|form| form.begins_with("route")).try_for_each(|form| definer.route(form, &mut routes))?;
    Ok((terrain, senses.into_iter().map(|form| definer.sense(form, 0)).collect::<Result<_>>()?, routes))
}

impl<'a> Definer<'a> {
    /// The name that a definition gives, and its form.
    fn new_name(&self, definition: &'a Form<'a>) -> Result<(&'a str, &'a Form<'a>)> {
        let (items, shape) = match definition.items()[0].to_string().to_lowercase().as_str() {
            head @ ("movement" | "view" | "lookahead" | "memory") => {
                let help = "put it above a tree, or give it as a setting";
                return Err(self.fault(definition, format!("a {head} is not a word"), help));
            }
            "terrain" => {
                let shape = r#"(terrain NAME "SYMBOL" PENALTY), as in (terrain lava "^" 30)"#;
                (4, format!("write {shape}; the penalty may be wall"))
            }
            "action" => (2, "write (action NAME), as in (action pickUp)".to_owned()),
            head => {
                let shape = format!("({head} NAME CONDITION), as in ({head} isWallBehind (wall -1 0))");
                (3, format!("write {shape}; join several conditions with and or or"))
            }
        };
        let place = definition.items().get(1).filter(|_| definition.items().len() == items);
        let (name, place) = place
            .and_then(|place| Some((place.word()?, place)))
            .ok_or_else(|| self.fault(definition, "this definition does not have the right parts", shape))?;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if !name.starts_with(|c: char| c.is_ascii_alphabetic())
            || !name.chars().all(is_plain)
            || name.len() > LONGEST_NAME
        {
            let help =
                format!("begin with a letter, and use at most {LONGEST_NAME} of A to Z, a to z, digits, - and _");
            return Err(self.fault(place, format!("`{}` cannot be a name", names::excerpt(name)), help));
        }
        if KEYWORDS.split(' ').any(|keyword| place.is(keyword)) {
            return Err(self.fault(place, format!("the name {name} has a meaning already"), "choose another name"));
        }
        Ok((name, place))
    }
}
