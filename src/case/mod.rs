//! The types for a case and its answer.
//!
//! A case has two forms. The library's users see [`Case`], which holds rows of text. The solvers see [`BitGrid`],
//! which has one bit for each cell and for each byte of a line end.

mod answer;
mod bits;
mod block;
mod build;
mod line_ends;
mod puzzle;
mod repeats;
mod scan;
mod shape;
mod text;

pub use self::answer::Answer;
pub(crate) use self::bits::{BitGrid, BitGrids, MAX_SERIES_CASES, PADDING, Series, SeriesBits};
pub(crate) use self::block::low_bits;
pub use self::build::BuildError;
pub(crate) use self::build::{cells_from_fn, check_sides};
pub use self::puzzle::Puzzle;
pub(crate) use self::puzzle::{ICE, OPEN, SWAN, WALL, WATER};
pub(crate) use self::repeats::Extent;
pub(crate) use self::shape::{Cell, Shape, Size, SmallShape, neighbours};
pub use self::text::{Case, MAX_SIDE};
