//! How much an agent with routes sees, thinks and remembers.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::limits;
use crate::names::named_enum;

named_enum! {
    /// A limit on an agent that has routes. A [`Program`](crate::Program) records a value for each.
    pub enum Dial as "dial" {
        /// How many cells far it sees, where no wall is in the way.
        View = "view",
        /// The most cells that it expands in one turn.
        Lookahead = "lookahead",
        /// The most cells that it remembers from one turn to the next.
        Memory = "memory",
    }
}

impl Dial {
    /// The values that it can have.
    pub const fn range(self) -> RangeInclusive<usize> {
        match self {
            Self::View => 1..=limits::VIEW,
            Self::Lookahead => 1..=limits::LOOKAHEAD,
            Self::Memory => 0..=limits::MEMORY,
        }
    }

    pub(crate) fn check(self, value: usize) -> Result<()> {
        limits::check(self.name(), value, self.range())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dials {
    pub view: usize,
    pub lookahead: usize,
    pub memory: usize,
}

impl Default for Dials {
    fn default() -> Self {
        Self { view: 5, lookahead: 64, memory: 16_384 }
    }
}

impl Dials {
    pub fn get(self, dial: Dial) -> usize {
        match dial {
            Dial::View => self.view,
            Dial::Lookahead => self.lookahead,
            Dial::Memory => self.memory,
        }
    }

    pub fn with(self, dial: Dial, value: usize) -> Result<Self> {
        dial.check(value)?;
        Ok(match dial {
            Dial::View => Self { view: value, ..self },
            Dial::Lookahead => Self { lookahead: value, ..self },
            Dial::Memory => Self { memory: value, ..self },
        })
    }

    pub fn checked(self) -> Result<Self> {
        Dial::ALL.iter().try_for_each(|&dial| dial.check(self.get(dial))).map(|()| self)
    }

    /// Each dial's name and value.
    pub fn in_words(self) -> impl Iterator<Item = String> {
        Dial::ALL.iter().map(move |&dial| format!("{dial} {}", self.get(dial)))
    }
}
