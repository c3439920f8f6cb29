//! A file system's own clock, which may be another machine's and ticks only now and then.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::dataset::read::Stamp;

/// A clock that ticks less often than this is not waited for.
const LONGEST_TICK: Duration = Duration::from_millis(25);

/// The stamp of a file that is written in `folder` now. `None` if none can be.
///
/// With `after_a_tick`, it first waits for the clock to move on, so that every file there is older.
pub fn now_in(folder: &Path, after_a_tick: bool) -> Option<Stamp> {
    let mut file = tempfile::tempfile_in(folder).ok()?;
    let mut read_clock = || Stamp::of(&file.write_all(b"\n").and_then(|()| file.metadata()).ok()?);
    let (started, first) = (Instant::now(), read_clock()?);
    let mut now = first;
    while after_a_tick && !first.is_older_than(now) && started.elapsed() < LONGEST_TICK {
        std::thread::sleep(Duration::from_millis(1));
        now = read_clock()?;
    }
    Some(now)
}

/// Whether the file at `path` has a ctime that every change moves and no program can set.
///
/// FAT, squashfs and EROFS report the mtime in its place, and FUSE may report anything, so only known file
/// systems are trusted. One of those may still be an overlay on an image, whose times are whole seconds.
pub fn has_real_ctime(path: &Path, stamp: Stamp) -> bool {
    stamp.has_a_fine_ctime() && keeps_ctimes(path)
}

#[cfg(target_os = "linux")]
fn keeps_ctimes(path: &Path) -> bool {
    const MAGIC_NUMBERS: [u32; 12] = [
        0xef53,      // ext2, ext3 and ext4
        0x5846_5342, // XFS
        0x9123_683e, // Btrfs
        0x2fc1_2fc1, // ZFS
        0xf2f5_2010, // F2FS
        0xca45_1a4e, // bcachefs
        0x0102_1994, // tmpfs
        0x794c_7630, // overlayfs
        0x6969,      // NFS
        0x00c3_6400, // CephFS
        0x0bd0_0bd0, // Lustre
        0x4750_4653, // GPFS
    ];
    let found = nix::sys::statfs::statfs(path);
    found.is_ok_and(|found| MAGIC_NUMBERS.contains(&(found.filesystem_type().0 as u32)))
}

#[cfg(target_os = "macos")]
fn keeps_ctimes(path: &Path) -> bool {
    let found = nix::sys::statfs::statfs(path);
    found.is_ok_and(|found| ["apfs", "nfs"].contains(&found.filesystem_type_name()))
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn keeps_ctimes(_: &Path) -> bool {
    false
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_known_file_system_is_trusted() {
    assert!(keeps_ctimes(Path::new("/dev/shm")));
    assert!(!keeps_ctimes(Path::new("/proc/self/status")));
}
