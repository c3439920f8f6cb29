//! Grids as text and as tiles of 8×8 bits: the ground that both solvers stand on.

mod arena;
mod buffer;
mod case;
mod layout;
mod pack;
pub(crate) mod pieces;
mod queue;
pub(crate) mod tile;

pub(crate) use arena::{Arena, Scratch};
pub(crate) use buffer::Buffer;
pub use case::{Case, MAX_SIDE, Puzzle};
pub(crate) use case::{ICE, OPEN, SWAN, Shape, View, WALL, WATER};
pub(crate) use layout::{Cell, Layout, neighbours};
pub(crate) use pack::{Misfit, pack_lake, pack_small_walls, pack_walls};
pub(crate) use queue::{List, Queue};
