//! What one line is, outside a case.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::escape::characters;
use super::lines::take_line;
use crate::case::{MAX_SIDE, Puzzle, Shape, Size};

pub(super) const CTRL_Z: u8 = 0x1a;
pub(super) const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// The first place from `at` on that does not hold a separator.
#[inline]
pub(super) fn skip_separators(line: &[u8], mut at: usize) -> usize {
    loop {
        at += match line[at..] {
            // 0xa0 is the no-break space of Latin-1, and 0xc2 0xa0 that of UTF-8.
            [b' ' | b'\t' | b',' | b';' | 0xa0, ..] => 1,
            [0xc2, 0xa0, ..] => 2,
            _ => return at,
        }
    }
}

/// Like [`skip_separators`], for a place where a file may once have begun.
#[inline]
pub(super) fn skip_lead(line: &[u8], mut at: usize) -> usize {
    loop {
        at = skip_separators(line, at);
        if !line[at..].starts_with(UTF8_MARK) {
            return at;
        }
        at += UTF8_MARK.len();
    }
}

/// The places of a line's bytes that are not separators.
pub(super) fn places(line: &[u8], mut at: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = skip_separators(line, at);
        at = line.len().min(place + 1);
        (place < line.len()).then_some(place)
    })
}

pub(super) fn puzzle_of(byte: u8) -> Option<Puzzle> {
    Puzzle::of_cell(byte.to_ascii_uppercase())
}

/// How many cells the line has from `at` on, if it has nothing else.
pub(super) fn count_cells(line: &[u8], at: usize) -> Option<usize> {
    places(line, at).try_fold(0, |count, place| puzzle_of(line[place]).map(|_| count + 1))
}

/// The number at `at`, and the place after it and its separators. A huge one saturates.
#[inline]
fn number(line: &[u8], at: usize) -> Option<(u64, usize)> {
    let (mut value, mut end) = (0_u64, at);
    while let Some(digit @ b'0'..=b'9') = line.get(end) {
        value = value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
        end += 1;
    }
    (end > at).then(|| (value, skip_separators(line, end)))
}

/// Two numbers that end a line. They may be out of range.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub rows: u64,
    pub columns: u64,
    /// Where in the line each number starts.
    pub at: [usize; 2],
}

impl Header {
    #[inline]
    pub fn parse(line: &[u8], at: usize) -> Option<Self> {
        let (rows, second) = number(line, at)?;
        let (columns, end) = number(line, second)?;
        (end == line.len()).then_some(Self { rows, columns, at: [at, second] })
    }

    /// Its sides, or the place of one that is out of range.
    #[inline]
    pub fn size(self) -> Result<Size, usize> {
        let side =
            |side, at| (1..=MAX_SIDE as u64).contains(&side).then_some(side as usize).ok_or(at);
        Ok((side(self.rows, self.at[0])?, side(self.columns, self.at[1])?))
    }
}

pub(super) enum Kind {
    Blank,
    ZeroZero,
    Header(Header),
    /// It may be a row of walls as well.
    Number(u64),
    Cells,
    /// It starts like a header and is none.
    BadHeader,
    /// A header or cells, in quotes or brackets.
    Wrapped,
    /// It has a NUL or a Ctrl-Z at this place.
    Control(usize),
    Title,
}

/// What a line is, and where its text starts.
#[inline]
pub(super) fn classify(line: &[u8]) -> (Kind, usize) {
    let at = skip_lead(line, 0);
    let kind = if let Some(header) = Header::parse(line, at) {
        if (header.rows, header.columns) == (0, 0) { Kind::ZeroZero } else { Kind::Header(header) }
    } else if at == line.len() {
        Kind::Blank
    } else if let Some((value, _)) = number(line, at).filter(|&(_, end)| end == line.len()) {
        Kind::Number(value)
    } else if count_cells(line, at).is_some() {
        Kind::Cells
    } else if let Some(place) = memchr::memchr2(0, CTRL_Z, line) {
        Kind::Control(place)
    } else if matches!(line[at..], [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..]) {
        Kind::BadHeader
    } else if is_wrapped(&line[at..]) {
        Kind::Wrapped
    } else {
        Kind::Title
    };
    (kind, at)
}

/// Whether a line would be a header or cells if its quotes and brackets were separators. One number,
/// as in `[10]`, is a title.
fn is_wrapped(line: &[u8]) -> bool {
    let is_wrapper = |byte: &u8| b"\"'`()[]{}|".contains(byte);
    if !line.first().is_some_and(is_wrapper) {
        return false;
    }
    let bare: Vec<u8> =
        line.iter().map(|byte| if is_wrapper(byte) { b' ' } else { *byte }).collect();
    matches!(classify(&bare).0, Kind::Header(_) | Kind::Cells)
}

/// Whether a line is one whole row of such a case.
pub(super) fn is_row_of(shape: Shape, line: &[u8], at: usize) -> bool {
    count_cells(line, at) == Some(shape.columns)
        && places(line, at).all(|at| puzzle_of(line[at]) == Some(shape.puzzle))
}

/// Whether a line is a row of such a case but for a slip: one character, or one in eight, in the
/// place of a cell or beside it. `#10` is a title even so.
pub(super) fn looks_like_row_of(shape: Shape, line: &[u8]) -> bool {
    let (mut cells, mut strays) = (0, 0);
    let most_strays = (shape.columns / 8).max(1);
    for character in characters(line).filter(|character| skip_separators(character, 0) == 0) {
        if puzzle_of(character[0]) == Some(shape.puzzle) {
            cells += 1;
        } else if strays < most_strays {
            strays += 1;
        } else {
            return false;
        }
    }
    cells >= 2 && (cells..=cells + strays).contains(&shape.columns) && line[0] != b'#'
}

/// Whether the `start` of a file looks like an input: among its first 20 lines of text is a header,
/// and after it something like a row. Give it 256 KiB, or all there is.
///
/// ```
/// assert!(icebreak::opens_with_a_case(b"Example\n1 3\nLXL\n"));
/// assert!(!icebreak::opens_with_a_case(b"Sizes:\n1 3\nand so on\n"));
/// ```
pub fn opens_with_a_case(start: &[u8]) -> bool {
    const LINES_TRIED: usize = 20;
    let mut text = Vec::new();
    let mut decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(start);
    decoded.read_to_end(&mut text).expect("reading from memory cannot fail");
    let (mut rest, mut tried, mut columns) = (&text[..], 0, None);
    while tried < LINES_TRIED
        && let Some(line) = take_line(&mut rest)
    {
        let (kind, at) = classify(line);
        if matches!(kind, Kind::Blank) {
            continue;
        }
        // A row may have the next file's header or a Ctrl-Z after its cells.
        if let Some(columns) = columns
            && places(line, at).take(columns).all(|place| puzzle_of(line[place]).is_some())
            && (columns > 1
                || !matches!(kind, Kind::Title | Kind::Wrapped)
                || line.last().is_some_and(u8::is_ascii_digit))
        {
            return true;
        }
        columns = match kind {
            Kind::Header(header) => Some(header.columns.clamp(1, MAX_SIDE as u64) as usize),
            Kind::ZeroZero => Some(1),
            _ => None,
        };
        tried += 1;
    }
    false
}
