//! A *stamp* is a file's size, times and inode. Comparing two stamps of a file shows whether the file has changed.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

const NANOSECONDS_PER_SECOND: i128 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    pub size: u64,
    mtime: Option<SystemTime>,
    /// The time of the last change to the file's content or metadata, in nanoseconds since 1970. Unlike the mtime,
    /// no program can set it. On systems other than Unix, it is 0.
    ctime: i128,
    inode: u64,
    /// The device number of the file system that the file is on.
    pub device: u64,
}

impl Stamp {
    /// Returns the stamp of the file at `path`, or `None` if that is not a regular file.
    pub fn at(path: &Path) -> Option<Self> {
        Self::of(&fs::metadata(path).ok()?)
    }

    /// Returns the stamp of standard input, or `None` unless it is redirected from a regular file.
    pub fn of_stdin() -> Option<Self> {
        let stdin = Handle::stdin().ok()?;
        Self::of(&stdin.as_file().metadata().ok()?)
    }

    /// Returns the stamp of the file with this `metadata`, or `None` if that is not a regular file.
    pub fn of(metadata: &Metadata) -> Option<Self> {
        metadata.is_file().then(|| Self::of_any_entry(metadata))
    }

    /// Like [`of`](Self::of), but also accepts a directory or a device.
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

    /// Whether this stamp has an earlier ctime than `other`, which may be the stamp of another file.
    ///
    /// A file system's clock advances in ticks, so two changes within one tick can leave the same stamp. If this
    /// returns true, the clock has ticked since this file last changed. So any further change will give the file a
    /// new stamp.
    pub fn is_older_than(self, other: Self) -> bool {
        self.ctime < other.ctime
    }

    /// Whether the ctime has a fraction of a second, which shows that the file system stores precise times.
    pub fn has_subsecond_ctime(self) -> bool {
        self.ctime % NANOSECONDS_PER_SECOND != 0
    }

    /// Whether the two stamps differ at most in their ctime, which is the only part that renaming a file changes.
    pub fn equals_ignoring_ctime(self, other: Self) -> bool {
        Self { ctime: other.ctime, ..self } == other
    }

    /// Returns the stamp as text that a later run can compare. The device number is left out, because it can
    /// change at a reboot.
    pub fn persistent_text(self) -> String {
        format!("{} {:?} {} {}\n", self.size, self.mtime, self.ctime, self.inode)
    }
}
