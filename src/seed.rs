//! Random streams. Each derives from the seed and from what it is for, never from the order in
//! which threads run, so one seed gives one result.

use rand::SeedableRng;

pub(crate) type Random = rand_xoshiro::Xoshiro256PlusPlus;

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
    &items[rand::RngExt::random_range(random, 0..items.len())]
}
