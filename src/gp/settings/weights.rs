//! The built-in operators, and how often each is used.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::limits;
use crate::names::{self, named_enum};

named_enum! {
    /// A built-in way to change one random subtree, or one part of a route's formula.
    pub enum Operator as "operator" {
        /// A subtree of the other parent takes its place.
        Crossover = "crossover",
        /// A random tree takes its place.
        Subtree = "subtree",
        /// Its top word becomes another of the same kind.
        Point = "point",
        /// A part of it takes its place.
        Hoist = "hoist",
        /// A new question above it has something else on its other branch.
        Ask = "ask",
        /// A new question chooses between it and a slightly changed copy.
        Specialise = "specialise",
        /// An action goes before or after it.
        Sequence = "sequence",
        /// Left and right change places throughout it.
        Mirror = "mirror",
        /// A copy of another part of the same tree takes its place, perhaps mirrored.
        Copy = "copy",
        /// It and one of its children change levels.
        Lift = "lift",
        /// The agent turns and asks a new question. On one answer it turns back, and goes on as before.
        Glance = "glance",
        /// A new question comes after one of the tree's actions. On one answer, nothing more is done.
        Follow = "follow",
        /// A new question above it comes with its mirror image, whose branch is mirrored too.
        Pair = "pair",
        /// A new question above it is asked ahead, left and right, and the agent turns to the side that says yes.
        Steer = "steer",
        /// A flag chooses between it and a changed copy, and is set and cleared elsewhere in the tree.
        Remember = "remember",
        /// A flag chooses between it and its mirror image, and each may hand over to the other.
        Twin = "twin",
        /// Some constants of a formula move up or down, or a part of it gets a factor.
        Tune = "tune",
        /// A part of a formula gains a term.
        Extend = "extend",
        /// A part of a formula becomes a random one, or gets another operation.
        Rewrite = "rewrite",
        /// A part of a formula gives way to one of its operands.
        Trim = "trim",
        /// A part of the other parent's formula takes the place of one of its own.
        Blend = "blend",
    }
}

impl Operator {
    /// Those that leave a subtree much as it was.
    pub(crate) const SLIGHT: [Self; 5] = [Self::Point, Self::Hoist, Self::Sequence, Self::Subtree, Self::Mirror];

    pub(crate) const OF_FORMULAS: [Self; 5] = [Self::Tune, Self::Extend, Self::Rewrite, Self::Trim, Self::Blend];

    /// Its weight where the settings give none. They follow how often each one's children win a race.
    pub(crate) fn usual_weight(self, turns_to_look: bool, has_ways: bool, has_formulas: bool) -> u32 {
        match self {
            Self::Crossover => 13,
            Self::Subtree => 9,
            Self::Point => 16,
            Self::Hoist => 11,
            Self::Ask => 25,
            Self::Specialise => 7,
            Self::Sequence => 6,
            Self::Mirror => 3,
            Self::Copy | Self::Lift => 5,
            // To turn, ask and turn back takes several of the changes above, and each does harm alone. With the
            // `sides` questions, these two only grow the trees.
            Self::Glance if turns_to_look => 21,
            Self::Follow if turns_to_look => 18,
            // A way is of little use until it is asked about on every side.
            Self::Pair if has_ways => 15,
            Self::Steer if has_ways => 40,
            // Nearly all of the skill of a tree with a route is in its formulas.
            Self::Tune | Self::Rewrite if has_formulas => 250,
            Self::Extend if has_formulas => 350,
            Self::Trim if has_formulas => 120,
            Self::Blend if has_formulas => 180,
            _ => 0,
        }
    }
}

/// Weights for some of the built-in operators. It reads and displays as a list such as `hoist=0,subtree=20`, where
/// `others` stands for every built-in operator that is not named.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OperatorWeights {
    named: BTreeMap<Operator, f64>,
    others: Option<f64>,
}

const OTHERS: &str = "others";

impl OperatorWeights {
    /// The weight that it gives an operator; `None` if it leaves that to the recipe.
    pub fn get(&self, operator: Operator) -> Option<f64> {
        self.named.get(&operator).copied().or(self.others)
    }

    /// These, and those of `usual` for the operators to which these give none.
    pub(crate) fn over(&self, usual: &Self) -> Self {
        let weight = |&operator: &Operator| Some((operator, self.get(operator).or(usual.get(operator))?));
        Self { named: Operator::ALL.iter().filter_map(weight).collect(), others: None }
    }

    pub(crate) fn check_weight(name: &str, weight: f64) -> Result<()> {
        limits::check(&format!("the weight of {name}"), weight, 0.0..=limits::WEIGHT)
    }
}

impl FromStr for OperatorWeights {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = Operator::ALL.iter().map(|&operator| (operator.name(), Some(operator)));
        let (known, mut weights): (Vec<_>, _) = (known.chain([(OTHERS, None)]).collect(), Self::default());
        for item in text.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()) {
            let pair = item.split_once(['=', ':']).and_then(|(name, weight)| Some((name, weight.trim().parse().ok()?)));
            let (name, weight) = pair.ok_or_else(|| {
                Error::input(format!("`{}` is not an operator with its weight", names::excerpt(item)))
                    .with_help("write them as hoist=0,subtree=20")
            })?;
            let earlier = match names::find("operator", name, &known)? {
                Some(operator) => weights.named.insert(operator, weight),
                None => weights.others.replace(weight),
            };
            Self::check_weight(name.trim(), weight)?;
            if earlier.is_some() {
                return Err(Error::input(format!("{} has two weights", name.trim())).with_help("keep one"));
            }
        }
        Ok(weights)
    }
}

impl fmt::Display for OperatorWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = self.named.iter().map(|(operator, weight)| format!("{operator}={weight}"));
        f.pad(&named.chain(self.others.map(|weight| format!("{OTHERS}={weight}"))).collect::<Vec<_>>().join(","))
    }
}

impl Serialize for OperatorWeights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// From its text, or from a table of names and weights.
impl<'de> Deserialize<'de> for OperatorWeights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            Value::Object(table) => {
                table.iter().map(|(name, weight)| format!("{name}={weight}")).collect::<Vec<_>>().join(",")
            }
            other => other.to_string(),
        };
        text.parse().map_err(de::Error::custom)
    }
}
