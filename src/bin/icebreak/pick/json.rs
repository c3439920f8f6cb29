//! The output of `pick --json`, which has one line for each case and its answer:
//!
//! ```text
//! {"file":"a.in","case":1,"puzzle":"swan","rows":1,"columns":5,"grid":["LXXXL"],"answer":"2"}
//! ```
//!
//! Each key has the same type for both puzzles, so that the output loads as a table.
//!
//! The lines are built without a JSON library. A library would check every cell for characters to escape, which
//! takes longer than solving the case. No cell needs escaping, so only the file name goes through `serde_json`.

use std::path::Path;

use icebreak::{Case, Chunk, Puzzle};

use super::candidates::Candidates;
use crate::escape;

/// Appends a line to `text` for each of the `candidates`, which come from the file at `path`.
pub fn append_all(candidates: &mut Candidates, chunk: &Chunk, path: &Path, text: &mut Vec<u8>) {
    let quoted_path = serde_json::Value::from(escape::json_path(path));
    let line_start = format!(r#"{{"file":{quoted_path},"case":"#);
    // Consecutive cases often have the same *shape*, meaning puzzle and size, so the text for it is reused.
    let mut previous_shape = None;
    let mut shape_text = Vec::new();
    candidates.for_each_answer(chunk, |number, case, answer| {
        let shape = Some((case.puzzle(), case.rows(), case.columns()));
        if shape != previous_shape {
            previous_shape = shape;
            format_shape(case, &mut shape_text);
        }
        text.extend_from_slice(line_start.as_bytes());
        append_number(number, text);
        text.extend_from_slice(&shape_text);
        append_joined(case.each_row(), br#"",""#, text);
        text.extend_from_slice(br#""],"answer":""#);
        append_answer(case, answer, text);
        text.extend_from_slice(b"\"}\n");
    });
}

/// Replaces `text` with the part of a line between the case's number and the first cell of its grid.
fn format_shape(case: &Case, text: &mut Vec<u8>) {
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

/// Appends an answer, with the newlines between its rows escaped.
#[inline(always)]
fn append_answer(case: &Case, answer: &[u8], text: &mut Vec<u8>) {
    match case.puzzle() {
        Puzzle::Swan => text.extend_from_slice(answer),
        Puzzle::Walls => {
            // Each line has a digit for each column, and all but the last end with a newline.
            let lines = answer.chunks(case.columns() + 1);
            let rows = lines.map(|line| &line[..case.columns()]);
            append_joined(rows, br"\n", text);
        }
    }
}

fn append_number(number: u64, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the `rows` with a `separator` between them. There must be at least one row.
#[inline(always)]
fn append_joined<'a>(rows: impl Iterator<Item = &'a [u8]>, separator: &[u8], text: &mut Vec<u8>) {
    for row in rows {
        text.extend_from_slice(row);
        text.extend_from_slice(separator);
    }
    text.truncate(text.len() - separator.len());
}
