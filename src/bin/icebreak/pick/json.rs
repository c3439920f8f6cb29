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
        append_joined(case.each_row(), case.columns(), *br#"",""#, text);
        text.extend_from_slice(br#""],"answer":""#);
        if case.puzzle() == Puzzle::Swan {
            text.extend_from_slice(answer);
        } else {
            append_joined(answer.chunks(case.columns() + 1), case.columns(), *br"\n", text);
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

/// Appends the first `columns` bytes of each row, with `between` them.
#[inline(always)]
fn append_joined<'a, const BETWEEN: usize>(
    rows: impl ExactSizeIterator<Item = &'a [u8]>,
    columns: usize,
    between: [u8; BETWEEN],
    text: &mut Vec<u8>,
) {
    /// Copies a row of `PART` to twice `PART` bytes as two parts that may overlap. A call to copy any
    /// length would cost more than a short row does.
    fn copy_in_two<const PART: usize>(row: &[u8], room: &mut [u8]) {
        let last = room.len() - PART;
        room[..PART].copy_from_slice(&row[..PART]);
        room[last..].copy_from_slice(&row[last..][..PART]);
    }
    if columns > 32 {
        for row in rows {
            text.extend_from_slice(&row[..columns]);
            text.extend_from_slice(&between);
        }
    } else {
        let start = text.len();
        text.resize(start + rows.len() * (columns + BETWEEN), 0);
        for (row, room) in rows.zip(text[start..].chunks_exact_mut(columns + BETWEEN)) {
            let (room, end) = room.split_at_mut(columns);
            match columns {
                16.. => copy_in_two::<16>(row, room),
                8.. => copy_in_two::<8>(row, room),
                4.. => copy_in_two::<4>(row, room),
                2.. => copy_in_two::<2>(row, room),
                _ => copy_in_two::<1>(row, room),
            }
            end.copy_from_slice(&between);
        }
    }
    text.truncate(text.len() - BETWEEN);
}
