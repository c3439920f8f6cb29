//! The plan: from the paths on a command line to inputs and their answer paths, with every other
//! file accounted for. It is all worked out before anything is solved.
//!
//! ```text
//!   walk ─────► survey ──────────────► pairing ─────────► clash
//!   the folders  each folder's files,   paths for the      answer paths that
//!                given parts by `rule`  files wanted       must not be used
//! ```
//!
//! `rule` is pure. It knows names through `name` and `words`, and `tests/layouts.txt` specifies it.

mod answer_folders;
mod clash;
mod exclusion;
mod listing;
mod name;
mod pair;
mod pairing;
mod rule;
mod search;
mod sniff;
mod survey;
mod walk;
mod words;

pub use self::exclusion::Glob;
pub use self::pair::{InputFile, Pair};
pub use self::search::{Found, Request};
pub use self::walk::files_under;
