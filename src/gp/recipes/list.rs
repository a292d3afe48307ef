//! Every recipe.

use super::procedure::Procedure;
use crate::error::{Error, Result};
use crate::gp::settings::Recipe;
use crate::names;

macro_rules! recipes {
    ($($(#[$doc:meta])* $constant:ident = $name:literal => $procedure:expr,)+) => {
        #[expect(non_upper_case_globals, reason = "they are used as an enum's variants are")]
        impl Recipe {
            $($(#[$doc])* pub const $constant: Self = Self($name);)+

            /// Every one, in the manual's order.
            pub const ALL: &'static [Self] = &[$(Self::$constant,)+];

            pub(crate) fn procedure(self) -> &'static dyn Procedure {
                match self.0 {
                    $($name => &$procedure,)+
                    _ => unreachable!("only this list makes recipes"),
                }
            }
        }
    };
}

recipes! {
    /// A population, and a climber that polishes its best tree.
    Standard = "standard" => super::standard::Standard,
    /// Rick Strom's own: one map at a time, corner to corner, the best two breeding.
    Original = "original" => super::original::Original,
    /// The baseline: new random trees in every generation, of which the best are kept.
    Random = "random" => super::random::Random,
    /// The textbook control: one population, with no climber or sprints.
    Generational = "generational" => super::generational::Generational,
    /// The climber alone, from the best of some random trees.
    Climb = "climb" => super::climb::Climb,
    /// NSGA-II, which trades several objectives off, and keeps their Pareto front.
    Nsga2 = "nsga2" => super::nsga2::Nsga2,
    /// MAP-Elites, which keeps the best tree of each style.
    MapElites = "map-elites" => super::map_elites::MapElites,
}

impl std::str::FromStr for Recipe {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        names::find("recipe", name, &Self::ALL.iter().map(|&recipe| (recipe.name(), recipe)).collect::<Vec<_>>())
    }
}

names::serde_as_text!(Recipe);
