//! Choosing an instruction set at run time.

use std::sync::LazyLock;

use super::portable;
use super::target::{Instructions, run};

impl Instructions {
    pub const PORTABLE: Self = Self { name: "portable", lanes: 1, run: run::<portable::One> };

    /// Slowest first.
    pub fn available() -> Vec<Self> {
        let found = std::iter::once(Self::PORTABLE);
        #[cfg(target_arch = "x86_64")]
        let found = found.chain(super::avx2::available());
        #[cfg(target_arch = "aarch64")]
        let found = found.chain(super::neon::available());
        found.collect()
    }

    /// The fastest, unless the variable `HAMPTON_SIMD` names another that is available.
    pub fn best() -> Self {
        static BEST: LazyLock<Instructions> = LazyLock::new(|| {
            let wanted = std::env::var("HAMPTON_SIMD").unwrap_or_default();
            let best = Instructions::available().into_iter().max_by_key(|set| set.name == wanted);
            best.unwrap_or(Instructions::PORTABLE)
        });
        *BEST
    }
}
