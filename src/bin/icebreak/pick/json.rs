//! A case and its answer as one line of JSON.
//!
//! Each key has one type, whatever the puzzle, so that a file loads as a table. Only the name of the file
//! can need escaping, and looking for that in every cell would take longer than solving does. So the rest
//! is written as it is.

use std::path::Path;

use icebreak::{Case, Chunk, Puzzle};

use super::candidates::Candidates;
use crate::escape;

/// Appends a line to `text` for each of the `candidates`, which come from the file at `path`.
pub fn append_all(candidates: &mut Candidates, chunk: &Chunk, path: &Path, text: &mut Vec<u8>) {
    let before_number =
        format!(r#"{{"file":{},"case":"#, serde_json::Value::from(escape::json_path(path)));
    // What stands between the number and the grid depends only on the size, which often repeats.
    let (mut last_shape, mut before_grid) = (None, Vec::new());
    candidates.for_each_answer(chunk, |number, case, answer| {
        let shape = Some((case.puzzle(), case.rows(), case.columns()));
        if std::mem::replace(&mut last_shape, shape) != shape {
            describe_shape(case, &mut before_grid);
        }
        text.extend_from_slice(before_number.as_bytes());
        append_number(number, text);
        text.extend_from_slice(&before_grid);
        append_joined(case.each_row(), br#"",""#, text);
        text.extend_from_slice(br#""],"answer":""#);
        if case.puzzle() == Puzzle::Swan {
            text.extend_from_slice(answer);
        } else {
            let rows = answer.chunks(case.columns() + 1).map(|row| &row[..case.columns()]);
            append_joined(rows, br"\n", text);
        }
        text.extend_from_slice(b"\"}\n");
    });
}

fn describe_shape(case: &Case, text: &mut Vec<u8>) {
    text.clear();
    text.extend_from_slice(match case.puzzle() {
        Puzzle::Swan => br#","puzzle":"swan","rows":"#,
        Puzzle::Walls => br#","puzzle":"walls","rows":"#,
    });
    append_number(case.rows() as u64, text);
    text.extend_from_slice(br#","columns":"#);
    append_number(case.columns() as u64, text);
    text.extend_from_slice(br#","grid":[""#);
}

fn append_number(number: u64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

#[inline(always)]
fn append_joined<'a>(rows: impl Iterator<Item = &'a [u8]>, between: &[u8], text: &mut Vec<u8>) {
    for row in rows {
        text.extend_from_slice(row);
        text.extend_from_slice(between);
    }
    text.truncate(text.len() - between.len());
}
