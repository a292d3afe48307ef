//! The named sets of built-in words.

use super::Group;

pub(super) const PRESETS: [(&str, &[Group]); 5] = [
    ("hampton", &[Group::Hampton]),
    ("scout", &[Group::Hampton, Group::Sides, Group::Record, Group::Flags]),
    ("tracker", &[Group::Hampton, Group::Sides, Group::Record, Group::Trail]),
    ("ranger", &[Group::Hampton, Group::Sides, Group::Record, Group::Trail, Group::Ways]),
    ("navigator", &[Group::Hampton, Group::Sides, Group::Record, Group::Trail, Group::RouteA]),
];
