//! The parser's tests, and the helpers that they share.
//!
//! Most tests read their text from memory, from a mapped file and from streams, and check that the results agree.

mod canonical;
mod grammar;
mod limits;
mod mixes;
mod random_flaws;
mod skipping;

use std::io::{self, Read, Write};

use super::splitter::{Splitter, is_utf16};
use crate::batch::write_answers;
use crate::{BatchError, Input, ParseError, parse};

/// The result of solving an input.
#[derive(Debug, PartialEq)]
struct Outcome {
    /// The answers to the cases before the first error.
    answers: String,
    error: Option<ParseError>,
}

impl Outcome {
    fn success(answers: &str) -> Self {
        Self { answers: answers.to_owned(), error: None }
    }
}

/// A stream of `text` that returns at most `bytes_per_read` bytes at a time.
struct SlowStream<'a> {
    text: &'a [u8],
    bytes_per_read: usize,
}

impl Read for SlowStream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.bytes_per_read);
        self.text.read(&mut buffer[..len])
    }
}

fn read_in_parallel(input: Input) -> Outcome {
    let mut answers = Vec::new();
    let error = match write_answers(input, &mut answers) {
        Ok(_) => None,
        Err(BatchError::Parse(error)) => Some(error),
        Err(error) => panic!("{error}"),
    };
    Outcome { answers: String::from_utf8(answers).unwrap(), error }
}

fn read_one_by_one(text: &[u8]) -> Outcome {
    let mut answers = String::new();
    let mut cases = parse(text);
    let error = loop {
        match cases.next() {
            Some(Ok(case)) => answers += &crate::solve(&case).to_string(),
            Some(Err(error)) => break Some(error),
            None => break None,
        }
    };
    assert!(cases.next().is_none());
    Outcome { answers, error }
}

/// An input that reads `text` from a memory-mapped file. An empty text and UTF-16 are read from memory instead,
/// because such files are never mapped.
fn mapped_input(text: &[u8]) -> Input<'_> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).unwrap();
    match Splitter::mapped(file, text.len() as u64) {
        Ok(splitter) if !is_utf16(text) => Input { splitter },
        _ => Input::bytes(text),
    }
}

/// Inputs that read `text` from memory, from a mapped file and from streams, each with a description. Their chunks
/// are so small that cuts fall everywhere.
fn inputs_of_every_kind(text: &[u8]) -> [(String, Input<'_>); 6] {
    // These sizes grow with the text, so that a long text takes at most about 2000 chunks or 500 reads.
    let min_chunk_bytes = 1 + text.len() / 2000;
    let bytes_per_read = 1 + text.len() / 500;
    // The last field of each tuple is the size of a chunk. The factors are arbitrary, and only make the cuts fall
    // in different places. The slow stream needs no small chunks, because it is cut wherever it pauses.
    let inputs = [
        ("memory", Input::bytes(text), min_chunk_bytes),
        ("memory", Input::bytes(text), 13 * min_chunk_bytes),
        ("a file", mapped_input(text), 5 * min_chunk_bytes),
        ("a file", mapped_input(text), 300 * min_chunk_bytes),
        ("a stream", Input::reader(text), 40 * min_chunk_bytes),
        ("a slow stream", Input::reader(SlowStream { text, bytes_per_read }), 1 << 19),
    ];
    inputs.map(|(kind, mut input, chunk_bytes)| {
        input.splitter.chunk_bytes.usual = chunk_bytes;
        (format!("{kind} in chunks of {chunk_bytes}"), input)
    })
}

/// Reads `text` one case at a time, and in parallel from every kind of input. Asserts that all the outcomes agree.
fn read_every_way(text: &[u8]) -> Outcome {
    let expected = read_one_by_one(text);
    let excerpt = text[..text.len().min(500)].escape_ascii();
    for (description, input) in inputs_of_every_kind(text) {
        let found = read_in_parallel(input);
        // `assert_eq!` would print the answers, which can be very long.
        assert!(
            found == expected,
            "{description} gives {:?}, not {:?}, on {excerpt}",
            found.error,
            expected.error
        );
    }
    expected
}

/// The error that an invalid `text` gives.
fn error_of(text: &str) -> ParseError {
    read_every_way(text.as_bytes()).error.expect("the text must be refused")
}
