//! A line of JSON for each case, with its answer and its intermediate results.
//!
//! Nothing in a line needs escaping, so it is written without a JSON library. It is passed on in parts, so the
//! line of a large case need not fit in memory.

use std::io::{self, Write};

use icebreak::{Answers, Case, MAX_SIDE, Puzzle, Regions};

use super::numbers::{MOST_NUMBER_BYTES, NumberTable};

/// The label of a wall among those of the regions.
const NO_REGION: i32 = -1;

/// The text is passed on when it has this many bytes.
const PART_BYTES: usize = 64 << 10;

/// This keeps its buffers from one call to the next.
#[derive(Default)]
pub struct JsonWriter {
    walls_answers: Answers,
    numbers: NumberTable,
    buffer: Vec<u8>,
}

/// Text on its way to the `output`.
struct Text<'a> {
    /// It has room for one more row of numbers after a full part.
    buffer: &'a mut [u8],
    length: usize,
    numbers: &'a mut NumberTable,
    output: &'a mut dyn Write,
}

impl JsonWriter {
    /// Writes the lines of the `cases`, which are numbered from `first_number`.
    pub fn write<'a>(
        &mut self,
        first_number: u64,
        cases: impl Iterator<Item = Case<'a>> + Clone,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        // Labelling a large grid takes the most memory, so that is done before its answer takes any.
        let mut all_regions = cases.clone().filter_map(|case| icebreak::regions(&case)).peekable();
        all_regions.peek();
        // Small cases are solved several times as quickly together.
        self.walls_answers.solve(cases.clone().filter(|case| case.puzzle() == Puzzle::Walls));
        let mut walls_answers = self.walls_answers.each();

        self.buffer.resize(2 * PART_BYTES + MAX_SIDE * MOST_NUMBER_BYTES, 0);
        let mut text =
            Text { buffer: &mut self.buffer, length: 0, numbers: &mut self.numbers, output };
        for (number, case) in (first_number..).zip(cases) {
            write_case(&mut text, number, &case)?;
            match case.puzzle() {
                Puzzle::Swan => write_lake_results(&mut text, &case)?,
                Puzzle::Walls => {
                    let answer = walls_answers.next().expect("each grid of walls was solved");
                    let regions = all_regions.next().expect("each grid of walls has regions");
                    write_walls_results(&mut text, answer, &regions)?;
                }
            }
            text.push(b"}\n");
        }
        text.pass_on()
    }
}

fn write_case(text: &mut Text, number: u64, case: &Case) -> io::Result<()> {
    text.push(br#"{"case":"#);
    text.push_number(number);
    text.push(match case.puzzle() {
        Puzzle::Swan => br#","puzzle":"swan","rows":"#,
        Puzzle::Walls => br#","puzzle":"walls","rows":"#,
    });
    text.push_number(case.rows() as u64);
    text.push(br#","columns":"#);
    text.push_number(case.columns() as u64);
    text.push(br#","grid":"#);
    text.push_strings(case.each_row())
}

fn write_lake_results(text: &mut Text, lake: &Case) -> io::Result<()> {
    let days = icebreak::melt_days(lake).expect("a lake has melt days");
    let route = days.route();
    let answer = route.iter().map(|&(row, column)| days.row(row)[column]).max().unwrap_or(0);
    // No day and no coordinate is as large as this.
    text.numbers.extend_to(lake.rows() + lake.columns());

    text.push(br#","answer":"#);
    text.push_number(answer.into());
    text.push(br#","melt_days":"#);
    text.push_arrays((0..lake.rows()).map(|row| days.row(row).iter().map(|&day| day.into())))?;
    text.push(br#","route":"#);
    text.push_arrays(route.iter().map(|&(row, column)| [row as i32, column as i32].into_iter()))
}

fn write_walls_results(text: &mut Text, answer: &[u8], regions: &Regions) -> io::Result<()> {
    let columns = regions.columns();
    text.numbers.extend_to(regions.sizes().len());

    text.push(br#","answer":"#);
    text.push_strings(answer.chunks(columns + 1).map(|line| &line[..columns]))?;
    text.push(br#","regions":"#);
    let as_number = |label: Option<u32>| label.map_or(NO_REGION, |label| label as i32);
    text.push_arrays((0..regions.rows()).map(|row| regions.row(row).map(as_number)))?;
    text.push(br#","region_sizes":["#);
    for sizes in regions.sizes().chunks(MAX_SIDE) {
        text.pass_on_if_full()?;
        text.push_numbers(sizes.iter().map(|&size| size as i32));
    }
    text.close_array();
    Ok(())
}

impl Text<'_> {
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
        self.length += self.numbers.write(numbers, &mut self.buffer[self.length..]);
    }

    /// Appends an array of strings.
    fn push_strings<'a>(&mut self, strings: impl Iterator<Item = &'a [u8]>) -> io::Result<()> {
        self.push(b"[");
        for string in strings {
            self.pass_on_if_full()?;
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
            self.pass_on_if_full()?;
            self.push(b"[");
            self.push_numbers(numbers);
            self.close_array();
            self.push(b",");
        }
        self.close_array();
        Ok(())
    }

    /// Puts `]` in place of the comma after the last element, if the array has one.
    #[inline]
    fn close_array(&mut self) {
        self.length -= usize::from(self.buffer[self.length - 1] == b',');
        self.push(b"]");
    }

    /// This is called only before an element, so that a last comma can still be taken back.
    #[inline]
    fn pass_on_if_full(&mut self) -> io::Result<()> {
        if self.length >= PART_BYTES { self.pass_on() } else { Ok(()) }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        self.output.write_all(&self.buffer[..self.length])?;
        self.length = 0;
        Ok(())
    }
}
