//! Inputs and answer files on disk: finding them, pairing them, and comparing answers.

mod answer_file;
mod answer_lines;
mod check;
mod compare;
mod error;
mod feedback;
mod find;
mod frame;
mod names;
mod open;
mod outcome;
mod pair;
mod print;
mod real_paths;
mod solve;
mod solving;
mod strict;
mod walk;

pub use answer_lines::AnswerLines;
pub use check::check_file;
pub use compare::{Comparer, Difference};
pub use error::{FileError, RunError, input_name};
pub use feedback::refuse_output_among;
pub use find::{InputFile, Search, find};
pub use frame::Frame;
pub use open::{is_stdin, open_input, open_metered};
pub use outcome::{Outcome, Status};
pub use pair::{Pair, Placement, pair};
pub use print::print_all;
pub use solve::solve_file;
pub use solving::Solving;
pub use walk::files_under;
