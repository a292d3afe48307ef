//! Every task.

use super::rules::TaskRules;
use crate::names::named_enum;

macro_rules! tasks {
    ($($(#[$meta:meta])* $variant:ident = $name:literal => $rules:expr,)+) => {
        named_enum! {
            /// What an agent is to do.
            #[derive(Default)]
            pub enum Task as "task" {
                $($(#[$meta])* $variant = $name,)+
            }
        }

        impl Task {
            pub(crate) fn rules(self) -> &'static dyn TaskRules {
                match self {
                    $(Self::$variant => &$rules,)+
                }
            }
        }
    };
}

tasks! {
    /// Reach a goal that stays where it is.
    #[default]
    Walk = "walk" => super::walk::Walk,
    /// Get beside a target that roams the map.
    Chase = "chase" => super::chase::Chase,
}
