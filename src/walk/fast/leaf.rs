//! What a compiled program does once it has its answers.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

/// A leaf stands for all the actions up to the next question or second move.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leaf<T> {
    /// The first leaf of the tree that runs next.
    pub next: T,
    /// The other fields are a byte each, with the bits that the constants below name.
    pub turning: T,
    pub effects: T,
    pub after: T,
}

impl<T> Leaf<T> {
    #[inline(always)]
    pub fn map<U>(self, change: impl Fn(T) -> U) -> Leaf<U> {
        let Self { next, turning, effects, after } = self;
        Leaf { next: change(next), turning: change(turning), effects: change(effects), after: change(after) }
    }
}

/// `turning` has the quarters clockwise before the move in its lowest two bits, and from this bit on the count of
/// all the leaf's turns. `after` has the same of the turns that follow the move. The gap lets a round add them up.
pub(super) const TURNS: i32 = 5;
pub(super) const MOST_TURNS: i32 = 7;
/// In `after`, for a diagonal move: the quarters clockwise from the heading to the move's other half, 1 or 3.
pub(super) const SIDE: i32 = 2;
/// The rest are in `effects`.
pub(super) const MOVES: i32 = 1;
/// A question on the way to this leaf compares counts of visits.
pub(super) const COUNTS: i32 = 2;
/// Two bits each: flags to set, and flags to clear.
pub(super) const SET: i32 = 2;
pub(super) const CLEAR: i32 = 4;
