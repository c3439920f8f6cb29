//! Comparing the text of two files, either of which may be compressed.

use std::io::{self, BufRead, BufReader, Read};

use super::errors::is_invalid_data;

const BUFFER_BYTES: usize = 64 << 10;

/// Returns whether two readers give the same text. If a compressed file is damaged, the result is `false`.
pub fn have_same_text(first: impl Read, second: impl Read) -> io::Result<bool> {
    let mut first = BufReader::with_capacity(BUFFER_BYTES, first);
    let mut second = BufReader::with_capacity(BUFFER_BYTES, second);
    loop {
        let (first_part, second_part) = match (first.fill_buf(), second.fill_buf()) {
            (Ok(first_part), Ok(second_part)) => (first_part, second_part),
            (Err(error), _) | (_, Err(error)) if is_invalid_data(&error) => return Ok(false),
            (Err(error), _) | (_, Err(error)) => return Err(error),
        };
        let length = first_part.len().min(second_part.len());
        if length == 0 {
            return Ok(first_part.is_empty() && second_part.is_empty());
        }
        if first_part[..length] != second_part[..length] {
            return Ok(false);
        }
        first.consume(length);
        second.consume(length);
    }
}
