//! What the agent answers, and what it remembers.

use super::Nature;
use super::constants::{FURTHEST, MOST, STATE_VERSION};
use crate::walk::layout::laid_out;
use crate::walk::native::{List, SharedList, Trail};
use crate::walk::tree::Tree;

/// What the agent did in one game turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// It stepped to a neighbouring cell.
    Moved,
    /// It stayed where it was.
    Waited,
    /// It was on the target already.
    Arrived,
    /// It stayed where it was, since the guard has proved that there is no route to the target.
    Unreachable,
}

/// What the agent did in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Forward,
    TurnLeft,
    TurnRight,
    /// It is on its goal.
    Arrived,
    /// There is no route to the goal.
    Unreachable,
    /// It would have walked into a wall, and stayed where it was.
    Died,
    /// It neither moved nor turned. An agent with the guard never returns this.
    Idle,
    /// The game has carried out one of its own actions.
    Acted,
}

// The type of a saved field says what values a state may have for it.
type Coordinate = i32;
type Count = i32;
type Plans = i32;
type Part = usize;
type Quarters = usize;
type Eighths = usize;

laid_out!(
    // A saved state is its version, these fields, any memory that it keeps, and then x, y and the count for each
    // cell of the trail. That is a stored format, so a new field goes last and makes a new version.
    struct Saved {
        pub x: Coordinate,
        pub y: Coordinate,
        /// 0 east, 1 south, 2 west or 3 north.
        pub heading: Quarters,
        goal_x: Coordinate,
        goal_y: Coordinate,
        /// Where the tree resumes in the middle of a `doBoth`; 0 for its root.
        next_part: Part,
        /// The lowest distance to the goal so far, and the cell that has it.
        record: Count,
        record_x: Coordinate,
        record_y: Coordinate,
        flag_a: bool,
        flag_b: bool,
        /// How often the tree has started from its root on this cell.
        spins: Count,
        /// How far the target has been from the goal, added up over the turns since they were together.
        lag: Count,
        target_x: Coordinate,
        target_y: Coordinate,
        /// Whether it has turned to a target in plain sight since the leash last pulled.
        closing_in: bool,
        // How far the goal has moved since the trail was forgotten.
        drift: Count,
        /// The way of its last step, and the turns that it has waited since for a unit to pass.
        last_way: Eighths,
        waits: Count,
        /// The new orders since it last reached a goal, and the actions since it last set a record.
        orders: Count,
        idle: Count,
        /// Whether the guard is in control, and whether it has proved that there is no route.
        guarding: bool,
        no_route: bool,
        /// The guard steps nearer than it has ever been, or follows the wall in its way until it can.
        guard_record: Count,
        /// Whether it has chosen its next way, which it keeps while the agent turns to face it.
        has_way: bool,
        next_way: Eighths,
        /// Whether it is following a wall, the turn that leads away from that wall, and one step of its lap.
        following: bool,
        away: Eighths,
        lap_x: Coordinate,
        lap_y: Coordinate,
        lap_way: Eighths,
        /// The wall may have changed during the lap, or be made of units, so the lap proves nothing.
        doubts: bool,
        met_unit: bool,
        /// The steps since the doubts began, those when the lap was last marked, and those before it tries afresh.
        lap_steps: Count,
        lap_mark: Count,
        detour: Count,
        /// An earlier state, which comes back if the tree is in a loop; the moves so far, and those until then.
        seen_x: Coordinate,
        seen_y: Coordinate,
        seen_pose: Count,
        seen_part: Part,
        moves: Count,
        seen_at: Count,
        /// The lag beyond which the goal follows the target.
        leash: Count,
        /// How near the goal the nearest door is, the turns that it means to wait there, and those that are left.
        door: Count,
        vigil: Count,
        watch: Count,
        /// The goals that it has reached after the target had left, one of them, and how many there were until then.
        misses: Count,
        miss_x: Coordinate,
        miss_y: Coordinate,
        miss_mark: Count,
        /// Whether it is gathering, fleeing or exploring.
        errand: Count,
        /// The turns since its last record in which a unit stood between it and the place to gather.
        queued: Count,
        /// The turns for which it still keeps off its target to make way, and how often it has made way there.
        yielding: Count,
        yields: Count,
        /// Its view, its lookahead and its memory.
        sight_radius: Count,
        most_expanded: Count,
        most_cells: Count,
        /// The next steps of its routes.
        plans: Plans,
        /// The mark of the goal for which its guesses rise.
        lesson: Count,
        /// How often it has looked round.
        clock: Count,
        /// Whether it has a memory of its own, and not another agent's or none.
        keeps_memory: bool,
    }

    struct Unsaved {
        /// The visits to each cell.
        trail: Trail,
        /// The eighths from the heading to the move in hand: 0 unless it is diagonal.
        slant: usize,
        /// Whether it is playing a game turn, whether that is over with no move, and whether units count as ground.
        in_turn: bool,
        waiting: bool,
        ignores_units: bool,
        /// Its memory, which has what it believes of each cell.
        cells: List,
        /// The nodes of its latest search and its frontier, and where each ends.
        nodes: List,
        frontier: List,
        node_end: i32,
        queue_end: i32,
        /// What the formulas are being asked about.
        route_in_mind: i32,
        cell_in_mind: i32,
        /// The highest price that its latest look has told it of.
        dearest_news: i32,
        /// Whether its routes are up to date.
        has_looked: bool,
        // Only the library reads these, to report on a walk.
        has_steered: bool,
        takeovers: u64,
        actions: u64,
        expansions: u64,
    }
);
