//! What one line is, outside a case.

use super::Lines;
use crate::grid::{MAX_SIDE, Puzzle};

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

    /// How long its rows can be without separators, with the longest line ends.
    #[inline]
    pub fn most_bytes(self) -> usize {
        (self.rows * (self.columns + 3)) as usize
    }

    /// The place of a side that is out of range.
    pub fn bad_side(self) -> Option<usize> {
        let bad = |side| !(1..=MAX_SIDE as u64).contains(side);
        [self.rows, self.columns].iter().position(bad).map(|nth| self.at[nth])
    }
}

pub(super) enum Kind {
    Blank,
    Header(Header),
    /// It may be a row of walls as well.
    Number(u64),
    Cells,
    /// It starts like a header and is none.
    BadHeader,
    /// It has a NUL or a Ctrl-Z at this place.
    Control(usize),
    Title,
}

/// What a line is, and where its text starts.
#[inline]
pub(super) fn classify(line: &[u8]) -> (Kind, usize) {
    let at = skip_lead(line, 0);
    let kind = if let Some(header) = Header::parse(line, at) {
        Kind::Header(header)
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
    } else {
        Kind::Title
    };
    (kind, at)
}

/// Whether the first lines of a file hold a header and then something like a row.
pub(crate) fn opens_with_a_case(mut lines: Lines) -> std::io::Result<bool> {
    const LINES_TRIED: usize = 20;
    let (mut tried, mut columns) = (0, None);
    while tried < LINES_TRIED && lines.advance()? {
        let line = lines.line();
        let (kind, at) = classify(line);
        if matches!(kind, Kind::Blank) {
            continue;
        }
        // A row may have the next file's header or a Ctrl-Z after its cells.
        if let Some(columns) = columns
            && places(line, at).take(columns).all(|place| puzzle_of(line[place]).is_some())
            && (columns > 1
                || !matches!(kind, Kind::Title)
                || line.last().is_some_and(u8::is_ascii_digit))
        {
            return Ok(true);
        }
        columns = match kind {
            Kind::Header(header) => Some(header.columns.clamp(1, MAX_SIDE as u64) as usize),
            _ => None,
        };
        tried += 1;
    }
    Ok(false)
}
