//! The seed of a package's secret tests. Whoever knows it can make them, so it has no fixed default.
//!
//! The seed is kept in a file of the package. A contest judge ignores that file, and shows contestants only the
//! statement and the samples.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use crate::dataset::SEED_FILE;
use crate::error::{Fatal, FileError};
use crate::escape;
use crate::output::{PendingFile, Saved};

/// Finds the seed of the package in `directory`, or draws one and keeps it there. One that is `chosen`
/// is written only in place of another. The seed that other commands default to is `public`.
pub fn settle_seed(
    directory: &Path,
    chosen: Option<u64>,
    public: u64,
    force: bool,
) -> Result<u64, Fatal> {
    let path = directory.join(SEED_FILE);
    let refuse = |why| {
        let advice = "pass the package's --seed, or --force to replace its tests";
        Fatal::NotOverwritten(format!("{}: {why}; {advice}", escape::path(&path)))
    };
    let keep =
        |seed: u64| match PendingFile::save_whole(&path, format!("{seed}\n").as_bytes(), force)? {
            Saved::Differs => Err(refuse("it holds another seed")),
            _ => Ok(seed),
        };
    let kept = match fs::read(&path) {
        Ok(text) => Some(String::from_utf8_lossy(&text).trim().parse().ok()),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            None
        }
        Err(error) => return Err(FileError::read(&path, error).into()),
    };
    let has_tests =
        directory.join("data/secret").read_dir().is_ok_and(|mut all| all.next().is_some());
    let cannot_draw = |error| Fatal::Other(format!("cannot draw a seed: {error}"));
    match (chosen, kept) {
        (Some(chosen), Some(kept)) if kept != Some(chosen) => keep(chosen),
        (Some(seed), _) => Ok(seed),
        (None, Some(Some(seed))) if !(force && seed == public) => Ok(seed),
        (None, Some(None)) => Err(Fatal::Other(format!(
            "{}: not a seed; fix it, or pass --seed",
            escape::path(&path)
        ))),
        (None, None) if has_tests && !force => {
            Err(refuse("it is missing, but the package has tests"))
        }
        (None, _) => keep(getrandom::u64().map_err(cannot_draw)?),
    }
}
