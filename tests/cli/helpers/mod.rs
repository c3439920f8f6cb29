//! The code that the tests share.
//!
//! A typical test makes a [`Directory`] with a few files, runs the binary in it, and makes assertions about the
//! resulting [`Run`].

mod cases;
mod compression;
#[cfg(target_os = "linux")]
pub mod contestant;
// `contestant` compiles this file with `rustc`. It is listed here so that it is formatted and linted too.
#[allow(dead_code)]
mod contestant_program;
mod directory;
mod installed;
#[cfg(target_os = "linux")]
pub mod process;
mod run;
#[cfg(target_os = "linux")]
pub mod terminal;

pub use self::cases::{LAKE, WALLS, WALLS_ANSWER, lake_with_answer};
pub use self::compression::compress;
#[cfg(target_os = "linux")]
pub use self::directory::BINARY;
pub use self::directory::{Directory, project_path};
pub use self::installed::has_tool;
pub use self::run::Run;
