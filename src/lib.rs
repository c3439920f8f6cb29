//! Fast solvers for two grid puzzles: on which day two swans meet on a melting lake, and how many
//! cells each wall would join if it were broken.
//!
//! A case is a line `ROWS COLUMNS` and then its rows; its cells say which [`Puzzle`] it is.
//!
//! | To | Call |
//! |---|---|
//! | read cases from bytes | [`parse`] |
//! | answer one case | [`solve`] |
//! | see the working | [`melt_days`], [`regions`] |
//! | answer many cases in parallel | [`solve_batch`] |
//!
//! ```
//! for case in icebreak::parse(b"2 4\nLXXX\nXXXL\n") {
//!     assert_eq!(icebreak::solve(&case?), icebreak::Answer::Day(2));
//! }
//! # Ok::<(), icebreak::ParseError>(())
//! ```

mod batch;
// The body of the binary. It is no part of the library's interface.
#[doc(hidden)]
pub mod cli;
mod dataset;
mod escape;
mod generate;
mod grid;
mod input;
mod judge;
mod naive;
mod show;
mod solver;
mod swan;
mod walls;
mod words;

pub use batch::{BatchError, solve_batch};
pub use grid::{Case, MAX_SIDE, Puzzle};
pub use input::{Cases, Cause, ParseError, parse};
pub use solver::{Answer, melt_days, regions, solve};
pub use swan::MeltDays;
pub use walls::Regions;
