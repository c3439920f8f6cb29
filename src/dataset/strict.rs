//! What a contest judge demands beyond a right answer.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{FileError, Pair};
use crate::batch::Frame;
use crate::escape;
use crate::grid::Buffer;
use crate::input::{Input, Reader};

/// One demand that a file does not meet, as a message that names the place.
pub(crate) type Breach = String;

/// The breaches of a valid input of so many `cases`, and of its right answer.
pub(super) fn breaches(pair: &Pair, cases: u64, frame: Frame) -> Result<Vec<Breach>, FileError> {
    let path = &pair.source.path;
    let name = escape::path(path);
    if cases > 1 {
        return Ok(vec![format!("{name}: {cases} cases, but a judge takes one in a file")]);
    }
    if pair.source.size.is_none() {
        return Ok(vec![format!("{name}: not a regular file, so its bytes cannot be read again")]);
    }
    let mut input = Input::open(path).map_err(|error| FileError::read(path, error))?;
    let Some(case) =
        Reader::new(input.lines()).next_case().map_err(|error| FileError::read(path, error))?
    else {
        return Ok(Vec::new());
    };
    let (rows, columns, limit) = (case.rows(), case.columns(), case.puzzle().contest_side());
    if rows.max(columns) > limit {
        return Ok(vec![format!(
            "{name}: case 1 is {rows}x{columns}, but the contest allows {limit} a side"
        )]);
    }
    let mut answer = Buffer::default();
    frame.write_before(1, case.puzzle(), &mut answer);
    answer.extend_from_slice(crate::solve(&case).to_string().as_bytes());
    Ok([departure(path, case.to_string().as_bytes())?, departure(&pair.answer, &answer)?]
        .into_iter()
        .flatten()
        .collect())
}

/// The first byte at which a file is not its `clean` form.
fn departure(path: &Path, clean: &[u8]) -> Result<Option<Breach>, FileError> {
    let mut found = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(clean.len() as u64 + 4).read_to_end(&mut found));
    read.map_err(|error| FileError::read(path, error))?;
    if found == clean {
        return Ok(None);
    }
    let at = clean.iter().zip(&found).take_while(|(clean, found)| clean == found).count();
    let line = memchr::memchr_iter(b'\n', &clean[..at]).count() + 1;
    let column = at - memchr::memrchr(b'\n', &clean[..at]).map_or(0, |end| end + 1) + 1;
    let [expected, found] =
        [clean, &found].map(|text| match escape::characters(&text[at..]).next() {
            Some(character) => format!("`{}`", escape::bytes(character)),
            None => "the end of the file".into(),
        });
    Ok(Some(format!(
        "{}:{line}:{column}: not the clean format: expected {expected}, found {found}",
        escape::path(path)
    )))
}
