//! Values that are never freed, so that what refers to them can be `Copy`.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashSet};

/// Keeps each value only once, however often a text is read.
pub(super) struct Interner<T: 'static>(Mutex<FxHashSet<&'static T>>);

impl<T: Eq + Hash> Interner<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(FxHashSet::with_hasher(FxBuildHasher)))
    }

    pub fn intern(&self, value: T) -> &'static T {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let value = kept.get(&value).copied().unwrap_or_else(|| Box::leak(Box::new(value)));
        kept.insert(value);
        value
    }
}
