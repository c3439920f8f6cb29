//! A case and its answer as one line of JSON.

use std::path::Path;

use icebreak::{Case, Chunk, Puzzle};
use serde::{Serialize, Serializer};

use super::candidates::Candidates;
use crate::escape;

/// Each key has one type, whatever the puzzle, so that a file loads as a table.
#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    case: u64,
    #[serde(serialize_with = "name")]
    puzzle: Puzzle,
    rows: usize,
    columns: usize,
    #[serde(serialize_with = "rows")]
    grid: &'a Case<'a>,
    answer: &'a str,
}

/// Appends a line to `text` for each of the `candidates`, which come from the file at `path`.
pub fn append_all(candidates: &mut Candidates, chunk: &Chunk, path: &Path, text: &mut Vec<u8>) {
    let file = &escape::json_path(path);
    candidates.for_each_answer(chunk, |case, grid, answer| {
        let (puzzle, rows, columns) = (grid.puzzle(), grid.rows(), grid.columns());
        let record = Record { file, case, puzzle, rows, columns, grid, answer };
        serde_json::to_writer(&mut *text, &record).expect("writing to memory cannot fail");
        text.push(b'\n');
    });
}

fn name<S: Serializer>(puzzle: &Puzzle, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(puzzle)
}

fn rows<S: Serializer>(case: &Case, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(case.each_row().map(String::from_utf8_lossy))
}
