//! Working memory that threads borrow, so that a steady frame allocates nothing.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// Lends `work` an item: a new one from `make` if none is idle.
    pub fn lend(&self, make: impl FnOnce() -> T, work: impl FnOnce(&mut T)) {
        let idle = self.idle().pop();
        let mut item = idle.unwrap_or_else(make);
        work(&mut item);
        self.idle().push(item);
    }

    /// The items that are not on loan.
    pub fn idle(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
