//! Looking up the names that users type.

use crate::error::{Error, Result};

/// Finds `name` among `known`, in any letter case. `what` says in the error what was looked for.
pub(crate) fn find<T: Copy>(what: &str, name: &str, known: &[(&str, T)]) -> Result<T> {
    let found = known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, value)| value).ok_or_else(|| unknown(what, name, known.iter().map(|&(name, _)| name)))
}

/// The error for an unknown name: it offers the nearest known one, or else all of them.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    let help = match nearest(name, &known) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("choose from {}", known.join(", ")),
    };
    Error::input(format!("unknown {what} `{}`", excerpt(name))).with_help(help)
}

/// As [`unknown`], for a few names of which the nearest is often not the one that was meant: `dot` for `godot`, say.
pub(crate) fn not_among<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    unknown(what, name, []).with_help(format!("choose from {}", known.join(", ")))
}

/// The known name that `name` most likely misspells.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = excerpt(name).to_lowercase();
    let likeness = |known: &&'a str| (strsim::normalized_damerau_levenshtein(&typed, &known.to_lowercase()), *known);
    let (best, name) = known.iter().rev().map(likeness).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (best >= 0.5).then_some(name)
}

/// The start of some text from a user's file, fit to print on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = one_line(&text.chars().take(LONGEST).collect::<String>());
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}

/// `text` with every control character and line break replaced, so that it cannot leave a label,
/// a table cell or a line comment.
pub(crate) fn one_line(text: &str) -> String {
    let breaks_out = |c: char| {
        c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(breaks_out, "\u{fffd}")
}

/// Text in lines of at most `width` bytes, broken between its words.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => *line = format!("{line} {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A number with its noun: "1 map", "2 maps".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A share as a percentage that never rounds up to 100% or down to 0%.
pub(crate) fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole.max(1) as f64;
    if part == 0 || part == whole { format!("{share}%") } else { format!("{:.1}%", share.clamp(0.1, 99.9)) }
}

/// Declares an enum that users choose from by name, with `ALL`, `name`, `FromStr`, `Display` and serde.
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $type:ident as $what:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        $vis enum $type {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $type {
            /// Every one, in the manual's order.
            #[allow(dead_code, reason = "a private enum may only be parsed")]
            pub const ALL: &'static [Self] = &[$(Self::$variant,)+];

            /// Its name in commands and files.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::str::FromStr for $type {
            type Err = crate::error::Error;

            fn from_str(name: &str) -> crate::error::Result<Self> {
                crate::names::find($what, name, &[$(($name, Self::$variant),)+])
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        crate::names::serde_as_text!($type);
    };
}

/// Stores a type as the text of its `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use {named_enum, serde_as_text};
