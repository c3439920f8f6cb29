//! The *plan* goes from the paths on a command line to *tasks*: inputs with their answer files. It accounts
//! for every other file too. It is complete before anything is solved, and it writes nothing.
//!
//! ```text
//!   list ─────────────────► pair ───────────────────► resolve
//!   every directory that    names and the starts of   symlinks, and clashes
//!   could matter            files give the tasks      between tasks
//! ```
//!
//! No step calls an earlier one. All three use `names`, which reads names and knows nothing of the disk.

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
pub use self::ignored::{IgnoredFile, SEED_FILE, Unchecked};
pub use self::names::{DEFAULT_EXTENSION, Pattern, PatternPair, is_input_extension};
pub use self::request::Request;
pub use self::steps::{Plan, files_under, plan_inputs, plan_tasks};
pub use self::task::{FileKind, PairedFile, Task};
