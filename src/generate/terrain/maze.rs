//! Generates a maze with a depth-first search.
//!
//! A *room* is a cell whose row and column are both even. At first, every cell is blocked except the top left
//! room, where the search starts. The search digs to a random unvisited room two cells away, and goes back to the
//! previous room when there is none.
//!
//! The search needs no stack, because each room on its current path stores the direction to the previous room.

use super::{BLOCKED, FREE, Terrain};
use crate::case::{Cell, Size};
use crate::generate::random::Random;

/// The steps up, left, right and down, as changes of row and column. A *direction* is an index in this list.
const STEPS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// A room on the current path holds this number plus the direction to the previous room. The sum is above both
/// [`FREE`] and [`BLOCKED`].
const ON_PATH: u8 = 2;

impl Terrain {
    pub fn maze(size: Size, random: &mut Random) -> Self {
        let mut room = (0, 0);
        let is_blocked = |row, column| (row, column) != (0, 0);
        let mut maze = Self::from_fn(size, is_blocked);
        loop {
            if let Some(direction) = maze.choose_unvisited_direction(room, random) {
                maze.set(step(room, direction, 1), FREE);
                room = step(room, direction, 2);
                maze.set(room, ON_PATH + opposite(direction) as u8);
            } else if let Some(value) = maze.get(room)
                && value >= ON_PATH
            {
                let direction_back = usize::from(value - ON_PATH);
                maze.set(room, FREE);
                room = step(room, direction_back, 2);
            } else {
                // The search is back in the first room, and has visited all the others.
                return maze;
            }
        }
    }

    /// Chooses a random direction from `room` to an unvisited room, if there is one.
    #[inline(always)]
    fn choose_unvisited_direction(&self, room: Cell, random: &mut Random) -> Option<usize> {
        let mut choices = [0; STEPS.len()];
        let mut count = 0;
        for direction in 0..STEPS.len() {
            let is_unvisited = self.get(step(room, direction, 2)) == Some(BLOCKED);
            // To avoid an unpredictable branch, every direction is written, but only the valid ones are counted.
            choices[count] = direction;
            count += usize::from(is_unvisited);
        }
        if count == 0 {
            return None;
        }
        Some(choices[random.below(count)])
    }
}

/// Moves `distance` cells in a direction. A negative row or column wraps around, and so lies outside the grid.
#[inline(always)]
fn step((row, column): Cell, direction: usize, distance: isize) -> Cell {
    let (down, right) = STEPS[direction];
    (row.wrapping_add_signed(down * distance), column.wrapping_add_signed(right * distance))
}

/// [`STEPS`] is ordered so that reversing the list reverses each step.
#[inline(always)]
fn opposite(direction: usize) -> usize {
    STEPS.len() - 1 - direction
}
