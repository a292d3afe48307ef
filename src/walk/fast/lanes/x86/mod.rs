//! AVX2 and AVX-512 vectors. With `neon.rs`, this is all of the crate's unsafe code.
//!
//! An intrinsic is unsafe on a processor that lacks its instruction. Each vector type is private to its file, and
//! is used only by the function that `detect` hands out once it has found the instructions. The `SAFETY` comments
//! call that "detected". Those that touch memory also say why they stay inside it.

#![allow(unsafe_code, clippy::wildcard_imports)]
#![deny(clippy::undocumented_unsafe_blocks)]

/// Methods that are one instruction on two vectors.
macro_rules! binary {
    ($($name:ident = $instruction:ident,)+) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: the instructions were detected.
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )+};
}

mod avx2;
mod avx512;

pub(super) fn available() -> impl Iterator<Item = super::Instructions> {
    [avx2::detect(), avx512::detect()].into_iter().flatten()
}
