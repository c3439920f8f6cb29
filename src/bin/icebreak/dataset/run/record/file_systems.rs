//! Deciding whether `--update` can trust a file's times, and reading the clock of a file system.
//!
//! `--update` detects a change by comparing *stamps*, which are a file's size, times and inode. That is reliable
//! only on a file system that updates the ctime on every change.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use parking_lot::RwLock;

use crate::dataset::read::Stamp;

/// The longest time to wait for a file system's clock to advance.
const MAX_TICK_WAIT: Duration = Duration::from_millis(25);

/// The kind of each file system that has been seen so far, by its device number.
#[derive(Default)]
pub struct FileSystems(RwLock<HashMap<u64, Kind>>);

/// Only known file systems are trusted. FAT, squashfs and EROFS report the mtime as the ctime, FUSE may report
/// anything, and tmpfs changes no time when a file is written through `mmap`.
#[derive(Clone, Copy, PartialEq, Debug)]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), allow(dead_code))]
enum Kind {
    Trusted,
    /// NFS is trusted too, but it caches a file's times for up to a minute. Opening the file refreshes them.
    Nfs,
    Untrusted,
}

impl FileSystems {
    /// The stamp that the file at `path` has now. It is `None` unless that is a regular file.
    pub fn current_stamp(&self, path: &Path) -> Option<Stamp> {
        let stamp = Stamp::at(path)?;
        match self.kind(stamp.device, path) {
            Kind::Nfs => Stamp::of(&File::open(path).ok()?.metadata().ok()?),
            Kind::Trusted | Kind::Untrusted => Some(stamp),
        }
    }

    /// Whether every change to the file at `path` would change the ctime in its `stamp`.
    pub fn is_trusted(&self, path: &Path, stamp: Stamp) -> bool {
        // A ctime in whole seconds is too coarse to show every change. It can occur even on a trusted file system:
        // overlayfs passes on the times of its underlying image, which may store only whole seconds.
        stamp.has_subsecond_ctime() && self.kind(stamp.device, path) != Kind::Untrusted
    }

    /// Returns the kind of the file system with this `device` number. `path` must be a file on that file system.
    fn kind(&self, device: u64, path: &Path) -> Kind {
        if let Some(&kind) = self.0.read().get(&device) {
            return kind;
        }
        let kind = kind_at(path);
        self.0.write().insert(device, kind);
        kind
    }
}

/// The time at which the run began on each file system, by its device number. Each time is held as the stamp of a
/// temporary file. The system clock cannot be used instead, because a file system's clock advances in coarse
/// ticks, and a network file system may use the clock of another machine.
#[derive(Default)]
pub struct Clocks(HashMap<u64, Stamp>);

impl Clocks {
    /// A stamp that is newer than every file that was in `directory` before the run. It is `None` if no file
    /// can be created there. The directory need not exist yet.
    pub fn now_in(&mut self, directory: &Path) -> Option<Stamp> {
        let existing = directory.ancestors().find(|above| above.is_dir())?;
        let device = Stamp::of_any_entry(&existing.metadata().ok()?).device;
        if let Some(&now) = self.0.get(&device) {
            return Some(now);
        }
        let now = after_the_next_tick(existing)?;
        self.0.insert(device, now);
        Some(now)
    }
}

/// Writes to a temporary file in `directory` until the file's ctime advances, and returns its last stamp. Without
/// this wait, a file that was written just before the run could have the same ctime, and would not count as older
/// than the run.
fn after_the_next_tick(directory: &Path) -> Option<Stamp> {
    let mut file = tempfile::tempfile_in(directory).ok()?;
    let mut read_clock = || {
        file.write_all(b"\n").ok()?;
        Stamp::of(&file.metadata().ok()?)
    };
    let started = Instant::now();
    let first = read_clock()?;
    let mut now = first;
    while !first.is_older_than(now) && started.elapsed() < MAX_TICK_WAIT {
        std::thread::sleep(Duration::from_millis(1));
        now = read_clock()?;
    }
    Some(now)
}

#[cfg(target_os = "linux")]
fn kind_at(path: &Path) -> Kind {
    const NFS_MAGIC_NUMBER: u32 = 0x6969;
    const TRUSTED_MAGIC_NUMBERS: [u32; 10] = [
        0xef53,      // ext2, ext3 and ext4
        0x5846_5342, // XFS
        0x9123_683e, // Btrfs
        0x2fc1_2fc1, // ZFS
        0xf2f5_2010, // F2FS
        0xca45_1a4e, // bcachefs
        0x794c_7630, // overlayfs
        0x00c3_6400, // CephFS
        0x0bd0_0bd0, // Lustre
        0x4750_4653, // GPFS
    ];
    let Ok(file_system) = nix::sys::statfs::statfs(path) else { return Kind::Untrusted };
    match file_system.filesystem_type().0 as u32 {
        NFS_MAGIC_NUMBER => Kind::Nfs,
        number if TRUSTED_MAGIC_NUMBERS.contains(&number) => Kind::Trusted,
        _ => Kind::Untrusted,
    }
}

#[cfg(target_os = "macos")]
fn kind_at(path: &Path) -> Kind {
    let Ok(file_system) = nix::sys::statfs::statfs(path) else { return Kind::Untrusted };
    match file_system.filesystem_type_name() {
        "apfs" => Kind::Trusted,
        "nfs" => Kind::Nfs,
        _ => Kind::Untrusted,
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn kind_at(_: &Path) -> Kind {
    Kind::Untrusted
}

#[test]
#[cfg(target_os = "linux")]
fn neither_tmpfs_nor_an_unknown_file_system_is_trusted() {
    assert_eq!(kind_at(Path::new("/dev/shm")), Kind::Untrusted);
    assert_eq!(kind_at(Path::new("/proc/self/status")), Kind::Untrusted);
}
