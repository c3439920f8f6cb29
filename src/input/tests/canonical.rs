//! Tests that the parser's fast path, which is for cases in the canonical format, accepts no invalid case.

use super::{Outcome, SlowStream, read_every_way, read_in_parallel, read_one_by_one};
use crate::{Input, parse};

/// In each non-canonical case below, the first and the last LF are at the same offsets as in a canonical case. So
/// only a check of every byte shows that the case is not canonical.
#[test]
fn a_non_canonical_case_deep_in_a_large_input() {
    let canonical = "3 4\n0010\n0111\n0000\n".repeat(40_000);
    let answers = "0090\n0889\n0000\n".repeat(40_000);
    for (unusual, answer) in [("3 3\nLXX\nxxx\nXXL\n", "2\n"), ("4 1\nL\nX\rX\nL\n", "1\n")] {
        let text = format!("{canonical}{unusual}{canonical}");
        let expected = Outcome::success(&format!("{answers}{answer}{answers}"));
        assert!(read_every_way(text.as_bytes()) == expected, "{unusual:?}");
    }

    // The 40,000 cases take 160,000 lines, and the `2` is three lines further on. The NUL at the end is a second
    // error, which must not be reported in place of the first.
    let text = format!("{canonical}3 2\n01\n21\n00\n{canonical}?\0");
    let outcome = read_every_way(text.as_bytes());
    assert!(outcome.answers == answers);
    assert_eq!(outcome.error.unwrap().to_string(), "160003:1: case 40001: `2` is not `0` or `1`");
}

#[test]
fn any_wrong_byte_in_a_canonical_case_is_noticed() {
    // A row has 34 pairs of cells, which makes it a little longer than the 64 bytes that are checked at a time.
    for (first_two_cells, two_cells) in [("LL", "X."), ("01", "10")] {
        let first_row = format!("{first_two_cells}{}", two_cells.repeat(33));
        let row = two_cells.repeat(34);
        let valid = format!("3 68\r\n{first_row}\r\n{row}\r\n{row}\r\n").into_bytes();
        assert_eq!(read_one_by_one(&valid).error, None);

        // The first two cells are left alone, because replacing a swan with `L` would change nothing.
        let start = "3 68\r\nLL".len();
        let end = valid.len() - "\r\n".len();
        for offset in start..end {
            for wrong_byte in [b'2', b'?', b'L', 0xb0] {
                let mut damaged = valid.clone();
                damaged[offset] = wrong_byte;
                assert!(read_one_by_one(&damaged).error.is_some(), "{wrong_byte} at {offset}");
            }
        }
    }
}

/// The fast path has two shortcuts. It compares a case with an earlier case of the same size, and it checks the
/// line ends of a tall, narrow case all at once. A stream that returns one byte at a time is parsed line by line,
/// without either shortcut. Both ways must give the same outcome, whichever byte is changed.
#[test]
fn any_wrong_byte_among_repeated_cases_is_noticed() {
    let tall = format!("64 1\n{}", "0\n1\n".repeat(32));
    let wide = format!("2 40\r\nL{0}\r\n{0}L\r\n", "X..".repeat(13));
    let large = format!("64 9\n{}", "011010001\n".repeat(64));
    for case in ["2 2\nL.\nXL\n", "1 3\r\n010\r\n", "2 1\r0\r1\r", &tall, &wide, &large] {
        // The text has eight copies of the case, plus as many more as fit in 80 bytes. The number 80 is only meant
        // to exceed the 64 bytes that are checked at a time.
        let valid = case.repeat(8 + 80 / case.len()).into_bytes();
        assert_eq!(read_every_way(&valid).error, None);

        // The fast path starts to compare cases after five of the same size, so the seventh is damaged. To save
        // time, at most about 100 of a case's bytes are tried.
        let seventh_case = 6 * case.len()..7 * case.len();
        let step = 1 + case.len() / 100;
        for offset in seventh_case.step_by(step) {
            for wrong_byte in *b"1L?\n\r" {
                let mut damaged = valid.clone();
                damaged[offset] = wrong_byte;
                let with_shortcuts = read_in_parallel(Input::bytes(&damaged));
                let stream = SlowStream { text: &damaged, bytes_per_read: 1 };
                let line_by_line = read_in_parallel(Input::reader(stream));
                assert!(with_shortcuts == line_by_line, "{wrong_byte} at {offset} in {case:?}");
            }
        }
    }
}

/// Moving or replacing a line end leaves the count of cells right, so only the check of the line ends can notice.
#[test]
fn a_misplaced_line_end_is_noticed_in_any_row_of_any_width() {
    const ROWS: usize = 24;
    for columns in 2..=66 {
        let header = format!("{ROWS} {columns}\n");
        let text = header.clone() + &("0".repeat(columns) + "\n").repeat(ROWS);
        for row in 0..ROWS - 1 {
            let line_end = header.len() + row * (columns + 1) + columns;
            let mut moved = text.clone().into_bytes();
            moved.swap(line_end, line_end + 1);
            let mut replaced = text.clone().into_bytes();
            replaced[line_end] = b'?';
            for damaged in [moved, replaced] {
                assert!(parse(&damaged).next().unwrap().is_err(), "row {row} of {columns} columns");
            }
        }
    }
}
