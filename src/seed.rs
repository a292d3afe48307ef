//! Random streams. Each derives from the seed and from what it is for, never from the order in
//! which threads run, so one seed gives one result.

use rand::{RngExt, SeedableRng};

/// One seed and its settings give one result under one version of the engine. A release that changes
/// results raises it.
pub const ENGINE_VERSION: u32 = 2;

pub(crate) type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// Random numbers for your own [`Parts`](crate::Parts) of an evolution. A part that draws only on the stream that it
/// is given has one result for one seed, on any number of threads.
#[derive(Clone, Debug)]
pub struct Stream(pub(crate) Random);

impl Stream {
    /// A stream of its own, for trying a part outside an evolution.
    pub fn new(seed: u64) -> Self {
        Self(Random::seed_from_u64(seed))
    }

    /// A whole number from 0 up to `limit`, which is left out.
    ///
    /// # Panics
    ///
    /// If `limit` is 0.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    /// A number from 0 up to 1, which is left out.
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    /// 64 random bits, such as a seed for another generator.
    pub fn bits(&mut self) -> u64 {
        self.0.random()
    }
}

/// The seed of every command that is given none.
pub(crate) const DEFAULT_SEED: u64 = 1;

/// What a stream is for. The numbers are part of every result: add to them, never change them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Generate = 1,
    Train = 2,
    Validate = 3,
    Test = 4,
    Split = 5,
    Breed = 6,
    Climb = 7,
    Pool = 8,
    Compare = 9,
    Solve = 10,
    Labyrinth = 11,
    Verify = 12,
    Hardest = 13,
    Grow = 14,
    Sample = 15,
    Game = 16,
}

/// A number that depends on every one of its arguments, as if at random.
pub(crate) fn mix(seed: u64, purpose: Purpose, place: &[u64]) -> u64 {
    // SplitMix64's finaliser.
    let scramble = |mut z: u64| {
        z = z.wrapping_add(0x9e37_79b9_7f4a_7c15);
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    };
    place.iter().fold(scramble(scramble(seed) ^ purpose as u64), |hash, &part| scramble(hash ^ part))
}

/// FNV-1a over whole numbers: the same in every release, so it can be stored.
pub(crate) fn fingerprint(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.fold(0xcbf2_9ce4_8422_2325, |hash, number| (hash ^ number).wrapping_mul(0x0100_0000_01b3))
}

/// The stream for one purpose and place, such as a generation and a slot in it.
pub(crate) fn stream(seed: u64, purpose: Purpose, place: &[u64]) -> Random {
    Random::seed_from_u64(mix(seed, purpose, place))
}

/// One of `items`, which must not be empty.
pub(crate) fn pick<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[random.random_range(0..items.len())]
}
