//! Our answers against someone else's, ignoring line ends, trailing spaces and blank lines.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use serde::Serialize;

use super::FileError;
use super::store::is_text;
use crate::batch::{Answers, Frame};
use crate::escape;
use crate::grid::Puzzle;
use crate::input::Lines;

/// Wrong answers beyond so many in one file are only counted, to bound memory.
const MOST_LISTED: usize = 1000;
const LONGEST_VALUE: usize = 24;

/// The first place at which one case's answer is wrong. Rows and columns count from 1.
#[derive(Clone, Serialize)]
pub(crate) struct Difference {
    pub case: u64,
    pub row: usize,
    pub column: usize,
    /// `None` where there is nothing: the row or the file has ended.
    pub expected: Option<String>,
    pub found: Option<String>,
}

impl Difference {
    /// Both values, without the place.
    pub fn values(&self) -> String {
        let [expected, found] = [&self.expected, &self.found]
            .map(|value| value.as_ref().map_or("nothing".into(), |value| format!("`{value}`")));
        format!("expected {expected}, found {found}")
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { case, row, column, .. } = self;
        write!(f, "case {case}, row {row}, column {column}: {}", self.values())
    }
}

#[derive(Default)]
pub(crate) struct Differences {
    pub listed: Vec<Difference>,
    pub count: u64,
}

pub(crate) struct Comparer<'a> {
    theirs: Lines<'a>,
    frame: Frame,
    differences: Differences,
    /// The case and row of the last line compared, and the last case that was wrong.
    place: (u64, usize),
    last_wrong: u64,
}

impl<'a> Comparer<'a> {
    pub fn new(theirs: Lines<'a>, frame: Frame) -> Self {
        Self { theirs, frame, differences: Differences::default(), place: (0, 0), last_wrong: 0 }
    }

    /// Compares with an answer file, if it exists.
    pub(super) fn open(path: &Path, frame: Frame) -> Result<Option<Self>, FileError> {
        match is_text(path).and_then(|is_text| is_text.then(|| File::open(path)).transpose()) {
            Ok(Some(file)) => Ok(Some(Self::new(Lines::of_stream(file), frame))),
            Ok(None) => Err(FileError::NotText(path.into())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(FileError::read(path, error)),
        }
    }

    pub(super) fn compare_all(&mut self, answers: &Answers) -> io::Result<()> {
        answers.each().try_for_each(|(case, puzzle, ours)| self.compare(case, puzzle, ours))
    }

    /// Each row of `ours` ends in a line feed.
    pub fn compare(&mut self, case: u64, puzzle: Puzzle, ours: &[u8]) -> io::Result<()> {
        self.place = (case, 1);
        let mut unread = self.pass_label(case)?;
        let mut begin = 0;
        for (row, end) in (1..).zip(memchr::memchr_iter(b'\n', ours)) {
            self.place = (case, row);
            let expected = &ours[std::mem::replace(&mut begin, end + 1)..end];
            let start = match unread.take() {
                Some(start) => Some(start),
                None => self.next_line()?.then_some(0),
            };
            let found = start.map_or(&[][..], |start| &trimmed(self.theirs.line())[start..]);
            if found == expected {
                continue;
            }
            if puzzle == Puzzle::Swan {
                self.note(1, value(expected), value(found));
            } else {
                let column =
                    expected.iter().zip(found).take_while(|(ours, theirs)| ours == theirs).count();
                let digit = |row: &[u8]| escape::characters(&row[column..]).next().and_then(value);
                self.note(column + 1, digit(expected), digit(found));
            }
        }
        Ok(())
    }

    /// Also notes anything that follows the last answer.
    pub fn finish(mut self) -> io::Result<Differences> {
        if self.next_line()? {
            self.place.1 += 1;
            self.note(1, None, value(trimmed(self.theirs.line())));
        }
        Ok(self.differences)
    }

    /// Reads a frame's label. Returns where the answer starts, if it shares the label's line.
    fn pass_label(&mut self, case: u64) -> io::Result<Option<usize>> {
        let Some(label) = self.frame.label(case) else { return Ok(None) };
        if !self.next_line()? {
            return Ok(None);
        }
        let line = trimmed(self.theirs.line());
        let Some(rest) = line.strip_prefix(label.as_bytes()) else {
            self.note(1, Some(label), value(line));
            return Ok(Some(0));
        };
        Ok((!rest.is_empty()).then(|| line.len() - rest.trim_ascii_start().len()))
    }

    fn next_line(&mut self) -> io::Result<bool> {
        while self.theirs.advance()? {
            if !trimmed(self.theirs.line()).is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Only the first difference in a case counts.
    fn note(&mut self, column: usize, expected: Option<String>, found: Option<String>) {
        let (case, row) = self.place;
        if std::mem::replace(&mut self.last_wrong, case) != case {
            self.differences.count += 1;
            if self.differences.listed.len() < MOST_LISTED {
                self.differences.listed.push(Difference { case, row, column, expected, found });
            }
        }
    }
}

/// Without trailing spaces, or the Ctrl-Z with which some programs close a file.
fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\x1a").unwrap_or(line).trim_ascii_end()
}

fn value(text: &[u8]) -> Option<String> {
    (!text.is_empty()).then(|| escape::clipped(text, LONGEST_VALUE))
}
