//! What a contest judge demands beyond a right answer.

use std::io::Read;
use std::path::Path;

use icebreak::Puzzle;

use crate::compression::open_text;
use crate::dataset::compare::Frame;
use crate::dataset::plan::Pair;
use crate::dataset::read::open_input;
use crate::error::FileError;
use crate::escape;

/// One demand that a file does not meet, as a message that names the place.
pub type Breach = String;

/// The breaches of a valid input that has `cases` cases, and of its right answer.
pub fn breaches(pair: &Pair, cases: u64, frame: Frame) -> Result<Vec<Breach>, FileError> {
    let path = &pair.input.path;
    let name = escape::path(path);
    if cases > 1 {
        return Ok(vec![format!("{name}: {cases} cases, but a judge takes one in a file")]);
    }
    if pair.input.size().is_none() {
        return Ok(vec![format!("{name}: not a regular file, so its bytes cannot be read again")]);
    }
    let (input, watch) = open_input(path)?;
    let Some(case) = watch.over(|| input.cases().next())? else { return Ok(Vec::new()) };
    let case = case.map_err(|error| watch.blame(error))?;
    let (rows, columns, limit) = (case.rows(), case.columns(), longest_side(case.puzzle()));
    if rows.max(columns) > limit {
        return Ok(vec![format!(
            "{name}: case 1 is {rows}x{columns}, but the contest allows {limit} a side"
        )]);
    }
    let mut answer = Vec::new();
    frame.append(1, case.puzzle(), icebreak::solve(&case).to_string().as_bytes(), &mut answer);
    Ok([
        first_unclean_byte(path, case.to_string().as_bytes())?,
        first_unclean_byte(&pair.answer, &answer)?,
    ]
    .into_iter()
    .flatten()
    .collect())
}

/// The longest side that the contest allows.
fn longest_side(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::Swan => 1500,
        Puzzle::Walls => 1000,
    }
}

/// The breach at the first byte where the file at `path` is not `clean`, if there is one.
fn first_unclean_byte(path: &Path, clean: &[u8]) -> Result<Option<Breach>, FileError> {
    let mut found = Vec::new();
    let read =
        open_text(path).and_then(|file| file.take(clean.len() as u64 + 4).read_to_end(&mut found));
    read.map_err(|error| FileError::read(path, error))?;
    if found == clean {
        return Ok(None);
    }
    let at = clean.iter().zip(&found).take_while(|(clean, found)| clean == found).count();
    let line = memchr::memchr_iter(b'\n', &clean[..at]).count() + 1;
    let column = at - memchr::memrchr(b'\n', &clean[..at]).map_or(0, |end| end + 1) + 1;
    let [expected, found] =
        [clean, &found].map(|text| match escape::first_character(&text[at..]) {
            Some(character) => format!("`{character}`"),
            None => "the end of the file".into(),
        });
    Ok(Some(format!(
        "{}:{line}:{column}: not the clean format: expected {expected}, found {found}",
        escape::path(path)
    )))
}
