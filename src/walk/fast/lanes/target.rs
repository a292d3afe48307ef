//! The kernel as it is compiled for one instruction set.

use crate::walk::fast::kernel::{Kernel, Pause};

/// An instruction set that this processor has. They all give the same results.
#[derive(Clone, Copy)]
pub(crate) struct Instructions {
    pub name: &'static str,
    pub(in crate::walk::fast) lanes: usize,
    /// Runs the lanes from the given one on.
    pub(in crate::walk::fast) run: fn(&mut Kernel<'_>, usize) -> Pause,
}

/// [`Kernel::run`], compiled for one instruction set. Each copy is a function of its own, which compiles sooner.
pub(super) trait Target {
    fn run<const TRAIL: bool, const EXTRA: bool, const STARTS: bool>(kernel: &mut Kernel<'_>, lane: usize) -> Pause;
}

/// Runs the copy of the kernel that leaves out what this program does not need.
pub(super) fn run<T: Target>(kernel: &mut Kernel<'_>, lane: usize) -> Pause {
    let (program, course) = (kernel.program, kernel.course);
    let is_extra = program.circuit.len() > 0
        || program.moves_diagonally
        || !course.layout.has_usual_prices
        || !course.routes.is_empty();
    match (program.reads_trail, is_extra) {
        _ if program.keeps_starts() => T::run::<false, true, true>(kernel, lane),
        (false, false) => T::run::<false, false, false>(kernel, lane),
        (true, false) => T::run::<true, false, false>(kernel, lane),
        (false, true) => T::run::<false, true, false>(kernel, lane),
        (true, true) => T::run::<true, true, false>(kernel, lane),
    }
}
