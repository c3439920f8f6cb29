//! A *stamp* is a file's size, times and inode. Any change to the file changes its stamp.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::SystemTime;

const NANOSECONDS_PER_SECOND: i128 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    pub size: u64,
    mtime: Option<SystemTime>,
    /// This is in nanoseconds since 1970, and no program can set it. Only Unix has one; elsewhere it is 0.
    ctime: i128,
    inode: u64,
    /// The file system that the file is on.
    pub device: u64,
}

impl Stamp {
    /// `None` unless `path` leads to a regular file.
    pub fn at(path: &Path) -> Option<Self> {
        Self::of(&fs::metadata(path).ok()?)
    }

    /// `None` unless the `metadata` is that of a regular file.
    pub fn of(metadata: &Metadata) -> Option<Self> {
        metadata.is_file().then(|| Self::of_any_entry(metadata))
    }

    #[cfg(unix)]
    pub fn of_any_entry(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        let seconds = i128::from(metadata.ctime());
        Self {
            size: metadata.len(),
            mtime: metadata.modified().ok(),
            ctime: seconds * NANOSECONDS_PER_SECOND + i128::from(metadata.ctime_nsec()),
            inode: metadata.ino(),
            device: metadata.dev(),
        }
    }

    #[cfg(not(unix))]
    pub fn of_any_entry(metadata: &Metadata) -> Self {
        Self {
            size: metadata.len(),
            mtime: metadata.modified().ok(),
            ctime: 0,
            inode: 0,
            device: 0,
        }
    }

    /// Whether the file last changed before `other` did, so that a later change is sure to give it another
    /// stamp.
    pub fn is_older_than(self, other: Self) -> bool {
        self.ctime < other.ctime
    }

    /// Whether its ctime is from a clock that ticks more often than once a second.
    pub fn has_a_fine_ctime(self) -> bool {
        self.ctime % NANOSECONDS_PER_SECOND != 0
    }

    /// Whether `other` is the same file with the same text. Renaming a file changes only its ctime.
    pub fn is_renamed_to(self, other: Self) -> bool {
        Self { ctime: other.ctime, ..self } == other
    }

    /// The stamp in a form that a later run can compare. A device's number can change at a reboot, so it is
    /// left out.
    pub fn lasting_text(self) -> String {
        format!("{} {:?} {} {}\n", self.size, self.mtime, self.ctime, self.inode)
    }
}
