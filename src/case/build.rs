//! Building a case from a function that describes each cell, without parsing any text.

use thiserror::Error;

use super::puzzle::{ICE, OPEN, Puzzle, SWAN, WALL, WATER};
use super::shape::Size;
use super::text::{Case, MAX_SIDE};

/// Why a [`Case`] or a [`Recipe`](crate::Recipe) cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum BuildError {
    #[error("a side must be from 1 to {MAX_SIDE}")]
    BadSide,
    #[error("a swan is outside the lake")]
    SwanOutside,
    #[error("both swans are on one cell")]
    SwansOnOneCell,
    #[error("a lake needs at least two cells, one for each swan")]
    NoRoomForSwans,
    #[error("a range must have its smaller end first")]
    EmptyRange,
    #[error("the density must be a number from 0 to 1")]
    BadDensity,
    #[error("the family `moat` has only lakes")]
    MoatOfWalls,
}

impl Case<'static> {
    /// Builds a lake. `is_ice(row, column)` is called for each cell, in reading order. Each swan is given as a
    /// `(row, column)`, and its cell is water whatever `is_ice` returns.
    ///
    /// ```
    /// let lake = icebreak::Case::lake(2, 3, [(1, 2), (0, 0)], |_, column| column < 2)?;
    /// assert_eq!(lake.to_string(), "2 3\nLX.\nXXL\n");
    /// # Ok::<(), icebreak::BuildError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is not from 1 to [`MAX_SIDE`], or the swans are not on two different cells of the lake.
    pub fn lake(
        rows: usize,
        columns: usize,
        swans: [(usize, usize); 2],
        is_ice: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, BuildError> {
        check_sides([rows, columns])?;
        if swans.iter().any(|&(row, column)| row >= rows || column >= columns) {
            return Err(BuildError::SwanOutside);
        }
        if swans[0] == swans[1] {
            return Err(BuildError::SwansOnOneCell);
        }
        let mut cells = cells_from_fn((rows, columns), [WATER, ICE], is_ice);
        for (row, column) in swans {
            cells[row * columns + column] = SWAN;
        }
        Ok(Self::from_cells(Puzzle::Swan, columns, cells))
    }

    /// Builds a grid of walls. `is_wall(row, column)` is called for each cell, in reading order.
    ///
    /// ```
    /// let grid = icebreak::Case::walls(2, 2, |row, column| row == column)?;
    /// assert_eq!(icebreak::solve(&grid).to_string(), "30\n03\n");
    /// # Ok::<(), icebreak::BuildError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is not from 1 to [`MAX_SIDE`].
    pub fn walls(
        rows: usize,
        columns: usize,
        is_wall: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, BuildError> {
        check_sides([rows, columns])?;
        let cells = cells_from_fn((rows, columns), [OPEN, WALL], is_wall);
        Ok(Self::from_cells(Puzzle::Walls, columns, cells))
    }
}

/// Checks that each side is from 1 to [`MAX_SIDE`].
pub(crate) fn check_sides(sides: [usize; 2]) -> Result<(), BuildError> {
    let are_valid = sides.iter().all(|side| (1..=MAX_SIDE).contains(side));
    if are_valid { Ok(()) } else { Err(BuildError::BadSide) }
}

/// Returns the cells of a grid in reading order. A cell is the character `blocked` where `is_blocked(row, column)`
/// is true, and the character `free` elsewhere.
pub(crate) fn cells_from_fn(
    (rows, columns): Size,
    [free, blocked]: [u8; 2],
    mut is_blocked: impl FnMut(usize, usize) -> bool,
) -> Vec<u8> {
    let mut cells = Vec::with_capacity(rows * columns);
    for row in 0..rows {
        cells.extend(
            (0..columns).map(|column| if is_blocked(row, column) { blocked } else { free }),
        );
    }
    cells
}
