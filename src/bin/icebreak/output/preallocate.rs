//! Allocating the disk space for a large write in one call. That is faster than letting the write allocate it
//! page by page. Only Linux supports it.

use std::fs::File;

#[cfg(target_os = "linux")]
pub(super) fn preallocate(file: &File, offset: u64, length: usize) {
    use nix::fcntl::{FallocateFlags, fallocate};

    /// For a smaller write, the call costs more time than it saves.
    const MIN_BYTES: usize = 256 << 10;
    if length >= MIN_BYTES
        && let Ok(offset) = offset.try_into()
        && let Ok(length) = length.try_into()
    {
        // An error is ignored, because not every file system supports the call. If the disk is full, the write
        // itself will fail.
        let _ = fallocate(file, FallocateFlags::FALLOC_FL_KEEP_SIZE, offset, length);
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn preallocate(_: &File, _: u64, _: usize) {}
