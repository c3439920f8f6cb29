//! What the first bytes of a file say about it.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use crate::compression::open_text;

/// Whether a regular file starts like an input.
pub fn holds_cases(path: &Path) -> io::Result<bool> {
    /// Enough for some titles, a header, and the longest row with separators in UTF-16.
    const BYTES_TRIED: usize = 256 << 10;
    Ok(icebreak::opens_with_a_case(&start_of(path, BYTES_TRIED)?))
}

/// Whether `path` is a regular file that starts like answers, right or wrong: numbers, with nothing
/// else but separators and `Case #1:`. Source code, notes and inputs do not.
pub fn holds_answers(path: &Path) -> bool {
    let is_of_answers = |start: Vec<u8>| {
        // UTF-16 adds the NULs. Byte-order marks and no-break spaces are the bytes above ASCII.
        const OTHERS: &[u8] = b" \t\r\n,;-Case#:\x1a\0\xff\xfe\xef\xbb\xbf\xc2\xa0";
        starts_like_text(&start)
            && start.iter().any(u8::is_ascii_digit)
            && start.iter().all(|byte| byte.is_ascii_digit() || OTHERS.contains(byte))
    };
    path.is_file()
        && start_of(path, TEXT_BYTES_TRIED).is_ok_and(is_of_answers)
        && !holds_cases(path).unwrap_or(false)
}

/// Whether `path` is a regular file that starts like text.
pub fn is_text(path: &Path) -> io::Result<bool> {
    Ok(fs::metadata(path)?.is_file() && starts_like_text(&start_of(path, TEXT_BYTES_TRIED)?))
}

const TEXT_BYTES_TRIED: usize = 4096;

pub fn starts_like_text(start: &[u8]) -> bool {
    let is_utf16 = matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    // Tabs, line ends, Ctrl-Z and escape codes do occur in text.
    let is_binary = |byte: &u8| matches!(byte, 0..=6 | 0x0e..=0x19 | 0x1c..=0x1f | 0x7f);
    is_utf16 || !start.iter().take(TEXT_BYTES_TRIED).any(is_binary)
}

fn start_of(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::with_capacity(TEXT_BYTES_TRIED);
    open_text(path)?.take(most_bytes as u64).read_to_end(&mut start)?;
    Ok(start)
}
