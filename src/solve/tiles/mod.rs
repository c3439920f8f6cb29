//! Grids as tiles of 8×8 bits: the ground that both solvers stand on.

mod arena;
mod eights;
mod layout;
mod pack;
pub(super) mod tile;

pub(super) use arena::{Arena, Scratch};
pub(super) use eights::{Surroundings, eight, eights};
pub(super) use layout::{BLOCK, Layout};
pub(super) use pack::{pack_lake, pack_walls};
