//! What is known while some definitions are read, and the readers of their smallest parts.

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::map::Terrain;
use crate::program::syntax::Form;
use crate::program::{Group, Offset, Sense};
use crate::{limits, names};

/// What is known before the definitions are read.
#[derive(Default)]
pub(in crate::program) struct Scope {
    pub terrain: Terrain,
    /// The senses that the definitions may name. Of two with one name, the first counts.
    pub senses: Vec<Sense>,
    /// The group that the definitions are, if they are built in.
    pub group: Option<Group>,
}

impl Scope {
    pub(super) fn sense(&self, name: &str) -> Option<Sense> {
        self.senses.iter().copied().find(|sense| sense.is_named(name))
    }
}

pub(super) struct Definer<'a> {
    pub text: &'a str,
    pub outer: &'a Scope,
    /// The new kinds over those of the scope.
    pub terrain: Terrain,
    /// The form of each new sense, by its name in lower case.
    pub forms: FxHashMap<String, &'a Form<'a>>,
    /// The senses that are finished, by the offsets of their forms.
    pub made: FxHashMap<usize, Sense>,
    /// The senses whose making is under way, the outermost first.
    pub making: Vec<&'a str>,
}

impl Definer<'_> {
    pub fn fault(&self, form: &Form<'_>, message: impl Into<String>, help: impl Into<String>) -> Error {
        Error::input(message).with_help(help).at_offset(self.text, form.offset)
    }

    pub fn offset(&self, forward: &Form<'_>, right: &Form<'_>) -> Result<Offset> {
        let cells = |form| self.whole(form, limits::SENSE_REACH as i32, "an offset within a sense's reach");
        Ok(Offset { forward: cells(forward)? as i8, right: cells(right)? as i8 })
    }

    pub fn whole(&self, form: &Form<'_>, limit: i32, what: &str) -> Result<i32> {
        let number = form.word().and_then(|word| word.parse().ok());
        number.filter(|number| (-limit..=limit).contains(number)).ok_or_else(|| {
            let message = format!("`{}` is not {what}", names::excerpt(&form.to_string()));
            self.fault(form, message, format!("give a whole number from -{limit} to {limit}"))
        })
    }
}
