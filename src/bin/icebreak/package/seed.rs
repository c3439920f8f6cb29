//! The seed of a package's secret tests. Whoever knows it can make them, so it has no fixed default.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use icebreak::{Puzzle, suite};

use crate::error::{Fatal, FileError};
use crate::escape;
use crate::output::{Draft, Saved};

/// A judge shows contestants only the statement and the samples. It takes no notice of this file.
const FILE: &str = "secret.seed";

/// How the names end of tests that no two seeds share. Not every random test will do: there are only
/// two checkerboards of a size, and four spirals.
const TELLING: [&str; 3] = ["noise", "maze", "blobs"];

/// The seed that a run over a package is to use.
pub enum Seed {
    Secret(u64),
    /// The package has the tests of the seed that all other commands default to.
    Public,
    /// This file was kept, since it goes with another seed.
    Refused(PathBuf),
}

/// Finds the seed of the package in `directory`, or draws one and keeps it there. One that is `chosen`
/// is written only in place of another.
pub fn settle_seed(
    directory: &Path,
    puzzle: Puzzle,
    chosen: Option<u64>,
    public: u64,
    force: bool,
) -> Result<Seed, Fatal> {
    let path = directory.join(FILE);
    let keep = |seed: u64| match Draft::save_whole(&path, format!("{seed}\n").as_bytes(), force)? {
        Saved::Differs => Ok(Seed::Refused(path.clone())),
        _ => Ok(Seed::Secret(seed)),
    };
    let kept = match fs::read(&path) {
        Ok(text) => Some(String::from_utf8_lossy(&text).trim().parse().ok()),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            None
        }
        Err(error) => return Err(FileError::read(&path, error).into()),
    };
    match (chosen, kept) {
        (Some(chosen), Some(kept)) if kept != Some(chosen) => keep(chosen),
        (Some(seed), _) | (None, Some(Some(seed))) => Ok(Seed::Secret(seed)),
        (None, Some(None)) => Err(Fatal::Other(format!(
            "{}: not a seed; mend it, or give --seed",
            escape::path(&path)
        ))),
        (None, None) => match &telling_tests(directory, puzzle, public)[..] {
            tests if tests.iter().any(|(_, is_public)| *is_public) => Ok(Seed::Public),
            [(test, _), ..] if !force => Ok(Seed::Refused(test.clone())),
            _ => keep(
                getrandom::u64()
                    .map_err(|error| Fatal::Other(format!("cannot draw a seed: {error}")))?,
            ),
        },
    }
}

/// The inputs in the package that tell its seed from any other, each with whether `seed` makes it.
fn telling_tests(directory: &Path, puzzle: Puzzle, seed: u64) -> Vec<(PathBuf, bool)> {
    let data = directory.join("data");
    if !data.exists() {
        return Vec::new();
    }
    let tests = suite(puzzle, seed).into_iter();
    let telling = tests.filter(|test| TELLING.iter().any(|ending| test.name.ends_with(ending)));
    let existing = telling.filter_map(|test| {
        let path = data.join(&test.name).with_extension("in");
        let is_of_seed = fs::read(&path).ok()? == test.case.to_string().as_bytes();
        Some((path, is_of_seed))
    });
    existing.collect()
}
