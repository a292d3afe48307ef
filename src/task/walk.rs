//! Walking to a goal that stays where it is. In a crowd, each agent has a goal of its own.

use super::rules::{Acceleration, Screening, TaskRules};
use super::terms::Terms;

pub(super) struct Walk;

impl TaskRules for Walk {
    fn describe(&self, terms: Terms) -> String {
        terms.agents(["walks to a goal", "each walk to a goal of their own"])
    }

    fn screening(&self) -> Screening {
        Screening { sprint: 1, cuts_detours: true, ..Screening::NONE }
    }

    fn acceleration(&self) -> Acceleration {
        Acceleration::Walk
    }
}
