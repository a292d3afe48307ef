//! The part of the language that an evolution may use.

use std::fmt;
use std::str::FromStr;

use super::presets::PRESETS;
use super::{Action, Condition, Group, Node, Program, Reads, Sense, Words};
use crate::error::{Error, Result};
use crate::map::{Heading, Movement};
use crate::names;

/// The questions and actions that evolved programs may use. The default is the preset `navigator`.
///
/// It reads as a list of presets, groups and single names, where `-name` takes one away. `moveForward`, the two
/// turns and `doBoth` are there unless they are taken away, and so are the senses of a run's [`Words`]. A run whose
/// movement has diagonal steps also gets the diagonal moves, and the diagonal senses that need no more memory.
///
/// ```
/// use hampton::{Node, Senses};
///
/// let senses: Senses = "hampton,record,-doBoth".parse()?;
/// assert!(!senses.allows(Node::Both));
/// # Ok::<(), hampton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Senses {
    /// In the order of `Node::all`, so that the order of the list does not change a result.
    nodes: Vec<Node>,
    /// The names that are no preset or group, and whether each is wanted. A run's words may define any of them.
    names: Vec<(String, bool)>,
    /// The words that a run would add, and that the list takes away.
    unwanted: Vec<Node>,
    text: String,
}

impl Senses {
    /// Whether programs may have this node.
    pub fn allows(&self, node: Node) -> bool {
        match node.definition() {
            Some(sense) if !sense.is_built_in() => {
                self.names.iter().rfind(|(name, _)| sense.is_named(name)).is_none_or(|&(_, is_wanted)| is_wanted)
            }
            _ => self.nodes.contains(&node),
        }
    }

    /// These, with the words that a run adds to them under this movement, and in a crowd. It keeps only those that `fit`.
    pub(crate) fn under(&self, movement: Movement, is_crowd: bool, fit: impl Fn(Node) -> bool) -> Self {
        let reads = self.nodes.iter().fold(Reads::MAP | Reads::GOAL, |reads, node| reads | node.reads());
        let is_added = |node: Node| {
            (movement.has_diagonals() && node.group() == Some(Group::Diagonal)
                || is_crowd && node.group() == Some(Group::Crowd))
                && node.reads().only(reads)
                && !self.unwanted.contains(&node)
        };
        // A route takes only the steps that the movement has.
        let is_of_use = |node: Node| match node.sense().map(Sense::condition) {
            Some(Condition::Route(_, step)) => movement.allows(step.way(Heading::East), |_| true),
            _ => true,
        };
        let nodes = Node::all().filter(|&node| self.allows(node) && is_of_use(node) || is_added(node));
        Self { nodes: nodes.filter(|&node| fit(node)).collect(), ..self.clone() }
    }

    /// The senses with which a run goes on from these programs, if the default lacks their ways.
    pub(crate) fn usual_for<'a>(programs: impl Iterator<Item = &'a Program>) -> Option<Self> {
        let has_ways = programs.flat_map(Program::nodes).any(|node| node.group() == Some(Group::Ways));
        has_ways.then(|| Self::unchecked("ranger"))
    }

    /// Whether it has any of the senses that `ranger` adds to `tracker`.
    pub(crate) fn has_ways(&self) -> bool {
        self.nodes.iter().any(|node| node.group() == Some(Group::Ways))
    }

    /// Refuses diagonal moves under four-way movement.
    pub(crate) fn check_movement(&self, movement: Movement) -> Result<()> {
        super::movement::check_moves(&self.nodes, "the list of senses", movement)
    }

    /// The built-in words that the user's senses do not shadow, and then those senses that are not taken away.
    pub(crate) fn nodes(&self, words: &Words) -> Vec<Node> {
        let built_in = self.nodes.iter().copied().filter(|node| words.sense(node.name()).is_none());
        built_in.chain(words.nodes().filter(|&node| self.allows(node))).collect()
    }

    /// The first word of `program` that is not allowed.
    pub(crate) fn first_outside(&self, program: &Program) -> Option<Node> {
        program.nodes().iter().copied().find(|&node| !self.allows(node))
    }

    /// The list of these senses, with the groups that `program` needs beyond them.
    pub(crate) fn widened_for(&self, program: &Program) -> String {
        let missing = program.nodes().iter().copied().filter(|&node| !self.allows(node));
        let mut names = vec![self.text.as_str()];
        // The diagonal group has moves, which a four-way run would refuse.
        let group = |node: Node| node.group().filter(|&group| group != Group::Diagonal);
        for name in missing.map(|node| group(node).map_or(node.name(), Group::name)) {
            names.extend(Some(name).filter(|name| !names[1..].contains(name)));
        }
        names.join(",")
    }

    /// Refuses a name that is neither built in nor one of `words`, and a list that cannot form a pathfinder.
    pub(crate) fn check(&self, words: &Words) -> Result<()> {
        if let Some((name, _)) = self.names.iter().find(|(name, _)| words.node(name).is_err()) {
            // The first group has a preset's name.
            let sets = PRESETS.iter().map(|preset| preset.0).chain(Group::ALL[1..].iter().map(|group| group.name()));
            let known = sets.chain(Node::all().map(Node::name)).chain(words.offered().map(Sense::name));
            return Err(names::unknown("preset or sense", name, known));
        }
        let lack = if !self.nodes(words).iter().any(|node| matches!(node, Node::Act(Action::MoveForward) | Node::Do(_)))
        {
            "without moveForward no program can move"
        } else if !self.nodes(words).into_iter().any(Node::is_question) {
            "they have no question"
        } else {
            return Ok(());
        };
        Err(Error::input(format!("the senses `{}` cannot form a pathfinder: {lack}", names::excerpt(&self.text)))
            .with_help("start from a preset, such as navigator or ranger, and add or -remove names"))
    }
}

/// A name without its `-`, and whether it had none.
fn signed(item: &str) -> (&str, bool) {
    item.strip_prefix('-').map_or((item, true), |name| (name, false))
}

/// The words of the group, or the one built-in word, that has this name.
fn words_named(name: &str) -> Vec<Node> {
    let in_group = |group: Group| Node::all().filter(|node| node.group() == Some(group)).collect();
    name.parse().map_or_else(|_| Vec::from_iter(Node::built_in(name)), in_group)
}

impl Senses {
    /// Reads a list that may name a user's senses. Call [`check`](Self::check) once those are known.
    pub(crate) fn unchecked(text: &str) -> Self {
        let items: Vec<&str> = text.split([',', '+', ' ']).filter(|item| !item.is_empty()).collect();
        let mut chosen: Vec<Node> = Node::all().filter(|node| node.group().is_none()).collect();
        let mut names = Vec::new();
        let mut unwanted = Vec::new();
        for item in &items {
            let (name, is_wanted) = signed(item);
            let preset = names::find("preset", name, &PRESETS).ok();
            if preset.is_none() && name.parse::<Group>().is_err() {
                names.push((name.to_owned(), is_wanted));
            }
            for (part, is_in_it) in preset.map_or(vec![(name, true)], |list| list.split(',').map(signed).collect()) {
                let nodes = words_named(part);
                if is_wanted && is_in_it {
                    chosen.extend(nodes);
                } else if is_wanted || is_in_it {
                    chosen.retain(|node| !nodes.contains(node));
                    let is_added = |node: &Node| matches!(node.group(), Some(Group::Diagonal | Group::Crowd));
                    unwanted.extend(nodes.into_iter().filter(is_added));
                }
            }
        }
        Self {
            nodes: Node::all().filter(|node| chosen.contains(node)).collect(),
            names,
            unwanted,
            text: items.join(","),
        }
    }

    /// For serde's `deserialize_with`.
    pub(crate) fn deserialize_unchecked<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <String as serde::Deserialize>::deserialize(deserializer).map(|text| Self::unchecked(&text))
    }
}

impl FromStr for Senses {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let senses = Self::unchecked(text);
        senses.check(&Words::default()).map(|()| senses)
    }
}

impl Default for Senses {
    fn default() -> Self {
        "navigator".parse().expect("navigator is a preset")
    }
}

impl PartialEq for Senses {
    fn eq(&self, other: &Self) -> bool {
        let left_out =
            |senses: &Self| senses.names.iter().filter(|(_, is_wanted)| !is_wanted).cloned().collect::<Vec<_>>();
        self.nodes == other.nodes && self.unwanted == other.unwanted && left_out(self) == left_out(other)
    }
}

impl Eq for Senses {}

impl fmt::Display for Senses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

names::serde_as_text!(Senses);
