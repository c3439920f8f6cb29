//! Lines that end in LF, CRLF, CR or CR CR LF.

/// Far more than the longest row needs, and little enough to hold in memory.
pub(super) const LONGEST_LINE: usize = 4 << 20;

/// The byte-order mark of UTF-8, which some editors put before a file's first line.
pub(super) const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// The length of the line end that `text` starts with, or 0.
#[inline]
pub(super) fn line_end(text: &[u8]) -> usize {
    match text {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', ..] => 1,
        _ => 0,
    }
}

/// Takes the first line off `text`, and returns it without its end.
#[inline]
pub(super) fn take_line<'a>(text: &mut &'a [u8]) -> Option<&'a [u8]> {
    if text.is_empty() {
        return None;
    }
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    *text = &rest[line_end(rest)..];
    Some(line)
}

/// The place after the last line end within `limit` bytes. A CR counts only if no later byte, even
/// one beyond `text`, can make it part of a longer line end.
pub(super) fn last_break(text: &[u8], limit: usize) -> Option<usize> {
    let may_go_on = |rest: &[u8]| matches!(rest, [] | [b'\r'] | [b'\n', ..] | [b'\r', b'\n', ..]);
    let limit = limit.min(text.len());
    let end = memchr::memrchr2_iter(b'\n', b'\r', &text[..limit])
        .find(|&at| text[at] == b'\n' || !may_go_on(&text[at + 1..]))
        .map(|at| at + 1);
    count_searched(limit - end.unwrap_or(0));
    end
}

/// The lines that are not empty, from the last back to the first that ends at `floor` or later, each with
/// the place where it starts.
pub(super) fn backwards(text: &[u8], floor: usize) -> impl Iterator<Item = (&[u8], usize)> {
    let starts = memchr::memrchr2_iter(b'\n', b'\r', text).map(|at| at + 1).chain([0]);
    let mut next_end = text.len();
    let all =
        starts.map(move |start| start..std::mem::replace(&mut next_end, start.saturating_sub(1)));
    all.take_while(move |line| line.end >= floor)
        .inspect(|line| count_searched(line.len() + 1))
        .filter(|line| !line.is_empty())
        .map(|line| (&text[line.clone()], line.start))
}

#[cfg(test)]
thread_local! {
    /// The bytes that this thread has searched backwards.
    pub(super) static BYTES_SEARCHED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

#[inline(always)]
fn count_searched(_bytes: usize) {
    #[cfg(test)]
    BYTES_SEARCHED.set(BYTES_SEARCHED.get() + _bytes);
}
