//! Which of the files under a directory are inputs, by their names or their first bytes.

mod exclusion;
mod input_file;
pub(super) mod names;
mod real_paths;
pub(super) mod sniff;
mod walk;

pub use self::exclusion::Exclusion;
pub use self::input_file::InputFile;
pub(super) use self::real_paths::RealPaths;
pub use self::walk::files_under;
pub(super) use self::walk::{Walk, Walker, natural_order};
