//! Every task.

use super::rules::TaskRules;
use crate::names::named_enum;

macro_rules! tasks {
    ($($(#[$meta:meta])* $variant:ident = $name:literal => $rules:expr,)+) => {
        named_enum! {
            /// What an agent is to do on a map. For anything else, implement [`Task`](crate::Task).
            #[derive(Default)]
            pub enum BuiltInTask as "task" {
                $($(#[$meta])* $variant = $name,)+
            }
        }

        impl BuiltInTask {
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
    /// Stay free from a pursuer that knows the way.
    Flee = "flee" => super::flee::Flee,
    /// See as much of the floor as can be.
    Explore = "explore" => super::explore::Explore,
    /// Eat the cells of food.
    Collect = "collect" => super::collect::Collect,
    /// Start together, and gather at one place.
    Rally = "rally" => super::rally::Rally,
    /// Each reach a goal of its own and stay on it, while all move at once.
    Mapf = "mapf" => super::mapf::Mapf,
}
