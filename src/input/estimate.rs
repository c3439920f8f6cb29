//! Estimating where a chunk should end, without reading the cases in it.
//!
//! Each chunk ends after a header, so the numbers of rows and columns in the next chunk's first case are known.
//! Consecutive cases often have the same size, so a multiple of that case's length in bytes is likely to fall just
//! after another header. A wrong estimate only makes the [search for a header](super::cut) slower.

use super::chunk::Start;
use crate::case::{MAX_SIDE, Size};

/// The maximum number of bytes in a chunk. It is enough for the cells of the largest case, plus a generous 64
/// bytes for the line end of each row. If separators between its cells make a case longer than this, the case is
/// cut between two rows.
pub(crate) const MAX_CHUNK_BYTES: usize = MAX_SIDE * (MAX_SIDE + 64);

/// How many bytes a chunk should have.
#[derive(Clone, Copy)]
pub(super) struct ChunkBytes {
    /// The size of a chunk of small cases.
    pub usual: usize,
    /// The limit for a chunk that grows to hold one large case.
    pub max: usize,
}

impl ChunkBytes {
    /// The number of bytes that an estimate adds to leave room for blank lines, and for titles such as `Case 3`,
    /// before the next header. It is 2 kB for a chunk of a megabyte.
    pub fn title_allowance(self) -> usize {
        self.usual / 512
    }
}

/// Estimated offsets in a chunk's text.
pub(super) struct Estimate {
    /// The length to aim for. The search for a header goes backwards from here.
    pub target_len: usize,
    pub first_case: CaseEstimate,
}

impl Estimate {
    /// `text` is as much of the chunk as has been loaded, and may be empty.
    pub fn new(text: &[u8], start: Start, chunk_bytes: ChunkBytes) -> Self {
        let first_case = match start {
            Start::AfterHeader(size) => CaseEstimate::new(text, size),
            Start::OfInput | Start::Unknown => CaseEstimate::UNKNOWN,
        };
        let case_count = (chunk_bytes.usual / first_case.len).max(1);
        let target_len = case_count * first_case.len + chunk_bytes.title_allowance();
        Self { target_len: target_len.min(chunk_bytes.max), first_case }
    }
}

/// The estimated layout of the case whose rows a chunk starts with.
pub(super) struct CaseEstimate {
    /// The length of the case's rows and of the next case's header.
    pub len: usize,
    /// The offset of the case's last row. The next header cannot be on an earlier line, so the backward search for
    /// it stops there.
    pub last_row_start: usize,
}

impl CaseEstimate {
    /// Stands in for a case of unknown size. A length of 1 makes the chunk aim for its usual size.
    const UNKNOWN: Self = Self { len: 1, last_row_start: 0 };

    /// Assumes that every row is as long as the first, and that the next header gives the same size.
    fn new(text: &[u8], (rows, columns): Size) -> Self {
        let canonical_row_len = columns + 1;
        let row_len = first_row_len(text, columns).unwrap_or(0).max(canonical_row_len);
        let header_len = digit_count(rows) + digit_count(columns) + " \r\n".len();
        Self { len: rows * row_len + header_len, last_row_start: (rows - 1) * row_len }
    }
}

/// The length of the first line of `text`, including the CR and LF bytes after it. Returns `None` if the line is
/// incomplete, or much longer than a row of this number of `columns` would be, even with separators.
fn first_row_len(text: &[u8], columns: usize) -> Option<usize> {
    /// This is enough for a CRLF and one blank line.
    const MAX_BYTES_BETWEEN_ROWS: usize = 4;
    /// A generous allowance for a cell and the separators after it.
    const MAX_BYTES_PER_CELL: usize = 4;
    /// A generous allowance for a row's indentation and line end.
    const MAX_MARGIN_BYTES: usize = 16;

    let max_row_len = MAX_BYTES_PER_CELL * columns + MAX_MARGIN_BYTES;
    let text = &text[..text.len().min(max_row_len)];
    let line_len = memchr::memchr2(b'\n', b'\r', text)?;
    let after_line = text[line_len..].iter().take(MAX_BYTES_BETWEEN_ROWS);
    let gap_len = after_line.take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
    Some(line_len + gap_len)
}

fn digit_count(number: usize) -> usize {
    number.ilog10() as usize + 1
}
