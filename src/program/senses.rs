//! The part of the language that an evolution may use.

use std::fmt;
use std::str::FromStr;

use super::{Action, Group, Node, Program};
use crate::error::{Error, Result};
use crate::names;

const PRESETS: [(&str, &[Group]); 3] = [
    ("hampton", &[Group::Hampton]),
    ("scout", &[Group::Hampton, Group::Sides, Group::Record, Group::Flags]),
    ("tracker", &[Group::Hampton, Group::Sides, Group::Record, Group::Trail]),
];

/// The questions and actions that evolved programs may use. The default is the preset `tracker`.
///
/// It reads as a list of presets, groups and single names, where `-name` takes one away. The three
/// moves and `doBoth` are there unless they are taken away.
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
    text: String,
}

impl Senses {
    /// Whether programs may have this node.
    pub fn allows(&self, node: Node) -> bool {
        self.nodes.contains(&node)
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The first word of `program` that is not allowed.
    pub(crate) fn first_outside(&self, program: &Program) -> Option<Node> {
        program.nodes().iter().copied().find(|&node| !self.allows(node))
    }

    /// The list of these senses, with the groups that `program` needs beyond them.
    pub(crate) fn widened_for(&self, program: &Program) -> String {
        let missing = Node::all().filter(|&node| program.nodes().contains(&node) && !self.allows(node));
        let mut names = vec![self.text.as_str()];
        for name in missing.map(|node| node.group().map_or(node.name(), Group::name)) {
            names.extend(Some(name).filter(|name| !names[1..].contains(name)));
        }
        names.join(",")
    }

    fn check(&self) -> Result<()> {
        let lack = if !self.allows(Node::Act(Action::MoveForward)) {
            "without moveForward no program can move"
        } else if !self.nodes.iter().any(|node| matches!(node, Node::Ask(_))) {
            "they have no question"
        } else {
            return Ok(());
        };
        Err(Error::input(format!("the senses `{}` cannot form a pathfinder: {lack}", names::excerpt(&self.text)))
            .with_help("start from a preset (hampton, scout or tracker), and add or -remove names"))
    }
}

/// The nodes that one name stands for.
fn meaning(name: &str) -> Result<Vec<Node>> {
    let in_groups = |groups: &[Group]| Node::all().filter(|n| n.group().is_some_and(|g| groups.contains(&g))).collect();
    if let Ok(groups) = names::find("preset", name, &PRESETS) {
        Ok(in_groups(groups))
    } else if let Ok(group) = name.parse::<Group>() {
        Ok(in_groups(&[group]))
    } else if let Ok(node) = name.parse::<Node>() {
        Ok(vec![node])
    } else {
        let sets = PRESETS.iter().map(|preset| preset.0).chain(Group::ALL[1..].iter().map(|group| group.name()));
        Err(names::unknown("preset or sense", name, sets.chain(Node::all().map(Node::name))))
    }
}

impl FromStr for Senses {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let items: Vec<&str> = text.split([',', '+', ' ']).filter(|item| !item.is_empty()).collect();
        let mut chosen: Vec<Node> = Node::all().filter(|node| node.group().is_none()).collect();
        for item in &items {
            match item.strip_prefix('-') {
                Some(name) => {
                    let removed = meaning(name)?;
                    chosen.retain(|node| !removed.contains(node));
                }
                None => chosen.extend(meaning(item)?),
            }
        }
        let senses = Self { nodes: Node::all().filter(|node| chosen.contains(node)).collect(), text: items.join(",") };
        senses.check()?;
        Ok(senses)
    }
}

impl Default for Senses {
    fn default() -> Self {
        "tracker".parse().expect("tracker is a preset")
    }
}

impl PartialEq for Senses {
    fn eq(&self, other: &Self) -> bool {
        self.nodes == other.nodes
    }
}

impl Eq for Senses {}

impl fmt::Display for Senses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

names::serde_as_text!(Senses);
