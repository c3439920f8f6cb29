//! Judging someone's program, and finding the smallest case that it fails on.
//!
//! In this diagram, each name is a module, and the arrows show the flow of data:
//!
//! ```text
//!                                    mistakes    shrink, sanitizers
//!                                       │            │
//!   source ─► program ─┐                ▼            ▼
//!                      ├─► runner ─► grading ─► judgement ─► report or table
//!            test_set ─┘
//! ```
//!
//! 1. `source` builds a source file into a `program`.
//! 2. `runner` runs the program on the tests of a `test_set`. Each run gives a `trial`, which has a verdict.
//! 3. `grading` adds the trials up to a `judgement`, and decides when to stop. It also compares the program's
//!    outputs with those of the known `mistakes`.
//! 4. `shrink` makes the judgement's failing case smaller, and `sanitizers` looks for the line that causes the
//!    failure.
//! 5. `report` describes the judgement of one program, and `table` lists the judgements of several.
//!
//! The module `steps` calls the modules of items 2 to 4 in order. `system` starts each process, and enforces its
//! limits.
//!
//! `audit` is separate, and runs no program. It finds out which mistakes a test set would catch.

mod audit;
mod evidence;
mod execution;
mod explain;
mod grading;
mod invisible;
mod judgement;
mod languages;
mod limits;
mod mistakes;
mod notes;
mod program;
mod report;
mod runner;
mod sanitizers;
mod save;
mod shrink;
mod source;
mod steps;
mod system;
mod table;
mod test_set;
mod trial;
mod unrepeated;

pub use self::audit::Audit;
pub use self::evidence::is_printable;
pub use self::judgement::Judgement;
pub use self::limits::{LimitSettings, Limits, MB};
pub use self::report::VerdictReport;
pub use self::save::{refuse_unsafe_save, save_under_a_new_name};
pub use self::source::{Submission, source_files};
pub use self::steps::{judge_alone, judge_for_table};
pub use self::system::{stop_runs, supervise_if_asked};
pub use self::table::Table;
pub use self::test_set::TestSet;
pub use self::trial::Verdict;
