//! Inputs and answer files on disk: finding them, pairing them, comparing and writing.

mod check;
mod compare;
mod error;
mod find;
mod names;
mod outcome;
mod pair;
mod print;
mod solve;
mod store;
mod strict;

pub(crate) use check::check_file;
pub(crate) use compare::{Comparer, Difference};
pub(crate) use error::{FileError, input_name};
pub(crate) use find::{Source, find};
pub(crate) use outcome::{Outcome, Run, Status, Tally};
pub(crate) use pair::{Pair, Placement, pair};
pub(crate) use print::print_all;
pub(crate) use solve::solve_file;
pub(crate) use store::{Draft, Saved, abandon_drafts, is_device};
