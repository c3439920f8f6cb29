//! Finding the lines of a text. A *line end* is LF, CRLF, CR or CR CR LF.

/// The limit on a line's length. It is far more than the longest row needs, but small enough to hold in memory.
pub(super) const MAX_LINE_BYTES: usize = 4 << 20;

/// The length of the longest line end.
pub(super) const MAX_LINE_END_BYTES: usize = "\r\r\n".len();

/// The length of the line end that `text` starts with, or 0 if it starts with none.
#[inline]
pub(super) fn line_end_len(text: &[u8]) -> usize {
    match text {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', ..] => 1,
        _ => 0,
    }
}

/// Removes the first line from `text`, and returns that line without its line end.
#[inline]
pub(super) fn take_line<'a>(text: &mut &'a [u8]) -> Option<&'a [u8]> {
    if text.is_empty() {
        return None;
    }
    let line_len = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    let (line, rest) = text.split_at(line_len);
    *text = &rest[line_end_len(rest)..];
    Some(line)
}

/// The offset just after the last complete line end in the first `limit` bytes of `text`.
pub(super) fn end_of_whole_lines(text: &[u8], limit: usize) -> Option<usize> {
    let limit = limit.min(text.len());
    let last_byte = memchr::memrchr2_iter(b'\n', b'\r', &text[..limit])
        .find(|&offset| completes_a_line_end(&text[offset..]));
    let end = last_byte.map(|offset| offset + 1);
    count_bytes_searched(limit - end.unwrap_or(0));
    end
}

/// Whether the CR or LF that `text` starts with is certain to be the last byte of a line end.
fn completes_a_line_end(text: &[u8]) -> bool {
    match text {
        // The CR is the start of a longer line end.
        [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => false,
        // The next byte of the input, which has not been read yet, may be an LF.
        [b'\r'] | [b'\r', b'\r'] => false,
        _ => true,
    }
}

/// A line without its line end.
pub(super) struct Line<'a> {
    pub text: &'a [u8],
    /// The line's offset in the text that was searched.
    pub start: usize,
}

/// An iterator over the lines of a text, from the last to the first. It skips empty lines.
pub(super) struct LinesBackwards<'a> {
    /// The text before the lines that have been returned so far, or `None` once the start has been reached.
    rest: Option<&'a [u8]>,
    min_end: usize,
}

impl<'a> LinesBackwards<'a> {
    /// The iterator stops at the first line that ends before the offset `min_end`.
    pub fn new(text: &'a [u8], min_end: usize) -> Self {
        Self { rest: Some(text), min_end }
    }
}

impl<'a> Iterator for LinesBackwards<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while let Some(rest) = self.rest
            && rest.len() >= self.min_end
        {
            let previous_line_end = memchr::memrchr2(b'\n', b'\r', rest);
            self.rest = previous_line_end.map(|offset| &rest[..offset]);
            let start = previous_line_end.map_or(0, |offset| offset + 1);
            let text = &rest[start..];
            count_bytes_searched(text.len() + 1);
            if !text.is_empty() {
                return Some(Line { text, start });
            }
        }
        None
    }
}

#[cfg(test)]
thread_local! {
    /// The number of bytes that this thread has searched backwards. A test uses it to check that cutting a
    /// stream into chunks takes linear time.
    pub(super) static BYTES_SEARCHED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Does nothing outside the tests.
#[inline(always)]
fn count_bytes_searched(_bytes: usize) {
    #[cfg(test)]
    BYTES_SEARCHED.set(BYTES_SEARCHED.get() + _bytes);
}
