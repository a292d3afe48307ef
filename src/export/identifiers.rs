//! Turns users' names into identifiers that are legal and distinct in every language.
//!
//! An identifier is lowercase words joined by underscores, and printers only change the case and
//! drop the underscores. So two identifiers cannot meet in any language if they differ in their
//! letters and digits. No list of keywords is needed either: a sense always begins with a word such
//! as `is`, and a kind is always printed with a capital.

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::Agent;

/// With these lengths the longest names still fit a line at the deepest indentation.
const LONGEST_SENSE: usize = 36;
const LONGEST_VARIANT: usize = 36;
const LONGEST_KIND: usize = 60;
const QUESTION_WORDS: [&str; 3] = ["is_", "has_", "can_"];

pub(super) struct Identifiers {
    /// The letters of each name that is taken, and the last number that was put after that name.
    taken: FxHashMap<String, u32>,
    /// The letters of all but the private fields, which are spelt unlike any class or kind.
    wide: FxHashSet<String>,
}

impl Identifiers {
    /// `reserved` has the names that are in use outside the agent's own members. The private fields are left to
    /// [`reserve`](Self::reserve), once the kinds have their names.
    pub fn new<'a>(agent: &'a Agent, reserved: impl IntoIterator<Item = &'a str>) -> Self {
        let constants = agent.constants.iter().map(|constant| constant.name.as_str());
        let methods = agent.methods.iter().map(|method| method.name.as_str());
        let public = agent.public.iter().map(String::as_str);
        let wide: FxHashSet<String> = constants.chain(methods).chain(public).chain(reserved).map(letters).collect();
        Self { taken: wide.iter().map(|name| (name.clone(), 1)).collect(), wide }
    }

    pub fn reserve<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        for name in names {
            self.taken.entry(letters(name)).or_insert(1);
        }
    }

    /// The public name of a kind of cell. A game's code uses it, so it is never cut short.
    pub fn kind(&mut self, name: &str) -> String {
        let name = Some(snake_case(name)).filter(|name| name.len() <= LONGEST_KIND).unwrap_or_else(|| letters(name));
        self.unique(&name)
    }

    /// The name of a variant of an enum whose variants users name, such as `brain`.
    pub fn variant(&mut self, of: &str, name: &str) -> String {
        let mut name = snake_case(name);
        name.truncate(LONGEST_VARIANT);
        // Python's linters refuse `I` and `O`, Rust refuses `Self`, and GDScript the names of its constants.
        if !name.starts_with(|c: char| c.is_ascii_lowercase())
            || ["i", "o", "self", "pi", "tau", "inf", "nan"].contains(&name.as_str())
        {
            name.insert_str(0, "tree_");
        }
        // C spells it with the name of its enum.
        self.unique(&format!("{of}_{}", name.trim_end_matches('_'))).split_off(of.len() + 1)
    }

    /// The name of the method that answers a sense.
    pub fn sense(&mut self, name: &str) -> String {
        let mut name = snake_case(name);
        if !QUESTION_WORDS.iter().any(|word| name.starts_with(word)) {
            name.insert_str(0, QUESTION_WORDS[0]);
        }
        name.truncate(LONGEST_SENSE);
        self.unique(name.trim_end_matches('_'))
    }

    /// Whether a class of this name would meet one of its own members, in some language.
    pub fn clashes_with(&self, class: &str) -> bool {
        self.wide.contains(&letters(class))
    }

    /// `name`, with a number after it if it is taken.
    pub fn unique(&mut self, name: &str) -> String {
        let mut candidate = name.to_owned();
        while self.taken.contains_key(&letters(&candidate)) {
            let number = self.taken.get_mut(&letters(name)).expect("the name itself was tried first");
            *number += 1;
            candidate = format!("{name}_{number}");
        }
        self.taken.insert(letters(&candidate), 1);
        self.wide.insert(letters(&candidate));
        candidate
    }
}

/// What is left of a name without its case and its separators.
pub(super) fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// `isBlockedAhead1` as `is_blocked_ahead_1`.
pub(super) fn snake_case(name: &str) -> String {
    let starts_word =
        |a: u8, b: u8| (a.is_ascii_lowercase() && b.is_ascii_uppercase()) || a.is_ascii_digit() != b.is_ascii_digit();
    let runs = name.as_bytes().split(|c| !c.is_ascii_alphanumeric());
    let words = runs.flat_map(|run| run.chunk_by(|&a, &b| !starts_word(a, b)));
    words.map(|word| String::from_utf8_lossy(word).to_lowercase()).collect::<Vec<_>>().join("_")
}

/// `turn_left` as `TurnLeft`.
pub(super) fn pascal_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// `turn_left` as `turnLeft`.
pub(super) fn camel_case(name: &str) -> String {
    name.split_once('_').map_or(name.to_owned(), |(first, rest)| first.to_owned() + &pascal_case(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn identifiers() -> Identifiers {
        Identifiers::new(&Agent::default(), ["Self", "is_better", "Wall"])
    }

    #[test]
    fn senses_are_never_keywords_or_alike() {
        let mut identifiers = identifiers();
        let names = ["isLit", "is_lit", "is-lit", "lit2", "if", "is", "a__b", "a-", "better", "hasKEY10"];
        assert_eq!(
            names.map(|name| identifiers.sense(name)).join(" "),
            "is_lit is_lit_2 is_lit_3 is_lit_2_2 is_if is_is is_a_b is_a is_better_2 has_key_10"
        );
    }

    #[test]
    fn kinds_keep_their_names_unless_those_are_taken() {
        let mut identifiers = identifiers();
        let names = ["torchlight", "deepWater", "deepwater", "self", "WALL", "None"];
        assert_eq!(
            names.map(|name| pascal_case(&identifiers.kind(name))).join(" "),
            "Torchlight DeepWater Deepwater2 Self2 Wall2 None"
        );
    }

    #[test]
    fn the_longest_names_stay_short_and_distinct() {
        let (mut identifiers, name) = (identifiers(), "a1".repeat(30));
        assert_eq!(identifiers.kind(&name), name);
        let (first, second) = (identifiers.sense(&name), identifiers.sense(&name[..59]));
        assert!(first != second && second.len() <= LONGEST_SENSE + 2, "{first} {second}");
    }
}
