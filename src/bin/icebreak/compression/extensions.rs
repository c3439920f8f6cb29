//! Recognising archives and unsupported compression formats by their extensions.

use std::path::Path;

use super::format::Compression;

const ARCHIVES: [&str; 9] = ["7z", "rar", "tar", "tbz", "tbz2", "tgz", "txz", "tzst", "zip"];
const UNSUPPORTED_COMPRESSIONS: [&str; 10] =
    ["bgz", "br", "bz2", "gzip", "lz", "lz4", "lzma", "lzo", "xz", "zstd"];

/// Returns whether the file is an archive, or is compressed in a format that icebreak does not read.
pub fn is_unsupported_format(path: &Path) -> bool {
    is_archive(path) || has_extension_among(path, &UNSUPPORTED_COMPRESSIONS)
}

pub fn is_archive(path: &Path) -> bool {
    has_extension_among(path, &ARCHIVES)
}

/// Returns whether `path` has one of the `extensions`, in any letter case. A final `.gz` or `.zst` is skipped, so
/// the extension of `a.tar.gz` is `tar`.
pub fn has_extension_among(path: &Path, extensions: &[&str]) -> bool {
    let (_, plain_path) = Compression::split(path.as_os_str().as_encoded_bytes());
    let Some(dot) = memchr::memrchr(b'.', plain_path) else { return false };
    let extension = &plain_path[dot + 1..];
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known.as_bytes()))
}
