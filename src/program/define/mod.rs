//! Reading definitions: from `(terrain ...)` and `(sense ...)` forms to kinds and senses.
//!
//! Definitions may come in any order. So every name is collected first, then the kinds are made, and each sense
//! is made when it is first needed.

mod conditions;
mod kinds;
mod numbers;

use rustc_hash::FxHashMap;

use super::Sense;
use super::syntax::Form;
use crate::error::{Error, Result};
use crate::map::Terrain;
use crate::{limits, names};

const LONGEST_NAME: usize = 60;
/// The words of definitions and of legends, which no kind or sense may have as its name.
const KEYWORDS: &str = "terrain sense movement and or not wall occupied blocked ray flag turned mirrored penalty visits fewestVisits distance toward record ground start goal";

/// What is known before some definitions are read.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub terrain: Terrain,
    pub senses: Vec<Sense>,
    /// Names that cannot be defined.
    pub reserved: Vec<&'a str>,
}

impl Scope<'_> {
    fn sense(&self, name: &str) -> Option<Sense> {
        self.senses.iter().copied().find(|sense| sense.is_named(name))
    }
}

struct Definer<'a> {
    text: &'a str,
    outer: &'a Scope<'a>,
    /// The new kinds over those of the scope.
    terrain: Terrain,
    /// The form of each new sense, by its name in lower case.
    forms: FxHashMap<String, &'a Form<'a>>,
    /// The senses that are finished, by the offsets of their forms.
    made: FxHashMap<usize, Sense>,
    /// The senses whose making is under way, the outermost first.
    making: Vec<&'a str>,
}

/// The kinds and the senses that some forms of `text` define, in their order.
pub(super) fn define(text: &str, forms: &[Form<'_>], outer: &Scope<'_>) -> Result<(Terrain, Vec<Sense>)> {
    let mut definer = Definer {
        text,
        outer,
        terrain: Terrain::default(),
        forms: FxHashMap::default(),
        made: FxHashMap::default(),
        making: Vec::new(),
    };
    let (mut kinds, mut senses, mut seen) = (Vec::new(), Vec::new(), FxHashMap::default());
    for form in forms {
        if form.is_movement() {
            return Err(definer.fault(
                form,
                "a movement is not a word",
                "put it above a tree, or give it as a setting",
            ));
        }
        let is_kind = form.items()[0].is("terrain");
        let (name, place) = definer.new_name(form, is_kind)?;
        if let Some(first) = seen.insert(name.to_lowercase(), form.offset) {
            let line = text[..first].matches('\n').count() + 1;
            return Err(definer.fault(
                place,
                format!("{name} is defined twice; the first is on line {line}"),
                "remove or rename one",
            ));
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
    Ok((terrain, senses.into_iter().map(|form| definer.sense(form, 0)).collect::<Result<_>>()?))
}

impl<'a> Definer<'a> {
    fn fault(&self, form: &Form<'_>, message: impl Into<String>, help: impl Into<String>) -> Error {
        Error::input(message).with_help(help).at_offset(self.text, form.offset)
    }

    /// The name that a definition gives, and its form.
    fn new_name(&self, definition: &'a Form<'a>, is_kind: bool) -> Result<(&'a str, &'a Form<'a>)> {
        let (items, shape) = if is_kind {
            (4, r#"write (terrain NAME "SYMBOL" PENALTY), as in (terrain lava "^" 30); the penalty may be wall"#)
        } else {
            (
                3,
                "write (sense NAME CONDITION), as in (sense isWallBehind (wall -1 0)); join several conditions with and or or",
            )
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
        let is_it = |other: &str| other.eq_ignore_ascii_case(name);
        let is_other_sort =
            if is_kind { self.outer.sense(name).is_some() } else { self.outer.terrain.named(name).is_some() };
        if is_other_sort || KEYWORDS.split(' ').any(is_it) || self.outer.reserved.iter().copied().any(is_it) {
            return Err(self.fault(place, format!("the name {name} has a meaning already"), "choose another name"));
        }
        Ok((name, place))
    }
}
