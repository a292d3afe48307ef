//! A formula: a small sum over what an agent believes about one cell.
//!
//! Its numbers are whole hundredths from 0 to `LARGEST`, and every operation stops at those ends. So no processor or
//! language can round or overflow in a way of its own.

use std::fmt;
use std::ops::Range;

use super::intern::Interner;
use crate::names::named_enum;

/// The number 1.
pub(crate) const ONE: i32 = 100;
/// The product of two of these is still exact in a double, which is all that some scripts have.
pub(crate) const LARGEST: i32 = 90_000_000;

named_enum! {
    /// A number that a formula can read of a cell. `docs/routes.md` describes each.
    pub(crate) enum Input as "number" {
        Price = "price",
        Seen = "seen",
        Unseen = "unseen",
        Occupied = "occupied",
        Walls = "walls",
        Visits = "visits",
        Rise = "rise",
        Distance = "distance",
        Beeline = "beeline",
        MeanPrice = "meanPrice",
        Fresh = "fresh",
        Nearness = "nearness",
        Still = "still",
    }
}

impl Input {
    /// Whether it is measured to the goal or the target.
    pub fn reads_goal(self) -> bool {
        matches!(self, Self::Distance | Self::Beeline | Self::Nearness)
    }
}

named_enum! {
    pub(crate) enum Operation as "operation" {
        Plus = "+",
        Minus = "-",
        Times = "*",
        Min = "min",
        Max = "max",
    }
}

impl Operation {
    #[inline]
    pub fn apply(self, a: i32, b: i32) -> i32 {
        match self {
            Self::Plus => (a + b).min(LARGEST),
            Self::Minus => (a - b).max(0),
            Self::Times => (a as u64 * b as u64 / ONE as u64).min(LARGEST as u64) as i32,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Constant(i32),
    Input(Input),
    /// 1 if the cell is of the kind with this name, and otherwise 0.
    Kind(&'static str),
    /// Its two operands follow it.
    Apply(Operation),
}

impl Term {
    pub fn kind(name: &str) -> Self {
        static KEPT: Interner<String> = Interner::new();
        Self::Kind(KEPT.intern(name.to_owned()))
    }
}

/// One whole expression, in prefix order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Formula(Vec<Term>);

impl Formula {
    pub fn leaf(term: Term) -> Self {
        debug_assert!(!matches!(term, Term::Apply(_)));
        Self(vec![term])
    }

    pub fn apply(operation: Operation, a: &Self, b: &Self) -> Self {
        Self([&[Term::Apply(operation)], &a.0[..], &b.0[..]].concat())
    }

    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    fn span(&self, root: usize) -> Range<usize> {
        let mut wanted = 1;
        let is_last = |term: &Term| {
            wanted += if matches!(term, Term::Apply(_)) { 1 } else { -1 };
            wanted == 0
        };
        root..root + 1 + self.0[root..].iter().position(is_last).expect("a formula is whole")
    }

    /// The expression that begins at this term.
    pub fn part(&self, root: usize) -> Self {
        Self(self.0[self.span(root)].to_vec())
    }

    pub fn with_part(&self, root: usize, new: &Self) -> Self {
        Self([&self.0[..root], &new.0, &self.0[self.span(root).end..]].concat())
    }

    /// Its last operation with the two operands; `None` for a leaf.
    pub fn split(&self) -> Option<(Operation, Self, Self)> {
        let Term::Apply(operation) = self.0[0] else { return None };
        Some((operation, self.part(1), self.part(self.span(1).end)))
    }

    /// The same formula without the parts that change nothing. It has just the same value for every cell.
    pub fn simplified(&self) -> Self {
        use Operation::{Max, Min, Minus, Plus, Times};
        use Term::Constant;
        let Some((operation, a, b)) = self.split() else { return self.clone() };
        let [a, b] = [a.simplified(), b.simplified()];
        match (operation, a.0[0], b.0[0]) {
            (_, Constant(a), Constant(b)) => Self::leaf(Constant(operation.apply(a, b))),
            (Plus | Minus | Max, _, Constant(0))
            | (Times, _, Constant(ONE))
            | (Minus | Times | Min, Constant(0), _) => a,
            (Plus | Max, Constant(0), _) | (Times, Constant(ONE), _) | (Times | Min, _, Constant(0)) => b,
            (Min | Max, ..) if a == b => a,
            (Minus, ..) if a == b => Self::leaf(Constant(0)),
            _ => Self::apply(operation, &a, &b),
        }
    }

    /// Its operands, where `(+ (+ a b) c)` has three. They are applied from the left, so that changes no value.
    fn operands(&self, operation: Operation) -> Vec<Self> {
        match self.split() {
            Some((its, a, b)) if its == operation => [a.operands(operation), vec![b]].concat(),
            _ => vec![self.clone()],
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0[0] {
            Term::Constant(hundredths) => write!(f, "{}", f64::from(hundredths) / f64::from(ONE)),
            Term::Input(input) => write!(f, "{input}"),
            Term::Kind(name) => write!(f, "(kind {name})"),
            Term::Apply(operation) => {
                write!(f, "({operation}")?;
                self.operands(operation).iter().try_for_each(|operand| write!(f, " {operand}"))?;
                f.write_str(")")
            }
        }
    }
}
