//! What the file system says of a file, which differs after any change to it.

use std::fs::{self, Metadata};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

const NANOSECONDS: i128 = 1_000_000_000;

/// Times are nanoseconds since 1970.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    pub size: u64,
    modified: i128,
    /// The ctime, which unlike the other time no program can set. Only Unix gives one; elsewhere it is 0.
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
        let modified = file.modified().map_or(0, since_1970);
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

    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let numbers = [self.size.into(), self.modified, self.changed, self.inode.into()];
        numbers.into_iter().flat_map(i128::to_le_bytes)
    }
}

fn since_1970(time: SystemTime) -> i128 {
    let nanoseconds = |time: std::time::Duration| time.as_nanos().cast_signed();
    time.duration_since(UNIX_EPOCH)
        .map_or_else(|before| -nanoseconds(before.duration()), nanoseconds)
}
