//! Finding inputs and answer files on disk, and solving the inputs to write or check those files.
//!
//! ```text
//!   plan ──────────────────────► run ─────────────────────► crate::report
//!   pairs each input with its    solves each task, and      turns the outcomes into
//!   answer file, as a task       returns its outcome        messages and JSON
//! ```
//!
//! `read` opens inputs, `compare` compares answers with a file, and `content` classifies a file by what it holds.
//! `protect` keeps any command from writing to its own input.

mod compare;
mod content;
mod plan;
mod protect;
mod read;
mod run;

pub use self::compare::{AnswerLines, Comparer, Difference, Differences, Frame};
pub use self::plan::{
    DEFAULT_EXTENSION, FileKind, Glob, IgnoredFile, PairedFile, Pattern, PatternPair, Plan,
    ReasonToCheck, Request, SEED_FILE, Task, files_under, is_input_extension, plan_inputs,
    plan_tasks,
};
pub use self::protect::{refuse_output_that_is_an_input, refuse_stdout_redirected_to_input};
pub use self::read::{InputFile, Watch, open_input, open_metered, survive_changing_inputs};
pub use self::run::{
    Outcome, RunContext, Status, Update, WhyNotOverwritten, check_task, print_answers,
    refuse_unwritable_output, run_tasks, solve_task,
};
