//! A case and its answer as one line of JSON.
//!
//! Each key has one type, whatever the puzzle, so that a file loads as a table. Only the name of the file
//! can need escaping, and looking for that in every cell would take longer than solving does. So the rest
//! is written as it is.
//!
//! The line of a small case has many short parts, and to append each costs more than solving the case. But
//! such cases mostly come in one size, and then a hundred lines in a row differ only here:
//!
//! ```text
//!   {"file":"a.in","case":517,"puzzle":"walls","rows":2,"columns":3,"grid":["010","110"],"answer":"040\n230"}
//!                          ^^                                                ^^^   ^^^             ^^^  ^^^
//! ```
//!
//! So the first of them serves as a form: it is copied whole, and those parts are written over. The answer
//! comes last, so a lake whose day has another length can use the form too, with a new end.

mod rows;

use std::ops::Range;
use std::path::Path;

use icebreak::{Case, Chunk, Puzzle};

use self::rows::{WIDEST_IN_A_FORM, append_rows, write_rows};
use super::candidates::Candidates;
use crate::escape;

const BETWEEN_ROWS: &[u8; 3] = br#"",""#;
const BETWEEN_ANSWER_ROWS: &[u8; 2] = br"\n";
const AFTER_ANSWER: &[u8] = b"\"}\n";

/// Appends a line to `text` for each of the `candidates`, which come from the file at `path`.
pub fn append_all(candidates: &mut Candidates, chunk: &Chunk, path: &Path, text: &mut Vec<u8>) {
    let before_number =
        format!(r#"{{"file":{},"case":"#, serde_json::Value::from(escape::json_path(path)));
    let mut form = Form::default();
    candidates.for_each_answer(chunk, |number, case, answer| {
        let solved = SolvedCase { number, case, answer };
        let start = text.len();
        if form.fits(solved) {
            form.append_copy(solved, text);
        } else {
            form = solved.append_form(&before_number, text);
        }
        form.fill(solved, &mut text[start..]);
    });
}

#[derive(Clone, Copy)]
struct SolvedCase<'a> {
    number: u64,
    case: &'a Case<'a>,
    /// Without the last line end.
    answer: &'a [u8],
}

impl SolvedCase<'_> {
    /// Appends its line, but for the parts that [`Form::fill`] writes.
    #[inline(always)]
    fn append_form(self, before_number: &str, text: &mut Vec<u8>) -> Form {
        let (Self { number, case, answer }, start) = (self, text.len());
        text.extend_from_slice(before_number.as_bytes());
        append_number(number, text);
        let number_end = text.len() - start;
        text.extend_from_slice(match case.puzzle() {
            Puzzle::Swan => br#","puzzle":"swan","rows":"#,
            Puzzle::Walls => br#","puzzle":"walls","rows":"#,
        });
        append_number(case.rows() as u64, text);
        text.extend_from_slice(br#","columns":"#);
        append_number(case.columns() as u64, text);
        text.extend_from_slice(br#","grid":[""#);
        let grid_start = text.len() - start;
        append_rows(case.each_row(), case.columns(), BETWEEN_ROWS, text);
        text.extend_from_slice(br#""],"answer":""#);
        let answer_start = text.len() - start;
        if case.puzzle() == Puzzle::Swan {
            text.extend_from_slice(answer);
        } else {
            append_rows(
                answer.chunks(case.columns() + 1),
                case.columns(),
                BETWEEN_ANSWER_ROWS,
                text,
            );
        }
        text.extend_from_slice(AFTER_ANSWER);

        // Below 100, the numbers differ in length.
        let (hundred, is_of_use) =
            (number - number % 100, number >= 100 && case.columns() <= WIDEST_IN_A_FORM);
        Form {
            numbers: if is_of_use { hundred..hundred + 100 } else { 0..0 },
            dimensions: self.dimensions(),
            line: start..text.len(),
            number_end,
            grid_start,
            answer_start,
            answer_bytes: answer.len(),
        }
    }

    #[inline(always)]
    fn dimensions(self) -> Dimensions {
        (self.case.puzzle() == Puzzle::Swan, self.case.rows(), self.case.columns())
    }
}

/// Whether a case is a lake, and its rows and columns. With its number, they decide the places of a line's parts.
type Dimensions = (bool, usize, usize);

#[derive(Default)]
struct Form {
    /// The numbers of the cases that it can serve.
    numbers: Range<u64>,
    dimensions: Dimensions,
    /// Where it lies in the text.
    line: Range<usize>,
    // Places within the line.
    number_end: usize,
    grid_start: usize,
    answer_start: usize,
    /// The length of the answer that it was made for.
    answer_bytes: usize,
}

impl Form {
    #[inline(always)]
    fn fits(&self, solved: SolvedCase) -> bool {
        solved.number < self.numbers.end && self.dimensions == solved.dimensions()
    }

    #[inline(always)]
    fn append_copy(&self, solved: SolvedCase, text: &mut Vec<u8>) {
        let (start, last_two) = (text.len(), (solved.number - self.numbers.start) as u8);
        text.extend_from_within(self.line.clone());
        let end = start + self.number_end;
        text[end - 2..end].copy_from_slice(&[b'0' + last_two / 10, b'0' + last_two % 10]);
        if solved.answer.len() != self.answer_bytes {
            text.truncate(start + self.answer_start);
            text.extend_from_slice(solved.answer);
            text.extend_from_slice(AFTER_ANSWER);
        }
    }

    /// Writes the grid and the answer of a narrow case into `line`, which is this form or a copy of it.
    #[inline(always)]
    fn fill(&self, solved: SolvedCase, line: &mut [u8]) {
        let (grid, answer_room) =
            line[self.grid_start..].split_at_mut(self.answer_start - self.grid_start);
        // The narrowest cases are solved most quickly, so their widths are worth a loop each.
        match solved.case.columns() {
            1 => write_cells::<1, 1>(solved, grid, answer_room),
            2 => write_cells::<2, 2>(solved, grid, answer_room),
            3 => write_cells::<3, 3>(solved, grid, answer_room),
            4 => write_cells::<4, 4>(solved, grid, answer_room),
            5..=7 => write_cells::<4, 7>(solved, grid, answer_room),
            8 => write_cells::<8, 8>(solved, grid, answer_room),
            9..=15 => write_cells::<8, 15>(solved, grid, answer_room),
            16..=32 => write_cells::<16, 32>(solved, grid, answer_room),
            33..=64 => write_cells::<32, 64>(solved, grid, answer_room),
            65..=WIDEST_IN_A_FORM => write_cells::<65, WIDEST_IN_A_FORM>(solved, grid, answer_room),
            _ => {}
        }
    }
}

/// Writes over the grid and the answer in a line. The case has `LEAST` to `MOST` columns.
///
/// Inlined, its loops would find no free registers.
#[inline(never)]
fn write_cells<const LEAST: usize, const MOST: usize>(
    solved: SolvedCase,
    grid: &mut [u8],
    answer_room: &mut [u8],
) {
    // This changes nothing, but tells the compiler the width.
    let columns = solved.case.columns().clamp(LEAST, MOST);
    write_rows::<LEAST, MOST, _>(solved.case.strided_rows(), columns, BETWEEN_ROWS, grid);
    match (solved.case.puzzle(), solved.answer) {
        (Puzzle::Swan, &[digit]) => answer_room[0] = digit,
        (Puzzle::Swan, day) => answer_room[..day.len()].copy_from_slice(day),
        (Puzzle::Walls, digits) => {
            let rows = (digits, columns + 1);
            write_rows::<LEAST, MOST, _>(rows, columns, BETWEEN_ANSWER_ROWS, answer_room);
        }
    }
}

fn append_number(number: u64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
