//! Fast solvers for two grid puzzles. On which day do two swans meet on a melting lake? And how many cells can you
//! reach from each wall of a grid, if you remove that wall?
//!
//! | Task | API |
//! |---|---|
//! | Make a case from a grid in memory | [`Case::lake`], [`Case::walls`] |
//! | Read cases from text, a stream or a file | [`parse`], [`Input`], [`Input::cases`] |
//! | Solve many cases, in parallel or on one thread | [`solve_all`], [`Answers`] |
//! | Solve one case | [`solve`](fn@solve) |
//! | Get intermediate results | [`melt_days`], [`route`], [`regions`], [`region_count`], [`Answer::digit`] |
//! | Turn an input into its answer file | [`solve_batch`], [`solve_reader`], [`solve_file`] |
//! | Run your own code on every case, in parallel | [`Batch::run`] with [`Steps`], or [`Batch::map`] |
//! | Skip invalid cases, and list their errors | [`Steps::skip_bad_cases`], [`Chunk::faults`], [`Chunk::numbered_cases`] |
//! | Recognise an input file, and quote its text safely | [`opens_with_a_case`], [`printable`] |
//! | Generate cases from a seed | [`Recipe`], [`Family`], [`Batch::generate`], [`suite`] |
//!
//! ```
//! use icebreak::{Answer, Case};
//!
//! let lake = Case::lake(2, 4, [(0, 0), (1, 3)], |_, _| true)?;
//! let grid = Case::walls(1, 3, |_, column| column == 1)?;
//!
//! // As text, a case is a line `ROWS COLUMNS` and then its rows.
//! assert_eq!(lake.to_string(), "2 4\nLXXX\nXXXL\n");
//! assert_eq!(icebreak::solve_all(&[lake, grid]), [Answer::Day(2), Answer::Digits("030\n".into())]);
//! # Ok::<(), icebreak::BuildError>(())
//! ```
//!
//! If you have many small cases, pass them all to [`solve_all`]. A loop over [`solve`](fn@solve) is several times
//! slower.
//!
//! Rows and columns are counted from 0.
//!
//! Set `default-features = false` to avoid compiling the `icebreak` command and its dependencies. The solvers are
//! very slow unless they are optimised, so also add this to your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.icebreak]
//! opt-level = 3
//! debug-assertions = false
//! ```

#[cfg(target_endian = "big")]
compile_error!("icebreak needs a little-endian target: its solvers read bytes as rows of bits");

mod batch;
mod buffer;
mod case;
mod generate;
mod input;
mod solve;

pub use batch::{Batch, Steps, solve_batch, solve_file, solve_reader};
pub use case::{Answer, BuildError, Case, MAX_SIDE, Puzzle};
pub use generate::{Family, Recipe, SuiteCase, suite};
pub use input::{
    BatchError, Cases, Cause, Chunk, Input, ParseError, Totals, opens_with_a_case, parse, printable,
};
pub use solve::{
    Answers, MeltDays, Regions, melt_days, region_count, regions, route, solve, solve_all,
};
