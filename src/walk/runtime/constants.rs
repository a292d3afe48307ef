//! The agent's tables and numbers.

/// One step along each of the eight ways, clockwise from east, and the turns from one to the next.
pub const STEP_X: [i32; 8] = [1, 1, 0, -1, -1, -1, 0, 1];
pub const STEP_Y: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
pub const NO_WAY: usize = 8;
pub const RIGHT: usize = 1;
pub const LEFT: usize = 7;

/// A facing is a heading, or from 4 on a heading with left and right exchanged.
pub const AHEAD_X: [i32; 8] = [1, 0, -1, 0, 1, 0, -1, 0];
pub const AHEAD_Y: [i32; 8] = [0, 1, 0, -1, 0, 1, 0, -1];
pub const RIGHT_X: [i32; 8] = [0, -1, 0, 1, 0, 1, 0, -1];
pub const RIGHT_Y: [i32; 8] = [1, 0, -1, 0, -1, 0, 1, 0];
pub const TO_RIGHT: [usize; 8] = [1, 2, 3, 0, 7, 4, 5, 6];
pub const TO_LEFT: [usize; 8] = [3, 0, 1, 2, 5, 6, 7, 4];
#[expect(dead_code, reason = "the library writes mirrored senses out, and exported files do not")]
pub const MIRRORED: [usize; 8] = [4, 5, 6, 7, 0, 1, 2, 3];

// The largest coordinate, either way. Sixteen times the width of such a world is less than `BLOCKED`, so no sense overflows.
pub const FURTHEST: i32 = 30_000_000;
/// A wall's penalty, above any other number.
pub const BLOCKED: i32 = 1_000_000_000;

/// The trail is forgotten each time that the goal has moved this far.
// By then it would keep the agent from where it should go, and a long game would fill memory with it.
pub const DRIFT: i32 = 64;
/// A target can be in plain sight from this far off. One that moves further in a turn is a new order.
pub const SIGHT: i32 = 3;
/// After this many new orders with none fulfilled, they may be drawing it to and fro for ever.
pub const MOST_ORDERS: i32 = 32;
/// The leash grows by one at each pull until it is this long, and then about doubles.
pub const SHORT_LEASH: i32 = 32;
/// After this many turns beside a target that is occupied, it steps aside in case it is in the way.
pub const LINGER: i32 = 8;
/// About the most turns that it waits at a door before it looks round, and if another way may have opened.
pub const LONGEST_WATCH: i32 = 32_768;
pub const SHORT_WATCH: i32 = 256;
/// The most steps that the guard tries in its head, from each way out of a wall.
pub const REHEARSAL: i32 = 1024;

/// The latest version of a saved state, and where the trail begins in each.
pub const STATE_VERSION: i32 = 2;
pub const TRAIL_AT: [usize; 3] = [0, 43, 51];
/// The largest count. Sums of larger ones might overflow.
pub const MOST: i32 = 250_000_000;
