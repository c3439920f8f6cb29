//! A bound on the cells in flight, over all files and threads of the process.

use std::sync::{Condvar, Mutex, PoisonError};

use super::lock;
use crate::grid::MAX_SIDE;

/// Two of the largest cases, or some hundreds of the contest's.
const MOST_CELLS: usize = 2 * MAX_SIDE * MAX_SIDE;

static RESERVED: Mutex<usize> = Mutex::new(0);
static RELEASED: Condvar = Condvar::new();

/// A share of the budget, given back when dropped.
pub(super) struct Reservation(usize);

impl Reservation {
    pub fn wait_for(cells: usize) -> Self {
        let cells = cells.min(MOST_CELLS);
        let waited =
            RELEASED.wait_while(lock(&RESERVED), |reserved| *reserved + cells > MOST_CELLS);
        *waited.unwrap_or_else(PoisonError::into_inner) += cells;
        Self(cells)
    }

    pub fn cells(&self) -> usize {
        self.0
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        *lock(&RESERVED) -= self.0;
        RELEASED.notify_all();
    }
}
