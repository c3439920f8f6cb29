//! What the file system says of a file, which differs after any change to it.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::SystemTime;

const NANOSECONDS: i128 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub size: u64,
    modified: Option<SystemTime>,
    /// The ctime, in nanoseconds since 1970, which no program can set. Only Unix gives one; elsewhere it is 0.
    changed: i128,
    inode: u64,
}

impl Stamp {
    /// `None` unless `path` leads to a regular file.
    pub fn at(path: &Path) -> Option<Self> {
        Self::of(&fs::metadata(path).ok()?)
    }

    /// `None` unless it is a regular file.
    pub fn of(file: &Metadata) -> Option<Self> {
        #[cfg(unix)]
        let (changed, inode) = {
            use std::os::unix::fs::MetadataExt;
            (i128::from(file.ctime()) * NANOSECONDS + i128::from(file.ctime_nsec()), file.ino())
        };
        #[cfg(not(unix))]
        let (changed, inode) = (0, 0);
        let modified = file.modified().ok();
        file.is_file().then_some(Self { size: file.len(), modified, changed, inode })
    }

    /// Whether the file last changed before `other` did, so that a later change is sure to give it another
    /// stamp.
    pub fn is_older_than(self, other: Self) -> bool {
        self.changed < other.changed
    }

    /// Whether it has a ctime from a clock that ticks more often than once a second.
    pub fn has_a_fine_ctime(self) -> bool {
        self.changed % NANOSECONDS != 0
    }

    /// Whether `other` is this file with this text. A new name changes only the ctime.
    pub fn is_renamed_to(self, other: Self) -> bool {
        Self { changed: other.changed, ..self } == other
    }
}
