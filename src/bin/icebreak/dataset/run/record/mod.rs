//! The *record* in which `--update` notes the answer files that are right. Each directory of answer files has one.
//! A later run uses it to answer two questions:
//!
//! | Question | Evidence |
//! |---|---|
//! | May this input be skipped? | A *proof*: a hash of the size, times and inode of the input and its answer |
//! | May this wrong answer file be overwritten? | A hash of the file from when it was last correct |
//!
//! If a wrong file still has that hash, nobody has edited it, and it is only out of date. Each piece of evidence
//! applies to only one input path, one answer path and one value of `--frame`.
//!
//! Unlike `make`, icebreak does not trust an answer for being newer than its input, because `mv`, `tar` and `git`
//! can leave any mtime on a file. When one of those tools moves or rewrites a file, the proof no longer matches,
//! so the input is solved again. The hash of the content still matches if the bytes are the same.

mod directory_record;
mod entry;
mod file;
mod file_systems;
mod key;

pub use self::directory_record::Record;
pub use self::entry::Entry;
pub use self::file_systems::{Clocks, FileSystems};
