//! The groups of built-in words.

use crate::map::Kind;
use crate::names::named_enum;

named_enum! {
    /// Words that presets take or leave together. A group's senses may name those of the groups before it.
    pub(crate) enum Group as "group" {
        Hampton = "hampton",
        Sides = "sides",
        Record = "record",
        Flags = "flags",
        Trail = "trail",
        Diagonal = "diagonal",
        Crowd = "crowd",
        Ways = "ways",
        RouteA = "route-a",
        RouteB = "route-b",
        RouteC = "route-c",
        Order = "order",
        Sight = "sight",
        Food = "food",
    }
}

impl Group {
    /// Its senses, in the notation that users write their own in.
    pub(super) fn definitions(self) -> String {
        let of_route = |name| include_str!("built_in/route.words").replace('?', name);
        let text = match self {
            Self::Hampton => include_str!("built_in/hampton.words"),
            Self::Sides => include_str!("built_in/sides.words"),
            Self::Record => include_str!("built_in/record.words"),
            Self::Flags => include_str!("built_in/flags.words"),
            Self::Trail => include_str!("built_in/trail.words"),
            Self::Diagonal => include_str!("built_in/diagonal.words"),
            Self::Crowd => include_str!("built_in/crowd.words"),
            Self::Ways => include_str!("built_in/ways.words"),
            Self::Order => "",
            Self::Sight => include_str!("built_in/sight.words"),
            Self::Food => return format!("{}\n{}", Kind::food(), include_str!("built_in/food.words")),
            Self::RouteA => return of_route("A"),
            Self::RouteB => return of_route("B"),
            Self::RouteC => return of_route("C"),
        };
        text.to_owned()
    }
}
