//! Skipping the bytes of a line that have no meaning.
//!
//! A *separator* is a space, a tab, a no-break space, a comma or a semicolon. Separators may stand around and
//! between the numbers of a header, and the cells of a row.

/// The byte-order mark (BOM) of UTF-8, which some editors put before a file's first line.
pub(super) const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

/// The byte that DOS programs put at the end of a file.
pub(super) const CTRL_Z: u8 = 0x1a;

/// Skips the separators that start at `offset`, and returns the offset after them.
#[inline]
pub(super) fn skip_separators(line: &[u8], mut offset: usize) -> usize {
    loop {
        // A no-break space is 0xa0 in Latin-1, and 0xc2 0xa0 in UTF-8.
        match line[offset..] {
            [b' ' | b'\t' | b',' | b';' | 0xa0, ..] => offset += 1,
            [0xc2, 0xa0, ..] => offset += 2,
            _ => return offset,
        }
    }
}

/// Like [`skip_separators`], but also skips byte-order marks. If files were concatenated, any header may have a
/// byte-order mark before it.
#[inline]
pub(super) fn skip_separators_and_boms(line: &[u8], mut offset: usize) -> usize {
    loop {
        offset = skip_separators(line, offset);
        if !line[offset..].starts_with(UTF8_BOM) {
            return offset;
        }
        offset += UTF8_BOM.len();
    }
}

/// The offsets of all the bytes in `line[start..]` that are not separators, counted from the start of `line`.
pub(super) fn non_separator_offsets(line: &[u8], start: usize) -> impl Iterator<Item = usize> {
    let mut next = start;
    std::iter::from_fn(move || {
        let offset = skip_separators(line, next);
        if offset == line.len() {
            return None;
        }
        next = offset + 1;
        Some(offset)
    })
}

/// Returns `line` without the Ctrl-Z bytes at its end.
#[inline]
pub(super) fn trim_ctrl_z(mut line: &[u8]) -> &[u8] {
    while let [rest @ .., CTRL_Z] = line {
        line = rest;
    }
    line
}
