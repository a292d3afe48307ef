//! The vectors that the kernel is written over, and the choice of instruction set at run time.

// See `kernel.rs`.
#![allow(clippy::inline_always)]

/// Methods that are one instruction on two vectors.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! binary {
    ($($name:ident = $instruction:ident,)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the processor has the instruction, as the top of the file says.
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )+};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod bytes;
mod choice;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod target;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod two;
mod vector;

pub(crate) use target::Instructions;
pub(super) use vector::{Lanes, MOST_LANES, Stored, Vector, Wide};
