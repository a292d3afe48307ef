//! The numbers of a game.

use crate::error::Result;
use crate::limits;
use crate::names::named_enum;

named_enum! {
    /// A number that only some tasks read.
    pub(crate) enum Term as "term" {
        TargetSpeed = "target-speed",
        Keep = "keep",
        Wrap = "wrap",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Terms {
    pub crowd: usize,
    pub target_speed: f64,
    /// The distance that an agent is to hold from its pursuer.
    pub keep: Option<u32>,
    /// Whether the opposite edges of the map are joined.
    pub wraps: bool,
    /// The moves, quarter turns and waits that each agent has.
    pub max_actions: Option<u64>,
}

impl Terms {
    pub const USUAL: Self = Self { crowd: 1, target_speed: 0.5, keep: None, wraps: false, max_actions: None };

    pub fn checked(self) -> Result<Self> {
        limits::check("target-speed", self.target_speed, 0.0..=1.0)?;
        limits::check("crowd", self.crowd, 1..=limits::CROWD)?;
        // An agent that is beside its pursuer is caught.
        limits::check("keep", self.keep.unwrap_or(2), 2..=limits::VIEW as u32)?;
        limits::check("max-actions", self.max_actions.unwrap_or(1), 1..=limits::CHASE_TURNS).map(|()| self)
    }

    /// The agents as the subject of a clause, with a verb in the form for one and for several.
    pub fn agents(self, [one, several]: [&str; 2]) -> String {
        if self.crowd == 1 { format!("one agent {one}") } else { format!("{} agents {several}", self.crowd) }
    }

    /// The moves that a target has made after so many turns.
    pub fn target_moves(self, turns: u32) -> usize {
        (f64::from(turns) * self.target_speed) as usize
    }
}
