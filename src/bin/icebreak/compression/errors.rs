//! Finding out why a compressed file could not be read.

use std::io;

use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode;

use super::format::Compression;

/// Returns whether an `error` from reading a file with this `compression` means that the file is damaged.
pub fn is_damage(compression: Compression, error: &io::Error) -> bool {
    compression != Compression::Plain && is_invalid_data(error)
}

/// Returns whether a decompressor rejected its data as invalid. The other possible causes of an `error` are a
/// failed system call and zstd's memory limit.
pub(super) fn is_invalid_data(error: &io::Error) -> bool {
    error.raw_os_error().is_none() && !is_window_too_large(error)
}

/// Returns whether zstd refused a file because its *window* is over the default limit of 128 MiB. The window is
/// the amount of earlier text that must be kept in memory during decompression.
pub fn is_window_too_large(error: &io::Error) -> bool {
    // The `zstd` crate discards an error's code and keeps only its name, so the names are compared.
    // `get_error_name` expects the code to be negated, because zstd's C functions return it that way.
    let code = ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge as usize;
    error.to_string() == zstd::zstd_safe::get_error_name(code.wrapping_neg())
}
