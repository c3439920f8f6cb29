//! Grids as flat arrays of tiles. The solvers for large lakes and for large grids of walls both work on these.
//!
//! A [`tile`] is a set of cells in an 8×8 square, held in one `u64`. A [`Layout`] gives the index of each tile in
//! an array. Everything else that is known about a tile is in other arrays, at the same index.

mod arena;
mod layout;
mod pack;
pub(super) mod tile;
mod vectors;

pub(super) use arena::{Arena, Scratch};
pub(super) use layout::{BLOCK_TILES, Layout};
pub(super) use pack::pack;
pub(super) use vectors::{Surroundings, VECTOR_TILES, load_vector, vectors};
