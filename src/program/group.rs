//! The groups of built-in words.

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
    }
}

impl Group {
    /// Its senses, in the notation that users write their own in.
    pub(super) const fn definitions(self) -> &'static str {
        match self {
            Self::Hampton => include_str!("built_in/hampton.words"),
            Self::Sides => include_str!("built_in/sides.words"),
            Self::Record => include_str!("built_in/record.words"),
            Self::Flags => include_str!("built_in/flags.words"),
            Self::Trail => include_str!("built_in/trail.words"),
            Self::Diagonal => include_str!("built_in/diagonal.words"),
            Self::Crowd => include_str!("built_in/crowd.words"),
            Self::Ways => include_str!("built_in/ways.words"),
        }
    }
}
