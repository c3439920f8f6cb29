//! Grids as flat arrays of tiles, which both large solvers work on.
//!
//! A [`tile`] is a set of 8×8 cells in one `u64`, and a [`Layout`] says where each lies in an array.
//! Whatever else is known of a tile lies in further arrays, at the same index.

mod arena;
mod eights;
mod layout;
mod pack;
pub(super) mod tile;

pub(super) use arena::{Arena, Scratch};
pub(super) use eights::{Surroundings, eight, eights};
pub(super) use layout::{BLOCK, Layout};
pub(super) use pack::pack;
