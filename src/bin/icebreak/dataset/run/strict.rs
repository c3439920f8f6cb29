//! The checks of `--strict`, which requires what a contest judge expects of a test. The input must be a single
//! case within the contest's size limit, and both files must be in the *canonical format*: exactly the bytes that
//! icebreak itself would write.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::input_info::{FirstCase, InputInfo};
use crate::compression::{Compression, open_text};
use crate::contest::longest_side;
use crate::dataset::compare::Frame;
use crate::dataset::read::open_input;
use crate::error::FileError;
use crate::escape;

/// Returns a message for each requirement that the `input` or its `answer` file violates. The caller has already
/// found that the input is valid and the answer is right. `is_answer_verbatim` says whether the answer file has
/// exactly the bytes that `solve` would write.
pub fn violations(
    input: &Path,
    input_info: &InputInfo,
    answer: &Path,
    is_answer_verbatim: bool,
    frame: Frame,
) -> Result<Vec<String>, FileError> {
    let Some(case) = input_info.first_case else { return Ok(Vec::new()) };
    if let Some(violation) = violation_of_limits(input_info, case) {
        return Ok(vec![format!("{}: {violation}", escape::path(input))]);
    }
    if is_answer_verbatim && is_surely_canonical(input, input_info.bytes, case).unwrap_or(false) {
        return Ok(Vec::new());
    }
    violations_of_format(input, answer, frame)
}

fn violation_of_limits(input_info: &InputInfo, case: FirstCase) -> Option<String> {
    let FirstCase { rows, columns, .. } = case;
    let limit = longest_side(case.puzzle);
    if input_info.cases > 1 {
        Some(format!("{} cases, but a judge expects one in each file", input_info.cases))
    } else if input_info.bytes == 0 {
        // An input that holds a case is not empty, so a size of 0 means that it is a pipe or a device.
        Some("not a regular file, so its format cannot be checked".into())
    } else if rows.max(columns) > limit {
        Some(format!("case 1 is {rows}x{columns}, but the contest allows {limit}x{limit}"))
    } else {
        None
    }
}

/// A quick test of whether the `input`, which has `size` bytes and a single `case`, is in the canonical format.
///
/// The parser has already checked the rows. If they are canonical and the file's size is right, only the header
/// and the last line end remain to be checked, so only those bytes are read.
fn is_surely_canonical(input: &Path, size: u64, case: FirstCase) -> io::Result<bool> {
    let header = format!("{} {}\n", case.rows, case.columns);
    let row_bytes = case.columns + "\n".len();
    let canonical_size = (header.len() + case.rows * row_bytes) as u64;
    let is_compressed = Compression::of(input) != Compression::Plain;
    if !case.has_canonical_rows || size != canonical_size || is_compressed {
        return Ok(false);
    }
    let mut file = File::open(input)?;
    let mut start = vec![0; header.len()];
    file.read_exact(&mut start)?;
    let mut end = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut end)?;
    Ok(start == header.as_bytes() && end == *b"\n")
}

/// Reads both files again, to find where each of them first departs from the canonical format.
fn violations_of_format(
    input: &Path,
    answer: &Path,
    frame: Frame,
) -> Result<Vec<String>, FileError> {
    let (cases, watch) = open_input(input)?;
    let first_case = watch.run_checked(|| cases.cases().next())?;
    let Some(case) = first_case else { return Ok(Vec::new()) };
    let case = case.map_err(|error| watch.root_cause(error))?;
    let mut canonical_answer = Vec::new();
    let bare_answer = icebreak::solve(&case).to_string();
    let case_number = 1;
    frame.append(case_number, case.puzzle(), bare_answer.as_bytes(), &mut canonical_answer);

    let input_violation = first_violation(input, case.to_string().as_bytes())?;
    let answer_violation = first_violation(answer, &canonical_answer)?;
    Ok([input_violation, answer_violation].into_iter().flatten().collect())
}

/// A message about the first byte at which the file at `path` differs from its `canonical` text, if any does.
fn first_violation(path: &Path, canonical: &[u8]) -> Result<Option<String>, FileError> {
    // One more character than expected is enough to show that the file goes on.
    let limit = canonical.len() + size_of::<char>();
    let mut found = Vec::new();
    let read = open_text(path).and_then(|file| file.take(limit as u64).read_to_end(&mut found));
    read.map_err(|error| FileError::read(path, error))?;
    if found == canonical {
        return Ok(None);
    }

    let offset = canonical.iter().zip(&found).take_while(|(a, b)| a == b).count();
    let line = memchr::memchr_iter(b'\n', &canonical[..offset]).count() + 1;
    let line_start = memchr::memrchr(b'\n', &canonical[..offset]).map_or(0, |end| end + 1);
    let column = offset - line_start + 1;
    let has_crlf = found.windows(2).any(|pair| pair == b"\r\n");
    let advice = if has_crlf { "; convert its CRLF line endings to LF with dos2unix" } else { "" };
    Ok(Some(format!(
        "{}:{line}:{column}: not in the canonical format: expected {}, found {}{advice}",
        escape::path(path),
        describe_start(&canonical[offset..]),
        describe_start(&found[offset..]),
    )))
}

fn describe_start(text: &[u8]) -> String {
    match escape::first_character(text) {
        Some(character) => format!("`{character}`"),
        None => "the end of the file".into(),
    }
}
