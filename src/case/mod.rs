//! A case of either puzzle, as text and as bits, and its answer.

mod answer;
mod bits;
mod build;
mod line_ends;
mod puzzle;
mod scan;
mod shape;
mod text;

pub use self::answer::Answer;
pub(crate) use self::bits::{BitGrid, BitGrids, LONGEST_RUN, PADDING, Run, RunBits};
pub use self::build::BuildError;
pub(crate) use self::build::{cells_from_fn, check_sides};
pub use self::puzzle::Puzzle;
pub(crate) use self::puzzle::{ICE, OPEN, SWAN, WALL, WATER};
pub(crate) use self::scan::{Extent, Scanned, low_bits};
pub(crate) use self::shape::{Cell, Shape, Size, SmallShape, neighbours};
pub use self::text::{Case, MAX_SIDE};
