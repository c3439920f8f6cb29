//! Inputs and answer files on disk.
//!
//! ```text
//!   find ───────► pair ─────────────► solve ─────────► compare
//!   which files   where each answer   each input       our answers with
//!   are inputs    file is             into answers     those in a file
//! ```
//!
//! `search` joins the first two, to account for every file. `open` and `protect` serve every
//! command that reads an input.

mod compare;
mod find;
mod open;
mod pair;
mod protect;
mod search;
mod solve;

pub use self::compare::{AnswerLines, Comparer, Difference, Differences, Frame};
pub use self::find::{Exclusion, InputFile, files_under};
pub use self::open::{open_input, open_metered};
pub use self::pair::{Pair, Placement};
pub use self::protect::{refuse_output_among, refuse_stdout_among};
pub use self::search::Search;
pub use self::solve::{
    Outcome, Solving, Status, check_answer, mark_up_to_date, print_answers, update_answer,
    write_answer,
};
