//! The state of the lanes' walks, which is the same as vectors, as arrays and for one lane.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

use super::lanes::{Lanes, MOST_LANES, Wide};

macro_rules! walks {
    (narrow { $($(#[$narrow_doc:meta])* $narrow:ident,)+ } wide { $($(#[$wide_doc:meta])* $wide:ident,)+ }) => {
        #[derive(Clone, Copy, Default)]
        #[repr(align(32))]
        pub(super) struct Walks<N, W> {
            $($(#[$narrow_doc])* pub $narrow: N,)+
            $($(#[$wide_doc])* pub $wide: W,)+
        }

        impl AllWalks {
            #[inline(always)]
            pub fn load<V: Lanes>(&self, lane: usize) -> Vectors<V> {
                Walks { $($narrow: V::load(&self.$narrow[lane..]),)+ $($wide: Wide::load(&self.$wide[lane..]),)+ }
            }

            #[inline(always)]
            pub fn store<V: Lanes>(&mut self, lane: usize, walks: &Vectors<V>) {
                $(walks.$narrow.store(&mut self.$narrow[lane..]);)+
                $(walks.$wide.store(&mut self.$wide[lane..]);)+
            }

            #[inline(always)]
            pub fn set_lane(&mut self, lane: usize, walk: &Walks<i16, i32>) {
                $(self.$narrow[lane] = walk.$narrow;)+
                $(self.$wide[lane] = walk.$wide;)+
            }
        }
    };
}

pub(super) type AllWalks = Walks<[i16; MOST_LANES], [i32; MOST_LANES]>;
pub(super) type Vectors<V> = Walks<V, <V as Lanes>::Wide>;

walks! {
    narrow {
        /// A mask of the lanes that hold a walk.
        live,
        /// Quarters clockwise from east.
        heading,
        stride,
        /// From the agent to the goal.
        dx,
        dy,
        record,
        /// The `next` and `after` of the last `Leaf` that ran.
        next,
        after,
        /// Flag A in bit 2 and flag B in bit 3.
        flags,
        /// These five count only since the scheduler last took them over. The price is of moves and penalties, and the
        /// new cells are those that the walk had not stood on.
        moves_left,
        price,
        diagonal_price,
        turns,
        new_cells,
        /// For finding loops by Brent's method: the state of an earlier round.
        seen_dx,
        seen_dy,
        seen_next,
        seen_heading_and_flags,
        /// `leaf::MOVES` and `leaf::COUNTS`, if they have happened since that round.
        since_seen,
        /// In a chase: the ways from the record's cell to the goal and from the goal to the target, and the agent's `drift`.
        record_dx,
        record_dy,
        gap_dx,
        gap_dy,
        drift,
    }
    wide {
        /// The cell's number in the course.
        cell,
        /// From a cell's number in the course to its place in the table of visits.
        trail_offset,
        /// The table is never cleared: a walk counts up from where the lane's last one stopped.
        unvisited,
        /// The rounds since the last progress, which is a new record or, with a trail, a new cell.
        age,
        /// In a chase: the place in the course's table of the target's next move, and that place when the trail began.
        route,
        trail_route,
        /// In a chase: as the agent has them.
        lag,
        leash,
    }
}
