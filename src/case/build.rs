//! Cases from grids that the caller holds.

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
    /// A lake, from a function that is asked for each cell in reading order whether it is ice.
    /// Each swan is a `(row, column)`, and stands on water whatever the function says.
    ///
    /// ```
    /// let lake = icebreak::Case::lake(2, 3, [(1, 2), (0, 0)], |_, column| column < 2)?;
    /// assert_eq!(lake.to_string(), "2 3\nLX.\nXXL\n");
    /// # Ok::<(), icebreak::BuildError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is not from 1 to [`MAX_SIDE`], or the swans are not on two cells of the lake.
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
        swans.into_iter().for_each(|(row, column)| cells[row * columns + column] = SWAN);
        Ok(Self::from_cells(Puzzle::Swan, columns, cells))
    }

    /// A grid of walls, from a function that is asked for each cell in reading order whether it is
    /// a wall.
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
        Ok(Self::from_cells(
            Puzzle::Walls,
            columns,
            cells_from_fn((rows, columns), [OPEN, WALL], is_wall),
        ))
    }
}

pub(crate) fn check_sides(sides: [usize; 2]) -> Result<(), BuildError> {
    let fit = sides.iter().all(|side| (1..=MAX_SIDE).contains(side));
    if fit { Ok(()) } else { Err(BuildError::BadSide) }
}

/// The cells of a grid in reading order, each `free` or `blocked`.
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
