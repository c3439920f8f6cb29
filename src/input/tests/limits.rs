//! Tests that very long lines and wrong headers take bounded memory and linear time.

use std::io::{self, Read};

use super::{Outcome, SlowStream, read_every_way, read_in_parallel};
use crate::input::lines::BYTES_SEARCHED;
use crate::{BatchError, Cause, Input};

/// The header of the largest case, which promises 268 MB of rows.
const LARGEST_HEADER: &str = "16384 16384\n";

#[test]
fn a_line_may_have_4_mib_and_no_more() {
    let longest_title = "=".repeat(4 << 20);
    // Not even the longest line end, which is CR CR LF, counts towards the limit.
    let text = format!("{longest_title}\r\r\n1 2\nLL");
    assert_eq!(read_every_way(text.as_bytes()), Outcome::success("0\n"));

    for rest in ["", "\n1 2\nLL\n"] {
        let text = format!("1 2\nLL\n{longest_title}={rest}");
        let outcome = read_every_way(text.as_bytes());
        assert_eq!(outcome.answers, "0\n");
        let message = outcome.error.unwrap().to_string();
        assert_eq!(message, "3:1: case 2: a line of over 4 MiB, which is the limit");
    }

    let endless_line = io::repeat(b' ');
    let outcome = read_in_parallel(Input::reader(endless_line));
    assert_eq!(outcome.error.unwrap().cause(), &Cause::LineTooLong);
}

/// After the largest header, a chunk's text grows over many reads, and is searched for a cut after each read. If
/// every search went over the whole text again, that would take quadratic time.
#[test]
fn the_search_for_a_cut_looks_at_each_byte_of_a_stream_a_few_times() {
    const FILLER_BYTES: usize = 3 << 20;
    let row = "0".repeat(16_384) + "\n";
    // After the header comes an optional first line, and then megabytes of a filler that holds no header.
    let first_lines_and_fillers =
        [("", "\n"), ("", "\r"), ("", " "), ("\n", " "), (&row, "\r\n"), (&row, "0")];
    for (first_line, filler) in first_lines_and_fillers {
        let body = format!("{first_line}{}", filler.repeat(FILLER_BYTES / filler.len()));
        let input_len = LARGEST_HEADER.len() + body.len();
        for bytes_per_read in [1000, 8 << 10] {
            BYTES_SEARCHED.set(0);
            let slow_body = SlowStream { text: body.as_bytes(), bytes_per_read };
            let stream = LARGEST_HEADER.as_bytes().chain(slow_body);
            assert!(Input::reader(stream).cases().next().unwrap().is_err());
            assert!(BYTES_SEARCHED.get() < 4 * input_len, "{filler:?} by {bytes_per_read}");
        }
    }
}

#[test]
fn an_endless_line_is_refused_early_even_after_a_large_header() {
    for blank_line in ["", "\n"] {
        let start = format!("{LARGEST_HEADER}{blank_line}");
        // `take` is used only to count the bytes that are read.
        let mut endless_line = io::repeat(b'0').take(u64::MAX);
        let first = Input::reader(start.as_bytes().chain(&mut endless_line)).cases().next();
        let Some(Err(BatchError::Parse(error))) = first else { panic!("no parse error") };
        assert_eq!(error.cause(), &Cause::LineTooLong);
        let bytes_read = u64::MAX - endless_line.limit();
        // The bound is loose: a few times the limit of 4 MiB for a line, and far less than the header promises.
        assert!(bytes_read < 16 << 20);
    }
}
