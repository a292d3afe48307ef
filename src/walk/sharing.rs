//! A memory that several agents share. Each holds its lock for one call, so they may play on different threads.

use std::mem::{swap, take};
use std::sync::{Arc, Mutex};

use super::native::List;
use super::runtime::Runtime;

const POISONED: &str = "no agent has panicked while it had the memory";

impl Runtime {
    /// Makes a call with any shared memory in the place of its own.
    pub fn with_memory<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T {
        let Some(shared) = self.shared.take() else { return call(self) };
        let mut memory = shared.lock().expect(POISONED);
        swap(&mut self.cells, &mut memory);
        let result = call(self);
        swap(&mut self.cells, &mut memory);
        drop(memory);
        self.shared = Some(shared);
        result
    }

    pub fn read_memory<T>(&self, read: impl FnOnce(&List) -> T) -> T {
        match &self.shared {
            Some(shared) => read(&shared.lock().expect(POISONED)),
            None => read(&self.cells),
        }
    }

    pub(super) fn borrow_memory(&mut self, other: &mut Self) {
        let theirs = other.shared.get_or_insert_with(|| Arc::new(Mutex::new(take(&mut other.cells))));
        if !self.shared.as_ref().is_some_and(|own| Arc::ptr_eq(own, theirs)) {
            let own = self.read_memory(List::clone);
            self.cells = List::default();
            self.shared = Some(theirs.clone());
            self.with_memory(|agent| agent.join_memory(&own));
        }
    }
}
