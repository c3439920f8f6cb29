//! Comparing the *expected* answers, which icebreak has computed, with those *found* in a file or in a program's
//! output. Line ends, trailing spaces and blank lines are ignored.

use std::io;

use icebreak::{Chunk, Puzzle};

use super::answer_lines::AnswerLines;
use super::difference::{Difference, has_separated_digits};
use super::frame::Frame;
use super::solved::Solved;
use crate::error::FileError;

/// The most wrong cases that are listed for one file. Any others are only counted, to bound the memory.
const MAX_LISTED: usize = 1000;

/// The result of comparing a whole file.
#[derive(Default)]
pub struct Differences {
    /// The first difference in each wrong case, for up to [`MAX_LISTED`] cases.
    pub listed: Vec<Difference>,
    /// The number of wrong cases, including those that are not listed.
    pub count: u64,
    /// The error, if the file could not be decompressed to its end.
    pub damage: Option<FileError>,
    /// The value of `--frame` that the file seems to be written with, if it differs from the value in this run.
    pub other_frame: Option<Frame>,
    /// Whether the file is equal to the expected text byte for byte, even in its line ends, spaces and encoding.
    pub is_verbatim: bool,
}

impl Differences {
    /// Returns a message that says why the file was found to be wrong.
    pub fn first_message(&self, file_name: &str) -> String {
        if let Some(damage) = &self.damage {
            damage.to_string()
        } else if let Some(first) = self.listed.first() {
            format!("{file_name}: differs at {first}")
        } else {
            // `solve --force` also replaces a broken symlink, which has no text that could differ.
            format!("{file_name}: it was a broken symlink")
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0 && self.damage.is_none()
    }
}

/// Compares one file or output with the expected answers, which are passed to it in the order of the cases.
pub struct Comparer<'a> {
    found: AnswerLines<'a>,
    /// How the answers are expected to be separated, such as by labels like `Case #1:`.
    frame: Frame,
    differences: Differences,
    allows_separators: bool,
    /// The position of the last line that was compared.
    position: Position,
    /// The number of the last case that was wrong, or 0 if none was.
    last_wrong_case: u64,
}

/// A row in the answer to a case. Cases and rows are counted from 1.
#[derive(Clone, Copy, Default)]
struct Position {
    case: u64,
    row: usize,
}

/// Where the next row of an answer is to be found.
#[derive(Clone, Copy)]
enum RowStart {
    NextLine,
    /// The row starts at this offset in the line that has just been read, as the `2` does in `Case #1: 2`.
    CurrentLine(usize),
}

impl<'a> Comparer<'a> {
    pub fn new(found: AnswerLines<'a>, frame: Frame) -> Self {
        Self {
            found,
            frame,
            differences: Differences::default(),
            allows_separators: false,
            position: Position::default(),
            last_wrong_case: 0,
        }
    }

    /// Also accepts a row of digits that has separators between all of them, such as `0 4 1 2` or `0,4,1,2`.
    pub(super) fn allowing_separators(self) -> Self {
        Self { allows_separators: true, ..self }
    }

    /// Compares the answers to the next chunk of cases.
    pub(super) fn compare_chunk(&mut self, chunk: &Chunk, solved: &Solved) -> io::Result<()> {
        let matched_bytes = self.found.skip_matching_lines(solved.text())?;
        if matched_bytes < solved.text().len() {
            self.compare_rest_of_chunk(chunk, solved, matched_bytes)?;
        }
        if let Some(last_case) = chunk.cases().next_back() {
            let last_row = match last_case.puzzle() {
                Puzzle::Swan => 1,
                Puzzle::Walls => last_case.rows(),
            };
            self.position = Position { case: chunk.totals().cases, row: last_row };
        }
        Ok(())
    }

    /// Compares the answer to the case with this `number`. Each row of `expected` must end in a line feed.
    pub fn compare(&mut self, number: u64, puzzle: Puzzle, expected: &[u8]) -> io::Result<()> {
        let first_row = Position { case: number, row: 1 };
        self.position = first_row;
        let row_start = self.compare_label(number, expected)?;
        self.compare_rows(first_row, row_start, puzzle, expected)
    }

    /// Ends the comparison. An extra line after the last answer makes the last case wrong.
    pub fn finish(mut self) -> io::Result<Differences> {
        let has_extra_line = self.found.advance()?;
        if has_extra_line {
            self.position.row += 1;
            self.add_difference(Difference::of_values(b"", self.found.line()));
        }
        Ok(Differences { is_verbatim: self.found.is_verbatim, ..self.differences })
    }

    /// Finishes comparing a chunk. The fast comparison in bulk has matched the first `compared_bytes` bytes of the
    /// expected text, and then stopped. The case in which it stopped is compared line by line, and the comparison
    /// in bulk then resumes after that case.
    fn compare_rest_of_chunk(
        &mut self,
        chunk: &Chunk,
        solved: &Solved,
        mut compared_bytes: usize,
    ) -> io::Result<()> {
        let text = solved.text();
        let mut case_end = 0;
        for ((number, case), answer) in chunk.numbered_cases().zip(solved.answers.each()) {
            // The range `case_start..case_end` of `text` holds this answer, with any label or blank
            // line before it.
            let case_start = case_end;
            case_end += self.frame.bytes_before(number) + answer.len();
            if case_end <= compared_bytes {
                continue;
            }
            if compared_bytes == case_start {
                self.compare(number, case.puzzle(), answer)?;
            } else {
                // Part of this case has matched: its label, some of its rows, or both. The comparison resumes at
                // the first row that has not matched.
                let remaining_bytes = case_end - compared_bytes;
                let row_offset = answer.len().saturating_sub(remaining_bytes);
                // A lake's answer has only one row. So any matched rows belong to a grid of walls, and have one
                // digit for each column.
                let row_bytes = case.columns() + "\n".len();
                let matched_rows = row_offset / row_bytes;
                let first_row = Position { case: number, row: matched_rows + 1 };
                let rows = &answer[row_offset..];
                self.compare_rows(first_row, RowStart::NextLine, case.puzzle(), rows)?;
            }
            let matched_bytes = self.found.skip_matching_lines(&text[case_end..])?;
            compared_bytes = case_end + matched_bytes;
            if compared_bytes >= text.len() {
                break;
            }
        }
        Ok(())
    }

    /// If the frame has labels, reads and compares the label of the case with this `number`. Returns where the
    /// first row of the answer starts.
    fn compare_label(&mut self, number: u64, expected_answer: &[u8]) -> io::Result<RowStart> {
        let Some(label) = self.frame.label(number) else { return Ok(RowStart::NextLine) };
        let has_line = self.found.advance()?;
        if !has_line {
            return Ok(RowStart::NextLine);
        }
        let line = self.found.line();
        match line.strip_prefix(label.as_bytes()) {
            Some([]) => Ok(RowStart::NextLine),
            Some(after_label) => {
                let row = after_label.trim_ascii_start();
                Ok(RowStart::CurrentLine(line.len() - row.len()))
            }
            None => {
                // The label is missing. If this is the first case, and the line equals the first row of the
                // expected answer, the file was probably written without labels.
                let is_first_row = matches!(expected_answer.strip_prefix(line), Some([b'\n', ..]));
                if number == 1 && is_first_row {
                    self.differences.other_frame = Some(Frame::Bare);
                }
                self.add_difference(Difference::of_values(label.as_bytes(), line));
                Ok(RowStart::CurrentLine(0))
            }
        }
    }

    /// Compares the `expected_rows` of one case, starting with the row at the position `first_row`.
    fn compare_rows(
        &mut self,
        first_row: Position,
        mut row_start: RowStart,
        puzzle: Puzzle,
        expected_rows: &[u8],
    ) -> io::Result<()> {
        let mut line_start = 0;
        for (index, line_end) in memchr::memchr_iter(b'\n', expected_rows).enumerate() {
            self.position = Position { case: first_row.case, row: first_row.row + index };
            self.compare_row(row_start, puzzle, &expected_rows[line_start..line_end])?;
            row_start = RowStart::NextLine;
            line_start = line_end + 1;
        }
        Ok(())
    }

    fn compare_row(&mut self, start: RowStart, puzzle: Puzzle, expected: &[u8]) -> io::Result<()> {
        let found = match start {
            RowStart::CurrentLine(offset) => &self.found.line()[offset..],
            RowStart::NextLine => {
                let has_line = self.found.advance()?;
                if has_line { self.found.line() } else { &[] }
            }
        };
        if found == expected {
            return Ok(());
        }
        let is_start_of_file = self.position.case == 1 && self.position.row == 1;
        if is_start_of_file && self.frame != Frame::Case && found.starts_with(b"Case #1:") {
            self.differences.other_frame = Some(Frame::Case);
        }
        let difference = match puzzle {
            Puzzle::Swan => Some(Difference::of_values(expected, found)),
            Puzzle::Walls if self.allows_separators && has_separated_digits(found) => {
                Difference::of_separated_digits(expected, found)
            }
            Puzzle::Walls => Some(Difference::of_digits(expected, found)),
        };
        if let Some(difference) = difference {
            self.add_difference(difference);
        }
        Ok(())
    }

    /// Adds a difference at the current position, unless its case already has one.
    fn add_difference(&mut self, difference: Difference) {
        let Position { case, row } = self.position;
        if case == self.last_wrong_case {
            return;
        }
        self.last_wrong_case = case;
        self.differences.count += 1;
        if self.differences.listed.len() < MAX_LISTED {
            self.differences.listed.push(Difference { case, row, ..difference });
        }
    }
}
