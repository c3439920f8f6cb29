//! Tests of batches that skip bad cases, as `pick --skip-bad` does.

use super::{Outcome, inputs_of_every_kind};
use crate::{Batch, BatchError, Case, Cause, Input, ParseError, Steps};

/// Everything that a batch found in an input.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Found {
    /// The valid cases, each with its number.
    pub good_cases: Vec<(u64, Case<'static>)>,
    pub errors: Vec<ParseError>,
    pub bad_case_count: u64,
}

impl Found {
    /// The first error, and the answers to the cases before it.
    pub fn up_to_first_error(&self) -> Outcome {
        let error = self.errors.first().cloned();
        let first_bad_number = error.as_ref().and_then(ParseError::case).unwrap_or(u64::MAX);
        let mut answers = String::new();
        for (number, case) in &self.good_cases {
            if *number < first_bad_number {
                answers += &crate::solve(case).to_string();
            }
        }
        Outcome { answers, error }
    }

    /// A summary such as `1 3 | 4:2 case 2`. That one means that cases 1 and 3 are valid, and that case 2 has an
    /// error at line 4, column 2.
    fn summary(&self) -> String {
        let numbers: Vec<_> =
            self.good_cases.iter().map(|(number, _)| number.to_string()).collect();
        let mut summary = numbers.join(" ");
        for error in &self.errors {
            summary += &format!(" | {}:{}", error.line(), error.column());
            if let Some(case) = error.case() {
                summary += &format!(" case {case}");
            }
        }
        summary
    }
}

fn run_skipping(input: Input) -> Result<Found, BatchError> {
    let mut found = Found::default();
    let steps = Steps::<(), BatchError>::new().skip_bad_cases().in_order(|chunk, ()| {
        // Looking up each number must give the same cases as iterating does.
        let looked_up = chunk.numbers().filter_map(|number| Some((number, chunk.case(number)?)));
        assert!(chunk.numbered_cases().eq(looked_up));

        for (number, case) in chunk.numbered_cases() {
            found.good_cases.push((number, case.into_owned()));
        }
        found.errors.extend_from_slice(chunk.faults());
        Ok(())
    });
    let totals = Batch::new().run(input, steps)?;
    assert_eq!(totals.cases, found.good_cases.len() as u64);
    found.bad_case_count = totals.bad_cases;
    Ok(found)
}

/// Reads `text` from memory, a mapped file and streams, skipping bad cases. Asserts that all the results agree.
pub(super) fn read_skipping(text: &[u8]) -> Found {
    let expected = run_skipping(Input::bytes(text)).unwrap();
    for (description, input) in inputs_of_every_kind(text) {
        let found = run_skipping(input).unwrap();
        assert_eq!(found, expected, "{description}: {}", text.escape_ascii());
    }
    expected
}

/// Asserts that each input gives its expected [summary](Found::summary). In an input, `/` stands for a line end.
fn assert_summaries(inputs: &[(&str, &str)]) {
    for &(input, expected) in inputs {
        let text = input.replace('/', "\n");
        assert_eq!(read_skipping(text.as_bytes()).summary(), expected, "{input:?}");
    }
}

#[test]
fn reading_continues_after_each_kind_of_error() {
    let inputs = [
        ("2 2/0?/01/1 2/LL", "2 | 2:2 case 1"),
        ("2 2/0?/0?/1 2/LL", "2 | 2:2 case 1"),
        ("2 2/01/1 2/LL", "2 | 3:1 case 1"),
        ("1 2/01/10/11/1 2/LL", "2 | 3:1 case 1"),
        ("1 3/LLL/1 2/LL", "2 | 1:1 case 1"),
        ("1 2/LL/2 2/01", "1 | 3:1 case 2"),
        ("2 2/##/#./1 2/LL", "2 | 2:1 case 1"),
        ("2 4/0412/0050/1 2/LL", "2 | 2:2 case 1"),
        // Text that causes an error between two cases counts as one bad case, even if it has no valid header.
        ("1 2/LL/2x2/01/01/1 2/LL", "1 3 | 3:1 case 2"),
        ("1 2/LL/two by two/01/01/1 2/LL", "1 3 | 4:1 case 2"),
        ("1 2/LL/0 5/1 2/LL", "1 3 | 3:1 case 2"),
        ("1 2/LL/[1, 2]/[0, 1]/1 2/LL", "1 3 | 3:1 case 2"),
        ("1 2/LL/2nd set/1 2/LL", "1 3 | 3:1 case 2"),
        ("22/01/01/1 2/LL", "2 | 2:1 case 1"),
        // A bad case that directly follows another is counted separately only if it starts with a valid header and
        // row.
        ("1 2/0?/2 2/01/0?/1 2/LL", "3 | 2:2 case 1 | 5:2 case 2"),
        ("1 2/0?/2x2/01/01/1 2/LL", "2 | 2:2 case 1"),
        ("2 3/010/2x2/01/01/1 2/LL", "2 | 3:1 case 1"),
        ("2 3/2 3/2 3/1 2/LL", "2 | 2:1 case 1"),
        // An input may start with its number of cases. That number includes the bad cases.
        ("2/1 2/L?/1 2/LL", "2 | 3:2 case 1"),
        ("3/1 2/LL/2 2/LL", "1 | 4:1 case 2 | 1:1"),
        // In concatenated files, a case can follow the end marker `0 0` or a Ctrl-Z. That is reported as an error,
        // but the case is still read.
        ("1 2/LL/0 0/1 2/LL", "1 2 | 4:1 case 2"),
        ("1 2/LL/\x1a/1 2/LL", "1 2 | 4:1 case 2"),
        // A header can share its line with the last row of a valid case.
        ("1 2/L?/1 3/LXL1 2/LL", "2 3 | 2:2 case 1"),
        // Reading does not resume at a header that shares its line with the last row of a bad case.
        ("2 2/L?/XL1 2/LL/1 2/LL", "2 | 2:2 case 1"),
        ("1 2/LL99999 2/LL/1 2/LL", "1 3 | 2:3 case 2"),
    ];
    assert_summaries(&inputs);
}

#[test]
fn rows_and_headers_are_not_taken_for_each_other() {
    let missing_row_before_twelve_rows = format!("2 1/0/12 3{}", "/010".repeat(12));
    let inputs = [
        // A line such as `12 3` is either a header, or the last row `1` with the joined header `2 3`. The rows
        // that follow it decide which.
        (missing_row_before_twelve_rows.as_str(), "2 | 3:1 case 1"),
        ("2 1/0/12 3/010/010/1 2/LL", "1 2 3"),
        ("1 1/11 2/11/title/0 0", "1 2"),
        ("2 1/0/12 3/01/01/1 2/LL", "3 | 3:1 case 1 | 4:3 case 2"),
        ("1 2/1 1/0/1 2/LL", "2 3 | 2:1 case 1"),
        ("2 1/0/12 2/.X/XL/?./.X/1 2/LL", "3 | 3:1 case 1 | 6:1 case 2"),
        // In a grid of two columns with spaces between its cells, a row can look like a header or like the end
        // marker `0 0`. It is read as that header or marker wherever one is allowed.
        ("1 2/0 1/1 1/1 2/LL", "1 3 | 4:3 case 2"),
        ("1 2/0 1/0 0/1 2/LL", "1 2 | 4:1 case 2"),
        ("1 2/0 1/1 1/0/0 0", "1 2"),
        ("3 2/0 ?/1 1/0/1 2/LL", "2 3 | 2:3 case 1"),
        ("3 2/0 1/1 2/0 1/1 2/LL", "2 3 | 3:3 case 1"),
        ("2 10/0000001 10/0101010101/1 2/LL", "2 | 2:8 case 1"),
        ("2 1/0 1/1 1/1 2/1 0", "2 | 2:3 case 1"),
        ("3 3/010/1 1/010/1 2/LL", "2 | 3:1 case 1"),
    ];
    assert_summaries(&inputs);
}

#[test]
fn a_line_over_the_limit_stops_the_batch() {
    let text = format!("1 2\nL?\n{}\n1 2\nLL\n", "=".repeat(5 << 20));
    for (description, input) in inputs_of_every_kind(text.as_bytes()) {
        let Err(BatchError::Parse(error)) = run_skipping(input) else {
            panic!("{description} did not stop")
        };
        assert_eq!((error.line(), error.cause()), (3, &Cause::LineTooLong));
    }
}

/// A chunk normally grows to hold the case that its header promises, and each `16384 16384` promises more cells
/// than the whole input has. But errors take much memory, so the chunks must stay small.
#[test]
fn wrong_headers_cannot_make_a_chunk_hold_every_error() {
    let text = "16384 16384\n0\n1 1\n0\n".repeat(200_000);
    let mut max_errors_per_chunk = 0;
    let steps = Steps::<(), BatchError>::new().skip_bad_cases().in_order(|chunk, ()| {
        // The whole text has 4 MB. The bounds are loose: a chunk may hold about half of the text, and about half
        // of the errors.
        assert!(chunk.bytes_held() < 2 << 20);
        max_errors_per_chunk = max_errors_per_chunk.max(chunk.faults().len());
        Ok(())
    });
    let totals = Batch::new().run(Input::bytes(text.as_bytes()), steps).unwrap();
    assert_eq!((totals.cases, totals.bad_cases), (200_000, 200_000));
    assert!(max_errors_per_chunk < 100_000);
}
