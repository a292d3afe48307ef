//! What a walker with a limited memory forgets.

use crate::map::Position;

/// Which cells a walker keeps, once it knows more than its memory holds. As an agent does, it keeps the
/// nearest and leaves room for a quarter more.
pub(super) fn kept<I: Iterator<Item = Position>>(
    cells: I,
    from: Position,
    memory: usize,
) -> impl Fn(&Position) -> bool + use<I> {
    let apart = move |at: &Position| at.x.abs_diff(from.x).max(at.y.abs_diff(from.y));
    let mut distances: Vec<u32> = cells.map(|at| apart(&at)).collect();
    distances.sort_unstable();
    let reach = distances.get(3 * memory / 4).copied().unwrap_or(u32::MAX);
    move |at| apart(at) < reach
}
