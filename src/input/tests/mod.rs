//! The grammar, through every way that an input can come in.

mod mixes;
mod skipping;

use std::io::{self, Read, Write};

use super::lines::BYTES_SEARCHED;
use super::splitter::Splitter;
use super::{BatchError, Cause, Input, ParseError, is_utf16, parse};
use crate::batch::write_answers;

/// The answers up to the first error, and that error.
type Reading = (String, Option<ParseError>);

/// A stream of `text` that brings at most `bytes_per_read` at a time.
struct Trickle<'a> {
    text: &'a [u8],
    bytes_per_read: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.bytes_per_read);
        self.text.read(&mut buffer[..len])
    }
}

fn in_parallel(input: Input) -> Reading {
    let mut answers = Vec::new();
    let error = write_answers(input, &mut answers).err().map(|error| match error {
        BatchError::Parse(error) => error,
        error => panic!("{error}"),
    });
    (String::from_utf8(answers).unwrap(), error)
}

fn one_by_one(input: &[u8]) -> Reading {
    let mut answers = String::new();
    let mut cases = parse(input);
    let result =
        cases.try_for_each(|case| case.map(|case| answers += &crate::solve(&case).to_string()));
    assert!(cases.next().is_none());
    (answers, result.err())
}

/// The `text` from memory, from a mapped file and from streams, each with a description. The chunks
/// are so small that cuts fall everywhere.
fn every_way(text: &[u8]) -> [(String, Input<'_>); 6] {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).unwrap();
    let mapped = || match Splitter::mapped(file.try_clone().unwrap(), text.len() as u64) {
        Ok(splitter) if !is_utf16(text) => Input { splitter },
        _ => Input::bytes(text),
    };
    let (least, bytes_per_read) = (1 + text.len() / 2000, 1 + text.len() / 500);
    let ways = [
        ("memory", Input::bytes(text), least),
        ("memory", Input::bytes(text), 13 * least),
        ("a file", mapped(), 5 * least),
        ("a file", mapped(), 300 * least),
        ("a stream", Input::reader(text), 40 * least),
        ("a slow stream", Input::reader(Trickle { text, bytes_per_read }), 1 << 19),
    ];
    ways.map(|(way, mut input, chunk_bytes)| {
        input.splitter.chunk_bytes.usual = chunk_bytes;
        (format!("{way} in chunks of {chunk_bytes}"), input)
    })
}

/// Reads `text` in every way, and all must agree.
fn read(text: &[u8]) -> Reading {
    let (reading, start) = (one_by_one(text), text[..text.len().min(500)].escape_ascii());
    for (way, input) in every_way(text) {
        let found = in_parallel(input);
        assert!(found == reading, "{way} gives {:?}, not {:?}, on {start}", found.1, reading.1);
    }
    reading
}

fn error(input: impl AsRef<[u8]>) -> ParseError {
    read(input.as_ref()).1.expect("it must be refused")
}

#[test]
fn forms_that_are_easy_to_misread() {
    let inputs: [(&[u8], &str); 14] = [
        (b"1\n1 1\n1\n", "1\n"),
        (
            b"10\n1 1\n0\n1 1\n0\n1 1\n0\n1 1\n0\n1 1\n01 1\n01 1\n01 1\n01 1\n01 1\n1",
            "0\n0\n0\n0\n0\n0\n0\n0\n0\n1\n",
        ),
        (b"2 2\n1 1\n0 0\n0 0\n", "33\n00\n"),
        (b"1 2\n0 0\n", "00\n"),
        (b"1 2\n0 1\n1 2\n1 0\n", "02\n20\n"),
        (b"1 2\n011 1\n1", "02\n1\n"),
        (b"1 2\n0 11 1\n1", "02\n1\n"),
        (b"1 2\nLL\xef\xbb\xbf1 2\nll", "0\n0\n"),
        (b"2 1\r\r\nL\r\r\nL\r\r\n", "0\n"),
        (b"3 1\nL\r\nX\rL\n", "1\n"),
        (b"3 1\nL\n\n.\n\nL\n", "0\n"),
        (b"01 002\nLL\n", "0\n"),
        (b"1 2\nLL\x1a", "0\n"),
        (b"Lake 1\n1 2\nLL\n-----\n\xc8\xa3\xbc\xf6\n1 1\n1\n0 0\nthe end\n", "0\n1\n"),
    ];
    for (input, answers) in inputs {
        assert_eq!(read(input), (answers.into(), None), "{}", input.escape_ascii());
    }
}

#[test]
fn each_fault_has_its_place_and_cause() {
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
    for (input, start) in inputs {
        let message = error(input).to_string();
        assert!(message.starts_with(start), "{input:?} gave {message}");
    }
}

#[test]
fn the_excerpt_is_clipped_and_escaped_with_the_caret_in_place() {
    let ice = "X".repeat(100);
    let excerpt = error(format!("1 202\n{ice}\x1bL{ice}\n")).excerpt().to_owned();
    assert_eq!(excerpt, format!("...{}\\u{{1b}}L{}...\n{:>40}", &ice[..36], &ice[..34], '^'));
    assert_eq!(error("1 2\n\tL\u{a0}?\n").excerpt(), "\\tL\\u{a0}?\n         ^");
}

/// Each irregular case has its first and last line ends where a clean case would.
#[test]
fn an_irregular_case_deep_in_a_large_input() {
    let clean = "3 4\n0010\n0111\n0000\n".repeat(40_000);
    let answers = "0090\n0889\n0000\n".repeat(40_000);
    for (odd, answer) in [("3 3\nLXX\nxxx\nXXL\n", "2\n"), ("4 1\nL\nX\rX\nL\n", "1\n")] {
        let expected = (format!("{answers}{answer}{answers}"), None);
        assert!(read(format!("{clean}{odd}{clean}").as_bytes()) == expected, "{odd:?}");
    }

    let (before, error) = read(format!("{clean}3 2\n01\n21\n00\n{clean}?\0").as_bytes());
    assert!(before == answers);
    assert_eq!(error.unwrap().to_string(), "160003:1: case 40001: `2` is not `0` or `1`");
}

#[test]
fn a_line_may_have_4_mib_and_no_more() {
    let ruler = "=".repeat(4 << 20);
    assert_eq!(read(format!("{ruler}\r\r\n1 2\nLL").as_bytes()), ("0\n".into(), None));
    for end in ["", "\n1 2\nLL\n"] {
        let (answers, error) = read(format!("1 2\nLL\n{ruler}={end}").as_bytes());
        let message = "3:1: case 2: a line of over 4 MiB, which is the limit";
        assert_eq!((answers.as_str(), error.unwrap().to_string().as_str()), ("0\n", message));
    }
    let (_, error) = in_parallel(Input::reader(io::repeat(b' ')));
    assert_eq!(error.unwrap().cause(), &Cause::LineTooLong);
}

#[test]
fn any_wrong_byte_in_a_clean_case_is_noticed() {
    for (first_row, row) in [("LL", "X."), ("01", "10")] {
        let rows = [first_row, row, row].map(|start| format!("{start}{}\r\n", row.repeat(33)));
        let clean = format!("3 68\r\n{}", rows.concat()).into_bytes();
        assert_eq!(one_by_one(&clean).1, None);
        for at in 8..clean.len() - 2 {
            for wrong in [b'2', b'?', b'L', 0xb0] {
                let mut damaged = clean.clone();
                damaged[at] = wrong;
                assert!(one_by_one(&damaged).1.is_some(), "{wrong} at {at}");
            }
        }
    }
}

/// In large chunks, cases of one size are checked against an earlier one, and narrow rows all at
/// once. Any changed byte must then be read just as in chunks that are too small for that.
#[test]
fn any_wrong_byte_among_repeated_cases_is_noticed() {
    let tall = format!("64 1\n{}", "0\n1\n".repeat(32));
    let wide = format!("2 40\r\nL{0}\r\n{0}L\r\n", "X..".repeat(13));
    let long = format!("64 9\n{}", "011010001\n".repeat(64));
    for case in ["2 2\nL.\nXL\n", "1 3\r\n010\r\n", "2 1\r0\r1\r", &tall, &wide, &long] {
        let clean = case.repeat(8 + 80 / case.len()).into_bytes();
        assert_eq!(read(&clean).1, None);
        // The fifth case is the first to serve as a pattern. Of a long one, a part of the bytes will do.
        for at in (6 * case.len()..7 * case.len()).step_by(1 + case.len() / 100) {
            for wrong in *b"1L?\n\r" {
                let mut damaged = clean.clone();
                damaged[at] = wrong;
                let line_by_line = Input::reader(Trickle { text: &damaged, bytes_per_read: 1 });
                let [quick, slow] = [Input::bytes(&damaged), line_by_line].map(in_parallel);
                assert!(quick == slow, "{wrong} at {at} in {case:?}");
            }
        }
    }
}

#[test]
fn lines_that_look_like_a_grid_are_no_titles() {
    let after = |case: &str, line: &str| read(format!("{case}\n{line}\n1 1\n0\n").as_bytes()).1;
    let damaged = Cause::DamagedRow { expected: 1 };
    let refused = [
        ("1 5\n01100", "O1100", &damaged),
        ("1 5\n0 1 1 0 0", "O 1 1 0 0", &damaged),
        ("1 5\nLXXXL", "..Y..", &damaged),
        ("1 5\nLXXXL", "XXX?XX", &damaged),
        ("1 5\nLXXXL", "XX×XX", &damaged),
        ("1 16\nL..............L", "XXXoXXXXXXXXoXXX", &damaged),
        ("1 2\nLL", "[2, 3]", &Cause::WrappedCase),
        ("1 2\nLL", "'2 3'", &Cause::WrappedCase),
        ("1 2\nLL", "\"LX.L\",", &Cause::WrappedCase),
        ("1 2\nLL", "[[0, 1], [1, 0]]", &Cause::WrappedCase),
        ("1 2\nLL", "| 0 | 1 | 0 |", &Cause::WrappedCase),
        ("1 2\n01\n0 0", "0 0", &Cause::SecondEnd),
    ];
    for (case, line, cause) in refused {
        assert_eq!(after(case, line).as_ref().map(ParseError::cause), Some(cause), "{line}");
    }
    for title in
        ["#100", "[100]", "(10)", "Case 1001", "-- 3 4 --", "[1 of 3]", "...and on", "----"]
    {
        for case in ["1 3\n010", "1 4\n0100", "1 4\nL..L", "1 8\n00000000"] {
            assert_eq!(after(case, title), None, "{title} after {case}");
        }
    }
}

/// A header promises 268 MB, so the text of its chunk grows over many reads.
#[test]
fn the_search_for_a_cut_looks_at_each_byte_of_a_stream_a_few_times() {
    const BYTES: usize = 3 << 20;
    let row = "0".repeat(16_384) + "\n";
    for (first, filling) in
        [("", "\n"), ("", "\r"), ("", " "), ("\n", " "), (&row, "\r\n"), (&row, "0")]
    {
        let text = format!("16384 16384\n{first}{}", filling.repeat(BYTES / filling.len()));
        for bytes_per_read in [1000, 8 << 10] {
            BYTES_SEARCHED.set(0);
            let reader = io::Read::chain(
                &text.as_bytes()[..12],
                Trickle { text: &text.as_bytes()[12..], bytes_per_read },
            );
            assert!(Input::reader(reader).cases().next().unwrap().is_err());
            assert!(BYTES_SEARCHED.get() < 4 * text.len(), "{filling:?} by {bytes_per_read}");
        }
    }
}

#[test]
fn a_line_without_end_is_refused_at_once_even_after_a_large_header() {
    for start in ["16384 16384\n", "16384 16384\n\n"] {
        let mut endless = io::repeat(b'0').take(u64::MAX);
        let first = Input::reader(start.as_bytes().chain(&mut endless)).cases().next();
        assert!(
            matches!(first, Some(Err(BatchError::Parse(error))) if *error.cause() == Cause::LineTooLong)
        );
        assert!(u64::MAX - endless.limit() < 16 << 20);
    }
}

/// The count of cells stays right, so only the check of the line ends can notice.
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
