//! What one line is, taken alone: a header, a row of cells, a title, or something malformed.
//!
//! A *place* is the index of a byte in its line.

use super::error::Cause;
use super::escape::characters;
use super::lines::UTF8_MARK;
use crate::case::{MAX_SIDE, Puzzle, Shape, Size};

pub(super) const CTRL_Z: u8 = 0x1a;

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

/// Like [`skip_separators`], and skips byte-order marks too, which joined files have before a
/// header.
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

/// The places from `at` on that do not hold separators.
pub(super) fn places(line: &[u8], mut at: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = skip_separators(line, at);
        at = line.len().min(place + 1);
        (place < line.len()).then_some(place)
    })
}

/// The puzzle that has this cell, in either letter case.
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

    /// The header that is all of a line, if its sides are in range and have no leading zeros.
    #[inline]
    pub fn plain(line: &[u8]) -> Option<Self> {
        Self::parse(line, skip_lead(line, 0)).filter(|header| header.is_plain(line))
    }

    fn is_plain(self, line: &[u8]) -> bool {
        self.size().is_ok() && self.at.iter().all(|&at| line[at] != b'0')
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
    /// The `0 0` that may close an input.
    ZeroZero,
    Header(Header),
    /// One number, which may be a row of walls as well.
    Number(u64),
    Cells,
    /// A line that starts with a number, and is neither a header nor cells.
    BadHeader,
    /// A header or cells, in quotes or brackets.
    Wrapped,
    /// A line with a NUL or a Ctrl-Z at this place.
    Control(usize),
    ConflictMarker,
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
    } else if is_conflict_marker(&line[at..]) {
        Kind::ConflictMarker
    } else if is_wrapped(&line[at..]) {
        Kind::Wrapped
    } else {
        Kind::Title
    };
    (kind, at)
}

/// Whether a line is one such as `<<<<<<< HEAD`. The `=======` between two of those may be a ruler, and
/// so may a line that ends as it starts, such as `>>>>>>> Lakes <<<<<<<`.
pub(super) fn is_conflict_marker(line: &[u8]) -> bool {
    const SHORTEST: usize = 7;
    let Some(sign @ (b'<' | b'>' | b'|')) = line.first() else { return false };
    let signs = line.iter().take_while(|&byte| byte == sign).count();
    match line[signs..].trim_ascii_end() {
        [] => signs == SHORTEST && *sign != b'|',
        [b' ', .., last] => signs >= SHORTEST && !b"<>|".contains(last),
        _ => false,
    }
}

/// Whether a line starts like a JSON object.
pub(super) fn is_json(line: &[u8]) -> bool {
    line[skip_lead(line, 0)..].starts_with(b"{\"")
}

/// Whether a line would be a header or cells if its quotes and brackets were separators. One
/// number, as in `[10]`, is a title.
fn is_wrapped(line: &[u8]) -> bool {
    let is_wrapper = |byte: &u8| b"\"'`()[]{}|".contains(byte);
    if !line.first().is_some_and(is_wrapper) {
        return false;
    }
    let bare: Vec<u8> =
        line.iter().map(|byte| if is_wrapper(byte) { b' ' } else { *byte }).collect();
    matches!(classify(&bare).0, Kind::Header(_) | Kind::Cells)
}

/// The fault, if a `line` of this `kind` is one more row of the case of this `shape` before it.
pub(super) fn row_too_many(shape: Shape, kind: &Kind, line: &[u8]) -> Option<Cause> {
    let expected = shape.rows;
    match kind {
        Kind::Blank | Kind::ZeroZero => None,
        Kind::Header(header) if header.size().is_ok() => None,
        Kind::Title => looks_like_row_of(shape, line).then_some(Cause::DamagedRow { expected }),
        _ => is_row_of(shape, line).then_some(Cause::ExtraRow { expected }),
    }
}

/// Whether a line is one whole row of a case of this `shape`.
fn is_row_of(shape: Shape, line: &[u8]) -> bool {
    count_cells(line, 0) == Some(shape.columns)
        && places(line, 0).all(|at| puzzle_of(line[at]) == Some(shape.puzzle))
}

/// Whether a line is a row of a case of this `shape` but for a few stray characters: one, or one in
/// eight, each in the place of a cell or beside one. A line such as `#10` is a title even so.
fn looks_like_row_of(shape: Shape, line: &[u8]) -> bool {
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
