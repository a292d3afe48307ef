//! Walking to a goal that stays where it is. In a crowd, each agent has a goal of its own.

use super::rules::{Acceleration, Screening, TaskRules};

pub(super) struct Walk;

impl TaskRules for Walk {
    fn describe(&self, crowd: usize, _: f64) -> String {
        match crowd {
            1 => "one agent walks to a goal".to_owned(),
            _ => format!("{crowd} agents each walk to a goal of their own"),
        }
    }

    fn screening(&self) -> Screening {
        Screening { sprint: 1, cuts_detours: true, ..Screening::NONE }
    }

    fn acceleration(&self) -> Acceleration {
        Acceleration::Walk
    }
}
