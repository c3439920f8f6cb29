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
    /// The ctime, which unlike the other time no program can set. Only Unix gives one.
    changed: Option<i128>,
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
            (
                Some(i128::from(file.ctime()) * NANOSECONDS + i128::from(file.ctime_nsec())),
                file.ino(),
            )
        };
        #[cfg(not(unix))]
        let (changed, inode) = (None, 0);
        let modified = file.modified().map_or(0, since_1970);
        file.is_file().then_some(Self { size: file.len(), modified, changed, inode })
    }

    /// Whether the file last changed before `other` did, so long before that a later change is sure to
    /// give it another stamp.
    pub fn is_older_than(self, other: Self) -> bool {
        let (time, other) =
            (self.changed.unwrap_or(self.modified), other.changed.unwrap_or(other.modified));
        // A whole second suggests a file system whose clock ticks that slowly, or half as often.
        let tick = if time % NANOSECONDS == 0 { 2 * NANOSECONDS } else { 1 };
        time + tick <= other
    }

    /// Whether a change is sure to show, even one that puts the old time back.
    pub fn shows_every_change(self) -> bool {
        self.changed.is_some()
    }

    /// Whether `other` is this file with this text. A new name changes only the ctime.
    pub fn is_renamed_to(self, other: Self) -> bool {
        Self { changed: other.changed, ..self } == other
    }

    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let numbers =
            [self.size.into(), self.modified, self.changed.unwrap_or(0), self.inode.into()];
        numbers.into_iter().flat_map(i128::to_le_bytes)
    }
}

fn since_1970(time: SystemTime) -> i128 {
    let nanoseconds = |time: std::time::Duration| time.as_nanos().cast_signed();
    time.duration_since(UNIX_EPOCH)
        .map_or_else(|before| -nanoseconds(before.duration()), nanoseconds)
}
