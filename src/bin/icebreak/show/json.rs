//! Writing a line of JSON for each case, with its grid, its answer and its intermediate results.
//!
//! No string needs escaping, so the text is written without a JSON library. It goes through a buffer of a fixed
//! size, so the line of a large case does not have to fit in memory.

use std::io::{self, Write};

use icebreak::{Answers, Case, MAX_SIDE, Puzzle, Regions};

use super::numbers::{MAX_NUMBER_BYTES, NumberTable};

/// The `regions` array has the number of each cell's region. A wall is in no region, and gets this value.
const NO_REGION: i32 = -1;

/// The buffer is flushed once it holds this many bytes.
const FLUSH_THRESHOLD: usize = 64 << 10;
const MAX_ROW_BYTES: usize = MAX_SIDE * MAX_NUMBER_BYTES;
/// Space for keys and brackets. The number is arbitrary, and far more than they need.
const SPARE_BYTES: usize = 64 << 10;
/// The threshold is checked only before each row of a grid. So beyond the threshold, the buffer needs space for
/// one row, and for the keys and brackets that are written before the next check.
const BUFFER_BYTES: usize = FLUSH_THRESHOLD + MAX_ROW_BYTES + SPARE_BYTES;

/// A writer can be used many times, and reuses its memory.
#[derive(Default)]
pub struct JsonWriter {
    walls_answers: Answers,
    /// Holds the text of small numbers, so that each is converted to decimal only once.
    number_table: NumberTable,
    buffer: Vec<u8>,
}

/// Collects JSON text in a buffer, and flushes it to the `output`.
struct BufferedJson<'a> {
    buffer: &'a mut [u8],
    /// The number of bytes of `buffer` that are in use.
    length: usize,
    number_table: &'a mut NumberTable,
    output: &'a mut dyn Write,
}

impl JsonWriter {
    /// Writes one line for each of the `cases`, and numbers them from `first_number`.
    pub fn write<'a>(
        &mut self,
        first_number: u64,
        cases: impl Iterator<Item = Case<'a>> + Clone,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        // Finding the regions of a large grid needs a lot of temporary memory. To lower the peak, the first grid's
        // regions are found before the answers are allocated. The iterator is lazy, so `peek` forces that work now.
        // A large grid usually has a chunk to itself, so the first grid is the one that matters.
        let mut all_regions = cases.clone().filter_map(|case| icebreak::regions(&case)).peekable();
        all_regions.peek();
        // All the grids of walls are solved in one call, which is several times as fast if they are small.
        let walls_cases = cases.clone().filter(|case| case.puzzle() == Puzzle::Walls);
        self.walls_answers.solve(walls_cases);
        let mut walls_answers = self.walls_answers.each();

        self.buffer.resize(BUFFER_BYTES, 0);
        let mut json = BufferedJson {
            buffer: &mut self.buffer,
            length: 0,
            number_table: &mut self.number_table,
            output,
        };
        for (number, case) in (first_number..).zip(cases) {
            write_shared_keys(&mut json, number, &case)?;
            match case.puzzle() {
                Puzzle::Swan => write_lake_results(&mut json, &case)?,
                Puzzle::Walls => {
                    let answer = walls_answers.next().expect("each grid of walls was solved");
                    let regions = all_regions.next().expect("each grid of walls has regions");
                    write_walls_results(&mut json, answer, &regions)?;
                }
            }
            json.push(b"}\n");
        }
        json.flush()
    }
}

/// Opens the object of a `case`, and writes the keys that both puzzles have.
fn write_shared_keys(json: &mut BufferedJson, number: u64, case: &Case) -> io::Result<()> {
    json.push(br#"{"case":"#);
    json.push_number(number);
    json.push(match case.puzzle() {
        Puzzle::Swan => br#","puzzle":"swan","rows":"#,
        Puzzle::Walls => br#","puzzle":"walls","rows":"#,
    });
    json.push_number(case.rows() as u64);
    json.push(br#","columns":"#);
    json.push_number(case.columns() as u64);
    json.push(br#","grid":"#);
    json.push_strings(case.each_row())
}

fn write_lake_results(json: &mut BufferedJson, lake: &Case) -> io::Result<()> {
    let days = icebreak::melt_days(lake).expect("a lake has melt days");
    let route = days.route();
    // The swans meet on the latest melt day along their route.
    let answer = route.iter().map(|&(row, column)| days.row(row)[column]).max().unwrap_or(0);
    // The table must cover every melt day, row and column, and each of those is less than this sum.
    json.number_table.extend_to(lake.rows() + lake.columns());

    json.push(br#","answer":"#);
    json.push_number(answer.into());
    json.push(br#","melt_days":"#);
    let days_in_row = |row| days.row(row).iter().map(|&day| i32::from(day));
    json.push_arrays((0..lake.rows()).map(days_in_row))?;
    json.push(br#","route":"#);
    json.push_arrays(route.iter().map(|&(row, column)| [row as i32, column as i32].into_iter()))
}

fn write_walls_results(
    json: &mut BufferedJson,
    answer: &[u8],
    regions: &Regions,
) -> io::Result<()> {
    let columns = regions.columns();
    json.number_table.extend_to(regions.sizes().len());

    json.push(br#","answer":"#);
    let rows_without_newlines = answer.chunks(columns + 1).map(|line| &line[..columns]);
    json.push_strings(rows_without_newlines)?;
    json.push(br#","regions":"#);
    let as_number = |label: Option<u32>| label.map_or(NO_REGION, |label| label as i32);
    json.push_arrays((0..regions.rows()).map(|row| regions.row(row).map(as_number)))?;
    json.push(br#","region_sizes":["#);
    // The list of sizes can be longer than the buffer, so it is written in parts that are no longer than a row.
    for sizes in regions.sizes().chunks(MAX_SIDE) {
        json.flush_if_full()?;
        json.push_numbers(sizes.iter().map(|&size| size as i32));
    }
    json.close_array();
    Ok(())
}

impl BufferedJson<'_> {
    #[inline]
    fn push(&mut self, bytes: &[u8]) {
        self.buffer[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    fn push_number(&mut self, number: u64) {
        self.push(itoa::Buffer::new().format(number).as_bytes());
    }

    /// Appends at most [`MAX_SIDE`] numbers, each with a comma after it.
    #[inline]
    fn push_numbers(&mut self, numbers: impl Iterator<Item = i32>) {
        self.length += self.number_table.write(numbers, &mut self.buffer[self.length..]);
    }

    /// Appends an array of strings.
    fn push_strings<'a>(&mut self, strings: impl Iterator<Item = &'a [u8]>) -> io::Result<()> {
        self.push(b"[");
        for string in strings {
            self.flush_if_full()?;
            self.push(b"\"");
            self.push(string);
            self.push(b"\",");
        }
        self.close_array();
        Ok(())
    }

    /// Appends an array of arrays of numbers.
    fn push_arrays(&mut self, arrays: impl Iterator<Item: Iterator<Item = i32>>) -> io::Result<()> {
        self.push(b"[");
        for numbers in arrays {
            self.flush_if_full()?;
            self.push(b"[");
            self.push_numbers(numbers);
            self.close_array();
            self.push(b",");
        }
        self.close_array();
        Ok(())
    }

    /// Removes the comma after the array's last element, unless the array is empty, and appends `]`.
    #[inline]
    fn close_array(&mut self) {
        let ends_with_comma = self.buffer[self.length - 1] == b',';
        self.length -= usize::from(ends_with_comma);
        self.push(b"]");
    }

    /// Flushes the buffer if it has reached the threshold. Call this only just before an element of an array is
    /// written. A call after the last element could flush the comma that `close_array` has to remove.
    #[inline]
    fn flush_if_full(&mut self) -> io::Result<()> {
        if self.length >= FLUSH_THRESHOLD { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(&self.buffer[..self.length])?;
        self.length = 0;
        Ok(())
    }
}
