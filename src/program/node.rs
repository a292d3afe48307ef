//! The words of the language.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::condition::Role;
use super::{Flag, Group, Reads, Sense};
use crate::error::{Error, Result};
use crate::map::Way;
use crate::names::named_enum;

named_enum! {
    /// A terminal: something that an agent does.
    pub enum Action as "action" {
        /// Enter the cell ahead, or die if it is a wall.
        MoveForward = "moveForward",
        /// A quarter turn anticlockwise.
        TurnLeft = "turnLeft",
        /// A quarter turn clockwise.
        TurnRight = "turnRight",
        /// Set flag A.
        SetFlagA = "setFlagA",
        /// Clear flag A.
        ClearFlagA = "clearFlagA",
        /// Set flag B.
        SetFlagB = "setFlagB",
        /// Clear flag B.
        ClearFlagB = "clearFlagB",
        /// Step diagonally ahead and to the left, or die if the movement does not allow that step. The heading stays.
        MoveAheadLeft = "moveAheadLeft",
        /// The same, ahead and to the right.
        MoveAheadRight = "moveAheadRight",
        /// End the game turn without a move. Outside a game it does nothing.
        Wait = "wait",
    }
}

impl Action {
    /// The flag that this action writes, and the new value.
    pub(crate) const fn flag(self) -> Option<(Flag, bool)> {
        match self {
            Self::SetFlagA => Some((Flag::A, true)),
            Self::ClearFlagA => Some((Flag::A, false)),
            Self::SetFlagB => Some((Flag::B, true)),
            Self::ClearFlagB => Some((Flag::B, false)),
            _ => None,
        }
    }

    /// For a move, the eighths of a turn clockwise from the heading to its step.
    pub(crate) const fn slant(self) -> Option<usize> {
        match self {
            Self::MoveForward => Some(0),
            Self::MoveAheadLeft => Some(Way::LEFT),
            Self::MoveAheadRight => Some(Way::RIGHT),
            _ => None,
        }
    }

    pub(crate) const fn is_move(self) -> bool {
        self.slant().is_some()
    }

    /// The same action with left and right exchanged.
    pub(crate) const fn mirrored(self) -> Self {
        match self {
            Self::TurnLeft => Self::TurnRight,
            Self::TurnRight => Self::TurnLeft,
            Self::MoveAheadLeft => Self::MoveAheadRight,
            Self::MoveAheadRight => Self::MoveAheadLeft,
            other => other,
        }
    }

    /// How far this action turns the agent, in quarters clockwise.
    pub(crate) const fn quarters(self) -> usize {
        match self {
            Self::TurnRight => 1,
            Self::TurnLeft => 3,
            _ => 0,
        }
    }
}

/// An action that a game or a [`Task`](crate::Task) carries out. [`Words`](crate::Words) makes one from `(action NAME)`.
// It is defined, stored and told apart from others just as a sense is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameAction(Sense);

impl GameAction {
    /// Its name in programs.
    pub const fn name(self) -> &'static str {
        self.0.name()
    }
}

impl Sense {
    /// The node by which a tree uses this definition.
    pub(crate) fn node(self) -> Node {
        if self.definition().role == Role::Action { Node::Do(GameAction(self)) } else { Node::Ask(self) }
    }
}

/// One node of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Node {
    /// Runs its left child on no and its right child on yes.
    Ask(Sense),
    /// `doBoth`: runs its left child, then its right. At least one of them is a terminal.
    Both,
    /// A terminal.
    Act(Action),
    /// `doInOrder`: runs its left child, then its right, whatever they are.
    InOrder,
    /// A terminal that the game carries out. It ends the game turn.
    Do(GameAction),
}

impl Node {
    /// Its name in programs.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ask(sense) => sense.name(),
            Self::Both => "doBoth",
            Self::Act(action) => action.name(),
            Self::InOrder => "doInOrder",
            Self::Do(action) => action.name(),
        }
    }

    pub(crate) const fn sense(self) -> Option<Sense> {
        if let Self::Ask(sense) = self { Some(sense) } else { None }
    }

    pub(crate) const fn is_question(self) -> bool {
        matches!(self, Self::Ask(_))
    }

    /// Whether it runs both of its children.
    pub(crate) const fn is_sequence(self) -> bool {
        matches!(self, Self::Both | Self::InOrder)
    }

    /// That of a sense, or of an action of the game's.
    pub(crate) const fn definition(self) -> Option<Sense> {
        if let Self::Ask(sense) | Self::Do(GameAction(sense)) = self { Some(sense) } else { None }
    }

    /// The names that it leaves to the game.
    pub(crate) fn game_words(self) -> Vec<&'static str> {
        self.definition().map_or_else(Vec::new, |word| word.condition().game_words())
    }

    /// Whether it asks where the goal or the target is. A route can do without one.
    pub(crate) fn needs_goal(self) -> bool {
        self.reads().any_of(Reads::GOAL | Reads::RECORD) && !self.reads().any_of(Reads::ROUTES)
    }

    /// Whether a user has defined it.
    pub(crate) fn is_own(self) -> bool {
        self.definition().is_some_and(|word| !word.is_built_in())
    }

    pub(crate) fn reads(self) -> Reads {
        self.definition().map_or(Reads::NOTHING, Sense::reads)
    }

    /// Every built-in word.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let questions = Sense::built_in().iter().copied().map(Self::Ask);
        questions.chain([Self::Both, Self::InOrder]).chain(Action::ALL.iter().copied().map(Self::Act))
    }

    /// The built-in word of this name, in any letter case.
    pub(crate) fn built_in(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, Node>> =
            LazyLock::new(|| Node::all().map(|node| (node.name(), node)).collect());
        BY_NAME.get(name).copied().or_else(|| Self::all().find(|node| node.name().eq_ignore_ascii_case(name)))
    }

    pub(crate) const fn is_terminal(self) -> bool {
        matches!(self, Self::Act(_) | Self::Do(_))
    }

    pub(crate) const fn is_diagonal_move(self) -> bool {
        matches!(self, Self::Act(Action::MoveAheadLeft | Action::MoveAheadRight))
    }

    /// What the two edges below a function say.
    pub(crate) const fn branch_labels(self) -> [&'static str; 2] {
        if self.is_sequence() { ["first", "then"] } else { ["no", "yes"] }
    }

    /// `None` for the words that every preset has, and for users' senses.
    pub(crate) const fn group(self) -> Option<Group> {
        match self {
            Self::Ask(sense) => sense.definition().group,
            Self::Act(action) if action.flag().is_some() => Some(Group::Flags),
            Self::Act(Action::Wait) => Some(Group::Crowd),
            _ if self.is_diagonal_move() => Some(Group::Diagonal),
            Self::InOrder => Some(Group::Order),
            Self::Act(_) | Self::Both | Self::Do(_) => None,
        }
    }
}

impl std::str::FromStr for Node {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::built_in(name).ok_or_else(|| crate::names::unknown("name", name, Self::all().map(Self::name)))
    }
}

impl std::fmt::Display for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

crate::names::serde_as_text!(Node);
