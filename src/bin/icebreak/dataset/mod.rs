//! Inputs and answer files on disk.
//!
//! ```text
//!   plan ───────────────────► run ─────────────────► compare
//!   gives every file its      solves each input,     compares our answers
//!   role, and writes nothing  and knows no names     with those in a file
//! ```
//!
//! `read` and `protect` serve every command that reads an input.

mod compare;
mod holds;
mod plan;
mod protect;
mod read;
mod run;

pub use self::compare::{AnswerLines, Comparer, Difference, Differences, Frame};
pub use self::plan::{Found, Glob, Pair, Request, files_under};
pub use self::protect::{refuse_output_among, refuse_stdout_among};
pub use self::read::{InputFile, Watch, open_input, open_metered, survive_changing_inputs};
pub use self::run::{
    Outcome, Records, Solving, Status, WhyKept, check_answer, print_answers,
    refuse_unwritable_tree, write_answer,
};
