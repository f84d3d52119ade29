//! Working memory that threads borrow, so that a steady frame allocates nothing.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Pool<T>(Mutex<Vec<T>>);

/// An item that goes back to its pool when dropped.
pub struct Loan<'a, T> {
    pool: &'a Pool<T>,
    item: Option<T>,
}

impl<T> Pool<T> {
    /// Starts a loan. It takes an item only when first asked for one.
    pub fn loan(&self) -> Loan<'_, T> {
        Loan { pool: self, item: None }
    }

    /// The items that are not on loan.
    pub fn idle(&self) -> MutexGuard<'_, Vec<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Loan<'_, T> {
    /// The borrowed item; a new one from `make` if the pool had none.
    pub fn get(&mut self, make: impl FnOnce() -> T) -> &mut T {
        self.item.get_or_insert_with(|| {
            let idle = self.pool.idle().pop();
            idle.unwrap_or_else(make)
        })
    }
}

impl<T> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        self.pool.idle().extend(self.item.take());
    }
}
