//! The built-in senses, which are read from the words files in `built_in/`.
//!
//! Everything else is worked out from a definition: the reference's answer, the fast evaluator's look-up, the mirror
//! image, the simplifier's facts and the exported code. The order of the definitions decides what a seed evolves.
//!
//! # Adding a sense
//!
//! 1. Write its definition in a new file in `program/built_in/`, with `(helper ...)` for its parts. Joining a preset's
//!    group would change what that preset evolves.
//! 2. Add the group in `program/group.rs`. Both evaluators, the simplifier, the exports and the workbench follow from
//!    the definition.
//! 3. If one answer implies another in a way that the definitions do not show by their form, add a lemma in
//!    `program/facts/consequences.rs`. A property test checks it.
//! 4. Describe it in `docs/language.md`, and try `hampton evolve --senses tracker,GROUP`.
//!
//! Never add a keyword, because a stored file that defines a word of that name could no longer be read.

use std::str::FromStr;
use std::sync::LazyLock;

use super::define::{Scope, define};
use super::syntax::Tokens;
use super::{Condition, Group, Sense};
use crate::error::{Error, Result};
use crate::names;

static SENSES: LazyLock<Vec<Sense>> = LazyLock::new(|| {
    let mut scope = Scope::default();
    for &group in Group::ALL {
        scope.group = Some(group);
        let senses = senses_of(&group.definitions(), &scope);
        scope.senses.extend(senses.into_iter().filter(|sense| !sense.is_helper()));
    }
    scope.senses
});

/// The senses of some definitions that are part of the source code.
fn senses_of(text: &str, scope: &Scope) -> Vec<Sense> {
    let defined = Tokens::new(text).only_definitions().and_then(|forms| define(text, &forms, scope));
    defined.unwrap_or_else(|error| panic!("a built-in definition is wrong: {error}")).1
}

impl Sense {
    /// Every built-in sense, group by group. `docs/language.md` describes them.
    pub fn built_in() -> &'static [Self] {
        &SENSES
    }
}

impl FromStr for Sense {
    type Err = Error;

    /// The built-in sense of this name, in any letter case.
    fn from_str(name: &str) -> Result<Self> {
        let found = SENSES.iter().copied().find(|sense| sense.is_named(name));
        found.ok_or_else(|| names::unknown("sense", name, SENSES.iter().map(|sense| sense.name())))
    }
}

impl Condition {
    /// Reads a condition that is part of the source code. It may name the built-in senses.
    pub fn of(text: &str) -> &'static Self {
        let scope = Scope { senses: SENSES.clone(), ..Scope::default() };
        senses_of(&format!("(sense it {text})"), &scope)[0].condition()
    }
}
