//! The words of the language.

use crate::names::named_enum;

named_enum! {
    /// A yes/no sense. `docs/language.md` defines each.
    ///
    /// "Ahead", "left" and "right" are the neighbours relative to the agent's heading, and
    /// "distance" is the Manhattan distance to the goal.
    pub enum Question as "sense" {
        /// The cell ahead is a wall.
        BlockedAhead1 = "isBlockedAhead1",
        /// A wall lies within two cells ahead.
        BlockedAhead2 = "isBlockedAhead2",
        /// A wall lies within three cells ahead.
        BlockedAhead3 = "isBlockedAhead3",
        /// A wall lies within four cells ahead.
        BlockedAhead4 = "isBlockedAhead4",
        /// A wall lies within five cells ahead.
        BlockedAhead5 = "isBlockedAhead5",
        /// The cell ahead is water.
        WaterAhead1 = "isWaterAhead1",
        /// Water lies within two cells ahead, with no wall before it.
        WaterAhead2 = "isWaterAhead2",
        /// Water lies within three cells ahead, with no wall before it.
        WaterAhead3 = "isWaterAhead3",
        /// The cell ahead is an enemy.
        EnemyAhead = "isEnemyAhead",
        /// The cell ahead is open, with a higher penalty than this one.
        SteeperAhead = "isSteeperAhead",
        /// The cell ahead is open, with a lower penalty than this one.
        LessSteepAhead = "isLessSteepAhead",
        /// The cell ahead is open, with a penalty of 5 or more.
        RoughAhead = "isRoughAhead",
        /// The cell to the left is a wall.
        BlockedLeft = "isBlockedLeft",
        /// The cell to the right is a wall.
        BlockedRight = "isBlockedRight",
        /// The cell to the left is open, and the cell ahead is a wall or has a higher penalty.
        CheaperLeft = "isCheaperLeft",
        /// The cell to the right is open, and the cell ahead is a wall or has a higher penalty.
        CheaperRight = "isCheaperRight",
        /// A step ahead would lower the distance.
        GoalAhead = "isGoalAhead",
        /// A step to the right would lower the distance.
        GoalRight = "isGoalRight",
        /// A step back would lower the distance.
        GoalBehind = "isGoalBehind",
        /// A step to the left would lower the distance.
        GoalLeft = "isGoalLeft",
        /// The goal is ahead, at least as far as it is to either side.
        GoalMostlyAhead = "isGoalMostlyAhead",
        /// No cell stood on so far was nearer the goal than this one.
        AtRecord = "isAtRecord",
        /// The cell ahead is open, and nearer the goal than any stood on so far.
        RecordAhead = "isRecordAhead",
        /// The cell ahead has been stood on.
        VisitedAhead = "isVisitedAhead",
        /// The cell to the left has been stood on.
        VisitedLeft = "isVisitedLeft",
        /// The cell to the right has been stood on.
        VisitedRight = "isVisitedRight",
        /// The cell ahead is open, and no open neighbour has fewer visits.
        FreshestAhead = "isFreshestAhead",
        /// The cell to the left is open, and no open neighbour has fewer visits.
        FreshestLeft = "isFreshestLeft",
        /// The cell to the right is open, and no open neighbour has fewer visits.
        FreshestRight = "isFreshestRight",
        /// Flag A is set.
        FlagA = "isFlagA",
        /// Flag B is set.
        FlagB = "isFlagB",
    }
}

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
    }
}

named_enum! {
    /// Words that presets take or leave together.
    pub(crate) enum Group as "group" {
        Hampton = "hampton",
        Sides = "sides",
        Record = "record",
        Flags = "flags",
        Trail = "trail",
    }
}

impl Question {
    pub(crate) const fn group(self) -> Group {
        use Question as Q;
        match self {
            Q::BlockedAhead1
            | Q::BlockedAhead2
            | Q::BlockedAhead3
            | Q::BlockedAhead4
            | Q::BlockedAhead5
            | Q::WaterAhead1
            | Q::WaterAhead2
            | Q::WaterAhead3
            | Q::EnemyAhead
            | Q::SteeperAhead
            | Q::LessSteepAhead
            | Q::GoalAhead
            | Q::GoalRight
            | Q::GoalBehind
            | Q::GoalLeft => Group::Hampton,
            Q::RoughAhead
            | Q::BlockedLeft
            | Q::BlockedRight
            | Q::CheaperLeft
            | Q::CheaperRight
            | Q::GoalMostlyAhead => Group::Sides,
            Q::AtRecord | Q::RecordAhead => Group::Record,
            Q::VisitedAhead
            | Q::VisitedLeft
            | Q::VisitedRight
            | Q::FreshestAhead
            | Q::FreshestLeft
            | Q::FreshestRight => Group::Trail,
            Q::FlagA | Q::FlagB => Group::Flags,
        }
    }

    /// This question's place in a set of questions.
    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl Action {
    /// The flag that this action writes, as the question that reads it, and the new value.
    pub(crate) const fn flag(self) -> Option<(Question, bool)> {
        match self {
            Self::MoveForward | Self::TurnLeft | Self::TurnRight => None,
            Self::SetFlagA => Some((Question::FlagA, true)),
            Self::ClearFlagA => Some((Question::FlagA, false)),
            Self::SetFlagB => Some((Question::FlagB, true)),
            Self::ClearFlagB => Some((Question::FlagB, false)),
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

/// One node of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Node {
    /// Runs its left child on no and its right child on yes.
    Ask(Question),
    /// `doBoth`: runs its left child, then its right. At least one of them is a terminal.
    Both,
    /// A terminal.
    Act(Action),
}

impl Node {
    /// Its name in programs.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ask(question) => question.name(),
            Self::Both => "doBoth",
            Self::Act(action) => action.name(),
        }
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let questions = Question::ALL.iter().copied().map(Self::Ask);
        questions.chain([Self::Both]).chain(Action::ALL.iter().copied().map(Self::Act))
    }

    pub(crate) const fn is_terminal(self) -> bool {
        matches!(self, Self::Act(_))
    }

    /// What the two edges below a function say.
    pub(crate) const fn branch_labels(self) -> [&'static str; 2] {
        if matches!(self, Self::Both) { ["first", "then"] } else { ["no", "yes"] }
    }

    /// `None` for the words that every preset has.
    pub(crate) const fn group(self) -> Option<Group> {
        match self {
            Self::Ask(question) => Some(question.group()),
            Self::Act(action) if action.flag().is_some() => Some(Group::Flags),
            Self::Act(_) | Self::Both => None,
        }
    }

    /// The same word with left and right exchanged.
    pub(crate) const fn mirrored(self) -> Self {
        use Question as Q;
        match self {
            Self::Act(Action::TurnLeft) => Self::Act(Action::TurnRight),
            Self::Act(Action::TurnRight) => Self::Act(Action::TurnLeft),
            Self::Ask(question) => Self::Ask(match question {
                Q::BlockedLeft => Q::BlockedRight,
                Q::BlockedRight => Q::BlockedLeft,
                Q::CheaperLeft => Q::CheaperRight,
                Q::CheaperRight => Q::CheaperLeft,
                Q::GoalLeft => Q::GoalRight,
                Q::GoalRight => Q::GoalLeft,
                Q::VisitedLeft => Q::VisitedRight,
                Q::VisitedRight => Q::VisitedLeft,
                Q::FreshestLeft => Q::FreshestRight,
                Q::FreshestRight => Q::FreshestLeft,
                other => other,
            }),
            other => other,
        }
    }
}

impl std::str::FromStr for Node {
    type Err = crate::error::Error;

    fn from_str(name: &str) -> crate::error::Result<Self> {
        let found = Self::all().find(|node| node.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| crate::names::unknown("name", name, Self::all().map(Self::name)))
    }
}

impl std::fmt::Display for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

crate::names::serde_as_text!(Node);
