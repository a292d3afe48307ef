//! The built-in senses. Each is one row, in the notation that users write their own in.
//!
//! Everything else is worked out from a row: the reference's answer, the fast evaluator's bits, the mirror
//! image, the exported code and the cells that the workbench marks. Add a row at the end, because the order of
//! the rows decides what a seed evolves.

use std::sync::LazyLock;

use super::Sense;
use super::define::{Scope, define};
use super::syntax::Tokens;
use super::ways::{self, by_wall, cheap_way, gap_way, wall_way};
use crate::names::named_enum;

named_enum! {
    /// Words that presets take or leave together.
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

macro_rules! senses {
    ($($(#[$doc:meta])* $variant:ident = $name:literal in $group:ident: $condition:expr,)+) => {
        named_enum! {
            /// A built-in yes/no sense.
            ///
            /// "Ahead", "left" and "right" are the neighbours relative to the agent's heading, and
            /// "distance" is the Manhattan distance to the goal.
            pub enum Question as "sense" {
                $($(#[$doc])* #[doc = concat!("`", $condition, "`")] $variant = $name,)+
            }
        }

        const GROUPS: &[Group] = &[$(Group::$group,)+];
        const DEFINITIONS: &str = concat!($("(sense ", $name, " ", $condition, ")\n",)+);
    };
}

senses! {
    /// The cell ahead is a wall.
    BlockedAhead1 = "isBlockedAhead1" in Hampton: "(wall 1 0)",
    /// A wall lies within two cells ahead.
    BlockedAhead2 = "isBlockedAhead2" in Hampton: "(ray wall 2 0)",
    /// A wall lies within three cells ahead.
    BlockedAhead3 = "isBlockedAhead3" in Hampton: "(ray wall 3 0)",
    /// A wall lies within four cells ahead.
    BlockedAhead4 = "isBlockedAhead4" in Hampton: "(ray wall 4 0)",
    /// A wall lies within five cells ahead.
    BlockedAhead5 = "isBlockedAhead5" in Hampton: "(ray wall 5 0)",
    /// The cell ahead is water.
    WaterAhead1 = "isWaterAhead1" in Hampton: "(water 1 0)",
    /// Water lies within two cells ahead, with no wall before it.
    WaterAhead2 = "isWaterAhead2" in Hampton: "(ray water 2 0)",
    /// Water lies within three cells ahead, with no wall before it.
    WaterAhead3 = "isWaterAhead3" in Hampton: "(ray water 3 0)",
    /// The cell ahead is an enemy.
    EnemyAhead = "isEnemyAhead" in Hampton: "(enemy 1 0)",
    /// The cell ahead is open, with a higher penalty than this one.
    SteeperAhead = "isSteeperAhead" in Hampton: "(and (not (wall 1 0)) (< (penalty 0 0) (penalty 1 0)))",
    /// The cell ahead is open, with a lower penalty than this one.
    LessSteepAhead = "isLessSteepAhead" in Hampton: "(< (penalty 1 0) (penalty 0 0))",
    /// The cell ahead is open, with a penalty of 5 or more.
    RoughAhead = "isRoughAhead" in Sides: "(and (not (wall 1 0)) (< 4 (penalty 1 0)))",
    /// The cell to the left is a wall.
    BlockedLeft = "isBlockedLeft" in Sides: "(wall 0 -1)",
    /// The cell to the right is a wall.
    BlockedRight = "isBlockedRight" in Sides: "(wall 0 1)",
    /// The cell to the left is open, and the cell ahead is a wall or has a higher penalty.
    CheaperLeft = "isCheaperLeft" in Sides: "(< (penalty 0 -1) (penalty 1 0))",
    /// The cell to the right is open, and the cell ahead is a wall or has a higher penalty.
    CheaperRight = "isCheaperRight" in Sides: "(< (penalty 0 1) (penalty 1 0))",
    /// A step ahead would lower the distance.
    GoalAhead = "isGoalAhead" in Hampton: "(< 0 (toward 1 0))",
    /// A step to the right would lower the distance.
    GoalRight = "isGoalRight" in Hampton: "(< 0 (toward 0 1))",
    /// A step back would lower the distance.
    GoalBehind = "isGoalBehind" in Hampton: "(< 0 (toward -1 0))",
    /// A step to the left would lower the distance.
    GoalLeft = "isGoalLeft" in Hampton: "(< 0 (toward 0 -1))",
    /// The goal is ahead, at least as far as it is to either side.
    GoalMostlyAhead = "isGoalMostlyAhead" in Sides: "(and (not (< (toward 1 1) 0)) (not (< (toward 1 -1) 0)))",
    /// No cell stood on so far was nearer the goal than this one.
    AtRecord = "isAtRecord" in Record: "(not (< record (distance 0 0)))",
    /// The cell ahead is open, and nearer the goal than any stood on so far.
    RecordAhead = "isRecordAhead" in Record: "(and (< (distance 1 0) record) (not (wall 1 0)))",
    /// The cell ahead has been stood on.
    VisitedAhead = "isVisitedAhead" in Trail: "(< 0 (visits 1 0))",
    /// The cell to the left has been stood on.
    VisitedLeft = "isVisitedLeft" in Trail: "(< 0 (visits 0 -1))",
    /// The cell to the right has been stood on.
    VisitedRight = "isVisitedRight" in Trail: "(< 0 (visits 0 1))",
    /// The cell ahead is open, and no open neighbour has fewer visits.
    FreshestAhead = "isFreshestAhead" in Trail: "(and (not (wall 1 0)) (not (< fewestVisits (visits 1 0))))",
    /// The cell to the left is open, and no open neighbour has fewer visits.
    FreshestLeft = "isFreshestLeft" in Trail: "(and (not (wall 0 -1)) (not (< fewestVisits (visits 0 -1))))",
    /// The cell to the right is open, and no open neighbour has fewer visits.
    FreshestRight = "isFreshestRight" in Trail: "(and (not (wall 0 1)) (not (< fewestVisits (visits 0 1))))",
    /// Flag A is set.
    FlagA = "isFlagA" in Flags: "(flag A)",
    /// Flag B is set.
    FlagB = "isFlagB" in Flags: "(flag B)",
    /// The step ahead and to the left cannot be made.
    BlockedAheadLeft = "isBlockedAheadLeft" in Diagonal: "(blocked 1 -1)",
    /// The step ahead and to the right cannot be made.
    BlockedAheadRight = "isBlockedAheadRight" in Diagonal: "(blocked 1 1)",
    /// The step ahead and to the left is open, to a penalty of 5 or more.
    RoughAheadLeft = "isRoughAheadLeft" in Diagonal: "(and (not (blocked 1 -1)) (< 4 (penalty 1 -1)))",
    /// The step ahead and to the right is open, to a penalty of 5 or more.
    RoughAheadRight = "isRoughAheadRight" in Diagonal: "(and (not (blocked 1 1)) (< 4 (penalty 1 1)))",
    /// The step ahead and to the left is open, to a penalty no higher than that of the cell ahead.
    CheapAheadLeft = "isCheapAheadLeft" in Diagonal: "(and (not (blocked 1 -1)) (not (< (penalty 1 0) (penalty 1 -1))))",
    /// The step ahead and to the right is open, to a penalty no higher than that of the cell ahead.
    CheapAheadRight = "isCheapAheadRight" in Diagonal: "(and (not (blocked 1 1)) (not (< (penalty 1 0) (penalty 1 1))))",
    /// The step ahead and to the left is open, and both of its halves lower the distance.
    GoalAheadLeft = "isGoalAheadLeft" in Diagonal: "(and (not (blocked 1 -1)) isGoalAhead isGoalLeft)",
    /// The step ahead and to the right is open, and both of its halves lower the distance.
    GoalAheadRight = "isGoalAheadRight" in Diagonal: "(and (not (blocked 1 1)) isGoalAhead isGoalRight)",
    /// The step ahead and to the left is open, to a cell that has not been stood on.
    NewAheadLeft = "isNewAheadLeft" in Diagonal: "(and (not (blocked 1 -1)) (not (< 0 (visits 1 -1))))",
    /// The step ahead and to the right is open, to a cell that has not been stood on.
    NewAheadRight = "isNewAheadRight" in Diagonal: "(and (not (blocked 1 1)) (not (< 0 (visits 1 1))))",
    /// The step ahead and to the left is open, and none of the four open neighbours has fewer visits.
    FreshestAheadLeft = "isFreshestAheadLeft" in Diagonal: "(and (not (blocked 1 -1)) (not (< fewestVisits (visits 1 -1))))",
    /// The step ahead and to the right is open, and none of the four open neighbours has fewer visits.
    FreshestAheadRight = "isFreshestAheadRight" in Diagonal: "(and (not (blocked 1 1)) (not (< fewestVisits (visits 1 1))))",
    /// The cell ahead has another unit in it.
    OccupiedAhead = "isOccupiedAhead" in Crowd: "(occupied 1 0)",
    /// A step ahead sets a record, begins the cheapest three steps toward the goal, and leads into no corner.
    CheapWayAhead = "isCheapWayAhead" in Ways: cheap_way!(),
    /// The same, of the way to the left.
    CheapWayLeft = "isCheapWayLeft" in Ways: "(turned -1 isCheapWayAhead)",
    /// The same, of the way to the right.
    CheapWayRight = "isCheapWayRight" in Ways: "(turned 1 isCheapWayAhead)",
    /// The way ahead is a cheap way, leads mostly toward the goal, and is open for five cells.
    ClearWayAhead = "isClearWayAhead" in Ways: "(and isCheapWayAhead isGoalMostlyAhead (not isBlockedAhead5))",
    /// The same, of the way to the left.
    ClearWayLeft = "isClearWayLeft" in Ways: "(turned -1 isClearWayAhead)",
    /// The same, of the way to the right.
    ClearWayRight = "isClearWayRight" in Ways: "(turned 1 isClearWayAhead)",
    /// The way ahead is new, leads mostly toward the goal, and is open for two cells.
    GoalWayAhead = "isGoalWayAhead" in Ways: "(and isGoalMostlyAhead (not isBlockedAhead2) (not isVisitedAhead))",
    /// The same, of the way to the left.
    GoalWayLeft = "isGoalWayLeft" in Ways: "(turned -1 isGoalWayAhead)",
    /// The same, of the way to the right.
    GoalWayRight = "isGoalWayRight" in Ways: "(turned 1 isGoalWayAhead)",
    /// The way ahead is new, and leads to the nearest gap in a wall that is on the goal's side.
    GapWayAhead = "isGapWayAhead" in Ways: gap_way!(),
    /// The same, of the way to the left.
    GapWayLeft = "isGapWayLeft" in Ways: "(turned -1 isGapWayAhead)",
    /// The same, of the way to the right.
    GapWayRight = "isGapWayRight" in Ways: "(turned 1 isGapWayAhead)",
    /// Of the neighbours that lie by a wall, in no dead end, with under three visits, none has fewer than the cell ahead.
    /// Where there is no such neighbour, it is `isFreshestAhead`.
    WallWayAhead = "isWallWayAhead" in Ways: wall_way!(),
    /// The same, of the way to the left.
    WallWayLeft = "isWallWayLeft" in Ways: "(turned -1 isWallWayAhead)",
    /// The same, of the way to the right.
    WallWayRight = "isWallWayRight" in Ways: "(turned 1 isWallWayAhead)",
    /// The cell ahead lies by a wall and in no dead end, is new, and is nearer the goal.
    NewWallWayAhead = "isNewWallWayAhead" in Ways: concat!("(and isGoalAhead ", by_wall!(), " (not isVisitedAhead))"),
    /// The same, of the way to the left.
    NewWallWayLeft = "isNewWallWayLeft" in Ways: "(turned -1 isNewWallWayAhead)",
    /// The same, of the way to the right.
    NewWallWayRight = "isNewWallWayRight" in Ways: "(turned 1 isNewWallWayAhead)",
    /// The way to the left is a wall way, and goes round a corner.
    CornerWayLeft = "isCornerWayLeft" in Ways: "(and isWallWayLeft (wall -1 -1))",
    /// The way to the right is a wall way, and goes round a corner.
    CornerWayRight = "isCornerWayRight" in Ways: "(and isWallWayRight (wall -1 1))",
}

static SENSES: LazyLock<Vec<Sense>> = LazyLock::new(|| senses_of(DEFINITIONS));

/// The senses of some definitions that are part of the source code.
pub(crate) fn senses_of(text: &str) -> Vec<Sense> {
    let defined = Tokens::new(text).definitions().and_then(|forms| define(text, &forms, &Scope::default()));
    defined.unwrap_or_else(|error| panic!("a built-in definition is wrong: {error}")).1
}

impl Question {
    pub(crate) const fn group(self) -> Group {
        GROUPS[self as usize]
    }

    pub(crate) fn sense(self) -> Sense {
        SENSES[self as usize]
    }

    /// The sense of each question, in order.
    pub(crate) fn senses() -> impl Iterator<Item = Sense> {
        SENSES.iter().copied()
    }
}
