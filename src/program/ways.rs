//! The longer definitions of the `ways` senses, put together from named parts. None looks further than five cells.

/// A condition about the right side holds, or its mirror image does.
macro_rules! on_either_side {
    ($($part:expr),+) => {
        concat!("(or ", $($part,)+ " (mirrored ", $($part,)+ "))")
    };
}

/// The penalties of a cell and of the cheaper of two next ones. Where both are walls, they count as 14, so that a way
/// that is blocked later is still better than one that is blocked sooner.
macro_rules! two_steps {
    ($first:literal, $ahead:literal, $right:literal) => {
        concat!("(+ (penalty ", $first, ") (min (penalty ", $ahead, ") (penalty ", $right, ") 14))")
    };
}

/// Of all runs of three steps ahead or to the right, a cheaper one begins to the right than ahead.
macro_rules! cheaper_to_the_right {
    () => {
        concat!(
            "(< (+ (penalty 0 1) (min ",
            ways::two_steps!("1 1", "2 1", "1 2"),
            " ",
            ways::two_steps!("0 2", "1 2", "0 3"),
            " 28)) (+ (penalty 1 0) (min ",
            ways::two_steps!("2 0", "3 0", "2 1"),
            " ",
            ways::two_steps!("1 1", "2 1", "1 2"),
            " 28)))"
        )
    };
}

/// The way ahead ends at a wall before it passes any opening to the right.
macro_rules! corner_to_the_right {
    () => {
        "(or (wall 1 0) (and (wall 1 1) (or (wall 2 0) (and (wall 2 1) (or (wall 3 0) (and (wall 3 1) \
         (or (wall 4 0) (and (wall 4 1) (wall 5 0)))))))))"
    };
}

macro_rules! cheap_way {
    () => {
        concat!(
            "(and isRecordAhead (not ",
            ways::on_either_side!(
                "(and isGoalRight (or ",
                ways::cheaper_to_the_right!(),
                " ",
                ways::corner_to_the_right!(),
                "))"
            ),
            "))"
        )
    };
}

/// The wall to the right has a gap ahead that can be reached, and no such gap is nearer behind.
macro_rules! gap_to_the_right {
    () => {
        "(and (wall 0 1) (not (wall 1 0)) (or (not (wall 1 1)) \
         (and (or (wall -1 1) (wall -1 0)) (not (wall 2 0)) (or (not (wall 2 1)) \
         (and (or (wall -2 1) (ray wall -2 0)) (not (wall 3 0)) (or (not (wall 3 1)) \
         (and (or (wall -3 1) (ray wall -3 0)) (not (wall 4 0)) (or (not (wall 4 1)) \
         (and (or (wall -4 1) (ray wall -4 0)) (not (wall 5 0)) (not (wall 5 1)))))))))))"
    };
}

macro_rules! gap_way {
    () => {
        concat!(
            "(and (not isVisitedAhead) ",
            ways::on_either_side!("(and isGoalRight ", ways::gap_to_the_right!(), ")"),
            ")"
        )
    };
}

/// The cell ahead is open and touches a wall, and it does not begin a straight corridor that ends within four cells.
macro_rules! by_wall {
    () => {
        "(and (not (wall 1 0)) (or (wall 0 -1) (wall 1 -1) (wall 2 -1) (wall 2 0) (wall 2 1) (wall 1 1) (wall 0 1)) \
         (not (and (wall 1 -1) (wall 1 1) (or (wall 2 0) (and (wall 2 -1) (wall 2 1) (or (wall 3 0) \
         (and (wall 3 -1) (wall 3 1) (or (wall 4 0) (and (wall 4 -1) (wall 4 1) (wall 5 0))))))))))"
    };
}

/// A neighbour, so many quarter turns to the right, is by a wall and has fewer visits than the cell ahead.
macro_rules! fresher_by_wall {
    ($quarters:literal, $cell:literal) => {
        concat!(" (and (< (visits ", $cell, ") (visits 1 0)) (turned ", $quarters, " ", by_wall!(), "))")
    };
}

/// A neighbour, so many quarter turns to the right, is by a wall and has had at most two visits: one on the way into a
/// dead end, and one on the way out. Any more would be laps of an island.
macro_rules! unworn {
    ($quarters:literal) => {
        concat!(" (turned ", $quarters, " (and ", by_wall!(), " (< (visits 1 0) 3)))")
    };
}

/// The freshest of the unworn neighbours; or where there is none, of all. Always taking this way leads round an
/// obstacle, as following its wall does, and yet out of any maze, as going where it has been least does.
macro_rules! wall_way {
    () => {
        concat!(
            "(or (and",
            ways::unworn!(0),
            " (not (or",
            ways::fresher_by_wall!(1, "0 1"),
            ways::fresher_by_wall!(2, "-1 0"),
            ways::fresher_by_wall!(-1, "0 -1"),
            "))) (and isFreshestAhead (not (or",
            ways::unworn!(0),
            ways::unworn!(1),
            ways::unworn!(2),
            ways::unworn!(-1),
            "))))"
        )
    };
}

pub(super) use {
    by_wall, cheap_way, cheaper_to_the_right, corner_to_the_right, fresher_by_wall, gap_to_the_right, gap_way,
    on_either_side, two_steps, unworn, wall_way,
};
