//! Tests of which inputs the parser accepts, and of the errors that it gives for the others.

use super::{Outcome, error_of, read_every_way};
use crate::{Cause, ParseError};

#[test]
fn forms_that_are_easy_to_misread() {
    let inputs: [(&[u8], &str); 14] = [
        // The first line is the count of cases, although it could be a row of walls.
        (b"1\n1 1\n1\n", "1\n"),
        // The same holds for `10`. Each `01 1` is the row `0`, followed by the next header.
        (
            b"10\n1 1\n0\n1 1\n0\n1 1\n0\n1 1\n0\n1 1\n01 1\n01 1\n01 1\n01 1\n01 1\n1",
            "0\n0\n0\n0\n0\n0\n0\n0\n0\n1\n",
        ),
        // Rows with spaces look like a header or like the end marker `0 0`.
        (b"2 2\n1 1\n0 0\n0 0\n", "33\n00\n"),
        (b"1 2\n0 0\n", "00\n"),
        (b"1 2\n0 1\n1 2\n1 0\n", "02\n20\n"),
        // A header shares its line with the last row of the case before it.
        (b"1 2\n011 1\n1", "02\n1\n"),
        (b"1 2\n0 11 1\n1", "02\n1\n"),
        (b"1 2\nLL\xef\xbb\xbf1 2\nll", "0\n0\n"),
        // Line ends are unusual or mixed.
        (b"2 1\r\r\nL\r\r\nL\r\r\n", "0\n"),
        (b"3 1\nL\r\nX\rL\n", "1\n"),
        (b"3 1\nL\n\n.\n\nL\n", "0\n"),
        // The remaining inputs have leading zeros, a Ctrl-Z, and titles, one of which is not UTF-8.
        (b"01 002\nLL\n", "0\n"),
        (b"1 2\nLL\x1a", "0\n"),
        (b"Lake 1\n1 2\nLL\n-----\n\xc8\xa3\xbc\xf6\n1 1\n1\n0 0\nthe end\n", "0\n1\n"),
    ];
    for (input, answers) in inputs {
        assert_eq!(read_every_way(input), Outcome::success(answers), "{}", input.escape_ascii());
    }
}

#[test]
fn each_error_has_its_location_and_cause() {
    let inputs = [
        ("", "1:1: no cases"),
        ("title\n", "1:1: no cases"),
        ("0 0\n", "1:1: no cases"),
        ("110\n011\n", "1:1: case 1: a row of cells, but no"),
        ("1 2\nLL\nXXXXX\n", "3:1: case 2: a row of cells, but no"),
        ("1 2\nLL\n-1 2\nLL\n", "3:1: case 2: a header must be two whole numbers"),
        ("1 2\nLL\n2 2 2\nLL\n", "3:1: case 2: a header must be two whole numbers"),
        ("1 2\nLL\n3x4\nLL\n", "3:1: case 2: a header must be two whole numbers"),
        ("1 16385\n", "1:3: case 1: a side must be from 1 to 16384"),
        ("99999999999999999999999 1\n", "1:1: case 1: a side must be from 1"),
        ("1 2\nLL\n2\n1 2\nLL\n", "3:1: case 2: one number, but a header needs two"),
        ("1\n1 2\nLL\n1 2\nLL\n", "1:1: the count says 1 case, but there are 2"),
        ("1 2\nLL\n0 0\n1 2\nLL\n", "4:1: case 2: a case after the closing `0 0`"),
        ("1 2\nLL\n\x1a\n1 2\nLL\n", "4:1: case 2: text after a Ctrl-Z"),
        ("1 2\nLL\nti\0tle\n", "3:3: case 2: a NUL byte"),
        ("2 2\nLL\ntitle\nXX\n", "3:1: case 1: `t` is not one of"),
        ("2 2\nLL\n01\n", "3:1: case 1: `0` is not one of"),
        ("1 2\n?!\n", "2:1: case 1: `?` is not a cell"),
        ("1 2\nL\u{e9}\n", "2:2: case 1: `\u{e9}` is not one of"),
        ("3 2\nLL\n1 2\nLL\n", "3:1: case 1: the header says 3 rows, but another header"),
        ("16384 16384\n", "1:1: case 1: the header says 16384 rows, but the file ends after 0"),
        ("2 2\nL L\nXX\n", "3:2: case 1: separators between some cells but not others"),
        ("1 3\nLL X\n", "2:3: case 1: separators between some cells but not others"),
        ("1 2\n0 1 1 1\n1\n", "2:5: case 1: 4 cells, but the header says 2; if `1 1` is the"),
        ("1 2\n0101 1\n1\n", "2:3: case 1: 5 cells, but the header says 2"),
        ("1 2\n01\n10\n", "3:1: case 1: more rows than the header's 1"),
        ("1 3\nLLL\n", "1:1: case 1: a lake needs 2 swans, and this has 3"),
    ];
    for (input, message_start) in inputs {
        let message = error_of(input).to_string();
        assert!(message.starts_with(message_start), "{input:?} gave {message}");
    }
}

#[test]
fn the_excerpt_is_clipped_and_escaped_with_the_caret_under_the_error() {
    // An excerpt shows this many characters before the error, and this many from the error onwards.
    const CONTEXT: usize = 36;

    let ice = "X".repeat(100);
    let error = error_of(&format!("1 202\n{ice}\x1bL{ice}\n"));
    let ice_before = &ice[..CONTEXT];
    let ice_after = &ice[..CONTEXT - "\x1bL".len()];
    let caret = " ".repeat("...".len() + CONTEXT) + "^";
    assert_eq!(error.excerpt(), format!("...{ice_before}\\u{{1b}}L{ice_after}...\n{caret}"));

    assert_eq!(error_of("1 2\n\tL\u{a0}?\n").excerpt(), "\\tL\\u{a0}?\n         ^");
}

/// The error, if any, for an input that has `line` between `case` and another valid case.
fn error_for_line_after(case: &str, line: &str) -> Option<ParseError> {
    read_every_way(format!("{case}\n{line}\n1 1\n0\n").as_bytes()).error
}

#[test]
fn lines_that_look_like_a_grid_are_not_titles() {
    let damaged = Cause::DamagedRow { expected: 1 };
    let refused = [
        // Each of these lines looks like a damaged second row, in a case whose header says 1 row.
        ("1 5\n01100", "O1100", &damaged),
        ("1 5\n0 1 1 0 0", "O 1 1 0 0", &damaged),
        ("1 5\nLXXXL", "..Y..", &damaged),
        ("1 5\nLXXXL", "XXX?XX", &damaged),
        ("1 5\nLXXXL", "XX×XX", &damaged),
        ("1 16\nL..............L", "XXXoXXXXXXXXoXXX", &damaged),
        // These lines are wrapped in brackets or quotes.
        ("1 2\nLL", "[2, 3]", &Cause::WrappedCase),
        ("1 2\nLL", "'2 3'", &Cause::WrappedCase),
        ("1 2\nLL", "\"LX.L\",", &Cause::WrappedCase),
        ("1 2\nLL", "[[0, 1], [1, 0]]", &Cause::WrappedCase),
        ("1 2\nLL", "| 0 | 1 | 0 |", &Cause::WrappedCase),
        // This line is a second end marker.
        ("1 2\n01\n0 0", "0 0", &Cause::SecondEnd),
    ];
    for (case, line, cause) in refused {
        let error = error_for_line_after(case, line);
        assert_eq!(error.as_ref().map(ParseError::cause), Some(cause), "{line}");
    }
    let titles =
        ["#100", "[100]", "(10)", "Case 1001", "-- 3 4 --", "[1 of 3]", "...and on", "----"];
    for title in titles {
        for case in ["1 3\n010", "1 4\n0100", "1 4\nL..L", "1 8\n00000000"] {
            assert_eq!(error_for_line_after(case, title), None, "{title} after {case}");
        }
    }
}
