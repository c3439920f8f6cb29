//! Judging someone's program, and finding the smallest case that breaks it.
//!
//! ```text
//!   source ─► program ─► runner ─► grading ─► judgement ─► report, or table
//!             test_set ────┘                     ▲
//!                                     mistakes, shrink, sanitizers
//! ```
//!
//! `audit` runs no program. It asks which faulty programs a test set would catch.

mod audit;
mod explain;
mod grading;
mod invisible;
mod judgement;
mod mistakes;
mod notes;
mod process;
mod program;
mod report;
mod runner;
mod sanitizers;
mod save;
mod shrink;
mod source;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod system;
mod table;
mod test_set;
mod trial;
mod unrepeated;

pub use self::audit::Audit;
pub use self::grading::{find_failure, run_all};
pub use self::judgement::{Failure, Judgement};
pub use self::process::{Limits, MB};
pub use self::program::ChosenLimits;
pub use self::report::VerdictReport;
pub use self::save::{refuse_unsafe_save, save_under_a_new_name};
pub use self::source::{Submission, source_files};
pub use self::system::{stop_runs, supervise_if_asked};
pub use self::table::Table;
pub use self::test_set::TestSet;
pub use self::trial::Verdict;
