//! The agent's tables and numbers.

use crate::limits;
use crate::program::{RouteName, formula};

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

/// What the agent was last told to do, besides 0 for heading to its goal. From fleeing on, it has no goal.
pub const GATHERING: i32 = 1;
pub const FLEEING: i32 = 2;
pub const EXPLORING: i32 = 3;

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
/// A unit on its target makes way for one that has stood beside it for this many turns, at most this often.
/// It then keeps off for a little, and backs away further if the other follows.
pub const PRESSED_AFTER: i32 = 2;
pub const MOST_YIELDS: i32 = 3;
pub const YIELD_TURNS: i32 = 2;
/// A unit that gathers settles after it has been held up for this many turns at least.
/// It settles late if it is further than this from the place.
pub const SETTLE_AFTER: i32 = 6;
pub const CROWD_REACH: i32 = 32;
/// The most steps that the guard tries in its head, from each way out of a wall.
pub const REHEARSAL: i32 = 1024;

/// A route counts in hundredths, from 0 to this largest number, which is also the price of a wall.
pub const ONE_WHOLE: i32 = 100;
pub const LARGEST_NUMBER: i32 = 90_000_000;
pub const MOST_ROUTES: i32 = 3;
/// The highest that each dial can be turned.
pub const MOST_VIEW: i32 = 100;
pub const MOST_LOOKAHEAD: i32 = 10_000;
pub const MOST_MEMORY: i32 = 1_000_000;
/// The most columns or rows that a route counts from the agent to the goal, and from any cell.
pub const FAR_GOAL: i32 = 4096;
pub const FAR_CELL: i32 = 7000;
/// A cell is shut once it has been seen occupied for so many turns.
/// If it opens after many more, that is news.
pub const SHUT_AFTER: i32 = 4;
pub const LONG_SHUT: i32 = 16;
/// The mean price is mostly of this many of the latest cells.
pub const MEAN_SAMPLE: i32 = 1024;
/// A cell is half as fresh after this many turns, and nearness begins this many cells from the target.
pub const HALF_LIFE: i32 = 100;
pub const HORIZON: i32 = 100;
/// A plan has at most three steps, which are three digits in base 9.
pub const PLAN_END: i32 = 729;
/// The plans of the routes are the digits of one number, in that base.
pub const PLAN_PLACES: [i32; 3] = [1, 729, 531_441];

/// A memory begins with a blank record. Then come the count of its cells, its clock, and the sum and count
/// of the prices seen, which are saved. Then come 4,096 buckets, by the last six bits of x and y, and the
/// records of the cells.
pub const CELL_COUNT: i32 = 12;
pub const MEMORY_CLOCK: i32 = 13;
pub const PRICE_TOTAL: i32 = 14;
pub const PRICE_COUNT: i32 = 15;
pub const HEAD_SAVED: i32 = 4;
pub const FIRST_BUCKET: i32 = 16;
pub const FIRST_CELL: i32 = 4112;

/// A cell's record: where it is, its price or 0 if it is unseen, its kind, for how many turns it has been seen
/// occupied, how far each route's guess has risen, for which goal, and when it was last seen. Those are saved.
/// Then come the next cell in its bucket, and its node.
pub const CELL_X: i32 = 0;
pub const CELL_Y: i32 = 1;
pub const CELL_PRICE: i32 = 2;
pub const CELL_KIND: i32 = 3;
pub const CELL_BUSY: i32 = 4;
pub const CELL_RISES: i32 = 5;
pub const CELL_LESSON: i32 = 8;
pub const CELL_CLOCK: i32 = 9;
pub const CELL_SAVED: i32 = 10;
pub const CELL_CHAIN: i32 = 10;
pub const CELL_NODE: i32 = 11;
pub const CELL_SIZE: i32 = 12;

/// A node's record: its cell, the cost of a step into that and the guess from it, the cost so far,
/// whether it is expanded, the plan that leads toward it, and the unseen cells in a row
/// that end the way to it.
pub const NODE_CELL: i32 = 0;
pub const NODE_STEP: i32 = 1;
pub const NODE_GUESS: i32 = 2;
pub const NODE_SO_FAR: i32 = 3;
pub const NODE_EXPANDED: i32 = 4;
pub const NODE_PLAN: i32 = 5;
pub const NODE_WEIGHT: i32 = 6;
pub const NODE_BLIND: i32 = 7;
pub const NODE_SIZE: i32 = 8;

/// The latest version of a saved state, and where the fields end in each.
pub const STATE_VERSION: i32 = 3;
pub const TRAIL_AT: [usize; 4] = [0, 43, 51, 62];
// The library's other parts have these numbers too.
const _: () = assert!(ONE_WHOLE == formula::ONE && LARGEST_NUMBER == formula::LARGEST);
const _: () = assert!(MOST_VIEW as usize == limits::VIEW && MOST_LOOKAHEAD as usize == limits::LOOKAHEAD);
const _: () = assert!(MOST_MEMORY as usize == limits::MEMORY && MOST_ROUTES as usize == RouteName::ALL.len());

/// The largest count. Sums of larger ones might overflow.
pub const MOST: i32 = 250_000_000;
