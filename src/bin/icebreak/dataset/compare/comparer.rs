//! Our answers against someone else's, ignoring line ends, trailing spaces and blank lines.

use std::{fmt, io};

use icebreak::{Answers, Chunk, Puzzle};
use serde::Serialize;

use super::answer_lines::AnswerLines;
use super::frame::Frame;
use super::mismatch::{Mismatch, is_separated};
use crate::error::FileError;

/// Further wrong answers in one file are only counted, to bound memory.
const MOST_LISTED: usize = 1000;

/// The first place at which one case's answer is wrong. Rows and columns count from 1.
#[derive(Clone, Serialize)]
pub struct Difference {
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
pub struct Differences {
    pub listed: Vec<Difference>,
    /// The wrong cases, listed or not.
    pub count: u64,
    /// Why an answer file could not be decompressed to its end.
    pub damage: Option<FileError>,
}

impl Differences {
    pub fn is_empty(&self) -> bool {
        self.count == 0 && self.damage.is_none()
    }
}

pub struct Comparer<'a> {
    pub(super) theirs: AnswerLines<'a>,
    frame: Frame,
    differences: Differences,
    takes_separators: bool,
    /// The case and row of the last line compared.
    place: (u64, usize),
    /// The last case that was wrong, or 0.
    last_wrong: u64,
}

impl<'a> Comparer<'a> {
    pub fn new(theirs: AnswerLines<'a>, frame: Frame) -> Self {
        let differences = Differences::default();
        Self { theirs, frame, differences, takes_separators: false, place: (0, 0), last_wrong: 0 }
    }

    /// Also takes a row of walls whose digits are all set apart, such as `0 4 1 2` or `0,4,1,2`.
    pub(super) fn taking_separators(self) -> Self {
        Self { takes_separators: true, ..self }
    }

    pub(super) fn compare_all(&mut self, chunk: &Chunk, answers: &Answers) -> io::Result<()> {
        let mut each = chunk.numbers().zip(chunk.cases()).zip(answers.each());
        each.try_for_each(|((number, case), ours)| self.compare(number, case.puzzle(), ours))
    }

    /// Moves the place to the end of a chunk whose lines were skipped because they are right.
    pub(super) fn pass_right_answers(&mut self, chunk: &Chunk) {
        if let Some(last) = chunk.cases().next_back() {
            let rows = if last.puzzle() == Puzzle::Swan { 1 } else { last.rows() };
            self.place = (chunk.totals().cases, rows);
        }
    }

    /// Compares the answer to one case with their next lines. Each row of `ours` ends in a line
    /// feed.
    pub fn compare(&mut self, case: u64, puzzle: Puzzle, ours: &[u8]) -> io::Result<()> {
        self.place = (case, 1);
        // Where in their current line the first row starts, if the label has left a part of it.
        let mut unread = self.pass_label(case)?;
        let mut begin = 0;
        for (row, end) in (1..).zip(memchr::memchr_iter(b'\n', ours)) {
            self.place = (case, row);
            let expected = &ours[std::mem::replace(&mut begin, end + 1)..end];
            let start = match unread.take() {
                Some(start) => Some(start),
                None => self.theirs.advance()?.then_some(0),
            };
            let found = start.map_or(&[][..], |start| &self.theirs.line()[start..]);
            if found == expected {
                continue;
            }
            let mismatch = match puzzle {
                Puzzle::Swan => Some(Mismatch::of_values(expected, found)),
                Puzzle::Walls if self.takes_separators && is_separated(found) => {
                    Mismatch::of_separated_digits(expected, found)
                }
                Puzzle::Walls => Some(Mismatch::of_digits(expected, found)),
            };
            if let Some(mismatch) = mismatch {
                self.note(mismatch);
            }
        }
        Ok(())
    }

    /// Ends the comparison. A line after the last answer makes the last case wrong.
    pub fn finish(mut self) -> io::Result<Differences> {
        if self.theirs.advance()? {
            self.place.1 += 1;
            self.note(Mismatch::of_values(b"", self.theirs.line()));
        }
        Ok(self.differences)
    }

    /// Reads a frame's label. Returns where the answer starts, if it shares the label's line.
    fn pass_label(&mut self, case: u64) -> io::Result<Option<usize>> {
        let Some(label) = self.frame.label(case) else { return Ok(None) };
        if !self.theirs.advance()? {
            return Ok(None);
        }
        let line = self.theirs.line();
        let Some(rest) = line.strip_prefix(label.as_bytes()) else {
            self.note(Mismatch::of_values(label.as_bytes(), line));
            return Ok(Some(0));
        };
        Ok((!rest.is_empty()).then(|| line.len() - rest.trim_ascii_start().len()))
    }

    /// Records a mismatch at the current place, if it is the first of its case.
    fn note(&mut self, Mismatch { column, expected, found }: Mismatch) {
        let (case, row) = self.place;
        if std::mem::replace(&mut self.last_wrong, case) != case {
            self.differences.count += 1;
            if self.differences.listed.len() < MOST_LISTED {
                self.differences.listed.push(Difference { case, row, column, expected, found });
            }
        }
    }
}
