//! Making a *plan*, which turns the paths on a command line into *tasks*. A task is one input with its answer
//! file. The plan also lists the files that are ignored. It is complete before anything is solved, and making it
//! writes nothing.
//!
//! ```text
//!   list ──────────────────► pair ─────────────────────► resolve
//!   reads each directory     matches inputs with their   follows symlinks, and finds
//!   that could matter        answer files, as tasks      clashes between tasks
//! ```
//!
//! No step calls an earlier one. All three use `names`, which analyses file names without touching the disk.

mod exclusions;
mod glob;
mod ignored;
mod list;
mod names;
mod order;
mod pair;
mod real_paths;
mod request;
mod resolve;
mod steps;
mod task;

pub use self::glob::Glob;
pub use self::ignored::{IgnoredFile, ReasonToCheck, SEED_FILE};
pub use self::names::{DEFAULT_EXTENSION, Pattern, PatternPair, is_input_extension};
pub use self::request::Request;
pub use self::steps::{Plan, files_under, plan_inputs, plan_tasks};
pub use self::task::{FileKind, PairedFile, Task};
