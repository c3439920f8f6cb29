//! Square grids of walls that are made from copies of one tile of 8×8 cells.

use crate::case::{Case, OPEN};

/// Returns a grid in which each copy of `tile` is the mirror image of its neighbours. So every open cell on the
/// edge of a tile touches an open cell in the next tile.
pub(in crate::solve) fn mirrored(tile: [&str; 8], side: usize) -> Case<'static> {
    // The pattern repeats every two tiles: eight cells forwards, and then the same eight backwards.
    tiled(tile, side, |index| if index % 16 < 8 { index % 8 } else { 7 - index % 8 })
}

/// Returns a grid in which all the copies of `tile` are the same.
pub(super) fn repeated(tile: [&str; 8], side: usize) -> Case<'static> {
    tiled(tile, side, |index| index % 8)
}

/// `index_in_tile` turns a row or column index in the grid into an index within the tile.
fn tiled(tile: [&str; 8], side: usize, index_in_tile: fn(usize) -> usize) -> Case<'static> {
    let is_wall = |row, column| tile[index_in_tile(row)].as_bytes()[index_in_tile(column)] != OPEN;
    Case::walls(side, side, is_wall).unwrap()
}
