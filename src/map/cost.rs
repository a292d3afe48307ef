//! The cost of a walk, held exactly.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul};

use serde::{Serialize, Serializer};

/// `whole + diagonal × √2`. Only octile movement has a diagonal part.
///
/// Costs are added as whole numbers and compared in fixed point, so no result depends on the order of a sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cost {
    whole: u64,
    diagonal: u64,
}

/// Marks a cell with no route in a table of costs.
pub(crate) const NO_ROUTE: u32 = u32::MAX;

/// 1 and √2 in fixed point.
const ONE: u64 = 1 << 24;
const ROOT_TWO: u64 = 23_726_566;

impl Cost {
    pub const fn new(whole: u64, diagonal: u64) -> Self {
        Self { whole, diagonal }
    }

    pub const fn whole(whole: u64) -> Self {
        Self::new(whole, 0)
    }

    /// The whole part and the diagonal part.
    pub const fn parts(self) -> (u64, u64) {
        (self.whole, self.diagonal)
    }

    pub fn rounded(self) -> u64 {
        self.whole + Self::new(0, self.diagonal).value().round() as u64
    }

    pub fn value(self) -> f64 {
        self.whole as f64 + self.diagonal as f64 * std::f64::consts::SQRT_2
    }

    /// In fixed point. It is exact up to a cost of 2⁴⁰, which is above that of any cheapest route.
    pub const fn fixed(self) -> u64 {
        self.whole.saturating_mul(ONE).saturating_add(self.diagonal.saturating_mul(ROOT_TWO))
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.whole + other.whole, self.diagonal + other.diagonal)
    }
}

impl Mul<u64> for Cost {
    type Output = Self;

    fn mul(self, times: u64) -> Self {
        Self::new(self.whole * times, self.diagonal * times)
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.fixed(), self.whole, self.diagonal).cmp(&(other.fixed(), other.whole, other.diagonal))
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A cost as text and JSON give it: with no fraction if it is whole, and otherwise to three places in text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Printed(pub f64);

impl Printed {
    fn whole(self) -> Option<u64> {
        (self.0.fract() == 0.0).then_some(self.0 as u64)
    }

    /// For a field's `serialize_with`.
    #[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub fn field<S: Serializer>(cost: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        Self(*cost).serialize(serializer)
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.whole() {
            Some(whole) => write!(f, "{whole}"),
            None => write!(f, "{:.*}", f.precision().unwrap_or(3), self.0),
        }
    }
}

impl Serialize for Printed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole() {
            Some(whole) => serializer.serialize_u64(whole),
            None => serializer.serialize_f64(self.0),
        }
    }
}

/// One arrival's efficiency: 1 at best, and 1 when the start is the goal.
pub(crate) fn efficiency(optimum: f64, cost: f64) -> f64 {
    if cost == 0.0 { 1.0 } else { optimum / cost }
}
