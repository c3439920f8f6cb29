//! What a contest judge demands beyond a right answer.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use icebreak::{Case, Puzzle};

use super::outcome::Outcome;
use crate::compression::{Compression, open_text};
use crate::dataset::compare::Frame;
use crate::dataset::plan::Pair;
use crate::dataset::read::open_input;
use crate::error::FileError;
use crate::escape;

/// One demand that a file does not meet, as a message that names the place.
pub type Breach = String;

/// What solving an input has shown of its first case.
#[derive(Clone, Copy)]
pub struct FirstCase {
    puzzle: Puzzle,
    rows: usize,
    columns: usize,
    /// Whether its rows stand in the file as they should. The parser copies any that it has to tidy, and a copy
    /// has no line ends.
    has_clean_rows: bool,
}

impl FirstCase {
    pub fn of(case: Case) -> Self {
        let ((text, stride), columns) = (case.strided_rows(), case.columns());
        let has_clean_rows =
            stride == columns + 1 && text.get(columns).is_none_or(|&end| end == b'\n');
        Self { puzzle: case.puzzle(), rows: case.rows(), columns, has_clean_rows }
    }

    /// Whether the plain file at `path`, of `size` bytes, is sure to be this case in the canonical format. With
    /// clean rows and the right size, only the header and the last line end are left to look at.
    fn is_all_of(self, path: &Path, size: u64) -> io::Result<bool> {
        let header = format!("{} {}\n", self.rows, self.columns);
        let clean_size = (header.len() + self.rows * (self.columns + 1)) as u64;
        if !self.has_clean_rows || size != clean_size || Compression::of(path) != Compression::Plain
        {
            return Ok(false);
        }
        let (mut file, mut start, mut end) = (File::open(path)?, vec![0; header.len()], [0]);
        file.read_exact(&mut start)?;
        file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut end))?;
        Ok(start == header.as_bytes() && end == *b"\n")
    }
}

/// The breaches of a valid input and of its right answer, which `is_verbatim` if it has our very bytes.
pub fn breaches(
    pair: &Pair,
    outcome: &Outcome,
    is_verbatim: bool,
    frame: Frame,
) -> Result<Vec<Breach>, FileError> {
    let path = &pair.input.path;
    let breach = |what: String| Ok(vec![format!("{}: {what}", escape::path(path))]);
    let Some(first @ FirstCase { rows, columns, .. }) = outcome.first_case else {
        return Ok(Vec::new());
    };
    let limit = longest_side(first.puzzle);
    if outcome.cases > 1 {
        breach(format!("{} cases, but a judge expects one in each file", outcome.cases))
    } else if outcome.bytes == 0 {
        breach("not a regular file, so its format cannot be checked".into())
    } else if rows.max(columns) > limit {
        breach(format!("case 1 is {rows}x{columns}, but the contest allows {limit}x{limit}"))
    } else if is_verbatim && first.is_all_of(path, outcome.bytes).unwrap_or(false) {
        Ok(Vec::new())
    } else {
        unclean_bytes(pair, frame)
    }
}

/// Reads both files again, to find where each leaves the canonical format.
fn unclean_bytes(pair: &Pair, frame: Frame) -> Result<Vec<Breach>, FileError> {
    let path = &pair.input.path;
    let (input, watch) = open_input(path)?;
    let Some(case) = watch.over(|| input.cases().next())? else { return Ok(Vec::new()) };
    let case = case.map_err(|error| watch.blame(error))?;
    let mut answer = Vec::new();
    frame.append(1, case.puzzle(), icebreak::solve(&case).to_string().as_bytes(), &mut answer);
    Ok([
        first_unclean_byte(path, case.to_string().as_bytes())?,
        first_unclean_byte(&pair.answer, &answer)?,
    ]
    .into_iter()
    .flatten()
    .collect())
}

/// The longest side that the contest allows.
fn longest_side(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::Swan => 1500,
        Puzzle::Walls => 1000,
    }
}

/// The breach at the first byte where the file at `path` is not `clean`, if there is one.
fn first_unclean_byte(path: &Path, clean: &[u8]) -> Result<Option<Breach>, FileError> {
    let mut found = Vec::new();
    let read =
        open_text(path).and_then(|file| file.take(clean.len() as u64 + 4).read_to_end(&mut found));
    read.map_err(|error| FileError::read(path, error))?;
    if found == clean {
        return Ok(None);
    }
    let at = clean.iter().zip(&found).take_while(|(clean, found)| clean == found).count();
    let line = memchr::memchr_iter(b'\n', &clean[..at]).count() + 1;
    let column = at - memchr::memrchr(b'\n', &clean[..at]).map_or(0, |end| end + 1) + 1;
    let has_crlf = found.windows(2).any(|pair| pair == b"\r\n");
    let advice = if has_crlf { "; convert its CRLF line endings to LF with dos2unix" } else { "" };
    let [expected, found] =
        [clean, &found].map(|text| match escape::first_character(&text[at..]) {
            Some(character) => format!("`{character}`"),
            None => "the end of the file".into(),
        });
    Ok(Some(format!(
        "{}:{line}:{column}: not in the canonical format: expected {expected}, found {found}{advice}",
        escape::path(path)
    )))
}
