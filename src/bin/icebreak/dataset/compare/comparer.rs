//! Our answers against someone else's, ignoring line ends, trailing spaces and blank lines.

use std::io;

use icebreak::{Chunk, Puzzle};

use super::answer_lines::AnswerLines;
use super::difference::{Difference, is_separated};
use super::frame::Frame;
use super::solved::Solved;
use crate::error::FileError;

/// Further wrong answers in one file are only counted, to bound memory.
const MOST_LISTED: usize = 1000;

#[derive(Default)]
pub struct Differences {
    pub listed: Vec<Difference>,
    /// The wrong cases, listed or not.
    pub count: u64,
    /// Why an answer file could not be decompressed to its end.
    pub damage: Option<FileError>,
    /// The frame that the answers are in, if that is why they differ.
    pub other_frame: Option<Frame>,
    /// Whether not even the line ends, the spaces or the encoding differ.
    pub is_verbatim: bool,
}

impl Differences {
    /// The first thing that is wrong, after the name of the file.
    pub fn first(&self, file: &str) -> String {
        match (&self.damage, self.listed.first()) {
            (Some(damage), _) => damage.to_string(),
            (None, Some(first)) => format!("{file}: differs at {first}"),
            (None, None) => format!("{file}: it was a broken symlink"),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0 && self.damage.is_none()
    }
}

pub struct Comparer<'a> {
    theirs: AnswerLines<'a>,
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

    /// Compares the answers to a chunk. Only a case in which the bytes differ is read line by line.
    pub(super) fn compare_chunk(&mut self, chunk: &Chunk, solved: &Solved) -> io::Result<()> {
        let text = solved.text();
        let mut cases = chunk.numbered_cases().zip(solved.answers.each());
        // Where in `text` the lines that have been passed end, and the cases that have been taken.
        let (mut passed, mut cases_end) = (self.theirs.skip_same(text)?, 0);
        while passed < text.len()
            && let Some(((number, case), answer)) = cases.next()
        {
            let start = cases_end;
            cases_end += self.frame.bytes_before(number) + answer.len();
            if passed == start {
                self.compare(number, case.puzzle(), answer)?;
            } else if passed < cases_end {
                let done = answer.len().saturating_sub(cases_end - passed);
                let first_row = done / (case.columns() + 1) + 1;
                self.compare_rows((number, first_row), case.puzzle(), &answer[done..], None)?;
            } else {
                continue;
            }
            passed = cases_end + self.theirs.skip_same(&text[cases_end..])?;
        }
        if let Some(last) = chunk.cases().next_back() {
            let rows = if last.puzzle() == Puzzle::Swan { 1 } else { last.rows() };
            self.place = (chunk.totals().cases, rows);
        }
        Ok(())
    }

    /// Compares the answer to one case with their next lines. Each row of `ours` ends in a line
    /// feed.
    pub fn compare(&mut self, case: u64, puzzle: Puzzle, ours: &[u8]) -> io::Result<()> {
        self.place = (case, 1);
        let unread = self.pass_label(case, ours)?;
        self.compare_rows((case, 1), puzzle, ours, unread)
    }

    /// `unread` is where in their current line the first row starts, if a label has left a part of it.
    fn compare_rows(
        &mut self,
        (case, first_row): (u64, usize),
        puzzle: Puzzle,
        ours: &[u8],
        mut unread: Option<usize>,
    ) -> io::Result<()> {
        let mut begin = 0;
        for (row, end) in (first_row..).zip(memchr::memchr_iter(b'\n', ours)) {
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
            if (case, row) == (1, 1) && self.frame != Frame::Case && found.starts_with(b"Case #1:")
            {
                self.differences.other_frame = Some(Frame::Case);
            }
            let difference = match puzzle {
                Puzzle::Swan => Some(Difference::of_values(expected, found)),
                Puzzle::Walls if self.takes_separators && is_separated(found) => {
                    Difference::of_separated_digits(expected, found)
                }
                Puzzle::Walls => Some(Difference::of_digits(expected, found)),
            };
            if let Some(difference) = difference {
                self.note(difference);
            }
        }
        Ok(())
    }

    /// Ends the comparison. A line after the last answer makes the last case wrong.
    pub fn finish(mut self) -> io::Result<Differences> {
        if self.theirs.advance()? {
            self.place.1 += 1;
            self.note(Difference::of_values(b"", self.theirs.line()));
        }
        Ok(Differences { is_verbatim: self.theirs.is_verbatim, ..self.differences })
    }

    /// Reads a frame's label. Returns where the answer starts, if it shares the label's line.
    fn pass_label(&mut self, case: u64, ours: &[u8]) -> io::Result<Option<usize>> {
        let Some(label) = self.frame.label(case) else { return Ok(None) };
        if !self.theirs.advance()? {
            return Ok(None);
        }
        let line = self.theirs.line();
        let Some(rest) = line.strip_prefix(label.as_bytes()) else {
            if case == 1 && ours.strip_prefix(line).is_some_and(|rest| rest.starts_with(b"\n")) {
                self.differences.other_frame = Some(Frame::Bare);
            }
            self.note(Difference::of_values(label.as_bytes(), line));
            return Ok(Some(0));
        };
        Ok((!rest.is_empty()).then(|| line.len() - rest.trim_ascii_start().len()))
    }

    /// Records a difference at the current place, if it is the first of its case.
    fn note(&mut self, difference: Difference) {
        let (case, row) = self.place;
        if std::mem::replace(&mut self.last_wrong, case) != case {
            self.differences.count += 1;
            if self.differences.listed.len() < MOST_LISTED {
                self.differences.listed.push(Difference { case, row, ..difference });
            }
        }
    }
}
