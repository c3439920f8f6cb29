//! Judging someone's program, and finding the smallest case that breaks it.
//!
//! ```text
//!   source ─► program ─► proctor ─► judgement ─► shrink ─► report
//!                exam ───┘
//! ```

mod exam;
mod explain;
mod judgement;
mod mistakes;
mod notes;
mod process;
mod proctor;
mod program;
mod report;
mod rules;
mod save;
mod scratch;
mod shrink;
mod sitting;
mod source;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod system;
mod table;
mod trial;

use std::io;

pub use self::exam::Exam;
pub use self::judgement::Judgement;
pub use self::process::{Limits, MB};
pub use self::program::{ChosenLimits, Program};
pub use self::report::VerdictReport;
pub use self::save::save_case;
pub use self::sitting::{find_failure, run_all};
pub use self::source::{Language, Submission, source_files};
pub use self::system::serve_as_warden;
pub use self::table::Table;
pub use self::trial::Verdict;
use crate::dataset::FileError;

pub enum JudgeError {
    CannotRun(io::Error),
    Dataset(FileError),
}

/// Ends every run and removes the temporary folders. The process must end next.
pub fn stop_all() {
    system::stop_runs();
    scratch::abandon_all();
}
