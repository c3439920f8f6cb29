//! The *record* in which `--update` keeps what it may trust. There is one in each directory of answer files.
//! It answers two questions, and each has its own evidence:
//!
//! | Question | Evidence |
//! |---|---|
//! | May this input be skipped? | A *proof*, which is a hash of the stamps of the input and of its file |
//! | May this wrong answer be overwritten? | A hash of its content, which was right for an earlier input |
//!
//! Both hold only for one pair of paths and one frame. No comparison of two times shows that an answer is right,
//! because `mv`, `tar` and `git` set times as they please. They all change the stamp, but keep the content.

mod entry;
mod file;
mod file_systems;
mod key;
mod lines;

pub use self::entry::Entry;
pub use self::file_systems::{Clocks, FileSystems};
pub use self::lines::Record;
